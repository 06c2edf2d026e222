/* When a shape that moves in a straight line first runs into another. To slide along a face, or to
 * graze a corner, is no contact. That is judged to within rounding (bw_rounding_between), so a
 * mover passes the seam between two shapes in line, and may end a slide that little inside one. */
#ifndef BW_GEOMETRY_SWEEP_H
#define BW_GEOMETRY_SWEEP_H

#include "geometry/chain.h"

enum {
    BW_ROUNDINGS_DEEP = 4 /* an overlap no deeper than this many roundings counts as touching */
};

typedef struct bw_impact {
    double t;        /* from 0 to 1, or infinite for none */
    bw_point normal; /* a unit vector from the obstacle towards the mover */
    double doubt;    /* contacts this close in t are at one time */
    double tip;      /* 0 on a face. At a corner, how squarely the mover meets the normal */
} bw_impact;

#define BW_NO_IMPACT ((bw_impact){.t = INFINITY})

/* Keeps the earlier of two contacts of one move, and says whether `next` gave the normal. At one
 * time a face wins over a corner, and a glancing corner over a square one. */
bool bw_keep_earlier(bw_impact *best, const bw_impact *next);

/* For chains that do not overlap beyond rounding; escape.h has one for any. If they do not overlap
 * at all, and the mover has not slid along the obstacle, they do not at `travel * t` either. What
 * has no thickness, and lies flat on a line, may leave it to either side. */
bw_impact bw_first_contact(bw_effort *effort, const bw_chain *mover, bw_pair travel,
                           const bw_chain *obstacle);

/* The same with the caller's rounding, for a move that would end past the face. It may be that
 * little inside at `t`. Only a normal that points up by at least `least_rise` counts. */
bw_impact bw_first_intrusion(const bw_chain *mover, bw_pair travel, const bw_chain *obstacle,
                             double rounding, double least_rise);

/* In 2D or 3D. Boxes that overlap are in contact at 0, with the normal of the least way out. */
bw_impact bw_sweep_box(const bw_box *mover, const bw_point *travel, const bw_box *obstacle);

#endif
