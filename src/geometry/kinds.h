/* A shape of any kind. kinds.c is the one place that says what each kind does. */
#ifndef BW_GEOMETRY_KINDS_H
#define BW_GEOMETRY_KINDS_H

#include "geometry/chain.h"

#include <stddef.h>

typedef enum bw_shape_kind {
    BW_SHAPE_POINT,
    BW_SHAPE_BOX,
    BW_SHAPE_LINE,
    BW_SHAPE_CIRCLE,
    BW_SHAPE_POLYGON,
    BW_SHAPE_PATH
} bw_shape_kind;

typedef struct bw_shape {
    bw_shape_kind kind;
    union {
        bw_point point;
        bw_box box;
        bw_line line;
        bw_circle circle;
        /* A polygon or path. Whoever keeps the shape keeps the outline's memory alive. */
        struct {
            const bw_outline *outline;
            double offset[2]; /* added to each point */
        };
    };
} bw_shape;

static inline bw_shape bw_shape_of_rect(const bw_rect *rect) {
    return (bw_shape){.kind = BW_SHAPE_BOX, .box = bw_box_of_rect(rect)};
}

/* Each gives NULL for a shape of another kind. */
static inline const bw_point *bw_as_point(const bw_shape *shape) {
    return shape->kind == BW_SHAPE_POINT ? &shape->point : NULL;
}

static inline const bw_box *bw_as_box(const bw_shape *shape) {
    return shape->kind == BW_SHAPE_BOX ? &shape->box : NULL;
}

static inline const bw_line *bw_as_line(const bw_shape *shape) {
    return shape->kind == BW_SHAPE_LINE ? &shape->line : NULL;
}

static inline bool bw_has_outline(const bw_shape *shape) {
    return shape->kind == BW_SHAPE_POLYGON || shape->kind == BW_SHAPE_PATH;
}

static inline bw_shape bw_shape_of_outline(const bw_outline *outline) {
    return (bw_shape){.kind = outline->closed ? BW_SHAPE_POLYGON : BW_SHAPE_PATH,
                      .outline = outline};
}

/* Of a polygon or path. There is at least one point; a polygon's first is not repeated. */
static inline size_t bw_outline_count(const bw_shape *shape) {
    return shape->outline->count;
}

static inline bw_pair bw_outline_point(const bw_shape *shape, size_t i) {
    return bw_pair_load(shape->outline->points[i]) + bw_pair_load(shape->offset);
}

/* False when its bounds would not be finite. */
bool bw_make_circle(bw_pair center, double radius, bw_shape *shape);

/* The points have the same dims, and a ray's second is its direction. Gives NULL, or why they make
 * no valid line. */
const char *bw_make_line(bw_line_kind kind, const bw_point points[2], bw_shape *shape);

int bw_shape_dims(const bw_shape *shape);

/* False for a line or a ray. */
bool bw_shape_is_bounded(const bw_shape *shape);

/* How a shape is painted, labelled and picked follows from its form alone. */
typedef enum bw_form {
    BW_DOT,
    BW_STROKE,
    BW_AREA
} bw_form;

bw_form bw_shape_form(const bw_shape *shape);

/* Positive for a stroke that runs down to the right, negative for one that runs up; else 0. */
double bw_front_slant(const bw_shape *shape);

/* Only for a shape that is bounded. */
bw_box bw_shape_bounds(const bw_shape *shape);

/* A bounded shape as seen from the front. It shares the shape's outline. */
bw_chain bw_chain_of(const bw_shape *shape);

/* Of a bounded shape: where it turns and scales about. A polygon's is the centre of its area. */
bw_point bw_shape_center(const bw_shape *shape);

/* A 3D box's volume. It may overflow. */
double bw_shape_area(const bw_shape *shape);

/* The two have the same dims. */
bool bw_shape_intersects_box(const bw_shape *shape, const bw_box *box);

/* The bounds as seen from the front; of a line or ray, those of the points that define it. */
bw_rect bw_front_bounds(const bw_shape *shape);

/* How far a point is from the shape as seen from the front; 0 within it. */
double bw_front_distance(const bw_shape *shape, const double at[2]);

/* Moves it in x and y. False, leaving it invalid, when it would leave the range of numbers. */
bool bw_shape_shift(bw_shape *shape, const double by[2]);

#endif
