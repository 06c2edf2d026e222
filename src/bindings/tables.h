/* Copies and views of Lua tables. */
#ifndef BW_BINDINGS_TABLES_H
#define BW_BINDINGS_TABLES_H

#include "bindings/lua_versions.h"

/* Pushes a shallow copy, without the metatable. */
void bw_push_copy(lua_State *L, int table);

/* The same, with copies of the tables in it, which keep their metatables. */
void bw_push_copy_with_members(lua_State *L, int table);

/* Gives the table on top of the stack that __mode. */
void bw_weaken(lua_State *L, const char *mode);

/* Sets every entry of `from` in `to`, raw. */
void bw_copy_entries(lua_State *L, int from, int to);

/* A view is an empty table that shows the __index of its metatable, so that __newindex hears of
 * every assignment. This marks the metatable on top of the stack as that of a view. */
void bw_mark_as_view(lua_State *L);

/* Replaces a view with the table that it shows, for code that reads tables raw. Others stay. */
void bw_unwrap_view(lua_State *L, int index);

#endif
