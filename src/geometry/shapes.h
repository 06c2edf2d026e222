/* The plain geometry values. Every number in one is finite, and so is a box's size. */
#ifndef BW_GEOMETRY_SHAPES_H
#define BW_GEOMETRY_SHAPES_H

#include "geometry/pair.h"

#include <stdbool.h>

enum {
    BW_X,
    BW_Y,
    BW_Z,
    BW_MAX_DIMS
};

/* In 2D values the z entries are 0. */
typedef struct bw_point {
    double at[BW_MAX_DIMS];
    int dims;
} bw_point;

typedef struct bw_box {
    double min[BW_MAX_DIMS], max[BW_MAX_DIMS];
    int dims;
} bw_box;

typedef enum bw_line_kind {
    BW_LINE,
    BW_RAY,
    BW_SEGMENT
} bw_line_kind;

/* The points origin + t * direction. A line or segment keeps its second point exactly in `end`. */
typedef struct bw_line {
    double origin[BW_MAX_DIMS], direction[BW_MAX_DIMS], end[BW_MAX_DIMS];
    int dims;
    bw_line_kind kind;
} bw_line;

/* Its bounds are a valid box. */
typedef struct bw_circle {
    double center[2], radius;
} bw_circle;

/* A 2D box without the third axis, for code that keeps many. */
typedef struct bw_rect {
    double min[2], max[2];
} bw_rect;

/* A stretch of one axis, whichever that is. */
typedef struct bw_span {
    double left, right;
} bw_span;

static inline bw_rect bw_rect_of_box(const bw_box *box) {
    return (bw_rect){{box->min[BW_X], box->min[BW_Y]}, {box->max[BW_X], box->max[BW_Y]}};
}

static inline bw_box bw_box_of_rect(const bw_rect *rect) {
    return (bw_box){{rect->min[BW_X], rect->min[BW_Y]}, {rect->max[BW_X], rect->max[BW_Y]}, 2};
}

/* Unlike fmin and fmax these compile to one instruction. They give `b` when either is NaN. */
static inline double bw_min(double a, double b) {
    return a < b ? a : b;
}

static inline double bw_max(double a, double b) {
    return a > b ? a : b;
}

/* `high` wins if the limits cross. */
static inline double bw_clamp(double value, double low, double high) {
    return bw_min(bw_max(value, low), high);
}

static inline bool bw_rect_contains(const bw_rect *outer, const bw_rect *inner) {
    return bw_pair_at_most(bw_pair_load(outer->min), bw_pair_load(inner->min)) &&
           bw_pair_at_most(bw_pair_load(inner->max), bw_pair_load(outer->max));
}

static inline bool bw_rect_intersects(const bw_rect *a, const bw_rect *b) {
    return bw_pair_at_most(bw_pair_max(bw_pair_load(a->min), bw_pair_load(b->min)),
                           bw_pair_min(bw_pair_load(a->max), bw_pair_load(b->max)));
}

static inline bool bw_rect_overlaps(const bw_rect *a, const bw_rect *b) {
    return (a->min[BW_X] < b->max[BW_X]) & (b->min[BW_X] < a->max[BW_X]) &
           (a->min[BW_Y] < b->max[BW_Y]) & (b->min[BW_Y] < a->max[BW_Y]);
}

static inline bool bw_rect_equals(const bw_rect *a, const bw_rect *b) {
    return (a->min[BW_X] == b->min[BW_X]) & (a->min[BW_Y] == b->min[BW_Y]) &
           (a->max[BW_X] == b->max[BW_X]) & (a->max[BW_Y] == b->max[BW_Y]);
}

static inline bw_rect bw_rect_of_pairs(bw_pair min, bw_pair max) {
    bw_rect rect;
    bw_pair_store(rect.min, min);
    bw_pair_store(rect.max, max);
    return rect;
}

static inline bw_rect bw_rect_union(const bw_rect *a, const bw_rect *b) {
    return bw_rect_of_pairs(bw_pair_min(bw_pair_load(a->min), bw_pair_load(b->min)),
                            bw_pair_max(bw_pair_load(a->max), bw_pair_load(b->max)));
}

/* Its `min` passes its `max` where the two are apart. */
static inline bw_rect bw_rect_intersection(const bw_rect *a, const bw_rect *b) {
    return bw_rect_of_pairs(bw_pair_max(bw_pair_load(a->min), bw_pair_load(b->min)),
                            bw_pair_min(bw_pair_load(a->max), bw_pair_load(b->max)));
}

/* Whatever its sign. */
static inline double bw_largest_coordinate(const bw_rect *rect) {
    return bw_max(bw_max(-rect->min[BW_X], rect->max[BW_X]),
                  bw_max(-rect->min[BW_Y], rect->max[BW_Y]));
}

/* Halved first, so that it cannot overflow. */
static inline bw_pair bw_middle(const bw_rect *rect) {
    return bw_pair_load(rect->min) / 2 + bw_pair_load(rect->max) / 2;
}

static inline bw_rect bw_inflated(const bw_rect *rect, double margin) {
    return (bw_rect){{rect->min[BW_X] - margin, rect->min[BW_Y] - margin},
                     {rect->max[BW_X] + margin, rect->max[BW_Y] + margin}};
}

#endif
