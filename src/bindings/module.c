/* What require "boxwood" returns. */
#include "bindings/module.h"

#include "boxwood.h"

const char *boxwood_version(void) {
    return BOXWOOD_VERSION;
}

int luaopen_boxwood(lua_State *L) {
    lua_newtable(L);
    bw_open_geometry(L);
    bw_open_layout(L);
    bw_open_world(L);
    lua_pushliteral(L, BOXWOOD_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}
