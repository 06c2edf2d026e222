/* The one place that includes Lua, and so the one place for differences between its versions. The
 * code is written for Lua 5.4, which 5.5 accepts as it is. */
#ifndef BW_BINDINGS_LUA_VERSIONS_H
#define BW_BINDINGS_LUA_VERSIONS_H

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdbool.h>
#include <stdint.h>

#if LUA_VERSION_NUM >= 504

/* Pops a table and makes it the globals of the chunk at `chunk`. */
static inline void bw_set_chunk_globals(lua_State *L, int chunk) {
    lua_setupvalue(L, chunk, 1);
}

#elif defined LUA_JITLIBNAME

#define bw_set_chunk_globals lua_setfenv
#define lua_pushglobaltable(L) lua_pushvalue(L, LUA_GLOBALSINDEX)
#define lua_rawlen lua_objlen

/* These push a value there too, but do not return its type. */
#define lua_rawget(L, table) bw_type_pushed((lua_rawget(L, table), L))
#define lua_rawgeti(L, table, key) bw_type_pushed((lua_rawgeti(L, table, (int)(key)), L))
#define lua_getfield(L, table, key) bw_type_pushed((lua_getfield(L, table, key), L))

/* Being pure, it is not called where the type is not used. */
__attribute__((pure)) int(lua_type)(lua_State *L, int index);

static inline int bw_type_pushed(lua_State *L) {
    return lua_type(L, -1);
}

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

static inline int lua_geti(lua_State *L, int table, lua_Integer key) {
    table = lua_absindex(L, table);
    lua_pushinteger(L, key);
    lua_gettable(L, table);
    return lua_type(L, -1);
}

/* There, a table's length never comes from a metamethod. */
#define luaL_len(L, table) ((lua_Integer)lua_objlen(L, table))

/* There, a fraction is cut off without a word. */
static inline lua_Integer bw_check_integer(lua_State *L, int arg) {
    lua_Number number = luaL_checknumber(L, arg);
    bool fits = number >= (lua_Number)PTRDIFF_MIN && number < -(lua_Number)PTRDIFF_MIN;
    luaL_argcheck(L, fits && number == (lua_Number)(lua_Integer)number, arg,
                  "number has no integer representation");
    return (lua_Integer)number;
}
#define luaL_checkinteger bw_check_integer

/* There, nothing counts nested C calls, so a callback that recurses would overrun the C stack. */
static inline int bw_counted_pcall(lua_State *L, int argument_count, int result_count,
                                   int handler) {
    enum {
        DEEPEST = 200 /* as in Lua 5.4 */
    };
    static _Thread_local int depth;
    if (depth == DEEPEST) {
        lua_pop(L, argument_count + 1);
        lua_pushliteral(L, "C stack overflow");
        return LUA_ERRRUN;
    }
    depth++;
    int status = lua_pcall(L, argument_count, result_count, handler);
    depth--;
    return status;
}
#define lua_pcall bw_counted_pcall

/* Only equality is ever asked. */
#define lua_compare(L, first, second, operation) lua_equal(L, first, second)

/* User values live in the userdata's environment table. */
static inline void *lua_newuserdatauv(lua_State *L, size_t size, int value_count) {
    void *block = lua_newuserdata(L, size);
    if (value_count > 0) {
        lua_createtable(L, value_count, 0);
        lua_setfenv(L, -2);
    }
    return block;
}

static inline int lua_getiuservalue(lua_State *L, int userdata, int number) {
    lua_getfenv(L, userdata);
    int type = lua_rawgeti(L, -1, number);
    lua_replace(L, -2);
    return type;
}

static inline void lua_setiuservalue(lua_State *L, int userdata, int number) {
    lua_getfenv(L, userdata);
    lua_insert(L, -2);
    lua_rawseti(L, -2, number);
    lua_pop(L, 1);
}

#else
#error "Boxwood needs Lua 5.4, Lua 5.5 or LuaJIT 2.1"
#endif

#endif
