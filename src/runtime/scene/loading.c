/* Joins the formats to the scene. All that a file holds is checked and built before any is added.
 */
#include "runtime/scene/loading.h"

#include "formats/json/saved_scene.h"
#include "formats/levels/levels.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/scene/costs.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/roster.h"
#include "runtime/scene/setup.h"
#include "scene/color.h"

static void check_saved_setup(lua_State *L, int options) {
    bw_check_setup(L, options);
    if (bw_push_option(L, options, "camera"))
        bw_check_view(L, lua_gettop(L), "camera");
    lua_getfield(L, options, "pages");
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        bw_check_view(L, lua_gettop(L), "a page");
}

static const bw_entity_access entity_access = {bw_push_entity, bw_push_given_field,
                                               bw_push_new_entity, bw_set_field, check_saved_setup};

static void write_scene(bw_json_writer *out) {
    bw_view view = bw_scene_view(out->L);
    bw_write_saved_scene(out, bw_scene_of(out->L), view.size, &entity_access);
}

void bw_save_scene(bw_json_writer *out) {
    bw_rehearse_save(out->L, write_scene);
    write_scene(out);
}

void bw_load_saved_scene(lua_State *L, const char *path, bw_text text) {
    bw_read_saved_scene(L, path, text, &entity_access);
    bw_adopt_setup(L, lua_gettop(L));
    lua_pop(L, 1);
    bw_add_entities(L, lua_gettop(L));
}

#define FOLDER lua_upvalueindex(1)
#define READER lua_upvalueindex(2)

/* The path is as the Lua half built it, with the folder already in front. */
static int read_text(lua_State *L) {
    const char *path = bw_check_path(L, 1);
    if (!lua_isnil(L, FOLDER))
        bw_check_within(L, lua_tostring(L, FOLDER), path, "it", (bw_owner)lua_tointeger(L, READER));
    if (!bw_is_regular_file(path)) { /* a pipe or a device might never end */
        bw_want_file(L, path);
        lua_pushliteral(L, "there is no such file");
        return lua_error(L);
    }
    return bw_push_text_file(L, path) ? 1 : lua_error(L);
}

static void push_with_rights(lua_State *L, lua_CFunction function, const char *folder,
                             bw_owner reader) {
    lua_pushstring(L, folder);
    lua_pushinteger(L, reader);
    lua_pushcclosure(L, function, 2);
}

static int tiled_load(lua_State *L) {
    const char *folder = lua_tostring(L, FOLDER),
               *name = luaL_gsub(L, bw_check_path(L, 1), "\\", "/");
    bw_owner reader = (bw_owner)lua_tointeger(L, READER);
    bw_push_path_within(L, folder, name, reader);
    push_with_rights(L, read_text, folder, reader);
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
    if (!options || !bw_check_options(L, options, (const char *const[]){"collidable", NULL}) ||
        !bw_push_option(L, options, "collidable"))
        return;
    bool is_list = lua_istable(L, -1);
    for (lua_Integer i = 1; is_list ? lua_rawgeti(L, names + 1, i) != LUA_TNIL : i == 1; i++) {
        if (lua_type(L, -1) != LUA_TSTRING)
            bw_raise_option(L, options, "collidable", "a name or a list of names");
        lua_rawseti(L, names, i);
    }
    lua_settop(L, names);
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

/* Replaces the plan on top of the stack with an entity that is not yet in the scene. */
static void make_entity(lua_State *L) {
    int plan = lua_gettop(L);
    lua_getfield(L, plan, "shape");
    bw_push_new_entity(L, plan + 1);
    int self = lua_gettop(L);
    lua_getfield(L, plan, "fields");
    bw_set_fields(L, self, self + 1);
    lua_getfield(L, plan, "properties");
    set_properties(L, self, lua_gettop(L));
    lua_copy(L, self, plan);
    lua_settop(L, plan);
}

/* Takes `background` out of the list. One that is no colour is passed over. */
static void adopt_background(lua_State *L, int list) {
    lua_newtable(L);
    int options = lua_gettop(L);
    boxwood_color color;
    if (lua_getfield(L, list, "background") == LUA_TSTRING &&
        bw_parse_color(bw_to_text(L, -1), &color))
        lua_setfield(L, options, "background");
    bw_adopt_setup(L, options);
    lua_pushnil(L);
    lua_setfield(L, list, "background");
}

void bw_load_level(lua_State *L, const char *path, const char *folder, bw_owner reader,
                   int options) {
    lua_pushstring(L, path);
    push_with_rights(L, read_text, folder, reader);
    push_collidable(L, options);
    bw_plan_level(L);
    int list = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        make_entity(L);
        lua_rawseti(L, list, i);
        bw_check_limits(L);
    }
    adopt_background(L, list);
    lua_settop(L, list);
    bw_add_entities(L, list);
}
