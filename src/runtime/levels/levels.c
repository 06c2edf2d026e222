/* Calls the Lua half, gives it files, and turns its plans into entities. */
#include "runtime/levels/levels.h"

#include "bindings/glue.h"
#include "runtime/color.h"
#include "runtime/files.h"
#include "runtime/levels/native.h"
#include "runtime/scene/adoption.h"
#include "runtime/state.h"
#include "runtime/text.h"

#include <string.h>

#define GLUE_KEY "boxwood.levels"
#define FOLDER lua_upvalueindex(1)
#define READER lua_upvalueindex(2)

extern const bw_embedded_file bw_levels_files[];

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t\r\n");
}

/* Whether `word` is anywhere followed by `sign`, as a key is. */
static bool has_key(const char *text, const char *word, char sign) {
    for (; (text = strstr(text, word)); text++)
        if (*skip_spaces(text + strlen(word)) == sign)
            return true;
    return false;
}

static bool is_lua_export(const char *text) {
    while (strncmp(text = skip_spaces(text), "--", 2) == 0)
        text += strcspn(text, "\n");
    return strncmp(text, "return", strlen("return")) == 0 && has_key(text, "tilewidth", '=');
}

bool bw_is_level(lua_State *L, const char *path, const char *bytes, size_t length) {
    if (bw_path_ends_with(path, ".tmx") || bw_path_ends_with(path, ".tmj"))
        return true;
    const char *text = skip_spaces(bw_push_decoded_text(L, bytes, length, NULL));
    bool is_level =
        *text == '{' ? has_key(text, "\"tilewidth\"", ':') &&
                           !(has_key(text, "\"format\"", ':') && has_key(text, "\"entities\"", ':'))
                     : *text == '<' || is_lua_export(text);
    lua_pop(L, 1);
    return is_level;
}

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
    if (!bw_push_file(L, path))
        return lua_error(L);
    bw_push_decoded_text(L, lua_tostring(L, -1), lua_rawlen(L, -1), NULL);
    return 1;
}

static void push_glue_module(lua_State *L, const char *name) {
    static const luaL_Reg native[] = {{"parse_xml", bw_parse_xml},
                                      {"parse_json", bw_parse_level_json},
                                      {"new_cells", bw_new_cells},
                                      {NULL, NULL}};
    if (lua_getfield(L, LUA_REGISTRYINDEX, GLUE_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        luaL_newlib(L, native);
        lua_setfield(L, -2, "native");
        bw_push_kept(L, BW_KEPT_MODULE);
        lua_setfield(L, -2, "boxwood");
        bw_make_glue_require(L, bw_levels_files, "boxwood.tiled");
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, GLUE_KEY);
    }
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
}

/* Calls that module with the path, a reader and the value on top, which its result replaces. Its
 * frames are of no use to a user, so an error is raised again from here. */
static void call_glue(lua_State *L, const char *name, const char *path, const char *folder,
                      bw_owner reader) {
    push_glue_module(L, name);
    lua_pushstring(L, path);
    lua_pushstring(L, folder);
    lua_pushinteger(L, reader);
    lua_pushcclosure(L, read_text, 2);
    lua_rotate(L, -4, -1);
    if (lua_pcall(L, 3, 1, 0) != LUA_OK)
        lua_error(L);
}

static int tiled_load(lua_State *L) {
    const char *folder = lua_tostring(L, FOLDER),
               *name = luaL_gsub(L, bw_check_path(L, 1), "\\", "/");
    bw_owner reader = (bw_owner)lua_tointeger(L, READER);
    const char *path = bw_push_path_within(L, folder, name, reader);
    lua_pushnil(L);
    call_glue(L, "describe", path, folder, reader);
    return 1;
}

void bw_push_tiled_module(lua_State *L, const char *folder, bw_owner reader) {
    lua_newtable(L);
    lua_pushstring(L, folder);
    lua_pushinteger(L, reader);
    lua_pushcclosure(L, tiled_load, 2);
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
        if (bw_find_field(L, key) > BW_FIELD_NAME &&
            bw_find_name(L, key, (const char *const[]){"properties", "screen", "is", NULL}) < 0) {
            lua_pushcfunction(L, set_field);
            lua_pushvalue(L, self);
            lua_pushvalue(L, key);
            lua_pushvalue(L, key + 1);
            if (lua_pcall(L, 3, 0, 0) == LUA_OK)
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
    bw_shape shape;
    lua_getfield(L, plan, "shape");
    bw_to_shape(L, -1, &shape);
    bw_push_new_entity(L, &shape);
    int self = lua_gettop(L);
    lua_getfield(L, plan, "fields");
    bw_set_fields(L, self, self + 1);
    lua_getfield(L, plan, "properties");
    set_properties(L, self, lua_gettop(L));
    lua_copy(L, self, plan);
    lua_settop(L, plan);
}

void bw_load_level(lua_State *L, const char *path, const char *folder, bw_owner reader,
                   int options) {
    push_collidable(L, options);
    call_glue(L, "playable", path, folder, reader);
    int list = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++) {
        make_entity(L);
        lua_rawseti(L, list, i);
        bw_check_status(L, bw_should_stop(&bw_runtime(L)->context) ? BW_STOPPED : BW_OK);
    }
    lua_newtable(L);
    lua_getfield(L, list, "background");
    boxwood_color color;
    if (lua_type(L, -1) == LUA_TSTRING &&
        bw_parse_color(lua_tostring(L, -1), lua_rawlen(L, -1), &color))
        lua_setfield(L, list + 2, "background");
    bw_adopt_setup(L, list + 2);
    lua_pushnil(L);
    lua_setfield(L, list, "background");
    lua_settop(L, list);
    bw_adopt_entities(L, list);
}
