/* The geometry of a pair in which one is no box. Each function takes an obstacle that is shaped.
 *
 * Sliding along a face is no hit, unless it ends half a tolerance deep. A hit ends a quarter of a
 * tolerance off a slanted face, and a mover is inside only past 1.25 tolerances, so rounding never
 * carries it from one of these states to the next. */
#ifndef BW_WORLD_SHAPED_H
#define BW_WORLD_SHAPED_H

#include "world/sweep.h"

/* A face or a round that the mover is against. */
typedef struct bw_touch {
    bw_pair normal; /* from the obstacle to the mover */
    bw_pair place;  /* on the obstacle's outline */
    double gap;
    double radius;   /* of the curve that the mover would follow, or 0 if that is straight */
    double reach[2]; /* how far it can slide against bw_left_of(normal), and along that */
} bw_touch;

enum {
    BW_MOST_TOUCHES = 8 /* of one obstacle */
};

static inline bool bw_is_on_axis(bw_pair normal) {
    return normal[BW_X] == 0 || normal[BW_Y] == 0;
}

static inline double bw_pair_tolerance(const bw_obstacle *obstacle, double tolerance) {
    return bw_max(tolerance, bw_tolerance(&obstacle->rect));
}

/* The gap that a mover keeps from a face with this normal. */
static inline double bw_clearance(bw_pair normal, double tolerance) {
    return bw_is_on_axis(normal) ? 0 : tolerance / 4;
}

/* At the very end of a face, which then may not bear the mover. */
static inline bool bw_is_tip(const bw_touch *touch, double tolerance) {
    return bw_min(touch->reach[0], touch->reach[1]) <= tolerance;
}

/* A unit vector against the body's gravity, or zero if it has none. */
bw_pair bw_up_for(const bw_world *world, bw_id id);

/* Whether the mover can stand on a face of that body. */
bool bw_is_floor(const bw_world *world, bw_id mover, bw_id id, bw_pair normal);

size_t bw_list_touches(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance,
                       bw_touch touches[BW_MOST_TOUCHES]);

/* Whether the obstacle is against the mover's side that faces `sign`. A floor is below it, and any
 * other face on the side that is nearest to its normal. */
bool bw_touches_side(const bw_rect *rect, const bw_obstacle *obstacle, int axis, double sign,
                     double tolerance);

/* A short move that takes the mover out; zero if it is not inside. */
bw_pair bw_way_out_of(const bw_rect *rect, const bw_obstacle *obstacle);

#endif
