/* Pushes actors out at the start of a step, and takes a heap of them apart as a whole.
 *
 * One by one, the first few to leave a heap would wall in the rest, and each would cost a look at
 * all the others. So the members are gathered once and dealt out, smallest first, to the free cells
 * of a lattice that is flooded outward from the heap. They leave together, so they are not in each
 * other's way. Every other blocker is. */
#include "base/sort.h"
#include "world/motion/step.h"

enum {
    LEAST_MATES = 6,        /* that an actor in a heap is inside */
    LEAST_CROWD = 16,       /* bodies round a member, for the heap to go on beyond it */
    MOST_PASSES = 4,        /* floods for one size, each from a member that the last one left */
    TRIES_PER_CELL = 4,     /* members that are offered it */
    LONE_TRIES = 2,         /* members left over that look for a way of their own, in one step */
    SIZE_CLASSES = 8,       /* on each axis; each is half as large as the one before */
    WORK_PER_MEMBER = 4096, /* in looks at one body */
    SPARE_WORK = 1 << 18,
    WORK_PER_CELL = 32,
    WORK_PER_POLL = 1 << 16
};

typedef struct member {
    bw_id id;
    bw_id mate; /* that it is inside */
    bw_rect start;
    uint32_t rank, size_class;
    bool searched, gone;
} member;

typedef struct cell {
    int32_t at[2];
} cell;

typedef struct heap {
    bw_motion *motion;
    bw_world *world;
    BW_ARRAY(member) members;
    BW_ARRAY(bw_id) others; /* the bodies in `surveyed` that may be in a member's way */
    BW_ARRAY(cell) cells;   /* the flood's queue */
    bw_rect surveyed;
    uint64_t changes; /* the world's, as long as no filter has changed it since the survey */
    size_t work, next_poll, dealt;
} heap;

#define APPEND(h, list, ...)                                                                       \
    bw_motion_note((h)->motion,                                                                    \
                   BW_APPEND(&(h)->world->context, (h)->list, __VA_ARGS__) ? BW_OK : BW_NO_MEMORY)

static bool may_work(heap *h) {
    if (h->work >= h->next_poll) {
        h->next_poll = h->work + WORK_PER_POLL;
        if (bw_should_stop(&h->world->context))
            bw_motion_note(h->motion, BW_STOPPED);
    }
    return bw_motion_goes_on(h->motion) &&
           h->work < SPARE_WORK + WORK_PER_MEMBER * h->members.count;
}

static bool is_inside(const bw_world *world, bw_id id, const bw_rect *rect, bw_id other) {
    if (!bw_rect_overlaps(rect, bw_index_rect(world->index, other)))
        return false;
    bw_obstacle obstacle = bw_obstacle_for(world, id, other, bw_index_rect(world->index, other));
    return !obstacle.one_way && bw_penetrates(rect, &obstacle, bw_tolerance(rect));
}

/* Whether it stays where it is for the rest of the step, as one does that was left in a heap. */
static bool is_held(const bw_world *world, bw_id id) {
    return !bw_listed_slot(world->scratch.step, id);
}

/* Whether it is an actor that its masks make a mate of the first. */
static bool may_be_mate(const bw_world *world, bw_id id, bw_id other) {
    const bw_body *body = bw_body_of(world, other);
    return body->kind == BW_ACTOR && bw_is_in_mask(world, other, bw_body_of(world, id)->mask) &&
           bw_is_in_mask(world, id, body->mask) && !is_held(world, other) &&
           !bw_is_soft_pair(world, id, other);
}

static bool is_blocked_by(bw_motion *motion, bw_id id, bw_id other) {
    if (!(bw_body_of(motion->world, id)->flags & BW_FILTERED))
        return true;
    bw_mover mover;
    bw_mover_begin(&mover, motion, NULL, id);
    return bw_ask(&mover, other) != BW_PASS;
}

static member *member_of(const heap *h, bw_id id) {
    if (bw_body_of(h->world, id)->kind != BW_ACTOR)
        return NULL;
    size_t guess = bw_details_of(h->world, id)->list_place;
    return guess < h->members.count && h->members.at[guess].id == id ? &h->members.at[guess] : NULL;
}

static void enlist(heap *h, bw_id id, bw_id mate) {
    bw_details_of(h->world, id)->list_place = (uint32_t)h->members.count;
    APPEND(h, members, (member){id, mate, .start = *bw_index_rect(h->world->index, id)});
}

/* Enlists those of the other actors that are inside the member. The rest keep their order. */
static void enlist_mates(heap *h, size_t place) {
    member finder = h->members.at[place];
    h->members.at[place].searched = true;
    size_t kept = 0;
    for (size_t i = 0; i < h->others.count; i++) {
        bw_id id = h->others.at[i];
        if (is_inside(h->world, finder.id, &finder.start, id) &&
            may_be_mate(h->world, finder.id, id) && is_blocked_by(h->motion, id, finder.id))
            enlist(h, id, finder.id);
        else
            h->others.at[kept++] = id;
    }
    h->work += h->others.count;
    h->others.count = kept;
}

/* One search of the index serves all the members round this one. */
static void gather_round(heap *h, size_t place, bw_id_list *found) {
    bw_rect start = h->members.at[place].start;
    const double *size = bw_body_of(h->world, h->members.at[place].id)->size;
    bw_rect window = bw_inflated(&start, bw_max(size[BW_X], size[BW_Y]));
    bw_motion_note(h->motion, bw_index_query(h->world->index, &window, found));
    h->work += found->count;
    if (!bw_motion_goes_on(h->motion) || (place > 0 && found->count < LEAST_CROWD))
        return;
    h->others.count = 0;
    for (size_t i = 0; i < found->count; i++)
        if (bw_body_of(h->world, found->ids[i])->kind == BW_ACTOR && !member_of(h, found->ids[i]))
            APPEND(h, others, found->ids[i]);
    enlist_mates(h, place);
    for (size_t i = 0; found->count >= LEAST_CROWD && i < found->count && may_work(h); i++) {
        const member *near = member_of(h, found->ids[i]);
        if (near && !near->searched && bw_rect_contains(&window, &near->start))
            enlist_mates(h, (size_t)(near - h->members.at));
    }
}

static void gather(heap *h) {
    bw_id_list found = {0};
    for (size_t i = 0; i < h->members.count && may_work(h); i++)
        if (!h->members.at[i].searched)
            gather_round(h, i, &found);
    BW_RELEASE(&h->world->context, found.ids, found.capacity);
}

static bool goes_before(void *user, const member *a, const member *b) {
    (void)user;
    return a->size_class != b->size_class ? a->size_class > b->size_class : a->rank < b->rank;
}

BW_DEFINE_SORT(sort_members, member, goes_before)

static void find_largest(const heap *h, size_t first, size_t end, double largest[2]) {
    for (size_t i = first; i < end; i++)
        for (int axis = 0; axis < 2; axis++)
            largest[axis] =
                bw_max(largest[axis], bw_body_of(h->world, h->members.at[i].id)->size[axis]);
}

static void sort_by_size(heap *h, const double largest[2]) {
    size_t count = h->members.count;
    for (size_t i = 0; i < count; i++) {
        member *each = &h->members.at[i];
        each->rank = bw_index_rank(h->world->index, each->id);
        for (int axis = 0; axis < 2; axis++) {
            double size = bw_body_of(h->world, each->id)->size[axis];
            uint32_t halvings = 0;
            while (halvings < SIZE_CLASSES - 1 && size * (2 << halvings) <= largest[axis])
                halvings++;
            each->size_class = each->size_class * SIZE_CLASSES + halvings;
        }
    }
    if (BW_MAKE_ROOM(&h->world->context, h->members, count / 2 + 1))
        sort_members(NULL, NULL, h->members.at, count, h->members.at + count);
    else
        bw_motion_note(h->motion, BW_NO_MEMORY);
    for (size_t i = 0; i < count; i++)
        bw_details_of(h->world, h->members.at[i].id)->list_place = (uint32_t)i;
}

/* Where an actor was before the step first pushed it out, or NULL. */
static const bw_rect *start_of(const bw_motion *motion, bw_id id) {
    const bw_world *world = motion->world;
    size_t guess = bw_body_of(world, id)->details ? bw_details_of(world, id)->landing : SIZE_MAX;
    if (guess < motion->journal_base || guess >= world->scratch.journal.count)
        return NULL;
    const bw_entry *entry = &world->scratch.journal.at[guess];
    return entry->kind == BW_ENTRY_LANDING && entry->id == id ? &entry->from : NULL;
}

/* Whether it has just been pushed out of this heap, before that was seen to be one. */
static bool has_left(const heap *h, bw_id id) {
    const bw_rect *start = start_of(h->motion, id);
    return start && (h->members.count > 1 || bw_rect_overlaps(start, &h->members.at[0].start));
}

/* Makes sure that the list of others covers the window. */
static void survey(heap *h, const bw_rect *window) {
    bw_world *world = h->world;
    if (h->changes == world->changes && bw_rect_contains(&h->surveyed, window))
        return;
    bw_rect both = bw_rect_union(&h->surveyed, window);
    for (int axis = 0; axis < 2; axis++) {
        double more = (both.max[axis] - both.min[axis]) / 4 + 4 * bw_tolerance(&both);
        h->surveyed.min[axis] = bw_min(h->surveyed.min[axis], window->min[axis] - more);
        h->surveyed.max[axis] = bw_max(h->surveyed.max[axis], window->max[axis] + more);
    }
    h->changes = world->changes;
    bw_id_list found = {0};
    bw_motion_note(h->motion, bw_index_query(world->index, &h->surveyed, &found));
    h->others.count = 0;
    for (size_t i = 0; i < found.count && bw_motion_goes_on(h->motion); i++)
        if (!member_of(h, found.ids[i]) && !has_left(h, found.ids[i]))
            APPEND(h, others, found.ids[i]);
    h->work += found.count;
    BW_RELEASE(&world->context, found.ids, found.capacity);
}

/* A heap that is partly sunk in a floor must not come out below it. */
static bool is_shallowly_in(const bw_mover *mover, const bw_rect *to, bw_id other) {
    const bw_world *world = mover->motion->world;
    bw_rect point = bw_rect_of_pairs(bw_middle(&mover->rect), bw_middle(&mover->rect));
    bw_obstacle obstacle = bw_seen_obstacle(mover, other);
    obstacle.mover = BW_NO_ID;
    return bw_body_of(world, other)->kind != BW_ACTOR && is_inside(world, mover->id, to, other) &&
           !bw_penetrates(&point, &obstacle, bw_tolerance(&point));
}

static bool has_way_to(heap *h, bw_mover *mover, const bw_rect *to) {
    if (!bw_is_reachable(&mover->rect, to))
        return false;
    bw_leg leg = bw_leg_short_of(mover, to);
    bw_rect swept = bw_rect_union(&mover->rect, to);
    survey(h, &swept);
    for (size_t i = 0; i < h->others.count; i++, h->work++) {
        bw_id id = h->others.at[i];
        if (!bw_rect_intersects(&swept, bw_index_rect(h->world->index, id)) ||
            !bw_may_block(mover, id))
            continue;
        bw_obstacle obstacle = bw_seen_obstacle(mover, id);
        bw_hit hit;
        if ((bw_sweep(&leg, &obstacle, &hit) || is_shallowly_in(mover, to, id)) &&
            bw_ask(mover, id) != BW_PASS) {
            h->others.at[i] = h->others.at[0]; /* it is likely to block the next way too */
            h->others.at[0] = id;
            return false;
        }
    }
    return bw_mover_goes_on(mover);
}

static bool is_vacant(heap *h, bw_mover *mover, const bw_rect *rect) {
    const bw_id_list *nearby = &h->world->scratch.nearby;
    bw_motion_note(h->motion, bw_collect_nearby(h->world, rect, mover->mask));
    h->work += nearby->count / 4;
    for (size_t i = 0; i < nearby->count && bw_mover_goes_on(mover); i++)
        if (bw_may_block(mover, nearby->ids[i]) &&
            is_inside(h->world, mover->id, rect, nearby->ids[i]))
            return mover->filtered && bw_first_blocker_in(mover, rect) == BW_NO_ID;
    return bw_mover_goes_on(mover);
}

static void land(bw_mover *mover) {
    bw_world *world = mover->motion->world;
    if (!start_of(mover->motion, mover->id))
        bw_details_of(world, mover->id)->landing = (uint32_t)world->scratch.journal.count;
    bw_mover_land(mover);
}

typedef struct lattice {
    double origin[2]; /* the bottom left corner of the middle cell, so that a floor holds a row */
    double pitch[2];
} lattice;

static bw_rect place_in(const lattice *grid, cell where, const bw_mover *mover) {
    double x = grid->origin[BW_X] + where.at[BW_X] * grid->pitch[BW_X];
    double bottom = grid->origin[BW_Y] + where.at[BW_Y] * grid->pitch[BW_Y];
    return bw_mover_at(mover, (double[]){x, bw_flush(bottom, mover->size[BW_Y], 1)});
}

/* False if a filter has taken it away meanwhile. */
static bool take_up(heap *h, member *each, bw_mover *mover) {
    bw_mover_begin(mover, h->motion, NULL, each->id);
    each->gone |= !bw_is_still_at(h->world, each->id, &each->start);
    return !each->gone;
}

/* False if the cell is vacant, but out of the member's reach. */
static bool offer_cell(heap *h, member *each, const lattice *grid, cell where) {
    bw_mover mover;
    bool present = take_up(h, each, &mover);
    bw_rect to = place_in(grid, where, &mover);
    bool vacant = present && is_vacant(h, &mover, &to);
    if (vacant && has_way_to(h, &mover, &to)) {
        bool is_surveyed = h->changes == h->world->changes;
        bw_mover_go(&mover, &to);
        bw_note_free(&mover);
        land(&mover);
        h->changes = is_surveyed ? h->world->changes : h->changes;
        h->dealt++;
        each->gone = true;
    }
    return !vacant || each->gone;
}

static int32_t ring_of(cell where) {
    int32_t x = where.at[BW_X], y = where.at[BW_Y];
    x = x < 0 ? -x : x;
    y = y < 0 ? -y : y;
    return x > y ? x : y;
}

/* Each cell is reached from the one before it on the line from the middle, so none comes twice. */
static void queue_beyond(heap *h, cell from) {
    static const int8_t steps[][2] = {{0, 1},  {-1, 0}, {1, 0},   {0, -1},
                                      {-1, 1}, {1, 1},  {-1, -1}, {1, -1}};
    int64_t ring = ring_of(from) + 1;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        cell next = {{from.at[BW_X] + steps[i][BW_X], from.at[BW_Y] + steps[i][BW_Y]}};
        bool follows = ring_of(next) == ring;
        for (int axis = 0; follows && axis < 2; axis++) {
            int64_t at = next.at[axis];
            follows = (2 * at * (ring - 1) + (at < 0 ? -ring : ring)) / (2 * ring) == from.at[axis];
        }
        if (follows)
            APPEND(h, cells, next);
    }
}

static size_t next_left(const heap *h, size_t place, size_t end) {
    while (place < end && h->members.at[place].gone)
        place++;
    return place;
}

/* Floods the cells that the first member has a way to, and deals them to those up to `end`. */
static void flood(heap *h, size_t first, size_t end, const double pitch[2]) {
    bw_id scout_id = h->members.at[first].id;
    bw_rect start = h->members.at[first].start;
    lattice grid = {{start.min[BW_X], start.max[BW_Y]}, {pitch[BW_X], pitch[BW_Y]}};
    h->cells.count = 0;
    queue_beyond(h, (cell){{0, 0}});
    size_t next = first;
    for (size_t i = 0; i < h->cells.count && next < end && may_work(h); i++) {
        cell where = h->cells.at[i];
        h->work += WORK_PER_CELL;
        bw_mover scout;
        bw_mover_begin(&scout, h->motion, NULL, scout_id);
        scout.rect = start;
        bw_rect to = place_in(&grid, where, &scout);
        bool is_open = has_way_to(h, &scout, &to);
        if (!is_open)
            continue;
        queue_beyond(h, where);
        for (int tries = 0; tries < TRIES_PER_CELL && next < end; tries++) {
            if (offer_cell(h, &h->members.at[next], &grid, where))
                break;
            next = next_left(h, next + 1, end); /* it waits for the next flood */
        }
        next = next_left(h, next, end);
    }
}

/* Deals out the members before `end`. */
static void deal(heap *h, size_t end) {
    double largest[2] = {0, 0};
    find_largest(h, 0, h->members.count, largest);
    sort_by_size(h, largest);
    h->surveyed = h->members.at[0].start;
    h->changes = h->world->changes - 1;
    double least = bw_max(largest[BW_X], largest[BW_Y]) / (1 << SIZE_CLASSES);
    for (size_t first = 0, last = 0; first < end && least > 0; first = last) {
        while (last < end && h->members.at[last].size_class == h->members.at[first].size_class)
            last++;
        double pitch[2] = {least, least};
        find_largest(h, first, last, pitch);
        for (int pass = 0; pass < MOST_PASSES && next_left(h, first, last) < last; pass++) {
            size_t scout = next_left(h, first, last);
            flood(h, scout, last, pitch);
            first = h->members.at[scout].gone ? scout : scout + 1;
        }
    }
}

static void release(heap *h) {
    const bw_context *context = &h->world->context;
    BW_RELEASE(context, h->members.at, h->members.capacity);
    BW_RELEASE(context, h->others.at, h->others.capacity);
    BW_RELEASE(context, h->cells.at, h->cells.capacity);
}

/* The lattice may miss a gap, so those left over take turns, step by step, to look for one. */
static void try_alone(heap *h) {
    bw_scratch *scratch = &h->world->scratch;
    size_t count = h->members.count, tries = 0;
    size_t turn = (size_t)h->world->steps_taken * LONE_TRIES;
    for (size_t i = 0; i < count && tries < LONE_TRIES; i++) {
        member *each = &h->members.at[(turn + i) % count];
        bw_mover mover;
        if (take_up(h, each, &mover)) {
            size_t base = scratch->hits.count;
            bw_push_blockers_in(&mover, &mover.rect, SIZE_MAX);
            each->gone = bw_leave_blockers(&mover, base) == 0;
            scratch->hits.count = base;
            land(&mover);
            h->dealt += each->gone;
            tries++;
        }
    }
}

/* Those left over wait while the heap still shrinks. Once it does not, they are crushed. */
static void hold_the_rest(heap *h) {
    for (size_t i = 0; i < h->members.count; i++) {
        bw_mover mover;
        if (take_up(h, &h->members.at[i], &mover) && !is_held(h->world, mover.id)) {
            bw_listed_slot(h->world->scratch.step, mover.id)->id = BW_NO_ID;
            bw_motion_write(h->motion, &(bw_entry){.kind = BW_ENTRY_HELD, .id = mover.id});
            if (h->dealt == 0)
                bw_note_trapped(&mover, h->members.at[i].mate);
        }
    }
}

static void take_apart(bw_motion *motion, bw_id id, bw_id mate) {
    heap h = {.motion = motion, .world = motion->world};
    enlist(&h, id, mate);
    gather(&h);
    h.work = h.next_poll = 0;
    if (h.members.count > LEAST_CROWD)
        bw_index_expect_scattering(h.world->index);
    if (bw_motion_goes_on(motion))
        deal(&h, h.members.count > 1 ? h.members.count - 1 : 1); /* the last may stay */
    try_alone(&h);
    hold_the_rest(&h);
    release(&h);
}

/* For an actor that its mates have walled in by leaving first. */
static bool pass_mates(bw_motion *motion, bw_id id) {
    heap h = {.motion = motion, .world = motion->world};
    enlist(&h, id, BW_NO_ID);
    if (bw_motion_goes_on(motion))
        deal(&h, 1);
    release(&h);
    return h.dealt > 0;
}

/* Whether the blockers from `base` on include enough mates, on top of each other, for a heap. */
static bool is_in_heap(const bw_mover *mover, size_t base) {
    const bw_world *world = mover->motion->world;
    size_t mates = 0;
    double covered = 0;
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_id id = world->scratch.hits.at[i].id;
        if (!may_be_mate(world, mover->id, id))
            continue;
        const bw_rect *a = &mover->rect, *b = bw_index_rect(world->index, id);
        mates++;
        covered += (bw_min(a->max[BW_X], b->max[BW_X]) - bw_max(a->min[BW_X], b->min[BW_X])) *
                   (bw_min(a->max[BW_Y], b->max[BW_Y]) - bw_max(a->min[BW_Y], b->min[BW_Y]));
    }
    return mates >= LEAST_MATES && covered >= 1.5 * mover->size[BW_X] * mover->size[BW_Y];
}

unsigned bw_push_out(bw_motion *motion, bw_id id) {
    bw_world *world = motion->world;
    world->scratch.nearby_is_current = false;
    bw_mover mover;
    bw_mover_begin(&mover, motion, NULL, id);
    size_t base = world->scratch.hits.count;
    bool is_in = bw_push_blockers_in(&mover, &mover.rect, SIZE_MAX) > 0;
    bw_id first = is_in ? world->scratch.hits.at[base].id : BW_NO_ID;
    bool heaped = is_in_heap(&mover, base) && bw_mover_goes_on(&mover);
    unsigned held = heaped ? 0 : bw_leave_blockers(&mover, base);
    world->scratch.hits.count = base;
    if (is_in)
        land(&mover);
    if (heaped) {
        take_apart(motion, id, first);
        held = is_held(world, id) ? BW_BOTH_AXES : 0;
    } else if (held == BW_BOTH_AXES && bw_mover_goes_on(&mover)) {
        if (pass_mates(motion, id))
            held = 0;
        else
            bw_note_trapped(&mover, first);
    }
    world->scratch.nearby_is_current = false;
    return held;
}
