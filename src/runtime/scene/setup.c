/* The picture's size, paper, background and title, the pages, the camera, and gravity. */
#include "runtime/scene/setup.h"

#include "bindings/world/world.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/style_values.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_PAGES = 10000
};

static const bw_kept background_name = {"the background as it was spelt"}, title = {"the title"};

static double points_of(const bw_paper *paper, int axis) {
    return round(paper->millimetres[axis] / 25.4 * 72);
}

static const bw_paper *check_paper(lua_State *L, int value) {
    static const bw_paper papers[] = {
        {"A3", {297, 420}},         {"A3 landscape", {420, 297}},
        {"A4", {210, 297}},         {"A4 landscape", {297, 210}},
        {"A5", {148, 210}},         {"A5 landscape", {210, 148}},
        {"Letter", {215.9, 279.4}}, {"Letter landscape", {279.4, 215.9}}};
    const char *name = lua_type(L, value) == LUA_TSTRING
                           ? luaL_gsub(L, lua_tostring(L, value), " portrait", "")
                           : "";
    for (size_t i = 0; i < sizeof papers / sizeof *papers; i++)
        if (bw_same_letters(name, papers[i].name)) {
            lua_pop(L, 1);
            return &papers[i];
        }
    bw_raise_field(L, "paper", "A3, A4, A5 or Letter, perhaps followed by \" landscape\"", value);
}

static bw_setup read_setup(lua_State *L, int options) {
    bw_setup setup = bw_scene_of(L)->setup;
    int top = lua_gettop(L);
    if (bw_push_option(L, options, "paper")) {
        setup.paper = check_paper(L, top + 1);
        for (int axis = BW_X; axis <= BW_Y; axis++)
            setup.size[axis] = points_of(setup.paper, axis);
    }
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        if (!bw_push_option(L, options, bw_setup_keys[axis]))
            continue;
        int value = lua_gettop(L);
        if (!bw_to_finite(L, -1, &setup.size[axis]) || setup.size[axis] <= 0)
            bw_raise_field(L, bw_setup_keys[axis], "a finite number above 0", -1);
        setup.size[axis] = ceil(setup.size[axis]);
        if (setup.paper && setup.size[axis] != points_of(setup.paper, axis))
            setup.paper = NULL;
        double largest = bw_runtime(L)->options.largest_picture;
        if (largest > 0 && setup.size[axis] > largest && bw_find_mod_from(L, 0))
            bw_raise_field(L, bw_setup_keys[axis],
                           lua_pushfstring(L, "at most %I", (lua_Integer)largest), value);
    }
    if (bw_push_option(L, options, "background"))
        setup.background = bw_check_color(L, -1, "background");
    if (bw_push_option(L, options, "title") && lua_type(L, -1) != LUA_TSTRING)
        bw_raise_field(L, "title", "a string", -1);
    if (bw_push_option(L, options, "gravity"))
        bw_check_gravity(L, lua_gettop(L));
    setup.wheel = bw_option_boolean(L, options, "wheel", setup.wheel);
    setup.typing = bw_option_boolean(L, options, "typing", setup.typing);
    setup.resizable = bw_option_boolean(L, options, "resizable", setup.resizable);
    lua_settop(L, top);
    return setup;
}

void bw_check_setup(lua_State *L, int options) {
    read_setup(L, options);
}

static void keep_text(lua_State *L, const bw_kept *key, bw_text *text) {
    bw_text given = bw_to_text(L, -1);
    bw_keep(L, key);
    *text = given;
}

void bw_apply_setup(lua_State *L, int options) {
    bw_setup read = read_setup(L, options), *setup = &bw_scene_of(L)->setup;
    int top = lua_gettop(L);
    if (bw_push_option(L, options, "gravity")) {
        bw_point gravity = bw_check_gravity(L, top + 1);
        bw_set_gravity(L, bw_push_scene_world(L), gravity.at);
    }
    if (bw_push_option(L, options, "background")) {
        char hex[sizeof "#rrggbbaa"];
        snprintf(hex, sizeof hex, "#%08lx", (unsigned long)read.background);
        if (lua_type(L, -1) != LUA_TSTRING)
            lua_pushstring(L, hex);
        keep_text(L, &background_name, &setup->background_name);
        setup->background_source = BW_OF_SCRIPT;
    }
    if (bw_push_option(L, options, "title"))
        keep_text(L, &title, &setup->title);
    for (int axis = BW_X; axis <= BW_Y; axis++)
        setup->size[axis] = read.size[axis];
    setup->background = read.background;
    setup->paper = read.paper;
    setup->wheel = read.wheel;
    setup->typing = read.typing;
    setup->resizable = read.resizable;
    lua_settop(L, top);
}

void bw_adopt_setup(lua_State *L, int options) {
    const bw_setup *setup = &bw_scene_of(L)->setup;
    const double *gravity = bw_world_gravity(bw_scene_of(L)->world);
    const bool is_chosen[] = {setup->size[BW_X] > 0,
                              setup->size[BW_Y] > 0,
                              setup->background_name.bytes,
                              setup->title.bytes,
                              gravity[BW_X] != 0 || gravity[BW_Y] != 0,
                              setup->size[BW_X] > 0 ||
                                  setup->size[BW_Y] > 0}; /* by bw_setup_keys */
    for (size_t i = 0; i < sizeof is_chosen / sizeof *is_chosen; i++) {
        if (is_chosen[i]) {
            lua_pushnil(L);
            lua_setfield(L, options, bw_setup_keys[i]);
        }
    }
    bw_apply_setup(L, options);
    lua_getfield(L, options, "camera");
    if (!setup->has_camera)
        bw_set_camera(L, lua_gettop(L));
    lua_pop(L, 1);
    if (bw_scene_of(L)->pages.count > 0 || !bw_push_option(L, options, "pages"))
        return;
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        bw_add_page(L, lua_gettop(L));
    lua_pop(L, 2);
}

void bw_add_page(lua_State *L, int value) {
    bw_scene *scene = bw_scene_of(L);
    bw_rect page = bw_check_view(L, value, "a page");
    if (scene->pages.count == MOST_PAGES)
        bw_raise(L, "a scene has at most %d pages", MOST_PAGES);
    if (!BW_APPEND(scene->context, scene->pages, page))
        bw_check_status(L, BW_NO_MEMORY);
}

bw_rect bw_check_view(lua_State *L, int value, const char *name) {
    bw_box box;
    const char *problem = bw_read_box(L, value, &box);
    if (problem)
        bw_raise(L, "%s: %s", name, problem);
    if (box.dims != 2 || box.min[BW_X] == box.max[BW_X] || box.min[BW_Y] == box.max[BW_Y])
        bw_raise(L, "%s must be a 2D box with a width and a height, got %s", name,
                 luaL_tolstring(L, value, NULL));
    return bw_rect_of_box(&box);
}

void bw_set_camera(lua_State *L, int value) {
    bw_setup *setup = &bw_scene_of(L)->setup;
    if (!lua_isnil(L, value))
        setup->camera = bw_check_view(L, value, "camera");
    setup->has_camera = !lua_isnil(L, value);
}
