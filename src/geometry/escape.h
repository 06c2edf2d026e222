/* The move that takes one chain clear of another. */
#ifndef BW_GEOMETRY_ESCAPE_H
#define BW_GEOMETRY_ESCAPE_H

#include "geometry/sweep.h"

typedef struct bw_escape {
    bw_pair move; /* `normal * distance`, and what more it takes for rounding to leave no overlap */
    bw_pair normal;  /* a unit vector, also when they only touch */
    double distance; /* infinite if every way out is beyond the range of numbers */
} bw_escape;

/* False when they are apart. For two convex chains the move is the least, and takes O(count) to
 * find. Else it is the shortest of a bounded number of tries. For a clearance, add to a radius. */
bool bw_find_escape(bw_effort *effort, const bw_chain *mover, const bw_chain *obstacle,
                    bw_escape *escape);

/* As bw_first_contact, but chains that overlap are in contact at 0, with their escape's normal. */
bw_impact bw_sweep_chain(bw_effort *effort, const bw_chain *mover, bw_pair travel,
                         const bw_chain *obstacle);

#endif
