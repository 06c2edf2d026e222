/* The functions of the layout table. */
#ifndef BW_BINDINGS_LAYOUT_FUNCTIONS_H
#define BW_BINDINGS_LAYOUT_FUNCTIONS_H

#include "bindings/lua_versions.h"

int bw_lua_columns(lua_State *L);
int bw_lua_coordinates(lua_State *L);
int bw_lua_separate(lua_State *L);
int bw_lua_pack(lua_State *L);
int bw_lua_split(lua_State *L);
int bw_lua_grid(lua_State *L);
int bw_lua_flex(lua_State *L);
int bw_lua_route(lua_State *L);
int bw_lua_labels(lua_State *L);

#endif
