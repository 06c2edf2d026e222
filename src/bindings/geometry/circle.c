/* The Circle type. */
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"

enum {
    RADIUS = BW_Y + 1,
    CENTER,
    BOUNDS
};

static const char *field_name(int position) {
    static const char *const names[] = {"x", "y", "radius", "center", "bounds", NULL};
    return names[position];
}

static int construct(lua_State *L) {
    int count = lua_gettop(L);
    bool has_point = lua_istable(L, 1) || lua_isuserdata(L, 1);
    if (count > (has_point ? 2 : 3))
        bw_raise(L, "a circle takes x, y, radius or center, radius, got %d arguments", count);
    bw_pair center = has_point ? bw_check_pair(L, 1) : (bw_pair){bw_check_finite(L, 1), 0};
    if (!has_point)
        center[BW_Y] = bw_check_finite(L, 2);
    return bw_return_circle(L, center, bw_check_size(L, has_point ? 2 : 3));
}

static int call(lua_State *L) {
    lua_remove(L, 1);
    return construct(L);
}

static int get_member(lua_State *L) {
    int field = bw_find_field(L);
    if (field < 0)
        return 1;
    bw_shape shape = bw_check_kind(L, 1, BW_SHAPE_CIRCLE);
    if (field == BOUNDS)
        return bw_return_bounds(L, &shape);
    if (field == CENTER)
        return bw_return_pair(L, bw_pair_load(shape.circle.center));
    return bw_return_number(L, field == RADIUS ? shape.circle.radius : shape.circle.center[field]);
}

static int with(lua_State *L) {
    static const char *const keys[] = {"x", "y", "center", "radius", NULL};
    bw_circle circle = bw_check_kind(L, 1, BW_SHAPE_CIRCLE).circle;
    luaL_checktype(L, 2, LUA_TTABLE);
    bw_check_options(L, 2, keys);
    bw_point center = bw_point_of_pair(bw_pair_load(circle.center));
    bool has_center = bw_option_point(L, 2, "center", 2, &center);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        circle.center[axis] = bw_option_number(L, 2, keys[axis], center.at[axis]);
        if (has_center && circle.center[axis] != center.at[axis])
            bw_raise_argument(L, 2, "%s and center conflict: both move the circle", keys[axis]);
    }
    return bw_return_circle(L, bw_pair_load(circle.center),
                            bw_option_size(L, 2, "radius", circle.radius));
}

static const luaL_Reg methods[] = {{"with", with}, {0}};

const bw_type_definition bw_circle_type = {
    .construct = construct,
    .call = call,
    .index = get_member,
    .field_name = field_name,
    .methods = {bw_transform_methods, bw_relation_methods, methods},
};
