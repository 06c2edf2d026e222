/* Compiling scripts, and require. */
#include "runtime/sandbox/scripts.h"

#include "bindings/arguments.h"
#include "formats/text/decoding.h"
#include "runtime/limits/error_report.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/state.h"

#include <string.h>

#define FOLDER lua_upvalueindex(1)
#define ENVIRONMENT lua_upvalueindex(2)
#define LOADED lua_upvalueindex(3)
#define STOCK_REQUIRE lua_upvalueindex(4) /* nil unless trusted */
#define OWNER lua_upvalueindex(5)

void bw_push_script(lua_State *L, const char *path, bw_text file, int environment) {
    int result = lua_gettop(L) + 1;
    bw_text text = bw_push_decoded_text(L, file);
    /* A shebang goes, but its line break stays, to keep the line numbers. */
    size_t skipped = text.bytes[0] == '#' ? strcspn(text.bytes, "\r\n") : 0;
    if (strncmp(text.bytes + skipped, LUA_SIGNATURE, strlen(LUA_SIGNATURE)) == 0)
        bw_raise(L, "%s is compiled Lua; only source text can be run", path);
    if (text.bytes[skipped] == LUA_SIGNATURE[0]) /* Lua would take it for compiled */
        bw_raise(L, "%s:1: the file starts with an escape character", path);
    bw_note_script_path(L, path);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    if (luaL_loadbufferx(L, text.bytes + skipped, text.length - skipped, chunk_name, "t") != LUA_OK)
        lua_error(L);
    lua_pushvalue(L, environment);
    lua_setupvalue(L, -2, 1);
    lua_replace(L, result);
    lua_settop(L, result);
}

void bw_push_script_file(lua_State *L, const char *path, int environment, bw_owner owner) {
    if (!bw_push_file(L, path))
        bw_raise(L, "%s", lua_tostring(L, -1));
    bw_push_script(L, path, bw_to_text(L, -1), environment);
    lua_remove(L, -2);
    bw_own_script(L, path, owner);
}

static const char *const module_files[] = {"%s.lua", "%s/init.lua", NULL};

static bw_owner requirer(lua_State *L) {
    return (bw_owner)lua_tointeger(L, OWNER);
}

/* Pushes and returns the path of the module's file, or returns NULL. */
static const char *find_module(lua_State *L, const char *stem) {
    for (const char *const *pattern = module_files; *pattern; pattern++) {
        const char *file = lua_pushfstring(L, *pattern, stem);
        const char *path = bw_push_path_within(L, lua_tostring(L, FOLDER), file, requirer(L));
        if (bw_is_regular_file(path))
            return path;
        bw_want_file(L, path);
    }
    return NULL;
}

static void check_letter_case(lua_State *L, const char *name, const char *stem) {
    for (const char *const *pattern = module_files; *pattern; pattern++) {
        const char *twin =
            bw_push_case_twin(L, lua_tostring(L, FOLDER), lua_pushfstring(L, *pattern, stem));
        if (twin)
            bw_raise(L, "module '%s' not found: %s differs from it in letter case", name, twin);
    }
}

static bool is_being_loaded(lua_State *L, const char *path) {
    lua_Debug frame;
    for (int level = 1; level < BW_FRAMES_SEARCHED && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "S", &frame);
        if (frame.what[0] == 'm' && frame.source[0] == '@' && strcmp(frame.source + 1, path) == 0)
            return true;
    }
    return false;
}

static void run_module(lua_State *L, const char *name, const char *path) {
    if (is_being_loaded(L, path))
        bw_raise(L, "module '%s' is required again while it is still loading", name);
    bw_push_script_file(L, path, ENVIRONMENT, requirer(L));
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
    bool is_trusted = !lua_isnil(L, STOCK_REQUIRE);
    if (is_trusted) {
        lua_pushvalue(L, STOCK_REQUIRE);
        lua_pushvalue(L, 1);
        if (lua_pcall(L, 1, 1, 0) == LUA_OK)
            return 1;
    }
    int error = lua_gettop(L);
    check_letter_case(L, name, stem);
    lua_settop(L, error);
    if (is_trusted)
        return lua_error(L);
    if (bw_path_ends_with(name, ".lua"))
        bw_raise(L, "module '%s' not found: leave out the \".lua\"", name);
    if (strcmp(name, "json") == 0 || strcmp(name, "dkjson") == 0)
        bw_raise(L, "module '%s' not found: Boxwood's own is \"boxwood.json\"", name);
    const char *folder = lua_tostring(L, FOLDER);
    bw_raise(L, "module '%s' not found: there is no %s%s.lua or %s%s/init.lua%s", name, folder,
             stem, folder, stem,
             bw_if_flags(L,
                         requirer(L) ? "; a mod requires from its own folder, even with --trust"
                                     : "; modules from elsewhere need --trust",
                         ""));
}

void bw_push_require(lua_State *L, const char *folder, int environment, int loaded,
                     bw_owner owner) {
    lua_pushstring(L, folder);
    lua_pushvalue(L, environment);
    lua_pushvalue(L, loaded);
    if (bw_is_trusted(L, owner))
        lua_getglobal(L, "require");
    else
        lua_pushnil(L);
    lua_pushinteger(L, owner);
    lua_pushcclosure(L, require_module, 5);
}
