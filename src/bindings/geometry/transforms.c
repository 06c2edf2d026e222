/* The methods that move, scale and turn a shape of any kind. */
#include "bindings/core_calls.h"
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "geometry/box.h"

/* A scaling or a turn about the origin, or a shift. */
typedef struct transform {
    bw_point origin, factors, shift;
    double cosine, sine;
} transform;

static const transform no_change = {.factors = {{1, 1, 1}}, .cosine = 1};

/* What is not asked for is not done, since going to the origin and back would round. */
static bw_point apply(const transform *change, const double *at, int dims) {
    bw_point point = {.dims = dims};
    for (int axis = 0; axis < dims; axis++) {
        double factor = change->factors.at[axis], origin = change->origin.at[axis];
        point.at[axis] = factor == 1 ? at[axis] : origin + (at[axis] - origin) * factor;
        point.at[axis] += change->shift.at[axis];
    }
    if (change->sine != 0) {
        bw_pair origin = bw_pair_load(change->origin.at), arm = bw_pair_load(point.at) - origin;
        bw_pair_store(point.at, origin + (arm * change->cosine - bw_left_of(arm) * change->sine));
    }
    return point;
}

static int return_segment(lua_State *L, const bw_line *segment, const transform *change) {
    bw_point ends[2] = {apply(change, segment->origin, segment->dims),
                        apply(change, segment->end, segment->dims)};
    bw_shape shape;
    bool is_valid = !bw_make_line(BW_SEGMENT, ends, &shape);
    for (int axis = 0; axis < segment->dims; axis++)
        is_valid &= !isnan(shape.line.direction[axis]);
    if (!is_valid)
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_shape(L, &shape);
    return 1;
}

/* The result is not checked for crossings: only rounding could make one. */
static int return_outline(lua_State *L, const bw_shape *shape, const transform *change) {
    const bw_box *box = bw_as_box(shape);
    bw_outline *outline =
        bw_begin_outline(L, box ? 4 : bw_outline_count(shape), shape->kind != BW_SHAPE_PATH);
    for (uint32_t i = 0; i < outline->count; i++) {
        bw_point point =
            box ? bw_box_corner(box, (int)i) : bw_point_of_pair(bw_outline_point(shape, i));
        point = apply(change, point.at, 2);
        bw_pair_store(outline->points[i], bw_pair_load(point.at));
    }
    bw_end_outline(L, outline);
    return 1;
}

static int return_changed(lua_State *L, const bw_shape *shape, const transform *change) {
    switch (shape->kind) {
    case BW_SHAPE_POINT: {
        bw_point point = apply(change, shape->point.at, shape->point.dims);
        return bw_return_point(L, &point);
    }
    case BW_SHAPE_LINE:
        return return_segment(L, &shape->line, change);
    case BW_SHAPE_CIRCLE: {
        bw_point center = apply(change, shape->circle.center, 2);
        return bw_return_circle(L, bw_pair_load(center.at),
                                shape->circle.radius * change->factors.at[BW_X]);
    }
    case BW_SHAPE_BOX: /* it has its own offset and scale, so it is being turned */
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        return return_outline(L, shape, change);
    }
    __builtin_unreachable();
}

static int offset(lua_State *L) {
    bw_shape shape = bw_check_bounded(L, 1);
    transform change = no_change;
    change.shift = bw_check_offset(L, bw_shape_dims(&shape));
    return return_changed(L, &shape, &change);
}

/* A point is a vector too, and so scales about zero, as it turns. */
static int scale(lua_State *L) {
    bw_shape shape = bw_check_bounded(L, 1);
    transform change = no_change;
    change.factors = bw_check_amounts(L, bw_shape_dims(&shape), bw_check_size(L, 2));
    for (int axis = BW_Y; axis < change.factors.dims; axis++)
        if (change.factors.at[axis] < 0)
            bw_check_size(L, 2 + axis); /* raises */
    if (shape.kind == BW_SHAPE_CIRCLE && change.factors.at[BW_X] != change.factors.at[BW_Y])
        bw_raise_argument(L, 3, "a circle has one scale, got a second of %s", bw_describe(L, 3));
    if (!bw_as_point(&shape))
        change.origin = bw_shape_center(&shape);
    return return_changed(L, &shape, &change);
}

static int rotate(lua_State *L) {
    bw_shape shape = bw_check_bounded(L, 1);
    int dims = bw_shape_dims(&shape);
    if (bw_as_box(&shape) && dims != 2)
        bw_raise_argument(L, 1, "only a 2D box can be rotated, got a 3D one");
    double radians = bw_check_finite(L, 2);
    transform change = no_change;
    change.origin = lua_isnoneornil(L, 3) ? bw_shape_center(&shape) : bw_check_point_in(L, 3, dims);
    change.cosine = cos(radians);
    change.sine = sin(radians);
    return return_changed(L, &shape, &change);
}

const luaL_Reg bw_transform_methods[] = {
    {"offset", offset}, {"scale", scale}, {"rotate", rotate}, {0}};
