/* Arithmetic on boxes. Arguments share their dimensions. A result may overflow, so check it with
 * bw_box_is_valid before it becomes a value. */
#ifndef BW_GEOMETRY_BOX_H
#define BW_GEOMETRY_BOX_H

#include "geometry/shapes.h"

#include <float.h>
#include <math.h>

/* The places along one axis of a box. */
typedef enum bw_anchor {
    BW_MIN,
    BW_MAX,
    BW_CENTER,
    BW_SIZE /* not a place: the distance from min to max */
} bw_anchor;

static inline double bw_span_measure(double min, double max, bw_anchor anchor) {
    if (anchor <= BW_MAX)
        return anchor == BW_MIN ? min : max;
    return anchor == BW_SIZE ? max - min : min + (max - min) / 2;
}

static inline double bw_box_measure(const bw_box *box, int axis, bw_anchor anchor) {
    return bw_span_measure(box->min[axis], box->max[axis], anchor);
}

/* Also false when either end is NaN or infinite. */
static inline bool bw_span_is_valid(double min, double max) {
    return (min <= max) & (max - min <= DBL_MAX);
}

/* How far rounding may have put a size out, when it comes from numbers as large as these. */
static inline double bw_span_slack(double min, double max) {
    return 2 * DBL_EPSILON * bw_max(fabs(min), fabs(max));
}

static inline bool bw_box_is_valid(const bw_box *box) {
    bool valid = true;
    for (int axis = 0; axis < box->dims; axis++)
        valid &= bw_span_is_valid(box->min[axis], box->max[axis]);
    return valid;
}

static inline bool bw_rect_is_valid(const bw_rect *rect) {
    return bw_span_is_valid(rect->min[BW_X], rect->max[BW_X]) &&
           bw_span_is_valid(rect->min[BW_Y], rect->max[BW_Y]);
}

bw_box bw_box_between(const bw_point *min, const bw_point *max);
bw_box bw_segment_bounds(const bw_line *segment);

bool bw_box_contains(const bw_box *box, const bw_box *other);
bool bw_box_intersects(const bw_box *a, const bw_box *b);
bool bw_box_overlaps(const bw_box *a, const bw_box *b);

bw_box bw_box_union(const bw_box *a, const bw_box *b);
bw_point bw_box_clamp(const bw_box *box, const bw_point *point);

/* Gives one axis this size, with its anchor exactly at `position`. */
void bw_box_place(bw_box *box, int axis, bw_anchor anchor, double position, double size);

/* Apart on some axis, the result is invalid. */
bw_box bw_box_intersection(const bw_box *a, const bw_box *b);
double bw_box_distance(const bw_box *a, const bw_box *b);
double bw_box_signed_distance(const bw_box *box, const bw_point *point);

/* In these three an axis that would shrink past nothing stops at its centre. */
bw_box bw_box_inflate(const bw_box *box, const bw_point *amounts);
bw_box bw_box_scale(const bw_box *box, const bw_point *factors);
bw_box bw_box_lerp(const bw_box *from, const bw_box *to, double t);

/* On an axis where the box is larger than the bounds, it is centred. */
bw_box bw_box_keep_inside(const bw_box *box, const bw_box *bounds);
bw_box bw_box_fit(const bw_box *box, const bw_box *bounds);

/* Both count from 0 to 2^dims - 1. Parts go by x, then y, then z; corners go clockwise from the
 * top left, those of the front face first. */
bw_box bw_box_part(const bw_box *box, int index);
bw_point bw_box_corner(const bw_box *box, int index);

#endif
