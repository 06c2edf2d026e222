/* The one place that includes Lua, and so the one place for differences between its versions. */
#ifndef BW_BINDINGS_LUA_VERSIONS_H
#define BW_BINDINGS_LUA_VERSIONS_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#endif
