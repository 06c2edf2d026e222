/* table.insert, remove, move, concat, unpack and sort. Neither a length nor a range says how much
 * memory a table takes, so the memory limit does not bound them. */
#include "bindings/arguments.h"
#include "runtime/limits/owners.h"
#include "runtime/sandbox/stoppable.h"

#include <limits.h>

enum {
    ELEMENTS_BETWEEN_CHECKS = 128,
    /* Lua sorts this many numbers or short strings in a fraction of a second. */
    MOST_SORTED_UNCHECKED = 1 << 17,
    LONGEST_SHORT_STRING = 256
};

enum {
    READ = 1,
    WRITTEN = 2,
    MEASURED = 4
};

/* Any value will do that has the metamethods for its uses. */
static void check_list(lua_State *L, int arg, int uses) {
    static const char *const metamethods[] = {"__index", "__newindex", "__len"};
    if (lua_istable(L, arg))
        return;
    for (int i = 0; i < 3; i++) {
        if (!(uses & (1 << i)))
            continue;
        if (luaL_getmetafield(L, arg, metamethods[i]) == LUA_TNIL)
            luaL_typeerror(L, arg, "table");
        lua_pop(L, 1);
    }
}

static lua_Integer check_length(lua_State *L, int uses) {
    check_list(L, 1, uses | MEASURED);
    return luaL_len(L, 1);
}

static inline void push_element(lua_State *L, lua_Integer index) {
    if (index % ELEMENTS_BETWEEN_CHECKS == 0)
        bw_check_limits(L);
    lua_geti(L, 1, index);
}

static int insert(lua_State *L) {
    lua_Integer end = (lua_Integer)((lua_Unsigned)check_length(L, READ | WRITTEN) + 1), place = end;
    if (lua_gettop(L) == 3) {
        place = luaL_checkinteger(L, 2);
        luaL_argcheck(L, (lua_Unsigned)place - 1 < (lua_Unsigned)end, 2, "position out of bounds");
    } else if (lua_gettop(L) != 2) {
        bw_raise(L, "wrong number of arguments to 'insert'");
    }
    for (; end > place; end--) {
        push_element(L, end - 1);
        lua_seti(L, 1, end);
    }
    lua_seti(L, 1, place);
    return 0;
}

static int remove_element(lua_State *L) {
    lua_Integer length = check_length(L, READ | WRITTEN), place = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, place == length || (lua_Unsigned)place - 1 <= (lua_Unsigned)length, 2,
                  "position out of bounds");
    lua_geti(L, 1, place);
    for (; place < length; place++) {
        push_element(L, place + 1);
        lua_seti(L, 1, place);
    }
    lua_pushnil(L);
    lua_seti(L, 1, place);
    return 1;
}

static int move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    check_list(L, 1, READ);
    check_list(L, target, WRITTEN);
    if (first <= last) {
        luaL_argcheck(L, first > 0 || last < LUA_MAXINTEGER + first, 3,
                      "too many elements to move");
        lua_Integer span = last - first;
        luaL_argcheck(L, to <= LUA_MAXINTEGER - span, 4, "destination wrap around");
        bool backwards = to > first && to <= last && lua_compare(L, 1, target, LUA_OPEQ);
        for (lua_Integer done = 0; done <= span; done++) {
            lua_Integer offset = backwards ? span - done : done;
            push_element(L, first + offset);
            lua_seti(L, target, to + offset);
        }
    }
    lua_pushvalue(L, target);
    return 1;
}

static int concat(lua_State *L) {
    lua_Integer length = check_length(L, READ);
    size_t gap;
    const char *separator = luaL_optlstring(L, 2, "", &gap);
    lua_Integer index = luaL_optinteger(L, 3, 1), last = luaL_optinteger(L, 4, length);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    for (; index <= last; index++) {
        push_element(L, index);
        if (!lua_isstring(L, -1))
            bw_raise(L, "invalid value (%s) at index %I in table for 'concat'",
                     luaL_typename(L, -1), index);
        luaL_addvalue(&result);
        if (index == last)
            break;
        luaL_addlstring(&result, separator, gap);
    }
    luaL_pushresult(&result);
    return 1;
}

static int unpack(lua_State *L) {
    lua_Integer first = luaL_optinteger(L, 2, 1);
    lua_Integer last = lua_isnoneornil(L, 3) ? luaL_len(L, 1) : luaL_checkinteger(L, 3);
    if (first > last)
        return 0;
    lua_Unsigned span = (lua_Unsigned)last - (lua_Unsigned)first;
    if (span >= INT_MAX || !lua_checkstack(L, (int)span + 1))
        bw_raise(L, "too many results to unpack");
    for (int offset = 0; offset <= (int)span; offset++)
        push_element(L, first + offset);
    return (int)span + 1;
}

/* Its upvalue is the order function, or nil for <. */
static int compare_within_limits(lua_State *L) {
    bw_check_limits(L);
    if (lua_isnil(L, lua_upvalueindex(1))) {
        lua_pushboolean(L, lua_compare(L, 1, 2, LUA_OPLT));
    } else {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, 2, 1);
    }
    return 1;
}

static bool is_quick_to_sort(lua_State *L) {
    if (lua_getmetatable(L, 1)) {
        lua_pop(L, 1);
        return false;
    }
    lua_Unsigned length = lua_istable(L, 1) ? lua_rawlen(L, 1) : 0;
    bool quick = length <= MOST_SORTED_UNCHECKED;
    for (lua_Integer i = 1; quick && i <= (lua_Integer)length; i++) {
        int type = lua_rawgeti(L, 1, i);
        quick = type == LUA_TNUMBER ||
                (type == LUA_TSTRING && lua_rawlen(L, -1) <= LONGEST_SHORT_STRING);
        lua_pop(L, 1);
    }
    return quick;
}

/* The upvalue, Lua's own sort, does the work. An order function in Lua reaches the hook. */
static int sort(lua_State *L) {
    if (lua_gettop(L) > 0 &&
        (lua_iscfunction(L, 2) || (lua_isnoneornil(L, 2) && !is_quick_to_sort(L)))) {
        lua_settop(L, 2);
        lua_pushcclosure(L, compare_within_limits, 1);
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

void bw_make_table_stoppable(lua_State *L) {
    static const luaL_Reg functions[] = {{"insert", insert}, {"remove", remove_element},
                                         {"move", move},     {"concat", concat},
                                         {"unpack", unpack}, {NULL, NULL}};
    lua_getglobal(L, "table");
    luaL_setfuncs(L, functions, 0);
    lua_getfield(L, -1, "sort");
    lua_pushcclosure(L, sort, 1);
    lua_setfield(L, -2, "sort");
    lua_pop(L, 1);
}
