/* The picture's size, background and title, the camera, and gravity. */
#include "runtime/scene/setup.h"

#include "bindings/world.h"
#include "runtime/state.h"

#include <math.h>
#include <string.h>

/* The sizes come first, in the order of the axes. */
const char *const bw_setup_keys[] = {"width", "height", "background", "title", "gravity", NULL};

static bw_setup read_setup(lua_State *L, int options) {
    bw_setup setup = bw_scene_of(L)->setup;
    int top = lua_gettop(L);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        if (!bw_push_option(L, options, bw_setup_keys[axis]))
            continue;
        if (!bw_to_finite(L, -1, &setup.size[axis]) || setup.size[axis] <= 0)
            bw_raise_field(L, bw_setup_keys[axis], "a finite number above 0", -1);
        setup.size[axis] = ceil(setup.size[axis]);
    }
    if (bw_push_option(L, options, "background"))
        setup.background = bw_check_color(L, -1, "background");
    if (bw_push_option(L, options, "title") && lua_type(L, -1) != LUA_TSTRING)
        bw_raise_field(L, "title", "a string", -1);
    if (bw_push_option(L, options, "gravity"))
        bw_check_gravity(L, lua_gettop(L));
    lua_settop(L, top);
    return setup;
}

void bw_check_setup(lua_State *L, int options) {
    read_setup(L, options);
}

void bw_apply_setup(lua_State *L, int options) {
    bw_setup setup = read_setup(L, options);
    int world = bw_push_kept(L, BW_KEPT_WORLD);
    if (bw_push_option(L, options, "gravity"))
        lua_setfield(L, world, "gravity");
    if (bw_push_option(L, options, "background"))
        bw_keep(L, BW_KEPT_BACKGROUND);
    if (bw_push_option(L, options, "title"))
        bw_keep(L, BW_KEPT_TITLE);
    bw_scene_of(L)->setup = setup;
    lua_pop(L, 1);
}

static bool push_gravity(lua_State *L) {
    bw_shape gravity;
    lua_getfield(L, bw_push_kept(L, BW_KEPT_WORLD), "gravity");
    lua_remove(L, -2);
    return bw_to_shape(L, -1, &gravity) &&
           (gravity.point.at[BW_X] != 0 || gravity.point.at[BW_Y] != 0);
}

void bw_push_setup_value(lua_State *L, const char *key) {
    bool given;
    if (strcmp(key, "gravity") == 0) {
        given = push_gravity(L);
    } else if (strcmp(key, "width") == 0 || strcmp(key, "height") == 0) {
        lua_pushnumber(L, bw_scene_of(L)->setup.size[key[0] == 'w' ? BW_X : BW_Y]);
        given = lua_tonumber(L, -1) > 0;
    } else {
        bw_push_kept(L, strcmp(key, "title") == 0 ? BW_KEPT_TITLE : BW_KEPT_BACKGROUND);
        given = lua_toboolean(L, -1);
    }
    if (!given) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
}

bw_rect bw_check_camera(lua_State *L, int value) {
    bw_box box;
    const char *problem = bw_read_box(L, value, &box);
    if (problem)
        bw_raise(L, "camera: %s", problem);
    if (box.dims != 2 || box.min[BW_X] == box.max[BW_X] || box.min[BW_Y] == box.max[BW_Y])
        bw_raise(L, "camera must be a 2D box with a width and a height, got %s",
                 luaL_tolstring(L, value, NULL));
    return bw_rect_of_box(&box);
}
