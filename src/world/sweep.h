/* The geometry of one box going straight at one obstacle. Other pairs are passed on to shaped.c.
 *
 * Penetration within a tolerance counts as touching. A box that touches a face is stopped only if
 * it moves into that face, and is then put back exactly flush, so errors never add up. */
#ifndef BW_WORLD_SWEEP_H
#define BW_WORLD_SWEEP_H

#include "geometry/box.h"
#include "world/world.h"

#include <float.h>
#include <math.h>

typedef struct bw_leg {
    bw_rect from, to;
    double travel[2];
    double tolerance;
    bool follows_slope; /* then a slope in line with it is no obstacle */
    bool is_steered;    /* along a shape, by the trip's `steered` */
} bw_leg;

typedef struct bw_obstacle {
    bw_rect rect;    /* for a slope, with its top at the higher end */
    double floor[2]; /* y at the left and right edges; set only if there is a gradient */
    double gradient;
    bool one_way;
    /* Set only if the pair is shaped, and then `rect` is the bounds. A mover of BW_NO_ID is a box.
     */
    const bw_world *world;
    bw_id id, mover;
} bw_obstacle;

typedef enum bw_hit_kind {
    BW_HIT_FACE,
    BW_HIT_INCLINE,
    BW_HIT_CORNER, /* both faces at once; the neighbours decide which it is */
    BW_HIT_GRAZE,  /* a box without thickness along an edge: a hit if that is a seam */
    BW_HIT_SHAPE   /* its `face` is the normal, and its axis the nearest to that */
} bw_hit_kind;

typedef struct bw_hit {
    double t;
    double face[2]; /* by axis, the face that the box moves towards or grazes */
    bw_id id;
    uint32_t rank;
    uint32_t visit; /* on a trigger or an item in one: the record of that, if it is known */
    uint8_t kind, axis;
    uint8_t response; /* once the filter has been asked */
} bw_hit;

static inline double bw_tolerance_at(double magnitude) {
    return bw_max(8 * DBL_EPSILON * magnitude, 1e-9);
}

static inline double bw_tolerance(const bw_rect *rect) {
    return bw_tolerance_at(bw_largest_coordinate(rect));
}

/* Where the box stays put on an axis, so does its far edge, to the last bit. */
static inline bw_rect bw_rect_moved(const bw_rect *rect, const double size[2], const double to[2]) {
    bw_pair min = bw_pair_load(to);
    return bw_rect_of_pairs(min,
                            bw_pair_where_equal(min, bw_pair_load(rect->min),
                                                bw_pair_load(rect->max), min + bw_pair_load(size)));
}

/* Whether `to`, and the way there, are finite. */
static inline bool bw_is_reachable(const bw_rect *from, const bw_rect *to) {
    bw_rect swept = bw_rect_union(from, to); /* a NaN in `to` carries over */
    return bw_pair_is_finite(bw_pair_load(swept.max) - bw_pair_load(swept.min));
}

static inline bw_leg bw_leg_between(const bw_rect *from, const bw_rect *to) {
    return (bw_leg){*from,
                    *to,
                    {to->min[BW_X] - from->min[BW_X], to->min[BW_Y] - from->min[BW_Y]},
                    .tolerance = bw_tolerance(from)};
}

/* The position of a box of this size that has moved in the direction `sign` up to `face`. */
double bw_flush(double face, double size, double sign);

/* Shapes a slope from its floor's heights, as shares of the box's. */
void bw_obstacle_tilt(bw_obstacle *obstacle, const double shares[2]);

/* The y of the highest point of the obstacle under `rect`, or of the end nearest to it. */
double bw_floor_under(const bw_obstacle *obstacle, const bw_rect *rect);

/* How far `rect` is above a slope's line, extended both ways. */
double bw_height_over_line(const bw_obstacle *slope, const bw_rect *rect);

static inline void bw_slope_normal(const bw_obstacle *slope, double normal[2]) {
    double length = sqrt(1 + slope->gradient * slope->gradient);
    normal[BW_X] = slope->gradient / length;
    normal[BW_Y] = -1 / length;
}

/* The tolerance in y on a slope, where rounding in x counts too. */
static inline double bw_slope_tolerance(const bw_obstacle *slope, double tolerance) {
    return tolerance * (1 + fabs(slope->gradient));
}

/* shaped.c: what the functions below do for a shaped pair. */
bool bw_rests_on_shaped(const bw_rect *rect, const bw_obstacle *floor, double tolerance);
bool bw_penetrates_shaped(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance);
bool bw_sweep_shaped(const bw_leg *leg, const bw_obstacle *obstacle, bw_hit *hit);
bool bw_times_in_shaped(const bw_leg *leg, const bw_obstacle *zone, double times[2]);
bw_pair bw_entry_normal_shaped(const bw_leg *leg, const bw_obstacle *zone);

static inline bool bw_rests_on(const bw_rect *rect, const bw_obstacle *floor, double tolerance) {
    if (floor->world)
        return bw_rests_on_shaped(rect, floor, tolerance);
    double overlap =
        bw_min(rect->max[BW_X] - floor->rect.min[BW_X], floor->rect.max[BW_X] - rect->min[BW_X]);
    return overlap > tolerance && fabs(bw_floor_under(floor, rect) - rect->max[BW_Y]) <=
                                      bw_slope_tolerance(floor, tolerance);
}

/* How much of the box's base lies over the other. */
static inline double bw_width_on(const bw_rect *rect, const bw_rect *floor) {
    return bw_min(rect->max[BW_X], floor->max[BW_X]) - bw_max(rect->min[BW_X], floor->min[BW_X]);
}

bool bw_penetrates(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance);

/* Fills in all of the hit but whose it is. A box that starts inside hits nothing. */
bool bw_sweep(const bw_leg *leg, const bw_obstacle *obstacle, bw_hit *hit);

/* Of a hit that is no graze. */
bw_pair bw_normal_of_hit(const bw_leg *leg, const bw_obstacle *obstacle, const bw_hit *hit);

/* Whether the mover is inside the zone at the leg's end; whether it ever is, and from when to when.
 */
bool bw_leg_ends_in(const bw_leg *leg, const bw_obstacle *zone);
bool bw_leg_times_in(const bw_leg *leg, const bw_obstacle *zone, double times[2]);

/* The normal of the face by which it comes into the zone, times `sign`. For one that is inside from
 * the start, that of the shortest way out. */
void bw_entry_normal(const bw_leg *leg, const bw_obstacle *zone, double sign, double normal[2]);

#endif
