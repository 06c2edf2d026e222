/* Joins levels to the scene. All that a level holds is checked and built before any is added. */
#include "runtime/scene/levels.h"

#include "bindings/hidden_types.h"
#include "formats/levels/art.h"
#include "formats/levels/levels.h"
#include "looks/files.h"
#include "runtime/limits/limits.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/sandbox/printing.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/roster.h"
#include "runtime/scene/setup.h"
#include "scene/color.h"

#define FOLDER lua_upvalueindex(1)
#define READER lua_upvalueindex(2)

/* The first argument is a path as the Lua half built it, with the folder already in front. */
static const char *check_allowed(lua_State *L) {
    const char *path = bw_check_path(L, 1);
    if (!lua_isnil(L, FOLDER))
        bw_check_within(L, lua_tostring(L, FOLDER), path, "it", (bw_owner)lua_tointeger(L, READER));
    return path;
}

static const char *check_file(lua_State *L) {
    const char *path = check_allowed(L);
    if (!bw_is_regular_file(path)) { /* a pipe or a device might never end */
        bw_want_file(L, path);
        lua_pushliteral(L, "there is no such file");
        lua_error(L);
    }
    return path;
}

static int read_text(lua_State *L) {
    return bw_push_text_file(L, check_file(L)) ? 1 : lua_error(L);
}

static int list_folder(lua_State *L) {
    return bw_push_listing(L, check_allowed(L)) ? 1 : lua_error(L);
}

/* (path, transparent colour) gives the file, its width and its height. */
static int open_image(lua_State *L) {
    if (!bw_push_file(L, check_file(L)))
        lua_error(L);
    bw_text bytes = bw_to_text(L, -1);
    boxwood_file header = {.bytes = (const unsigned char *)bytes.bytes, .length = bytes.length};
    const bw_limits *limits = bw_limits_of(L);
    const char *problem = bw_read_header(&header, BW_IMAGE_FILE);
    double needed = (double)header.width * header.height * sizeof(uint32_t);
    if (!problem && header.width == 0)
        problem = bw_wrong_kind(BW_IMAGE_FILE);
    if (!problem && needed > ((double)limits->most_bytes - (double)limits->bytes) / 2)
        problem = "it would take over half of the memory that is left";
    if (problem)
        bw_raise(L, "%s", problem);
    bw_push_file_of_bytes(L, 1, lua_gettop(L), BW_IMAGE_FILE, (boxwood_color)lua_tonumber(L, 2));
    lua_pushinteger(L, header.width);
    lua_pushinteger(L, header.height);
    return 3;
}

static int give_warning(lua_State *L) {
    bw_warn(L, luaL_checkstring(L, 1));
    return 0;
}

static void push_with_rights(lua_State *L, lua_CFunction function, const char *folder,
                             bw_owner reader) {
    lua_pushstring(L, folder);
    lua_pushinteger(L, reader);
    lua_pushcclosure(L, function, 2);
}

static void push_access(lua_State *L, const char *folder, bw_owner reader) {
    static const luaL_Reg functions[] = {{"read", read_text},
                                         {"list", list_folder},
                                         {"open_image", open_image},
                                         {"warn", give_warning}};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        push_with_rights(L, functions[i].func, folder, reader);
        lua_setfield(L, -2, functions[i].name);
    }
}

static int tiled_load(lua_State *L) {
    const char *folder = lua_tostring(L, FOLDER),
               *name = luaL_gsub(L, bw_check_path(L, 1), "\\", "/");
    bw_owner reader = (bw_owner)lua_tointeger(L, READER);
    bw_push_path_within(L, folder, name, reader);
    push_access(L, folder, reader);
    lua_pushstring(L, name);
    bw_describe_level(L);
    return 1;
}

void bw_push_tiled_module(lua_State *L, const char *folder, bw_owner reader) {
    lua_newtable(L);
    push_with_rights(L, tiled_load, folder, reader);
    lua_setfield(L, -2, "load");
}

static void push_collidable(lua_State *L, int options) {
    lua_newtable(L);
    int names = lua_gettop(L);
    if (!bw_push_option(L, options, "collidable"))
        return;
    bool is_list = lua_istable(L, -1);
    for (lua_Integer i = 1; is_list ? lua_rawgeti(L, names + 1, i) != LUA_TNIL : i == 1; i++) {
        if (lua_type(L, -1) != LUA_TSTRING)
            bw_raise_option(L, options, "collidable", "a name or a list of names");
        lua_rawseti(L, names, i);
    }
    lua_settop(L, names);
}

static void set_switch(lua_State *L, const char *key, bool is_on) {
    lua_pushboolean(L, is_on);
    lua_setfield(L, -2, key);
}

/* Pushes them as playable.lua takes them. */
static void push_options(lua_State *L, int given) {
    const boxwood_options *of_game = &bw_runtime(L)->options;
    lua_newtable(L);
    int options = lua_gettop(L);
    if (!given) {
        set_switch(L, "art", of_game->level_art);
        set_switch(L, "exact", of_game->level_exact);
        set_switch(L, "without_gids", !of_game->level_exact);
        return;
    }
    if (!bw_check_options(L, given,
                          (const char *const[]){"collidable", "art", "exact", "level", NULL}))
        return;
    set_switch(L, "art", bw_option_boolean(L, given, "art", false));
    set_switch(L, "exact", bw_option_boolean(L, given, "exact", false));
    if (bw_push_option(L, given, "level")) {
        if (lua_type(L, -1) != LUA_TSTRING)
            bw_raise_option(L, given, "level", "the name of a level");
        lua_setfield(L, options, "level");
    }
    push_collidable(L, given);
    lua_setfield(L, options, "collidable");
}

static int set_field(lua_State *L) {
    bw_set_field(L, 1, 2, 3);
    return 0;
}

/* A property that a built-in field cannot take is kept in `properties`, so that none is lost. */
static void set_properties(lua_State *L, int self, int properties) {
    int key = lua_gettop(L) + 2, spare = key - 1;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, properties); lua_settop(L, key)) {
        if (bw_field_of_key(L, key) > BW_FIELD_NAME &&
            bw_find_name(L, key, (const char *const[]){"properties", "screen", "is", NULL}) < 0) {
            lua_pushcfunction(L, set_field);
            lua_pushvalue(L, self);
            lua_pushvalue(L, key);
            lua_pushvalue(L, key + 1);
            if (bw_try(L, 3, 0))
                continue;
        }
        if (lua_isnil(L, spare)) {
            lua_newtable(L);
            lua_pushvalue(L, -1);
            lua_setfield(L, self, "properties");
            lua_replace(L, spare);
        }
        lua_pushvalue(L, key);
        lua_pushvalue(L, key + 1);
        lua_rawset(L, spare);
    }
}

static uint32_t take_count(lua_State *L, int plan, const char *key) {
    lua_getfield(L, plan, key);
    return (uint32_t)lua_tointeger(L, -1);
}

/* Replaces the plan on top of the stack with an entity that is not yet in the scene. */
static bw_entity *make_entity(lua_State *L) {
    int plan = lua_gettop(L);
    lua_getfield(L, plan, "shape");
    bw_push_new_entity(L, plan + 1);
    int self = lua_gettop(L);
    bw_entity *entity = lua_touserdata(L, self);
    lua_getfield(L, plan, "fields");
    bw_set_fields(L, self, self + 1);
    if (lua_getfield(L, plan, "art") != LUA_TNIL) {
        entity->art = (bw_art_share){bw_check_art(L, -1), .plain_fill = entity->style.fill};
        entity->art.first = take_count(L, plan, "first");
        entity->art.span[BW_X] = take_count(L, plan, "columns");
        entity->art.span[BW_Y] = take_count(L, plan, "rows");
        entity->art.art->users++;
    }
    lua_getfield(L, plan, "properties");
    set_properties(L, self, lua_gettop(L));
    lua_copy(L, self, plan);
    lua_settop(L, plan);
    return entity;
}

/* Replaces each plan in the list with its entity. */
static void make_entities(lua_State *L, int list) {
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        uint32_t after = take_count(L, lua_gettop(L), "after");
        lua_pop(L, 1);
        make_entity(L)->serial = after ? bw_scene_of(L)->last_serial + after - 1 : 0;
        lua_rawseti(L, list, i);
        bw_check_limits(L);
    }
    lua_pop(L, 1);
}

/* Each stays alive until all that share it have left the scene. */
static void anchor_art(lua_State *L, int list) {
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        bw_art *art = bw_check_art(L, -1);
        if (art->users > 0)
            art->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
        else
            lua_pop(L, 1);
    }
}

static void add_backdrops(lua_State *L, int list) {
    bw_scene *scene = bw_scene_of(L);
    bw_owner owner = bw_running_owner(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_pop(L, 1))
        if (!BW_APPEND(scene->context, scene->backdrops,
                       (bw_backdrop){bw_to_entity(L, -1)->core, owner}))
            bw_check_status(L, BW_NO_MEMORY);
}

/* One that is no colour is passed over. */
static void adopt_background(lua_State *L, int plans) {
    lua_newtable(L);
    int options = lua_gettop(L);
    bw_setup *setup = &bw_scene_of(L)->setup;
    boxwood_color color;
    if ((setup->background_name.bytes && setup->background_source != BW_OF_CLEARED_LEVEL) ||
        lua_getfield(L, plans, "background") != LUA_TSTRING ||
        !bw_parse_color(bw_to_text(L, -1), &color))
        return;
    lua_setfield(L, options, "background");
    bw_apply_setup(L, options);
    setup->background_source = BW_OF_LEVEL;
}

static int push_member(lua_State *L, int plans, const char *key) {
    lua_getfield(L, plans, key);
    return lua_gettop(L);
}

static int restart_collector(lua_State *L) {
    lua_gc(L, LUA_GCRESTART);
    return 0;
}

/* Until the value that this pushes is closed. Nearly all that loading makes is kept, so collecting
 * meanwhile would only slow it. The memory limit still collects when it has to. */
static void rest_collector(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__close", restart_collector}, {NULL, NULL}};
    bw_push_hidden_value(L, 0, 0, "boxwood.collector", metamethods);
    if (lua_gc(L, LUA_GCISRUNNING) == 1) {
        lua_toclose(L, -1);
        lua_gc(L, LUA_GCSTOP);
    }
}

void bw_load_level(lua_State *L, const char *path, const char *folder, bw_owner reader,
                   int options) {
    lua_pushnil(L);
    int result = lua_gettop(L);
    rest_collector(L);
    lua_pushstring(L, path);
    push_access(L, folder, reader);
    push_options(L, options);
    bw_plan_level(L);
    int plans = lua_gettop(L), entities = push_member(L, plans, "entities");
    int backdrops = push_member(L, plans, "backdrops");
    make_entities(L, entities);
    make_entities(L, backdrops);
    adopt_background(L, plans);
    anchor_art(L, push_member(L, plans, "art"));
    add_backdrops(L, backdrops);
    lua_copy(L, entities, result);
    lua_settop(L, result);
    bw_add_entities(L, result);
}
