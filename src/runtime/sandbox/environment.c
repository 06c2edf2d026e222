/* Environments, built from an allow-list. What is not on the list is replaced by a value that
 * says so when it is used, which lets libraries probe for it, or keep it, without failing. */
#include "runtime/sandbox/environment.h"

#include "bindings/tables.h"
#include "runtime/sandbox/stock.h"
#include "runtime/state.h"

#include <string.h>

#define GLOBALS lua_upvalueindex(2)
#define OWNER lua_upvalueindex(3)
#define STOCK_KEY "boxwood.stock_globals"

typedef struct library {
    const char *name;
    const char *const *allowed; /* NULL for all */
} library;

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const allowed_globals[] = {
    "_VERSION", "assert",   "error",  "ipairs", "next",   "pairs",  "pcall",
    "print",    "rawequal", "rawget", "rawlen", "rawset", "select", "tonumber",
    "tostring", "type",     "warn",   "xpcall", NULL};

static const library libraries[] = {
    {"coroutine", NULL},
    {"math", NULL},
    {"table", NULL},
    {"utf8", NULL},
    {"string", NAMES("byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match",
                     "pack", "packsize", "rep", "reverse", "sub", "unpack", "upper")},
    {"io", NAMES("write")},
    {"os", NAMES("clock", "date", "difftime", "time")},
    {"debug", NAMES(NULL)},
    {"package", NAMES("config")},
};

static _Noreturn void refuse(lua_State *L, const char *what) {
    const char *instead = strcmp(what, "io.open") == 0 || strcmp(what, "io.lines") == 0
                              ? "; scene:read(path) reads a file in its folder"
                              : "";
    if (bw_running_owner(L) != BW_SCENE_OWNER)
        bw_raise(L, "%s is not available to a mod%s%s", what,
                 bw_if_flags(L, ", even with --trust", ""), instead);
    bw_raise(L, "%s is not available to a confined script%s%s", what,
             bw_if_flags(L, "; run with --trust to allow it", ""), instead);
}

static int refuse_call(lua_State *L) {
    refuse(L, lua_tostring(L, lua_upvalueindex(1)));
}

/* For a value of a library, such as io.stdout or package.preload. */
static void push_refusing_table(lua_State *L, const char *name) {
    static const luaL_Reg uses[] = {{"__index", refuse_call},
                                    {"__newindex", refuse_call},
                                    {"__len", refuse_call},
                                    {"__pairs", refuse_call},
                                    {NULL, NULL}};
    lua_newtable(L);
    lua_newtable(L);
    lua_pushstring(L, name);
    luaL_setfuncs(L, uses, 1);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

/* Among the globals, for which the prefix is empty, only functions get a replacement. */
static void push_allowed(lua_State *L, int stock, const char *prefix, const char *const allowed[]) {
    lua_newtable(L);
    int copy = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, stock); lua_settop(L, copy + 1)) {
        const char *name = lua_tostring(L, -2);
        if (allowed && bw_find_name(L, -2, allowed) < 0) {
            int type = lua_type(L, -1);
            const char *full_name = lua_pushfstring(L, "%s%s", prefix, name);
            if (type == LUA_TFUNCTION)
                lua_pushcclosure(L, refuse_call, 1);
            else if (!prefix[0])
                continue;
            else if (type == LUA_TSTRING) /* the search paths, which `require` does not use */
                lua_pushliteral(L, "");
            else
                push_refusing_table(L, full_name);
        }
        lua_setfield(L, copy, name);
    }
}

static void push_library(lua_State *L, int globals, const library *which) {
    lua_getfield(L, globals, which->name);
    int stock = lua_gettop(L);
    push_allowed(L, stock, lua_pushfstring(L, "%s.", which->name), which->allowed);
    lua_replace(L, stock);
    lua_settop(L, stock);
}

/* Blame goes by a chunk's name, so a mod chooses only the end of it. */
static void name_chunk_for(lua_State *L, bw_owner mod) {
    const char *title = luaL_optstring(L, 2, "chunk");
    title += title[0] == '=' || title[0] == '@';
    bw_push_owned_chunk_name(L, mod, lua_pushlstring(L, title, strcspn(title, "\r\n")));
    lua_replace(L, 2);
    lua_pop(L, 1);
}

static int load_text(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING && lua_tostring(L, 1)[0] == LUA_SIGNATURE[0]) {
        lua_pushnil(L);
        lua_pushstring(L, bw_if_flags(L, "a binary chunk can only be loaded with --trust",
                                      "a confined script cannot load a binary chunk"));
        return 2;
    }
    if (lua_gettop(L) < 4) {
        lua_settop(L, 3);
        lua_pushvalue(L, GLOBALS);
    }
    if (lua_tointeger(L, OWNER) != BW_SCENE_OWNER)
        name_chunk_for(L, (bw_owner)lua_tointeger(L, OWNER));
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return bw_continue_as_stock(L);
}

/* A finalizer would run at moments when no limit can stop it and no script can be blamed. */
static int set_metatable(lua_State *L) {
    if (lua_istable(L, 2)) {
        lua_pushliteral(L, "__gc");
        if (lua_rawget(L, 2) != LUA_TNIL)
            refuse(L, "__gc");
        lua_pop(L, 1);
    }
    return bw_continue_as_stock(L);
}

/* All values of a type but tables share their metatable, which a trusted scene leaves in view. */
static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (lua_istable(L, 1) || !lua_getmetatable(L, 1))
        return bw_continue_as_stock(L);
    if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL)
        lua_pushboolean(L, false);
    return 1;
}

static int collect_garbage(lua_State *L) {
    static const char *const allowed[] = {"collect", "count", "step", "isrunning", NULL};
    if (!lua_isnoneornil(L, 1) && bw_find_name(L, 1, allowed) < 0)
        refuse(L, lua_pushfstring(L, "collectgarbage(%s)", bw_describe(L, 1)));
    return bw_continue_as_stock(L);
}

/* The globals as they were before any script ran, for a trusted one may change them. */
static int push_stock(lua_State *L) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, STOCK_KEY) == LUA_TNIL) {
        lua_pushglobaltable(L);
        bw_push_copy_with_members(L, -1);
        lua_copy(L, -1, -3);
        lua_setfield(L, LUA_REGISTRYINDEX, STOCK_KEY);
        lua_pop(L, 1);
    }
    return lua_gettop(L);
}

/* Pushes the globals and then the cache for require. */
static void push_confined(lua_State *L, int stock, bw_owner owner) {
    static const luaL_Reg guarded[] = {{"load", load_text},
                                       {"getmetatable", get_metatable},
                                       {"setmetatable", set_metatable},
                                       {"collectgarbage", collect_garbage}};
    push_allowed(L, stock, "", allowed_globals);
    int environment = lua_gettop(L);
    lua_pushvalue(L, environment);
    lua_setfield(L, environment, "_G");
    for (size_t i = 0; i < sizeof guarded / sizeof *guarded; i++) {
        lua_getfield(L, stock, guarded[i].name);
        lua_pushvalue(L, environment);
        lua_pushinteger(L, owner);
        lua_pushcclosure(L, guarded[i].func, 3);
        lua_setfield(L, environment, guarded[i].name);
    }
    lua_newtable(L);
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
        push_library(L, stock, &libraries[i]);
        lua_pushvalue(L, -1);
        lua_setfield(L, environment, libraries[i].name);
        lua_setfield(L, -2, libraries[i].name);
    }
    lua_getfield(L, environment, "package");
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "loaded");
    lua_pop(L, 1);
}

void bw_push_standard_globals(lua_State *L, bw_owner owner) {
    int stock = push_stock(L);
    if (bw_is_trusted(L, owner)) {
        lua_pushglobaltable(L);
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    } else {
        push_confined(L, stock, owner);
    }
    lua_remove(L, stock);
}

void bw_share_string_methods(lua_State *L, int environment) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_getfield(L, environment, "string");
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 2);
}
