/* Loads the Lua that is compiled in. */
#include "bindings/glue.h"

#include "bindings/arguments.h"
#include "bindings/tables.h"

#include <string.h>

#define LOADED lua_upvalueindex(1)
#define GLOBALS lua_upvalueindex(2)
#define FILES lua_upvalueindex(3)
#define TITLE lua_upvalueindex(4)

static int require_glue(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    if (lua_getfield(L, LOADED, name) != LUA_TNIL)
        return 1;
    const char *file_name = lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/"));
    const bw_embedded_file *file = lua_touserdata(L, FILES);
    while (file->name && strcmp(file->name, file_name) != 0)
        file++;
    if (!file->name)
        bw_raise(L, "%s is not compiled in", file_name);
    const char *chunk_name = lua_pushfstring(L, "=%s.%s", lua_tostring(L, TITLE), name);
    if (luaL_loadbuffer(L, file->bytes, file->length, chunk_name) != LUA_OK)
        lua_error(L);
    lua_pushvalue(L, GLOBALS);
    bw_set_chunk_globals(L, -2);
    lua_call(L, 0, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, name);
    return 1;
}

void bw_make_glue_require(lua_State *L, const bw_embedded_file *files, const char *title) {
    lua_pushglobaltable(L);
    int globals = lua_gettop(L);
    bw_push_copy(L, globals);
    lua_replace(L, globals);
    lua_pushvalue(L, globals - 1);
    lua_pushvalue(L, globals);
    lua_pushlightuserdata(L, (void *)files);
    lua_pushstring(L, title);
    lua_pushcclosure(L, require_glue, 4);
    lua_pushvalue(L, -1);
    lua_setfield(L, globals, "require");
    lua_replace(L, globals - 1);
    lua_pop(L, 1);
}
