/* Copying and walking Lua tables. */
#ifndef BW_BINDINGS_TABLES_H
#define BW_BINDINGS_TABLES_H

#include "bindings/lua_versions.h"

/* Pushes a shallow copy, without the metatable. */
void bw_push_copy(lua_State *L, int table);

/* Sets every entry of `from` in `to`, raw. */
void bw_copy_entries(lua_State *L, int from, int to);

/* As Lua's `next`, for a __pairs to return. */
int bw_lua_next(lua_State *L);

#endif
