/* What each kind of shape does. No switch has a default, so the compiler lists the places that a
 * new kind needs. */
#include "geometry/kinds.h"

#include "geometry/box.h"
#include "geometry/crossing.h"
#include "geometry/meeting.h"

const char *bw_make_line(bw_line_kind kind, const bw_point points[2], bw_shape *shape) {
    *shape = (bw_shape){.kind = BW_SHAPE_LINE, .line = {.dims = points[0].dims, .kind = kind}};
    bw_line *line = &shape->line;
    bool moves = false;
    for (int axis = 0; axis < line->dims; axis++) {
        line->origin[axis] = points[0].at[axis];
        line->end[axis] = points[1].at[axis];
        line->direction[axis] = line->end[axis] - (kind == BW_RAY ? 0 : line->origin[axis]);
        if (isinf(line->direction[axis]))
            return "a and b are too far apart for their distance to be a finite number";
        moves |= line->direction[axis] != 0;
    }
    if (moves || kind == BW_SEGMENT)
        return NULL;
    return kind == BW_RAY ? "a ray's direction must not be zero"
                          : "a line needs two different points";
}

bool bw_make_circle(bw_pair center, double radius, bw_shape *shape) {
    *shape = (bw_shape){.kind = BW_SHAPE_CIRCLE, .circle = {{center[BW_X], center[BW_Y]}, radius}};
    bw_rect bounds = bw_front_bounds(shape);
    return bw_rect_is_valid(&bounds);
}

int bw_shape_dims(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return shape->point.dims;
    case BW_SHAPE_BOX:
        return shape->box.dims;
    case BW_SHAPE_LINE:
        return shape->line.dims;
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        return 2;
    }
    __builtin_unreachable();
}

bool bw_shape_is_bounded(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_BOX:
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        return true;
    case BW_SHAPE_LINE:
        return shape->line.kind == BW_SEGMENT;
    }
    __builtin_unreachable();
}

bw_form bw_shape_form(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return BW_DOT;
    case BW_SHAPE_BOX:
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
        return BW_AREA;
    case BW_SHAPE_LINE:
    case BW_SHAPE_PATH:
        return BW_STROKE;
    }
    __builtin_unreachable();
}

double bw_front_slant(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_BOX:
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
        return 0;
    case BW_SHAPE_LINE:
        return shape->line.direction[BW_X] * shape->line.direction[BW_Y];
    case BW_SHAPE_PATH: {
        bw_pair span =
            bw_outline_point(shape, bw_outline_count(shape) - 1) - bw_outline_point(shape, 0);
        return span[BW_X] * span[BW_Y];
    }
    }
    __builtin_unreachable();
}

bw_box bw_shape_bounds(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return bw_box_between(&shape->point, &shape->point);
    case BW_SHAPE_BOX:
        return shape->box;
    case BW_SHAPE_LINE:
        return bw_segment_bounds(&shape->line);
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH: {
        bw_rect bounds = bw_front_bounds(shape);
        return bw_box_of_rect(&bounds);
    }
    }
    __builtin_unreachable();
}

bw_chain bw_chain_of(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return bw_chain_of_disc(bw_pair_load(shape->point.at), 0);
    case BW_SHAPE_BOX: {
        bw_rect rect = bw_rect_of_box(&shape->box);
        return bw_chain_of_rect(&rect);
    }
    case BW_SHAPE_LINE:
        return bw_chain_of_segment(bw_pair_load(shape->line.origin), bw_pair_load(shape->line.end));
    case BW_SHAPE_CIRCLE:
        return bw_chain_of_disc(bw_pair_load(shape->circle.center), shape->circle.radius);
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        return bw_chain_of_outline(shape->outline, bw_pair_load(shape->offset));
    }
    __builtin_unreachable();
}

bw_point bw_shape_center(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_BOX:
    case BW_SHAPE_LINE: {
        bw_box bounds = bw_shape_bounds(shape);
        bw_point center = {.dims = bounds.dims};
        for (int axis = 0; axis < bounds.dims; axis++)
            center.at[axis] = bw_box_measure(&bounds, axis, BW_CENTER);
        return center;
    }
    case BW_SHAPE_CIRCLE:
        return bw_point_of_pair(bw_pair_load(shape->circle.center));
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        return bw_point_of_pair(bw_pair_load(shape->outline->center) + bw_pair_load(shape->offset));
    }
    __builtin_unreachable();
}

double bw_shape_area(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_LINE:
    case BW_SHAPE_PATH:
        return 0;
    case BW_SHAPE_BOX: {
        double product = 1;
        for (int axis = 0; axis < shape->box.dims; axis++) {
            double size = bw_box_measure(&shape->box, axis, BW_SIZE);
            product = size == 0 ? 0 : product * size; /* even when the other two overflow */
        }
        return product;
    }
    case BW_SHAPE_CIRCLE:
        return BW_PI * shape->circle.radius * shape->circle.radius;
    case BW_SHAPE_POLYGON:
        return shape->outline->area;
    }
    __builtin_unreachable();
}

bool bw_shape_intersects_box(const bw_shape *shape, const bw_box *box) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_BOX: {
        bw_box bounds = bw_shape_bounds(shape);
        return bw_box_intersects(box, &bounds);
    }
    case BW_SHAPE_LINE: {
        bw_crossing unused;
        return bw_box_cross(box, &shape->line, &unused);
    }
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH: {
        bw_rect rect = bw_rect_of_box(box);
        bw_chain chain = bw_chain_of(shape), window = bw_chain_of_rect(&rect);
        return bw_intersects(&(bw_effort){0}, &chain, &window);
    }
    }
    __builtin_unreachable();
}

static bw_rect rect_around(const double *a, const double *b) {
    return (bw_rect){{bw_min(a[BW_X], b[BW_X]), bw_min(a[BW_Y], b[BW_Y])},
                     {bw_max(a[BW_X], b[BW_X]), bw_max(a[BW_Y], b[BW_Y])}};
}

bw_rect bw_front_bounds(const bw_shape *shape) {
    const bw_line *line = &shape->line;
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return rect_around(shape->point.at, shape->point.at);
    case BW_SHAPE_BOX:
        return bw_rect_of_box(&shape->box);
    case BW_SHAPE_LINE:
        return rect_around(line->origin, line->kind == BW_RAY ? line->origin : line->end);
    case BW_SHAPE_CIRCLE: {
        bw_pair center = bw_pair_load(shape->circle.center);
        return bw_rect_of_pairs(center - shape->circle.radius, center + shape->circle.radius);
    }
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH: {
        bw_pair offset = bw_pair_load(shape->offset);
        return bw_rect_of_pairs(bw_pair_load(shape->outline->bounds.min) + offset,
                                bw_pair_load(shape->outline->bounds.max) + offset);
    }
    }
    __builtin_unreachable();
}

static double distance_to_line(const bw_line *line, const double at[2]) {
    double x = at[BW_X] - line->origin[BW_X], y = at[BW_Y] - line->origin[BW_Y];
    double length = hypot(line->direction[BW_X], line->direction[BW_Y]);
    if (length == 0)
        return hypot(x, y);
    double unit_x = line->direction[BW_X] / length, unit_y = line->direction[BW_Y] / length;
    double along = x * unit_x + y * unit_y;
    if (line->kind != BW_LINE)
        along = bw_max(along, 0);
    if (line->kind == BW_SEGMENT)
        along = bw_min(along, length);
    return hypot(x - along * unit_x, y - along * unit_y);
}

static double distance_to_bounds(const double *min, const double *max, const double at[2]) {
    return hypot(at[BW_X] - bw_clamp(at[BW_X], min[BW_X], max[BW_X]),
                 at[BW_Y] - bw_clamp(at[BW_Y], min[BW_Y], max[BW_Y]));
}

double bw_front_distance(const bw_shape *shape, const double at[2]) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return distance_to_bounds(shape->point.at, shape->point.at, at);
    case BW_SHAPE_BOX:
        return distance_to_bounds(shape->box.min, shape->box.max, at);
    case BW_SHAPE_LINE:
        return distance_to_line(&shape->line, at);
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH: {
        bw_chain chain = bw_chain_of(shape), dot = bw_chain_of_disc(bw_pair_load(at), 0);
        return bw_distance(&(bw_effort){0}, &dot, &chain);
    }
    }
    __builtin_unreachable();
}

static bool shift(double at[], const double by[2]) {
    at[BW_X] += by[BW_X];
    at[BW_Y] += by[BW_Y];
    return isfinite(at[BW_X]) && isfinite(at[BW_Y]);
}

bool bw_shape_shift(bw_shape *shape, const double by[2]) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return shift(shape->point.at, by);
    case BW_SHAPE_BOX:
        return shift(shape->box.min, by) && shift(shape->box.max, by) &&
               bw_box_is_valid(&shape->box);
    case BW_SHAPE_LINE:
        return shift(shape->line.origin, by) &&
               (shape->line.kind == BW_RAY || shift(shape->line.end, by));
    case BW_SHAPE_CIRCLE:
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH: {
        shift(bw_has_outline(shape) ? shape->offset : shape->circle.center, by);
        bw_rect bounds = bw_front_bounds(shape);
        return bw_rect_is_valid(&bounds);
    }
    }
    __builtin_unreachable();
}
