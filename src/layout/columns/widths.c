/* Max-min fair widths.
 *
 * A chain that fills its room is settled for good, and is a wall to the blocks beside it. Settling
 * the tightest chain again and again would cost a pass over all blocks each time, so this divides
 * the work as quicksort does. A task tries one width on a set of blocks, in a pass each way:
 *
 * - blocks with room to spare will end up wider, and are left to the task's parent;
 * - the rest fall into groups that do not press on each other. One that fits exactly settles;
 * - a group that overflows first tries a smaller width, the even share of one of its chains, which
 *   settles some of its blocks. What remains then tries this width again. */
#include "layout/columns/widths.h"

#include <math.h>
#include <string.h>

#define SETTLED UINT64_MAX

enum {
    STEPS_BETWEEN_POLLS = 8192
};

/* A block keeps, for each side, the chain that presses on it hardest: where that starts, and its
 * length with the block itself. Counting blocks keeps rounding from piling up along a chain. */
typedef struct node {
    bw_span room; /* between the settled blocks beside it; once settled, its own span */
    double left_wall, right_wall;
    uint32_t left_length, right_length;
    uint32_t left, right;
    uint32_t group;  /* an earlier block of its group, or itself */
    uint32_t cursor; /* in the first block of a group: its size, then where its next member goes */
    uint64_t trial;  /* the latest that it has a part in, or SETTLED */
} node;

/* A range of `members`, from left to right. The ranges are stacked as the tasks are. */
typedef struct task {
    size_t begin, end;
    double width;
    bool fresh; /* just grouped, so its chains are still those of the trial at `width` */
} task;

typedef struct solver {
    const bw_context *context;
    node *nodes;
    uint32_t *members;
    task *tasks;
    size_t member_capacity, task_capacity, task_count;
    uint64_t trial;
    double tolerance;
} solver;

/* The room between the wall to the left of one block and that to the right of another, less the
 * chain that runs through both. */
static double slack(const node *first, const node *last, uint32_t length, double width) {
    return (last->right_wall - first->left_wall) - length * width;
}

static uint32_t length_through(const node *block) {
    return block->left_length + block->right_length - 1;
}

static double block_slack(const node *block, double width) {
    return slack(block, block, length_through(block), width);
}

static double even_share(const node *block) {
    return (block->right_wall - block->left_wall) / length_through(block);
}

static void meet_settled_neighbours(const node *nodes, node *block) {
    const node *left = &nodes[block->left], *right = &nodes[block->right];
    if (left->trial == SETTLED)
        block->room.left = bw_max(block->room.left, left->room.right);
    if (right->trial == SETTLED)
        block->room.right = bw_min(block->room.right, right->room.left);
}

/* Drops the settled members, and returns how many are left. */
static size_t begin_trial(solver *s, uint32_t *members, size_t count) {
    size_t kept = 0;
    s->trial++;
    for (size_t i = 0; i < count; i++) {
        node *block = &s->nodes[members[i]];
        if (block->trial == SETTLED)
            continue;
        meet_settled_neighbours(s->nodes, block);
        block->left_wall = block->room.left;
        block->right_wall = block->room.right;
        block->left_length = block->right_length = 1;
        block->group = members[i];
        block->cursor = 0;
        block->trial = s->trial;
        members[kept++] = members[i];
    }
    return kept;
}

static void press_rightward(const node *from, node *to, double width) {
    uint32_t length = from->left_length + 1;
    if (from->left_wall + length * width > to->left_wall + to->left_length * width) {
        to->left_wall = from->left_wall;
        to->left_length = length;
    }
}

static void press_leftward(const node *from, node *to, double width) {
    uint32_t length = from->right_length + 1;
    if (from->right_wall - length * width < to->right_wall - to->right_length * width) {
        to->right_wall = from->right_wall;
        to->right_length = length;
    }
}

static void find_chains(solver *s, const uint32_t *members, size_t count, double width) {
    node *nodes = s->nodes;
    uint64_t trial = s->trial;
    for (size_t i = 0; i < count; i++) {
        node *block = &nodes[members[i]];
        if (nodes[block->left].trial == trial)
            press_rightward(&nodes[block->left], block, width);
        if (nodes[block->right].trial == trial)
            press_rightward(block, &nodes[block->right], width);
    }
    for (size_t i = count; i-- > 0;) {
        node *block = &nodes[members[i]];
        if (nodes[block->right].trial == trial)
            press_leftward(&nodes[block->right], block, width);
        if (nodes[block->left].trial == trial)
            press_leftward(block, &nodes[block->left], width);
    }
}

static uint32_t first_of_group(node *nodes, uint32_t index) {
    while (nodes[index].group != index)
        index = nodes[index].group = nodes[nodes[index].group].group;
    return index;
}

static void join_if_pressed(solver *s, uint32_t left, uint32_t right, double width) {
    node *nodes = s->nodes;
    const node *a = &nodes[left], *b = &nodes[right];
    if (a->trial != b->trial || slack(a, b, a->left_length + b->right_length, width) > s->tolerance)
        return;
    uint32_t one = first_of_group(nodes, left), other = first_of_group(nodes, right);
    nodes[one > other ? one : other].group = one > other ? other : one;
}

/* Copies the members that have no room to spare to `pressed`, and groups them. */
static size_t group_pressed(solver *s, const uint32_t *members, size_t count, double width,
                            uint32_t *pressed) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        node *block = &s->nodes[members[i]];
        bool is_pressed = block_slack(block, width) <= s->tolerance;
        block->trial -= !is_pressed;
        pressed[kept] = members[i];
        kept += is_pressed;
    }
    for (size_t i = 0; i < kept; i++) {
        const node *block = &s->nodes[pressed[i]];
        join_if_pressed(s, block->left, pressed[i], width);
        join_if_pressed(s, pressed[i], block->right, width);
    }
    for (size_t i = 0; i < kept; i++) {
        node *block = &s->nodes[pressed[i]];
        block->group = s->nodes[block->group].group; /* earlier blocks already name the first */
        s->nodes[block->group].cursor++;
    }
    return kept;
}

static bool push_task(solver *s, task next) {
    if (!BW_RESERVE(s->context, s->tasks, s->task_capacity, s->task_count + 1))
        return false;
    s->tasks[s->task_count++] = next;
    return true;
}

/* Replaces a task with a fresh one for each group of blocks that are pressed at its width. */
static bool try_width(solver *s, task current) {
    uint32_t *members = s->members + current.begin, *pressed = s->members + current.end;
    size_t count = begin_trial(s, members, current.end - current.begin);
    find_chains(s, members, count, current.width);
    count = group_pressed(s, members, count, current.width, pressed);
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++) {
        node *first = &s->nodes[s->nodes[pressed[i]].group];
        if (first == &s->nodes[pressed[i]]) {
            size_t begin = current.begin + used, size = first->cursor;
            if (!push_task(s, (task){begin, begin + size, current.width, true}))
                return false;
            first->cursor = used;
            used += size;
        }
        members[first->cursor++] = pressed[i];
    }
    return true;
}

/* Edges within rounding of a neighbour's take its very value. */
static void settle(solver *s, node *block, double width) {
    meet_settled_neighbours(s->nodes, block);
    double left = block->left_wall + (block->left_length - 1) * width;
    double right = block->left_wall + block->left_length * width;
    if (left > block->room.left + 2 * s->tolerance)
        block->room.left = left;
    if (right < block->room.right - 2 * s->tolerance)
        block->room.right = right;
    block->trial = SETTLED;

    node *before = &s->nodes[block->left], *after = &s->nodes[block->right];
    before->room.right = bw_min(before->room.right, block->room.left);
    after->room.left = bw_max(after->room.left, block->room.right);
}

/* The even share of the first chain from `start` on, going round, that overflows; else `width`. */
static double overflowing_share(const solver *s, const task *group, size_t start) {
    size_t i = start;
    do {
        const node *block = &s->nodes[s->members[i]];
        if (block_slack(block, group->width) < -s->tolerance)
            return even_share(block);
        i = i + 1 < group->end ? i + 1 : group->begin;
    } while (i != start);
    return group->width;
}

static double smaller_width(const solver *s, const task *group) {
    size_t quarter = (group->end - group->begin) / 4;
    double a = overflowing_share(s, group, group->begin + quarter);
    if (quarter == 0 || a == group->width)
        return a;
    double b = overflowing_share(s, group, group->begin + 2 * quarter);
    double c = overflowing_share(s, group, group->begin + 3 * quarter);
    return bw_max(bw_min(a, b), bw_min(bw_max(a, b), c));
}

static bool settle_or_narrow(solver *s, task group) {
    double width = smaller_width(s, &group);
    if (width == group.width) {
        for (size_t i = group.begin; i < group.end; i++)
            settle(s, &s->nodes[s->members[i]], width);
        return true;
    }
    size_t count = group.end - group.begin;
    memcpy(s->members + group.end, s->members + group.begin, count * sizeof *s->members);
    group.fresh = false;
    return push_task(s, group) && push_task(s, (task){group.end, group.end + count, width, false});
}

static bw_status solve(solver *s, uint32_t count, double width) {
    if (!BW_RESERVE(s->context, s->members, s->member_capacity, 2 * (size_t)count) ||
        !push_task(s, (task){0, count, width, false}))
        return BW_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        s->members[i] = i;
    for (size_t steps = 0; s->task_count > 0;) {
        task next = s->tasks[--s->task_count];
        size_t size = next.end - next.begin;
        steps += size;
        if (steps >= STEPS_BETWEEN_POLLS) {
            steps = 0;
            if (bw_should_stop(s->context))
                return BW_STOPPED;
        }
        /* Either step needs as much room again above the task's members. */
        if (!BW_RESERVE(s->context, s->members, s->member_capacity, next.end + size) ||
            !(next.fresh ? settle_or_narrow(s, next) : try_width(s, next)))
            return BW_NO_MEMORY;
    }
    return BW_OK;
}

bw_status bw_share_width(const bw_context *context, const bw_link *links, uint32_t count,
                         double width, bw_span *spans) {
    if (count == 0)
        return BW_OK;
    /* Scaling by a power of two is exact, and keeps long chains from overflowing. */
    double unit = width > 0 ? ldexp(1, ilogb(width)) : 1, whole = width / unit;
    solver s = {.context = context, .tolerance = whole * BW_WIDTH_TOLERANCE};
    /* The last node stands for no neighbour, and joins no trial. */
    size_t node_count = (size_t)count + 1;
    s.nodes = bw_allocate(context, node_count, sizeof *s.nodes);
    if (!s.nodes)
        return BW_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        s.nodes[i] = (node){.room = {0, whole}, .left = links[i].left, .right = links[i].right};
    s.nodes[count] = (node){0};

    bw_status status = solve(&s, count, whole);
    for (uint32_t i = 0; i < count; i++)
        spans[i] = (bw_span){s.nodes[i].room.left * unit, s.nodes[i].room.right * unit};
    BW_RELEASE(context, s.tasks, s.task_capacity);
    BW_RELEASE(context, s.members, s.member_capacity);
    BW_RELEASE(context, s.nodes, node_count);
    return status;
}
