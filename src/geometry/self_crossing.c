/* A line passes over the points from left to right, and keeps the edges that it cuts in order from
 * top to bottom. Two edges are neighbours in that order before they cross, so only new neighbours
 * are compared. Any other meeting puts a point on an edge that is not its own. */
#include "geometry/self_crossing.h"

#include "base/hash.h"
#include "base/sort.h"
#include "geometry/plane.h"

#define NONE UINT32_MAX

enum {
    ABOVE,
    BELOW,
    POINTS_BETWEEN_STOP_CHECKS = 1024
};

/* Edge i joins points i and i + 1. The order is a search tree in which a parent outranks its
 * children; ranks are scattered, which keeps it shallow. */
typedef struct edge {
    uint32_t left_end, right_end, children[2], rank;
} edge;

typedef struct scan {
    const bw_outline *polygon;
    edge *edges;
    uint32_t root;
    bw_self_crossing *crossing;
} scan;

static bw_pair point_at(const scan *s, uint32_t i) {
    return bw_pair_load(s->polygon->points[i]);
}

/* 1 if the point is below the edge, -1 if above. */
static int side_of(const scan *s, uint32_t e, uint32_t point) {
    const edge *it = &s->edges[e];
    return bw_turn(point_at(s, it->left_end), point_at(s, it->right_end), point_at(s, point));
}

static void note_touch(scan *s, uint32_t point) {
    *s->crossing = (bw_self_crossing){true, true, point_at(s, point)};
}

static void compare(scan *s, uint32_t first, uint32_t second) {
    if (first == NONE || second == NONE)
        return;
    bw_pair a = point_at(s, s->edges[first].left_end), b = point_at(s, s->edges[first].right_end);
    bw_pair c = point_at(s, s->edges[second].left_end), d = point_at(s, s->edges[second].right_end);
    if (bw_segments_cross(a, b, c, d))
        *s->crossing = (bw_self_crossing){true, false, bw_crossing_of(a, b, c, d)};
}

static uint32_t join(scan *s, uint32_t above, uint32_t below) {
    uint32_t root, *link = &root;
    while (above != NONE && below != NONE) {
        bool above_leads = s->edges[above].rank > s->edges[below].rank;
        uint32_t *leader = above_leads ? &above : &below;
        *link = *leader;
        link = &s->edges[*leader].children[above_leads ? BELOW : ABOVE];
        *leader = *link;
    }
    *link = above != NONE ? above : below;
    return root;
}

/* Parts the order at a point, and drops the edges that end there. Gives the tree on each side, and
 * the edge of each that is next to the point. */
static void part(scan *s, uint32_t point, uint32_t trees[2], uint32_t nearest[2]) {
    uint32_t *links[2] = {&trees[ABOVE], &trees[BELOW]};
    nearest[ABOVE] = nearest[BELOW] = NONE;
    for (uint32_t e = s->root; e != NONE;) {
        edge *it = &s->edges[e];
        if (it->right_end == point) {
            e = join(s, it->children[ABOVE], it->children[BELOW]);
            continue;
        }
        int side = side_of(s, e, point), half = side > 0 ? ABOVE : BELOW;
        if (side == 0)
            note_touch(s, point);
        *links[half] = nearest[half] = e;
        links[half] = &it->children[1 - half];
        e = *links[half];
    }
    *links[ABOVE] = *links[BELOW] = NONE;
}

static void pass_point(scan *s, uint32_t point) {
    uint32_t trees[2], nearest[2], own[2] = {point ? point - 1 : s->polygon->count - 1, point};
    part(s, point, trees, nearest);
    if (s->edges[own[0]].left_end == point && s->edges[own[1]].left_end == point &&
        side_of(s, own[0], s->edges[own[1]].right_end) < 0) {
        own[1] = own[0];
        own[0] = point;
    }
    for (int i = 0; i < 2; i++) {
        if (s->edges[own[i]].left_end != point)
            continue;
        compare(s, nearest[ABOVE], own[i]);
        trees[ABOVE] = join(s, trees[ABOVE], own[i]);
        nearest[ABOVE] = own[i];
    }
    compare(s, nearest[ABOVE], nearest[BELOW]);
    s->root = join(s, trees[ABOVE], trees[BELOW]);
}

static uint32_t rank_of(uint32_t e) {
    uint64_t once = bw_hash_number(e + 1);
    return (uint32_t)(bw_hash_number(once ^ once >> 32) >> 32);
}

static bw_status scan_points(const bw_context *context, scan *s, bw_sort_entry *order) {
    uint32_t count = s->polygon->count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        bool rightward = bw_precedes(point_at(s, i), point_at(s, next));
        s->edges[i] = (edge){rightward ? i : next, rightward ? next : i, {NONE, NONE}, rank_of(i)};
        order[i] = (bw_sort_entry){point_at(s, i)[BW_X], point_at(s, i)[BW_Y], i};
    }
    if (!bw_sort(context, order, count, order + count))
        return BW_STOPPED;
    for (uint32_t i = 0; i < count && !s->crossing->found; i++) {
        if ((i + 1) % POINTS_BETWEEN_STOP_CHECKS == 0 && bw_should_stop(context))
            return BW_STOPPED;
        if (i > 0 && bw_same(point_at(s, order[i - 1].index), point_at(s, order[i].index)))
            note_touch(s, order[i].index);
        else
            pass_point(s, order[i].index);
    }
    return BW_OK;
}

bw_status bw_find_self_crossing(const bw_context *context, const bw_outline *polygon,
                                bw_self_crossing *crossing) {
    *crossing = (bw_self_crossing){.found = false};
    if (polygon->convex && polygon->winding)
        return BW_OK;
    size_t count = polygon->count, sort_room = count + count / 2;
    scan s = {polygon, bw_allocate(context, count, sizeof(edge)), NONE, crossing};
    bw_sort_entry *order = bw_allocate(context, sort_room, sizeof *order);
    bw_status status = s.edges && order ? scan_points(context, &s, order) : BW_NO_MEMORY;
    BW_RELEASE(context, order, sort_room);
    BW_RELEASE(context, s.edges, count);
    return status;
}
