/* require "boxwood.bump". Lua finds this in boxwood.so, the library of the name's first part. */
#include "bindings/bump/neighbours.h"
#include "bindings/glue.h"
#include "boxwood.h"

extern const bw_embedded_file bw_bump_files[];

int luaopen_boxwood_bump(lua_State *L) {
    lua_newtable(L);
    bw_open_bump_neighbours(L);
    lua_setfield(L, -2, "native");
    bw_make_glue_require(L, bw_bump_files, "boxwood.bump");
    lua_pushliteral(L, "init");
    lua_call(L, 1, 1);
    return 1;
}
