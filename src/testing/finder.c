/* require "boxwood.scene". Lua finds this in boxwood.so, which must need nothing but Lua, so the
 * module itself is a second library that lies beside that one. */
#include "bindings/arguments.h"
#include "bindings/module.h"
#include "testing/module.h"

#include <string.h>

int luaopen_boxwood_scene(lua_State *L) {
#if LUA_VERSION_NUM == 504
    const char *own_path = luaL_checkstring(L, 2), *slash = strrchr(own_path, '/');
    bw_push_module(L); /* so that shapes are this library's */
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, LUA_LOADLIBNAME);
    lua_getfield(L, -1, "loadlib");
    lua_pushlstring(L, own_path, slash ? (size_t)(slash + 1 - own_path) : 0);
    lua_pushliteral(L, "boxwood_scene.so");
    lua_concat(L, 2);
    lua_pushliteral(L, "luaopen_boxwood_scene");
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2))
        bw_raise(L, "boxwood.scene needs all of Boxwood, from 'make' or 'make install': %s",
                 lua_tostring(L, -1));
    lua_pop(L, 1);
    lua_call(L, 0, 1);
    return 1;
#else
    bw_raise(L, "boxwood.scene needs Lua 5.4; for busted, add --lua=lua5.4");
#endif
}
