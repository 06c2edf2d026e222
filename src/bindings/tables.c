/* Copies and unwraps tables without running their metamethods. */
#include "bindings/tables.h"

void bw_weaken(lua_State *L, const char *mode) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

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

void bw_push_copy_with_members(lua_State *L, int table) {
    bw_push_copy(L, table);
    int copy = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, copy); lua_settop(L, copy + 1)) {
        if (!lua_istable(L, copy + 2))
            continue;
        lua_pushvalue(L, copy + 1);
        bw_push_copy(L, copy + 2);
        if (lua_getmetatable(L, copy + 2))
            lua_setmetatable(L, -2);
        lua_rawset(L, copy);
    }
}

#define VIEW_MARK ((void *)&view_mark)
static const char view_mark;

void bw_mark_as_view(lua_State *L) {
    lua_pushlightuserdata(L, VIEW_MARK);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

void bw_unwrap_view(lua_State *L, int index) {
    int top = lua_gettop(L);
    if (!lua_getmetatable(L, index))
        return;
    lua_pushlightuserdata(L, VIEW_MARK);
    if (lua_rawget(L, -2) != LUA_TNIL && luaL_getmetafield(L, index, "__index"))
        lua_replace(L, index);
    lua_settop(L, top);
}
