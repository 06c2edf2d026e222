/* Makes `entity.body.mask = 2` change the body. */
#include "runtime/scene/body_view.h"

#include "bindings/tables.h"
#include "runtime/scene/bodies.h"

enum {
    VIEW = 1,
    KEY,
    VALUE
};

static void assign_in(lua_State *L, int settings) {
    lua_pushvalue(L, KEY);
    lua_pushvalue(L, VALUE);
    lua_rawset(L, settings);
}

/* The view may be old, so the change is made to the settings that the body has now. A view that
 * has outlived its body is a mere table. */
static int assign_setting(lua_State *L) {
    lua_settop(L, VALUE);
    lua_pushvalue(L, lua_upvalueindex(1));
    int self = lua_gettop(L), present = self + 1, changed = self + 2;
    bw_push_body(L, self);
    if (lua_toboolean(L, present)) {
        lua_newtable(L);
        if (lua_istable(L, present))
            bw_copy_entries(L, present, changed);
        assign_in(L, changed);
        bw_set_body(L, self, changed);
    }
    bw_unwrap_body(L, VIEW);
    assign_in(L, VIEW);
    return 0;
}

static int list_settings(lua_State *L) {
    lua_pushcfunction(L, bw_lua_next);
    lua_pushvalue(L, VIEW);
    bw_unwrap_body(L, lua_gettop(L));
    return 2;
}

void bw_wrap_body(lua_State *L, int self) {
    int settings = lua_gettop(L);
    if (!lua_istable(L, settings))
        return;
    lua_newtable(L);
    lua_createtable(L, 0, 4);
    lua_pushvalue(L, settings);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, self);
    lua_pushcclosure(L, assign_setting, 1);
    lua_setfield(L, -2, "__newindex");
    lua_pushcfunction(L, list_settings);
    lua_setfield(L, -2, "__pairs");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_replace(L, settings);
}

void bw_unwrap_body(lua_State *L, int index) {
    int top = lua_gettop(L);
    if (luaL_getmetafield(L, index, "__newindex") == LUA_TFUNCTION &&
        lua_tocfunction(L, -1) == assign_setting &&
        luaL_getmetafield(L, index, "__index") == LUA_TTABLE)
        lua_replace(L, index);
    lua_settop(L, top);
}
