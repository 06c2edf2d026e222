/* Two chains meet where their pieces come within the radii, or else when one holds the other. */
#include "geometry/meeting.h"

enum {
    NUDGES = 6
};

/* Whether a ray from the point to the right crosses the stretch an odd number of times. If all of
 * the stretch is to the right, its two ends tell; so only bounds around the point are opened. */
static bool crosses_oddly(bw_effort *effort, const bw_chain *chain, const bw_stretch *stretch,
                          bw_pair point) {
    const bw_rect *bounds = &stretch->bounds;
    if (point[BW_X] > bounds->max[BW_X] || point[BW_Y] < bounds->min[BW_Y] ||
        point[BW_Y] >= bounds->max[BW_Y] || !bw_spend(effort, 1))
        return false;
    bw_pair from = bw_vertex(chain, stretch->first);
    bw_pair to = bw_vertex(chain, stretch->first + stretch->pieces);
    bool ends_below = to[BW_Y] > point[BW_Y];
    if (point[BW_X] < bounds->min[BW_X])
        return (from[BW_Y] > point[BW_Y]) != ends_below;
    if (stretch->pieces == 1)
        return (bw_turn(from, to, point) > 0) == ends_below;
    bw_stretch halves[2];
    bw_halve(chain, stretch, halves);
    return crosses_oddly(effort, chain, &halves[0], point) !=
           crosses_oddly(effort, chain, &halves[1], point);
}

/* The point is not on the chain. */
static bool holds(bw_effort *effort, const bw_chain *chain, bw_pair point) {
    bw_stretch whole = bw_whole_stretch(chain);
    return chain->winding && crosses_oddly(effort, chain, &whole, point);
}

bool bw_one_holds_other(bw_effort *effort, const bw_chain *a, const bw_chain *b) {
    return holds(effort, a, bw_vertex(b, 0)) || holds(effort, b, bw_vertex(a, 0));
}

bool bw_pieces_meet(const bw_chain *a, uint32_t piece_of_a, const bw_chain *b,
                    uint32_t piece_of_b) {
    bw_pair p = bw_vertex(a, piece_of_a), q = bw_vertex(a, piece_of_a + 1);
    bw_pair r = bw_vertex(b, piece_of_b), s = bw_vertex(b, piece_of_b + 1);
    return bw_lies_on(p, r, s) || bw_lies_on(q, r, s) || bw_lies_on(r, p, q) ||
           bw_lies_on(s, p, q) ||
           (!bw_same(p, q) && !bw_same(r, s) && bw_segments_cross(p, q, r, s));
}

/* From the segment, as b, to a point that is not on it. */
static bw_approach approach_to(bw_pair point, bw_pair from, bw_pair to) {
    bw_pair along = bw_unit(to - from);
    bool is_before = bw_dot(point - from, along) <= 0;
    if (is_before || bw_dot(point - to, along) >= 0) {
        bw_pair end = is_before ? from : to;
        double distance = bw_length(point - end);
        return (bw_approach){distance, end, (point - end) / distance, 0, 0};
    }
    bw_pair direction = bw_left_of(along) * (double)-bw_turn(from, to, point);
    double distance = fabs(bw_height_over(from, to, point));
    bw_pair foot = from + along * bw_dot(point - from, along);
    return (bw_approach){bw_max(distance, DBL_TRUE_MIN), foot, direction, 0, 0};
}

/* Segments that do not meet are nearest at an end of one. */
static bw_approach approach_of_pieces(const bw_chain *a, uint32_t i, const bw_chain *b,
                                      uint32_t j) {
    bw_approach best = {.distance = INFINITY};
    bw_pair of_a[2] = {bw_vertex(a, i), bw_vertex(a, i + 1)};
    bw_pair of_b[2] = {bw_vertex(b, j), bw_vertex(b, j + 1)};
    for (int end = 0; end < (a->count > 1 ? 2 : 1); end++) {
        bw_approach next = approach_to(of_a[end], of_b[0], of_b[1]);
        if (next.distance < best.distance)
            best = next;
    }
    for (int end = 0; a->count > 1 && end < 2; end++) {
        bw_approach next = approach_to(of_b[end], of_a[0], of_a[1]);
        if (next.distance < best.distance)
            best = (bw_approach){next.distance, of_b[end], -next.direction, 0, 0};
    }
    return best;
}

typedef struct approach_search {
    bw_piece_search search;
    double near_enough;
    bw_approach best;
} approach_search;

static void visit_for_approach(bw_piece_search *search, uint32_t i, uint32_t j, double gap) {
    approach_search *self = (approach_search *)search;
    bw_approach next = {.distance = 0};
    if (gap > 0 || !bw_pieces_meet(search->a, i, search->b, j))
        next = approach_of_pieces(search->a, i, search->b, j);
    next.distance = bw_max(next.distance, gap); /* so that the limit cannot change the answer */
    if (next.distance > search->limit || next.distance >= self->best.distance)
        return;
    next.piece_of_a = i;
    next.piece_of_b = j;
    self->best = next;
    search->limit = next.distance <= self->near_enough ? -1 : next.distance;
}

static bw_approach approach_within(bw_effort *effort, const bw_chain *a, const bw_chain *b,
                                   double limit, double near_enough) {
    approach_search self = {{a, b, effort, bw_gap_between, visit_for_approach, limit},
                            near_enough,
                            {.distance = INFINITY}};
    bw_search_pieces(&self.search);
    return self.best;
}

bw_approach bw_closest_approach(bw_effort *effort, const bw_chain *a, const bw_chain *b,
                                double limit) {
    return approach_within(effort, a, b, limit, 0);
}

bool bw_intersects(bw_effort *effort, const bw_chain *a, const bw_chain *b) {
    double radii = a->radius + b->radius;
    return bw_one_holds_other(effort, a, b) ||
           approach_within(effort, a, b, radii, radii).distance <= radii;
}

double bw_distance(bw_effort *effort, const bw_chain *a, const bw_chain *b) {
    double radii = a->radius + b->radius;
    if (bw_one_holds_other(effort, a, b))
        return 0;
    return bw_max(approach_within(effort, a, b, INFINITY, radii).distance - radii, 0);
}

bw_pair bw_nearest_point(bw_effort *effort, const bw_chain *chain, bw_pair point) {
    bw_chain dot = bw_chain_of_disc(point, 0);
    if (bw_intersects(effort, &dot, chain))
        return point;
    bw_approach approach = bw_closest_approach(effort, &dot, chain, INFINITY);
    if (isinf(approach.distance))
        return (bw_pair){INFINITY, INFINITY};
    bw_pair nearest = approach.on_b + approach.direction * chain->radius;
    double step = bw_rounding_between(chain, chain, (bw_pair){0, 0}) / 8;
    for (int i = 0; i <= NUDGES && (chain->winding || chain->radius > 0); i++) {
        dot = bw_chain_of_disc(nearest - approach.direction * (i ? ldexp(step, i - 1) : 0), 0);
        if (bw_intersects(effort, &dot, chain))
            return bw_vertex(&dot, 0);
    }
    return nearest;
}

/* Both differ from `at`. */
static bool same_heading(bw_pair at, bw_pair a, bw_pair b) {
    return bw_turn(at, a, b) == 0 && bw_precedes(at, a) == bw_precedes(at, b);
}

/* Whether the way from the corner to a point is strictly on the right of the chain: for a chain
 * with an inside, into it. */
static bool leads_right(const bw_corner *corner, bw_pair to) {
    bool of_first = bw_turn(corner->before, corner->at, to) > 0;
    bool of_second = bw_turn(corner->at, corner->after, to) > 0;
    return bw_turn(corner->before, corner->at, corner->after) >= 0 ? of_first && of_second
                                                                   : of_first || of_second;
}

static bool enters(const bw_corner *corner, const bw_corner *other) {
    return leads_right(other, corner->before) || leads_right(other, corner->after);
}

/* The two corners are at one place. */
static bool corners_overlap(const bw_chain *a, const bw_corner *of_a, const bw_chain *b,
                            const bw_corner *of_b) {
    if (!a->winding && !b->winding) {
        bw_corner reversed = {of_b->after, of_b->at, of_b->before};
        return enters(of_a, of_b) && enters(of_a, &reversed);
    }
    return (b->winding && enters(of_a, of_b)) || (a->winding && enters(of_b, of_a)) ||
           (a->winding && b->winding && same_heading(of_a->at, of_a->after, of_b->after));
}

typedef struct overlap_search {
    bw_piece_search search;
    bool touches;
} overlap_search;

/* Whether they overlap where a vertex of `a` lies on a piece of `b`, if it does. */
static bool overlaps_at(overlap_search *self, const bw_chain *a, uint32_t vertex, const bw_chain *b,
                        uint32_t piece) {
    bw_pair at = bw_vertex(a, vertex), from = bw_vertex(b, piece), to = bw_vertex(b, piece + 1);
    if (!bw_lies_on(at, from, to))
        return false;
    self->touches = true;
    bw_corner of_a = bw_corner_at(a, vertex, 0);
    bw_corner of_b = b->winding < 0 ? (bw_corner){to, at, from} : (bw_corner){from, at, to};
    if (bw_same(at, from) || bw_same(at, to))
        of_b = bw_corner_at(b, bw_same(at, from) ? piece : piece + 1, 0);
    return corners_overlap(a, &of_a, b, &of_b);
}

static void visit_for_overlap(bw_piece_search *search, uint32_t i, uint32_t j, double gap) {
    (void)gap;
    overlap_search *self = (overlap_search *)search;
    const bw_chain *a = search->a, *b = search->b;
    if (bw_segments_cross(bw_vertex(a, i), bw_vertex(a, i + 1), bw_vertex(b, j),
                          bw_vertex(b, j + 1)) ||
        overlaps_at(self, a, i, b, j) || overlaps_at(self, a, i + 1, b, j) ||
        overlaps_at(self, b, j, a, i) || overlaps_at(self, b, j + 1, a, i))
        search->limit = -1;
}

bool bw_overlaps(bw_effort *effort, const bw_chain *a, const bw_chain *b) {
    double radii = a->radius + b->radius;
    if (radii > 0) {
        double less = nextafter(radii, 0);
        return bw_one_holds_other(effort, a, b) ||
               approach_within(effort, a, b, less, less).distance <= less;
    }
    overlap_search self = {{a, b, effort, bw_gap_between, visit_for_overlap, 0}, false};
    bw_search_pieces(&self.search);
    /* If one is inside the other and touches it, that shows where they touch. */
    return self.search.limit < 0 || (!self.touches && bw_one_holds_other(effort, a, b));
}
