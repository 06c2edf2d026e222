/* The one place that includes Lua, and so the one place for differences between its versions. */
#ifndef BW_BINDINGS_LUA_VERSIONS_H
#define BW_BINDINGS_LUA_VERSIONS_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

/* Pops a table and makes it the globals of the chunk at `chunk`. */
static inline void bw_set_chunk_globals(lua_State *L, int chunk) {
    lua_setupvalue(L, chunk, 1);
}

#endif
