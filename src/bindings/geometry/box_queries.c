/* The methods that ask something of a box. */
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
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

static bool intersects_any_shape(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    bw_shape shape = bw_check_shape(L, 2);
    if (shape.kind == BW_SHAPE_LINE) {
        bw_crossing unused;
        bw_check_dims(L, 2, shape.line.dims, box.dims);
        return bw_box_cross(&box, &shape.line, &unused);
    }
    bw_box other =
        shape.kind == BW_SHAPE_BOX ? shape.box : bw_box_between(&shape.point, &shape.point);
    bw_check_dims(L, 2, other.dims, box.dims);
    return bw_box_intersects(&box, &other);
}

static int intersects(lua_State *L) {
    const bw_rect *a = bw_to_rect(L, 1), *b = bw_to_rect(L, 2);
    return return_boolean(L, a && b ? bw_rect_intersects(a, b) : intersects_any_shape(L));
}

static int overlaps(lua_State *L) {
    const bw_rect *a = bw_to_rect(L, 1), *b = bw_to_rect(L, 2);
    if (a && b)
        return return_boolean(L, bw_rect_overlaps(a, b));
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

static int area(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    double product = 1;
    for (int axis = 0; axis < box.dims; axis++) {
        double size = bw_box_measure(&box, axis, BW_SIZE);
        product = size == 0 ? 0 : product * size; /* even when the other two overflow */
    }
    return bw_return_number(L, product);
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

const luaL_Reg bw_box_query_methods[] = {
    {"is_zero", is_zero},
    {"is_size_zero", is_size_zero},
    {"contains", contains},
    {"intersects", intersects},
    {"overlaps", overlaps},
    {"clamp", clamp},
    {"signed_distance", signed_distance},
    {"area", area},
    {"corners", corners},
    {"unpack", unpack},
    {"rectangle", rectangle},
    {"crossing", crossing},
    {0},
};
