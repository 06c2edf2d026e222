/* Ways through a world, and what can be seen in it. */
#ifndef BW_WORLD_NAVIGATION_H
#define BW_WORLD_NAVIGATION_H

#include "geometry/outline.h"
#include "world/queries.h"

/* Squares of coordinates must not overflow. Beyond it, these calls give BW_OUT_OF_RANGE. */
#define BW_FARTHEST 1e100

/* What goes the way: a box or a circle, with its position at the top left of its bounds. */
typedef struct bw_walker {
    double size[2];
    bool is_round;
    uint32_t mask;
    bw_id self; /* a solid that is not in the way, or BW_NO_ID */
} bw_walker;

/* Any other shape counts as its bounds. */
bw_walker bw_walker_of(const bw_world *world, bw_id id);

/* Any position that is no farther than `within` from `at`. */
typedef struct bw_goal {
    double at[2], within;
} bw_goal;

typedef enum bw_verdict {
    BW_FOUND,
    BW_START_IS_BLOCKED,
    BW_GOAL_IS_BLOCKED,
    BW_NO_WAY
} bw_verdict;

/* The shortest way, with both of its ends. */
bw_status bw_world_path(bw_world *world, const bw_walker *walker, const double start[2],
                        const bw_goal *goal, bw_point_list *points, bw_verdict *verdict);

/* The ways from everywhere to one goal. It follows its world, and may outlast it. */
typedef struct bw_field bw_field;

/* NULL when out of memory. */
bw_field *bw_field_create(bw_world *world, const bw_walker *walker, const bw_goal *goal);
void bw_field_destroy(bw_field *field);
void bw_field_aim(bw_field *field, const double at[2]);
void bw_field_set_self(bw_field *field, bw_id self);

/* Where to head for, and how long the whole way is. That is infinite if there is none. */
bw_status bw_field_next(bw_field *field, const double from[2], double toward[2], double *distance);

/* The outline of what can be seen, clockwise. It is empty if the eye is inside a solid. */
bw_status bw_world_visible(bw_world *world, const double eye[2], double radius,
                           const bw_ray_options *options, bw_point_list *outline);

#endif
