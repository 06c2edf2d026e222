/* The methods and functions of Box, which mirror geometry/box.c. */
#include "bindings/core_calls.h"
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "bindings/shape_tables.h"
#include "geometry/box.h"
#include "geometry/crossing.h"

static int return_boolean(lua_State *L, bool answer) {
    lua_pushboolean(L, answer);
    return 1;
}

static int is_zero(lua_State *L) {
    bw_box box = bw_check_box(L, 1), zero = {.dims = box.dims};
    return return_boolean(L, bw_box_contains(&zero, &box));
}

static int is_size_zero(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bool zero = true;
    for (int axis = 0; axis < box.dims; axis++)
        zero &= box.min[axis] == box.max[axis];
    return return_boolean(L, zero);
}

static int contains(lua_State *L) {
    bw_box box = bw_check_box(L, 1), other = bw_check_bounds(L, 2, box.dims);
    return return_boolean(L, bw_box_contains(&box, &other));
}

static int intersects_any_shape(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_shape shape = bw_check_shape(L, 2);
    bw_check_dims(L, 2, bw_shape_dims(&shape), box.dims);
    return return_boolean(L, bw_shape_intersects_box(&shape, &box));
}

static int intersects(lua_State *L) {
    const bw_rect *a = bw_to_rect(L, 1), *b = bw_to_rect(L, 2);
    return a && b ? return_boolean(L, bw_rect_intersects(a, b)) : intersects_any_shape(L);
}

static int overlaps(lua_State *L) {
    const bw_rect *a = bw_to_rect(L, 1), *b = bw_to_rect(L, 2);
    if (a && b)
        return return_boolean(L, bw_rect_overlaps(a, b));
    if (bw_is_planar(L, 2))
        return bw_overlaps_method(L);
    bw_box box = bw_check_box(L, 1), other = bw_check_bounds(L, 2, box.dims);
    return return_boolean(L, bw_box_overlaps(&box, &other));
}

static int clamp(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_point point = bw_check_point_in(L, 2, box.dims), nearest = bw_box_clamp(&box, &point);
    return bw_return_point(L, &nearest);
}

static int signed_distance(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_point point = bw_check_point_in(L, 2, box.dims);
    return bw_return_number(L, bw_box_signed_distance(&box, &point));
}

static int corners(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    lua_createtable(L, 1 << box.dims, 0);
    for (int i = 0; i < 1 << box.dims; i++) {
        bw_point corner = bw_box_corner(&box, i);
        bw_return_point(L, &corner);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int unpack(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_return_numbers(L, box.min, box.dims);
    for (int axis = 0; axis < box.dims; axis++)
        lua_pushnumber(L, bw_box_measure(&box, axis, BW_SIZE));
    return 2 * box.dims;
}

static int rectangle(lua_State *L) {
    static const char *const keys[BW_MAX_DIMS][2] = {
        {"x", "width"}, {"y", "height"}, {"z", "depth"}};
    bw_box box = bw_check_box(L, 1);
    lua_createtable(L, 0, 2 * box.dims);
    for (int axis = 0; axis < box.dims && axis < BW_MAX_DIMS; axis++) {
        lua_pushnumber(L, box.min[axis]);
        lua_setfield(L, -2, keys[axis][0]);
        lua_pushnumber(L, bw_box_measure(&box, axis, BW_SIZE));
        lua_setfield(L, -2, keys[axis][1]);
    }
    return 1;
}

static void set_hit(lua_State *L, const bw_box *box, const bw_line *line, const bw_crossing *inside,
                    bool leaving) {
    int axis = leaving ? inside->exit_axis : inside->enter_axis;
    if (axis == BW_NO_AXIS)
        return;
    double t = leaving ? inside->exit : inside->enter;
    bw_point normal = {.dims = box->dims};
    normal.at[axis] = (line->direction[axis] > 0) == leaving ? 1 : -1;
    bw_point point = bw_crossing_point(box, line, t, axis, normal.at[axis]);
    lua_createtable(L, 0, 3);
    bw_return_number(L, t);
    lua_setfield(L, -2, "t");
    bw_return_point(L, &point);
    lua_setfield(L, -2, "point");
    bw_return_point(L, &normal);
    lua_setfield(L, -2, "normal");
    lua_setfield(L, -2, leaving ? "exit" : "enter");
}

static int crossing(lua_State *L) {
    static const char *const kinds[2][2] = {{"contained", "exit"}, {"enter", "enter_exit"}};
    bw_box box = bw_check_box(L, 1);
    bw_line line = bw_check_line(L, 2);
    bw_check_dims(L, 2, line.dims, box.dims);
    bw_crossing inside;
    const char *kind = "none";
    lua_createtable(L, 0, 3);
    if (bw_box_cross(&box, &line, &inside)) {
        kind = kinds[inside.enter_axis != BW_NO_AXIS][inside.exit_axis != BW_NO_AXIS];
        set_hit(L, &box, &line, &inside, false);
        set_hit(L, &box, &line, &inside, true);
    }
    lua_pushstring(L, kind);
    lua_setfield(L, -2, "kind");
    return 1;
}

static int union_of_any(lua_State *L) {
    bw_box box = bw_check_box(L, 1), other = bw_check_bounds(L, 2, box.dims);
    box = bw_box_union(&box, &other);
    return bw_return_box(L, &box);
}

static int union_of(lua_State *L) {
    const bw_rect *a = bw_to_rect(L, 1), *b = bw_to_rect(L, 2);
    if (!a || !b)
        return union_of_any(L);
    bw_rect both = bw_rect_union(a, b);
    if (!bw_rect_is_valid(&both))
        return union_of_any(L);
    bw_push_rect_with(L, &both, BW_BOX_METATABLE);
    return 1;
}

static void include(bw_box *total, bw_box bounds) {
    *total = total->dims ? bw_box_union(total, &bounds) : bounds;
}

/* Grows `total`, which has no dimensions while it is empty, around shapes and lists of shapes. */
static void include_arguments(lua_State *L, bw_box *total, int first) {
    size_t steps = 0;
    for (int arg = first, last = lua_gettop(L); arg <= last; arg++) {
        bw_check_stop(L, steps++);
        if (!bw_is_shape_list(L, arg)) {
            include(total, bw_check_bounds(L, arg, total->dims));
            continue;
        }
        for (lua_Integer i = 1, count = luaL_len(L, arg); i <= count; i++) {
            bw_check_stop(L, steps++);
            include(total, bw_check_bounds_in_list(L, arg, i, total->dims));
        }
    }
}

static int of(lua_State *L) {
    bw_box total = {0};
    include_arguments(L, &total, 1);
    if (!total.dims)
        total.dims = 2;
    return bw_return_box(L, &total);
}

static int expand(lua_State *L) {
    bw_box total = bw_check_box(L, 1);
    luaL_checkany(L, 2);
    include_arguments(L, &total, 2);
    return bw_return_box(L, &total);
}

static int return_cube(lua_State *L, double side) {
    double dims = bw_opt_finite(L, 1, 2);
    if (dims != 2 && dims != 3)
        bw_raise_argument(L, 1, "2 or 3 dimensions expected, got %s", bw_describe(L, 1));
    bw_box cube = {.max = {side, side, dims == 3 ? side : 0}, .dims = (int)dims};
    return bw_return_box(L, &cube);
}

static int zero(lua_State *L) {
    return return_cube(L, 0);
}

static int unit(lua_State *L) {
    return return_cube(L, 1);
}

/* A table that is no point, say for a NaN in it, is an answer here and not an error. */
static bool read_corner(lua_State *L, int arg, bw_point *corner) {
    if (lua_istable(L, arg))
        return bw_read_point(L, arg, corner) == NULL;
    *corner = bw_check_point(L, arg);
    return true;
}

static int is_valid(lua_State *L) {
    bw_point min, max;
    lua_settop(L, 2);
    bool has_min = read_corner(L, 1, &min), has_max = read_corner(L, 2, &max);
    bw_box box = bw_box_between(&min, &max);
    if (has_min && has_max)
        bw_check_dims(L, 2, max.dims, min.dims);
    lua_pushboolean(L, has_min && has_max && bw_box_is_valid(&box));
    return 1;
}

static int combine(lua_State *L, bw_box (*operation)(const bw_box *, const bw_box *)) {
    bw_box box = bw_check_box(L, 1), other = bw_check_box_in(L, 2, box.dims);
    box = operation(&box, &other);
    return bw_return_box(L, &box);
}

static int keep_inside(lua_State *L) {
    return combine(L, bw_box_keep_inside);
}

static int fit(lua_State *L) {
    return combine(L, bw_box_fit);
}

static int intersection(lua_State *L) {
    bw_box box = bw_check_box(L, 1), other = bw_check_box_in(L, 2, box.dims);
    bw_box shared = bw_box_intersection(&box, &other);
    if (bw_box_is_valid(&shared))
        return bw_return_box(L, &shared);
    lua_pushnil(L);
    return 1;
}

static int lerp(lua_State *L) {
    bw_box from = bw_check_box(L, 1), to = bw_check_box_in(L, 2, from.dims);
    bw_box between = bw_box_lerp(&from, &to, bw_check_finite(L, 3));
    return bw_return_box(L, &between);
}

static int subdivide(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    lua_createtable(L, 1 << box.dims, 0);
    for (int i = 0; i < 1 << box.dims; i++) {
        bw_box part = bw_box_part(&box, i);
        bw_return_box(L, &part);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int resize(lua_State *L, bw_box (*operation)(const bw_box *, const bw_point *)) {
    bw_box box = bw_check_box(L, 1);
    bw_point amounts = bw_check_amounts(L, box.dims, bw_check_finite(L, 2));
    box = operation(&box, &amounts);
    return bw_return_box(L, &box);
}

static int inflate(lua_State *L) {
    return resize(L, bw_box_inflate);
}

static int scale(lua_State *L) {
    return resize(L, bw_box_scale);
}

static int offset(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_point shift = bw_check_offset(L, box.dims);
    for (int axis = 0; axis < box.dims; axis++) {
        box.min[axis] += shift.at[axis];
        box.max[axis] += shift.at[axis];
    }
    return bw_return_box(L, &box);
}

const luaL_Reg bw_box_functions[] = {
    {"of", of}, {"zero", zero}, {"unit", unit}, {"is_valid", is_valid}, {"union", union_of}, {0},
};

const luaL_Reg bw_box_methods[] = {
    {"is_zero", is_zero},
    {"is_size_zero", is_size_zero},
    {"contains", contains},
    {"intersects", intersects},
    {"overlaps", overlaps},
    {"clamp", clamp},
    {"signed_distance", signed_distance},
    {"corners", corners},
    {"unpack", unpack},
    {"rectangle", rectangle},
    {"crossing", crossing},
    {"union", union_of},
    {"expand", expand},
    {"intersection", intersection},
    {"subdivide", subdivide},
    {"offset", offset},
    {"inflate", inflate},
    {"scale", scale},
    {"keep_inside", keep_inside},
    {"fit", fit},
    {"lerp", lerp},
    {0},
};
