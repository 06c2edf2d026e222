/* Making chains, and the walk over two chains' trees that every query shares. */
#include "geometry/chain.h"

enum {
    MOST_PASSED_OVER = 64 /* so that a chain that rounding has crushed is not slow as well */
};

bw_chain bw_chain_of_disc(bw_pair center, double radius) {
    return (bw_chain){.few = {center},
                      .bounds = bw_rect_of_pairs(center, center),
                      .radius = radius,
                      .count = 1,
                      .convex = true};
}

bw_chain bw_chain_of_segment(bw_pair from, bw_pair to) {
    return (bw_chain){.few = {from, to},
                      .bounds = bw_rect_of_pairs(bw_pair_min(from, to), bw_pair_max(from, to)),
                      .count = 2,
                      .convex = true};
}

bw_chain bw_chain_of_rect(const bw_rect *rect) {
    bw_pair min = bw_pair_load(rect->min), max = bw_pair_load(rect->max);
    if (min[BW_X] == max[BW_X] || min[BW_Y] == max[BW_Y])
        return bw_chain_of_segment(min, max);
    return (bw_chain){.few = {min, {max[BW_X], min[BW_Y]}, max, {min[BW_X], max[BW_Y]}},
                      .bounds = *rect,
                      .count = 4,
                      .winding = 1,
                      .closed = true,
                      .convex = true};
}

bw_chain bw_chain_of_outline(const bw_outline *outline, bw_pair offset) {
    return (bw_chain){.offset = offset,
                      .bounds = outline->bounds,
                      .outline = outline,
                      .count = outline->count,
                      .winding = outline->winding,
                      .closed = outline->closed,
                      .convex = outline->convex};
}

static bw_pair neighbour_of(const bw_chain *chain, uint32_t i, bool forward, double apart) {
    uint32_t last = chain->count - 1;
    bw_pair at = bw_vertex(chain, i);
    for (uint32_t passed = 0; passed < last && passed < MOST_PASSED_OVER; passed++) {
        bool wraps = i == (forward ? last : 0);
        if (wraps && !chain->closed)
            break;
        i = wraps ? last - i : forward ? i + 1 : i - 1;
        bw_pair other = bw_vertex(chain, i);
        if (!bw_pair_at_most(bw_pair_max(other - at, at - other), (bw_pair){apart, apart}))
            return other;
    }
    return at;
}

bw_corner bw_corner_at(const bw_chain *chain, uint32_t i, double apart) {
    i = i < chain->count ? i : 0;
    return (bw_corner){neighbour_of(chain, i, chain->winding < 0, apart), bw_vertex(chain, i),
                       neighbour_of(chain, i, chain->winding >= 0, apart)};
}

bw_pair bw_vertex_after(const bw_chain *chain, uint32_t i, double apart) {
    return neighbour_of(chain, i, true, apart);
}

/* Rounding keeps order, so these are exactly the bounds of the moved vertices. */
static bw_rect placed(const bw_chain *chain, const bw_rect *bounds) {
    return bw_rect_of_pairs(bw_pair_load(bounds->min) + chain->offset,
                            bw_pair_load(bounds->max) + chain->offset);
}

static double largest_coordinate(const bw_chain *chain) {
    bw_rect bounds = placed(chain, &chain->bounds);
    double offset = bw_max(fabs(chain->offset[BW_X]), fabs(chain->offset[BW_Y]));
    return bw_max(bw_largest_coordinate(&bounds), offset) + chain->radius;
}

double bw_rounding_between(const bw_chain *a, const bw_chain *b, bw_pair travel) {
    double reach = bw_max(fabs(travel[BW_X]), fabs(travel[BW_Y]));
    return 4 * DBL_EPSILON * bw_max(reach, bw_max(largest_coordinate(a), largest_coordinate(b)));
}

bw_stretch bw_whole_stretch(const bw_chain *chain) {
    return (bw_stretch){placed(chain, &chain->bounds), 1, 0,
                        bw_edge_count(chain->count, chain->closed)};
}

BW_INLINE bw_stretch stretch_of(const bw_chain *chain, uint32_t entry, uint32_t first,
                                uint32_t pieces) {
    if (pieces > BW_SHORT_STRETCH)
        return (bw_stretch){placed(chain, &bw_outline_tree(chain->outline)[entry]), entry, first,
                            pieces};
    bw_pair min = bw_vertex(chain, first), max = min;
    for (uint32_t i = first + 1; i <= first + pieces; i++) {
        min = bw_pair_min(min, bw_vertex(chain, i));
        max = bw_pair_max(max, bw_vertex(chain, i));
    }
    return (bw_stretch){bw_rect_of_pairs(min, max), entry, first, pieces};
}

void bw_halve(const bw_chain *chain, const bw_stretch *stretch, bw_stretch halves[2]) {
    uint32_t half = stretch->pieces / 2;
    halves[0] = stretch_of(chain, 2 * stretch->entry, stretch->first, half);
    halves[1] =
        stretch_of(chain, 2 * stretch->entry + 1, stretch->first + half, stretch->pieces - half);
}

static double girth_of(const bw_stretch *stretch) {
    bw_pair size = bw_pair_load(stretch->bounds.max) - bw_pair_load(stretch->bounds.min);
    return stretch->pieces > 1 ? size[BW_X] + size[BW_Y] : -1;
}

static void descend(bw_piece_search *search, const bw_stretch *a, const bw_stretch *b,
                    double cost) {
    if (!(cost <= search->limit) || !bw_spend(search->effort, 1))
        return;
    if (a->pieces == 1 && b->pieces == 1) {
        search->visit(search, a->first, b->first, cost);
        return;
    }
    bool splits_a = b->pieces == 1 || girth_of(a) > girth_of(b);
    bw_stretch halves[2];
    double costs[2];
    bw_halve(splits_a ? search->a : search->b, splits_a ? a : b, halves);
    for (int i = 0; i < 2; i++)
        costs[i] = search->least_cost(search, &(splits_a ? &halves[i] : a)->bounds,
                                      &(splits_a ? b : &halves[i])->bounds);
    for (int turn = 0, i = costs[1] < costs[0]; turn < 2; turn++, i = 1 - i)
        descend(search, splits_a ? &halves[i] : a, splits_a ? b : &halves[i], costs[i]);
}

void bw_search_pieces(bw_piece_search *search) {
    bw_stretch a = bw_whole_stretch(search->a), b = bw_whole_stretch(search->b);
    descend(search, &a, &b, search->least_cost(search, &a.bounds, &b.bounds));
}

double bw_gap_between(const bw_piece_search *search, const bw_rect *of_a, const bw_rect *of_b) {
    (void)search;
    bw_pair gap = bw_pair_max(bw_pair_load(of_a->min) - bw_pair_load(of_b->max),
                              bw_pair_load(of_b->min) - bw_pair_load(of_a->max));
    return bw_length(bw_pair_max(gap, (bw_pair){0, 0}));
}
