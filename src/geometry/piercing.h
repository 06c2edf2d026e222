/* Where a line, ray or segment first meets a chain. It answers as crossing.h does for a box. */
#ifndef BW_GEOMETRY_PIERCING_H
#define BW_GEOMETRY_PIERCING_H

#include "geometry/chain.h"

typedef struct bw_piercing {
    double t;       /* infinite for a miss */
    bw_pair normal; /* a unit vector against the line, or zero if it starts within the chain */
} bw_piercing;

/* Touching counts. The line is 2D, and a chain with a radius is a disc. */
bw_piercing bw_pierce(bw_effort *effort, const bw_line *line, const bw_chain *chain);

#endif
