/* Small chores on tables and metatables. */
#ifndef BW_RUNTIME_TABLES_H
#define BW_RUNTIME_TABLES_H

#include "bindings/lua_versions.h"

#include <stdint.h>

/* Pushes a shallow copy, without the metatable. */
void bw_push_copy(lua_State *L, int table);

/* Sets every entry of `from` in `to`, raw. */
void bw_copy_entries(lua_State *L, int from, int to);

/* Pushes the registered metatable of that name, which scripts cannot get, making it if need be. */
void bw_push_hidden_type(lua_State *L, const char *name, const luaL_Reg *metamethods);

/* FNV-1a. */
uint64_t bw_hash_bytes(const char *bytes, size_t length);

#endif
