/* Small chores on tables and metatables. */
#include "runtime/tables.h"

#include <stdbool.h>

void bw_copy_entries(lua_State *L, int from, int to) {
    from = lua_absindex(L, from);
    to = lua_absindex(L, to);
    for (lua_pushnil(L); lua_next(L, from);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, to);
    }
}

void bw_push_copy(lua_State *L, int table) {
    table = lua_absindex(L, table);
    lua_newtable(L);
    bw_copy_entries(L, table, -1);
}

void bw_push_hidden_type(lua_State *L, const char *name, const luaL_Reg *metamethods) {
    if (luaL_getmetatable(L, name) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    /* It is registered last, so that running out of memory leaves no half-made type. */
    lua_newtable(L);
    if (metamethods)
        luaL_setfuncs(L, metamethods, 0);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, name);
}

uint64_t bw_hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}
