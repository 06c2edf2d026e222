/* The Point type. */
#include "bindings/geometry.h"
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

const bw_type_definition bw_point_type = {
    .construct = construct, .call = call, .index = get_member, .field_name = field_name};
