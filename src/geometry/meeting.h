/* Whether two chains meet, and how near they are. Without a radius the yes-or-no answers are
 * exact. With one they compare it with a rounded distance, the same that bw_distance uses. */
#ifndef BW_GEOMETRY_MEETING_H
#define BW_GEOMETRY_MEETING_H

#include "geometry/chain.h"

/* Touching counts. */
bool bw_intersects(bw_effort *effort, const bw_chain *a, const bw_chain *b);

/* Touching does not: one reaches into the other, or two lines cross. */
bool bw_overlaps(bw_effort *effort, const bw_chain *a, const bw_chain *b);

/* 0 exactly when they intersect. */
double bw_distance(bw_effort *effort, const bw_chain *a, const bw_chain *b);

/* The chain's point that is nearest to `point`. If the chain has an area, it contains that. */
bw_pair bw_nearest_point(bw_effort *effort, const bw_chain *chain, bw_pair point);

/* Where two chains are nearest, without regard to their insides and radii. */
typedef struct bw_approach {
    double distance;
    bw_pair on_b, direction; /* a unit vector from b towards a; zero at distance 0 */
    uint32_t piece_of_a, piece_of_b;
} bw_approach;

/* The distance is infinite if it would be more than `limit`. */
bw_approach bw_closest_approach(bw_effort *effort, const bw_chain *a, const bw_chain *b,
                                double limit);

/* For chains that do not meet: whether one is inside the other. */
bool bw_one_holds_other(bw_effort *effort, const bw_chain *a, const bw_chain *b);

/* Whether two pieces meet, without their radii. */
bool bw_pieces_meet(const bw_chain *a, uint32_t piece_of_a, const bw_chain *b, uint32_t piece_of_b);

#endif
