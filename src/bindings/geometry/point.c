/* The Point type. */
#include "geometry/point.h"

#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "geometry/box.h"

static const char *const field_names[] = {"x", "y", "z", "bounds", NULL};

static int construct(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 1 && lua_type(L, 1) != LUA_TNUMBER) {
        bw_point point = bw_check_point(L, 1);
        return bw_return_point(L, &point);
    }
    if (count > 3)
        bw_raise(L, "a point has 2 or 3 numbers, got %d arguments", count);
    bw_point point = {.dims = count < 3 || lua_isnil(L, 3) ? 2 : 3};
    for (int axis = 0; axis < point.dims; axis++)
        point.at[axis] = bw_check_finite(L, axis + 1);
    return bw_return_point(L, &point);
}

static int call(lua_State *L) {
    lua_remove(L, 1);
    return construct(L);
}

static const char *field_name(int position) {
    return field_names[position];
}

static int get_member(lua_State *L) {
    int field = bw_find_field(L);
    if (field < 0)
        return 1;
    const double *flat = bw_to_numbers(L, 1, BW_TYPE_POINT, 2);
    if (flat && field < BW_Z) {
        lua_pushnumber(L, flat[field]);
        return 1;
    }
    bw_point point = bw_check_point(L, 1);
    if (field < BW_MAX_DIMS)
        return field < point.dims ? bw_return_number(L, point.at[field]) : 0;
    bw_box bounds = bw_box_between(&point, &point);
    return bw_return_box(L, &bounds);
}

static int add(lua_State *L) {
    bw_point a = bw_check_point(L, 1), b = bw_check_point_in(L, 2, a.dims);
    for (int axis = 0; axis < a.dims; axis++)
        a.at[axis] += b.at[axis];
    return bw_return_point(L, &a);
}

static bw_point check_difference(lua_State *L) {
    bw_point a = bw_check_point(L, 1), b = bw_check_point_in(L, 2, a.dims);
    return bw_point_subtract(&a, &b);
}

static int subtract(lua_State *L) {
    bw_point difference = check_difference(L);
    return bw_return_point(L, &difference);
}

/* Either operand of * and / may be a number, which stands for itself on every axis. */
static void check_factors(lua_State *L, bw_point factors[2]) {
    int first = lua_type(L, 1) == LUA_TNUMBER ? 1 : 0, other = 1 - first;
    factors[first] = bw_check_point(L, first + 1);
    if (lua_istable(L, other + 1) || lua_isuserdata(L, other + 1)) {
        factors[other] = bw_check_point_in(L, other + 1, factors[first].dims);
        return;
    }
    double number = bw_check_finite(L, other + 1);
    factors[other] = (bw_point){.dims = factors[first].dims};
    for (int axis = 0; axis < factors[other].dims; axis++)
        factors[other].at[axis] = number;
}

static int multiply(lua_State *L) {
    bw_point factors[2];
    check_factors(L, factors);
    for (int axis = 0; axis < factors[0].dims; axis++)
        factors[0].at[axis] = factors[0].at[axis] * factors[1].at[axis] + 0.0; /* no -0 */
    return bw_return_point(L, &factors[0]);
}

static int divide(lua_State *L) {
    bw_point factors[2];
    check_factors(L, factors);
    for (int axis = 0; axis < factors[0].dims; axis++) {
        if (factors[1].at[axis] == 0)
            bw_raise(L, "cannot divide a point by zero");
        factors[0].at[axis] = factors[0].at[axis] / factors[1].at[axis] + 0.0; /* no -0 */
    }
    return bw_return_point(L, &factors[0]);
}

static int negate(lua_State *L) {
    bw_point point = bw_check_point(L, 1), zero = {.dims = point.dims};
    point = bw_point_subtract(&zero, &point);
    return bw_return_point(L, &point);
}

static int unpack(lua_State *L) {
    bw_point point = bw_check_point(L, 1);
    return bw_return_numbers(L, point.at, point.dims);
}

static int with(lua_State *L) {
    bw_point point = bw_check_point(L, 1);
    const char *const keys[] = {"x", "y", point.dims == 3 ? "z" : NULL, NULL};
    luaL_checktype(L, 2, LUA_TTABLE);
    bw_check_options(L, 2, keys);
    for (int axis = 0; keys[axis]; axis++)
        point.at[axis] = bw_option_number(L, 2, keys[axis], point.at[axis]);
    return bw_return_point(L, &point);
}

static int length(lua_State *L) {
    bw_point point = bw_check_point(L, 1);
    return bw_return_number(L, bw_point_length(&point));
}

/* A table with x and y is a point here, even if it has a size too. */
static bool is_point(lua_State *L, int arg) {
    if (!lua_istable(L, arg))
        return bw_to_numbers(L, arg, BW_TYPE_POINT, 2) || bw_to_numbers(L, arg, BW_TYPE_POINT, 3);
    return bw_looks_like_point(L, arg);
}

static int distance(lua_State *L) {
    if (!is_point(L, 2))
        return bw_distance_method(L);
    bw_point difference = check_difference(L);
    return bw_return_number(L, bw_point_length(&difference));
}

static int dot(lua_State *L) {
    bw_point a = bw_check_point(L, 1), b = bw_check_point_in(L, 2, a.dims);
    return bw_return_number(L, bw_point_dot(&a, &b));
}

static int cross(lua_State *L) {
    bw_point a = bw_check_point(L, 1), b = bw_check_point_in(L, 2, a.dims);
    bw_point product = bw_point_cross(&a, &b);
    return a.dims == 2 ? bw_return_number(L, product.at[BW_Z]) : bw_return_point(L, &product);
}

static int lerp(lua_State *L) {
    bw_point from = bw_check_point(L, 1), to = bw_check_point_in(L, 2, from.dims);
    double t = bw_check_finite(L, 3);
    for (int axis = 0; axis < from.dims; axis++)
        from.at[axis] = bw_lerp(from.at[axis], to.at[axis], t);
    return bw_return_point(L, &from);
}

static int normalized(lua_State *L) {
    bw_point point = bw_check_point(L, 1), unit = bw_point_normalized(&point);
    return bw_return_point(L, &unit);
}

static int rotate(lua_State *L) {
    bw_point point = bw_check_point(L, 1), origin = {.dims = point.dims};
    double radians = bw_check_finite(L, 2);
    if (!lua_isnoneornil(L, 3))
        origin = bw_check_point_in(L, 3, point.dims);
    point = bw_point_rotate(&point, radians, &origin);
    return bw_return_point(L, &point);
}

static const luaL_Reg operators[] = {
    {"__add", add},    {"__sub", subtract}, {"__mul", multiply},
    {"__div", divide}, {"__unm", negate},   {0},
};

static const luaL_Reg methods[] = {
    {"unpack", unpack}, {"with", with},
    {"length", length}, {"distance", distance},
    {"dot", dot},       {"cross", cross},
    {"lerp", lerp},     {"normalized", normalized},
    {"rotate", rotate}, {0},
};

const bw_type_definition bw_point_type = {
    .construct = construct,
    .call = call,
    .index = get_member,
    .field_name = field_name,
    .methods = {bw_transform_methods, bw_relation_methods, methods, bw_point_resolve_methods},
    .operators = operators,
};
