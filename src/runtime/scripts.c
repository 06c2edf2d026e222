/* Compiling scripts, and require. */
#include "runtime/scripts.h"

#include "bindings/arguments.h"
#include "runtime/files.h"
#include "runtime/report.h"
#include "runtime/text.h"

#include <string.h>

#define FOLDER lua_upvalueindex(1)
#define ENVIRONMENT lua_upvalueindex(2)
#define LOADED lua_upvalueindex(3)
#define STOCK_REQUIRE lua_upvalueindex(4) /* nil unless trusted */

enum {
    LEVELS_SEARCHED = 200
};

void bw_push_script(lua_State *L, const char *path, const char *bytes, size_t length,
                    int environment) {
    int result = lua_gettop(L) + 1;
    const char *text = bw_push_decoded_text(L, bytes, length, &length);
    /* A shebang goes, but its line break stays, to keep the line numbers. */
    size_t skipped = text[0] == '#' ? strcspn(text, "\r\n") : 0;
    if (strncmp(text + skipped, LUA_SIGNATURE, strlen(LUA_SIGNATURE)) == 0)
        bw_raise(L, "%s is compiled Lua; only source text can be run", path);
    bw_note_script_path(L, path);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, text + skipped, length - skipped, chunk_name, "t") != LUA_OK)
        lua_error(L);
    lua_pushvalue(L, environment);
    lua_setupvalue(L, -2, 1);
    lua_replace(L, result);
    lua_settop(L, result);
}

/* Pushes and returns the path of the module's file, or returns NULL. */
static const char *find_module(lua_State *L, const char *stem) {
    static const char *const patterns[] = {"%s.lua", "%s/init.lua"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) {
        const char *file = lua_pushfstring(L, patterns[i], stem);
        const char *path =
            bw_push_path_within(L, lua_tostring(L, FOLDER), file, !lua_isnil(L, STOCK_REQUIRE));
        if (bw_is_regular_file(path))
            return path;
        bw_want_file(L, path);
    }
    return NULL;
}

static bool is_being_loaded(lua_State *L, const char *path) {
    lua_Debug frame;
    for (int level = 1; level < LEVELS_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "S", &frame);
        if (frame.what[0] == 'm' && frame.source[0] == '@' && strcmp(frame.source + 1, path) == 0)
            return true;
    }
    return false;
}

static void run_module(lua_State *L, const char *name, const char *path) {
    if (is_being_loaded(L, path))
        bw_raise(L, "module '%s' is required again while it is still loading", name);
    if (!bw_push_file(L, path))
        bw_raise(L, "%s", lua_tostring(L, -1));
    bw_push_script(L, path, lua_tostring(L, -1), lua_rawlen(L, -1), ENVIRONMENT);
    lua_pushstring(L, name);
    lua_pushstring(L, path);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1) && lua_getfield(L, LOADED, name) == LUA_TNIL)
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, name);
}

static int require_module(lua_State *L) {
    const char *name = bw_check_path(L, 1);
    if (lua_getfield(L, LOADED, name) != LUA_TNIL)
        return 1;
    /* Dots part folders, unless the name is already written as a path. */
    const char *stem = strchr(name, '/') ? name : luaL_gsub(L, name, ".", "/");
    const char *path = find_module(L, stem);
    if (path) {
        run_module(L, name, path);
        return 1;
    }
    if (lua_isnil(L, STOCK_REQUIRE)) {
        const char *folder = lua_tostring(L, FOLDER);
        bw_raise(L,
                 "module '%s' not found: there is no %s%s.lua or %s%s/init.lua; modules from "
                 "elsewhere need --trust",
                 name, folder, stem, folder, stem);
    }
    lua_pushvalue(L, STOCK_REQUIRE);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

void bw_push_require(lua_State *L, const char *folder, int environment, int loaded, bool trusted) {
    lua_pushstring(L, folder);
    lua_pushvalue(L, environment);
    lua_pushvalue(L, loaded);
    if (trusted)
        lua_getglobal(L, "require");
    else
        lua_pushnil(L);
    lua_pushcclosure(L, require_module, 4);
}
