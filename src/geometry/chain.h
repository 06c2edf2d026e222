/* The one form in which algorithms see every 2D shape: a chain of convex pieces with a radius.
 * Piece i is the segment from vertex i to vertex i + 1, thickened by the radius; a circle is one
 * piece of no length. A closed chain may have an inside. That is never cut into pieces, so there
 * are no inner edges to catch on. Nothing that works on chains allocates. */
#ifndef BW_GEOMETRY_CHAIN_H
#define BW_GEOMETRY_CHAIN_H

#include "base/context.h"
#include "geometry/outline.h"
#include "geometry/plane.h"

typedef struct bw_chain {
    bw_pair few[4]; /* the vertices, unless there is an outline */
    bw_pair offset; /* added to each vertex */
    bw_rect bounds; /* of the vertices without the offset */
    const bw_outline *outline;
    double radius;
    uint32_t count;
    int winding; /* as an outline's */
    bool closed, convex;
} bw_chain;

bw_chain bw_chain_of_disc(bw_pair center, double radius);
bw_chain bw_chain_of_segment(bw_pair from, bw_pair to);
bw_chain bw_chain_of_rect(const bw_rect *rect);
bw_chain bw_chain_of_outline(const bw_outline *outline, bw_pair offset);

/* Its vertices have the bits of those of the shape after bw_shape_shift. */
static inline bw_chain bw_chain_moved(const bw_chain *chain, bw_pair by) {
    bw_chain moved = *chain;
    moved.offset += by;
    return moved;
}

/* Vertex `count` is vertex 0. */
static inline bw_pair bw_vertex(const bw_chain *chain, uint32_t i) {
    i = i < chain->count ? i : 0;
    return (chain->outline ? bw_pair_load(chain->outline->points[i]) : chain->few[i]) +
           chain->offset;
}

/* A piece answers for its first vertex, and the last of an open chain for both. */
static inline uint32_t bw_last_vertex_of(const bw_chain *chain, uint32_t piece) {
    return piece + (!chain->closed && piece + 2 == chain->count);
}

/* A vertex and its neighbours, in clockwise order if the chain has an inside. Where there is no
 * neighbour the vertex stands for it. */
typedef struct bw_corner {
    bw_pair before, at, after;
} bw_corner;

/* Neighbours that are no farther than `apart` on each axis are passed over. */
bw_corner bw_corner_at(const bw_chain *chain, uint32_t i, double apart);

/* The vertex that follows vertex i in the chain, likewise. */
bw_pair bw_vertex_after(const bw_chain *chain, uint32_t i, double apart);

/* How far rounding may put out a position near these chains, also after moving that far. */
double bw_rounding_between(const bw_chain *a, const bw_chain *b, bw_pair travel);

/* Consecutive pieces: a branch of the chain's tree. The bounds leave out the radius. */
typedef struct bw_stretch {
    bw_rect bounds;
    uint32_t entry, first, pieces;
} bw_stretch;

bw_stretch bw_whole_stretch(const bw_chain *chain);

/* The stretch has at least two pieces. */
void bw_halve(const bw_chain *chain, const bw_stretch *stretch, bw_stretch halves[2]);

/* Counts the work of queries, to ask now and then whether to stop. Once `stopped` is set they
 * return soon, with answers that mean nothing. With a NULL context it never is. */
typedef struct bw_effort {
    const bw_context *context;
    size_t steps;
    bool stopped;
} bw_effort;

/* False once stopped. */
static inline bool bw_spend(bw_effort *effort, size_t steps) {
    enum {
        STEPS_BETWEEN_STOP_CHECKS = 8192
    };
    effort->steps += steps;
    if (effort->steps >= STEPS_BETWEEN_STOP_CHECKS) {
        effort->steps = 0;
        effort->stopped |= effort->context && bw_should_stop(effort->context);
    }
    return !effort->stopped;
}

/* A search for pairs of pieces by some cost, such as distance or time. Put it first in a struct
 * that holds what `visit` finds. */
typedef struct bw_piece_search bw_piece_search;
struct bw_piece_search {
    const bw_chain *a, *b;
    bw_effort *effort;
    /* No pair of pieces within these bounds costs less. */
    double (*least_cost)(const bw_piece_search *search, const bw_rect *of_a, const bw_rect *of_b);
    void (*visit)(bw_piece_search *search, uint32_t piece_of_a, uint32_t piece_of_b,
                  double least_cost);
    double limit; /* `visit` may lower it; below 0 ends the search */
};

/* Visits each pair that may cost no more than the limit, the cheaper branches first. For a small
 * chain near a large one, that takes O(log count) unless many pieces' bounds cover the place. */
void bw_search_pieces(bw_piece_search *search);

/* A `least_cost`: the distance between the bounds. */
double bw_gap_between(const bw_piece_search *search, const bw_rect *of_a, const bw_rect *of_b);

#endif
