/* Checks the arguments of geometry methods, and pushes their results. */
#include "bindings/geometry/methods.h"

#include "bindings/core_calls.h"
#include "geometry/box.h"

#include <math.h>

int bw_return_number(lua_State *L, double number) {
    if (!isfinite(number))
        bw_check_status(L, BW_OUT_OF_RANGE);
    lua_pushnumber(L, number);
    return 1;
}

int bw_return_numbers(lua_State *L, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        bw_return_number(L, numbers[i]);
    return count;
}

int bw_return_point(lua_State *L, const bw_point *point) {
    for (int axis = 0; axis < point->dims; axis++)
        if (!isfinite(point->at[axis]))
            bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_point_block(L, point);
    lua_pushvalue(L, BW_POINT_METATABLE);
    lua_setmetatable(L, -2);
    return 1;
}

int bw_return_box(lua_State *L, const bw_box *box) {
    if (!bw_box_is_valid(box))
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_box_block(L, box);
    lua_pushvalue(L, BW_BOX_METATABLE);
    lua_setmetatable(L, -2);
    return 1;
}

int bw_return_pair(lua_State *L, bw_pair pair) {
    bw_point point = bw_point_of_pair(pair);
    return bw_return_point(L, &point);
}

int bw_return_circle(lua_State *L, bw_pair center, double radius) {
    bw_shape shape;
    if (!bw_make_circle(center, radius, &shape))
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_shape(L, &shape);
    return 1;
}

int bw_return_bounds(lua_State *L, const bw_shape *shape) {
    bw_box bounds = bw_shape_bounds(shape);
    return bw_return_box(L, &bounds);
}

const char *bw_read_bounded(lua_State *L, int index, bw_shape *shape) {
    bool is_value = bw_to_shape(L, index, shape);
    if (is_value ? bw_shape_is_bounded(shape) : lua_istable(L, index))
        return is_value ? NULL : bw_read_shape(L, index, shape);
    *shape = (bw_shape){.point.dims = 2};
    return lua_pushfstring(L, "point, box, segment, circle, polygon or path expected, got %s",
                           bw_describe(L, index));
}

bw_shape bw_check_kind(lua_State *L, int arg, bw_shape_kind kind) {
    bw_shape shape;
    if (!bw_to_shape(L, arg, &shape) || shape.kind != kind)
        bw_raise_argument(L, arg, "%s expected, got %s",
                          bw_shape_type_name(&(bw_shape){.kind = kind}), bw_describe(L, arg));
    return shape;
}

bool bw_is_planar(lua_State *L, int index) {
    const bw_block *block = lua_type(L, index) == LUA_TUSERDATA ? lua_touserdata(L, index) : NULL;
    return block && lua_rawlen(L, index) > sizeof *block &&
           block->tag - bw_tag(BW_TYPE_CIRCLE) < BW_TYPE_COUNT - BW_TYPE_CIRCLE;
}

bw_shape bw_check_bounded(lua_State *L, int arg) {
    bw_shape shape;
    const char *problem = bw_read_bounded(L, arg, &shape);
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
    return shape;
}

void bw_check_flat_pair(lua_State *L, const bw_shape *self, const bw_shape *other) {
    bw_check_dims(L, 2, bw_shape_dims(other), bw_shape_dims(self));
    if (bw_shape_dims(self) != 2)
        bw_raise_argument(L, bw_as_line(self) ? 1 : 2, "2D shape expected, got a 3D Segment");
}

void bw_check_effort(lua_State *L, const bw_effort *effort) {
    if (effort->stopped)
        bw_check_status(L, BW_STOPPED);
}

bw_pair bw_check_pair(lua_State *L, int arg) {
    bw_point point = bw_check_point_in(L, arg, 2);
    return bw_pair_load(point.at);
}

void bw_check_dims(lua_State *L, int arg, int got, int dims) {
    if (got != dims)
        bw_raise_argument(L, arg, BW_MIXED_DIMS, dims, got);
}

bw_point bw_check_point_in(lua_State *L, int arg, int dims) {
    bw_point point = bw_check_point(L, arg);
    bw_check_dims(L, arg, point.dims, dims);
    return point;
}

bw_box bw_check_box_in(lua_State *L, int arg, int dims) {
    bw_box box = bw_check_box(L, arg);
    bw_check_dims(L, arg, box.dims, dims);
    return box;
}

double bw_check_size(lua_State *L, int arg) {
    double size = bw_check_finite(L, arg);
    if (size < 0)
        bw_raise_argument(L, arg, "number of at least 0 expected, got %s", bw_describe(L, arg));
    return size;
}

bw_line bw_check_line(lua_State *L, int arg) {
    bw_shape shape;
    if (!bw_to_shape(L, arg, &shape) || !bw_as_line(&shape))
        bw_raise_argument(L, arg, "line, ray or segment expected, got %s", bw_describe(L, arg));
    return shape.line;
}

static const char *read_bounds(lua_State *L, int index, int dims, bw_box *bounds) {
    bw_shape shape;
    bool is_value = bw_to_shape(L, index, &shape);
    if (is_value ? !bw_shape_is_bounded(&shape) : !lua_istable(L, index))
        return lua_pushfstring(L, "point or box expected, got %s", bw_describe(L, index));
    const char *problem = is_value ? NULL : bw_read_shape(L, index, &shape);
    if (problem)
        return problem;
    *bounds = bw_shape_bounds(&shape);
    return dims && bounds->dims != dims ? lua_pushfstring(L, BW_MIXED_DIMS, dims, bounds->dims)
                                        : NULL;
}

bw_box bw_check_bounds(lua_State *L, int arg, int dims) {
    bw_box bounds = {0};
    const char *problem = read_bounds(L, arg, dims, &bounds);
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
    return bounds;
}

bw_box bw_check_bounds_in_list(lua_State *L, int arg, lua_Integer position, int dims) {
    bw_box bounds = {0};
    lua_geti(L, arg, position);
    const char *problem = read_bounds(L, -1, dims, &bounds);
    if (problem)
        bw_raise_argument(L, arg, "item %d: %s", (int)position, problem);
    lua_pop(L, 1);
    return bounds;
}

bool bw_option_point(lua_State *L, int arg, const char *key, int dims, bw_point *point) {
    if (!bw_push_option(L, arg, key))
        return false;
    const char *problem = bw_read_point(L, -1, point);
    if (problem)
        bw_raise_argument(L, arg, "%s: %s", key, problem);
    bw_check_dims(L, arg, point->dims, dims);
    lua_pop(L, 1);
    return true;
}

bw_point bw_check_amounts(lua_State *L, int dims, double fallback) {
    if (dims == 2 && !lua_isnoneornil(L, 2 + BW_Z))
        bw_check_dims(L, 2 + BW_Z, 3, dims);
    bw_point amounts = {.dims = dims};
    for (int axis = 0; axis < dims; axis++)
        amounts.at[axis] = bw_opt_finite(L, 2 + axis, fallback);
    return amounts;
}

bool bw_looks_like_point(lua_State *L, int arg) {
    if (!lua_istable(L, arg))
        return lua_isuserdata(L, arg);
    bool found = lua_getfield(L, arg, "x") != LUA_TNIL;
    found |= lua_geti(L, arg, 1) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

bw_point bw_check_offset(lua_State *L, int dims) {
    if (lua_gettop(L) <= 2 && lua_isnoneornil(L, 2))
        bw_raise_argument(L, 2, "numbers or a point expected, got %s", bw_describe(L, 2));
    if (bw_looks_like_point(L, 2))
        return bw_check_point_in(L, 2, dims);
    if (!lua_istable(L, 2))
        return bw_check_amounts(L, dims, 0);
    const char *const keys[] = {"dx", "dy", dims == 3 ? "dz" : NULL, NULL};
    bw_check_options(L, 2, keys);
    bw_point shift = {.dims = dims};
    for (int axis = 0; keys[axis]; axis++)
        shift.at[axis] = bw_option_number(L, 2, keys[axis], 0);
    return shift;
}
