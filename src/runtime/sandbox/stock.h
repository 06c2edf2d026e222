/* For functions that stand in front of Lua's own, which they keep as their first upvalue. */
#ifndef BW_RUNTIME_SANDBOX_STOCK_H
#define BW_RUNTIME_SANDBOX_STOCK_H

#include "bindings/lua_versions.h"
#include "bindings/tables.h"

/* Puts `wrapper` in the place of library.name. It pops `extra` values as further upvalues. */
static inline void bw_wrap_stock(lua_State *L, const char *library, const char *name,
                                 lua_CFunction wrapper, int extra) {
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_rotate(L, -2 - extra, 2);
    lua_pushcclosure(L, wrapper, 1 + extra);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

/* Runs the stock function in this frame, so that its errors keep their name and line. */
static inline int bw_continue_as_stock(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static inline bool bw_has_metamethod(lua_State *L, int index, const char *event) {
    if (luaL_getmetafield(L, index, event) == LUA_TNIL)
        return false;
    lua_pop(L, 1);
    return true;
}

enum {
    BW_READ = 1,
    BW_WRITE = 2,
    BW_MEASURE = 4
};

/* The table library takes a table, or any value that has a metamethod for each of its uses. */
static inline bool bw_is_list(lua_State *L, int index, int uses) {
    return lua_istable(L, index) ||
           ((!(uses & BW_READ) || bw_has_metamethod(L, index, "__index")) &&
            (!(uses & BW_WRITE) || bw_has_metamethod(L, index, "__newindex")) &&
            (!(uses & BW_MEASURE) || bw_has_metamethod(L, index, "__len")));
}

/* Pushes uninitialised room that the collector frees, so an error cannot leak it. */
static inline void *bw_push_array(lua_State *L, size_t count, size_t element_size) {
    return lua_newuserdatauv(L, count > SIZE_MAX / element_size ? SIZE_MAX : count * element_size,
                             0);
}

#endif
