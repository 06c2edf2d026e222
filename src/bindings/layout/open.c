/* The layout table. */
#include "bindings/layout/functions.h"
#include "bindings/module.h"

void bw_open_layout(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"columns", bw_lua_columns},   {"coordinates", bw_lua_coordinates},
        {"separate", bw_lua_separate}, {"pack", bw_lua_pack},
        {"split", bw_lua_split},       {"grid", bw_lua_grid},
        {"flex", bw_lua_flex},         {"route", bw_lua_route},
        {"labels", bw_lua_labels},     {0},
    };
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "layout");
}
