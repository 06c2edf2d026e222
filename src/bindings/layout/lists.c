/* The layout table, and the checks on its functions' lists. */
#include "bindings/layout/lists.h"

#include "bindings/module.h"
#include "layout/columns.h"

/* One entry on its own, or entries keyed by name, would otherwise pass for an empty list. */
static void refuse_strays(lua_State *L, int arg, const char *plural) {
    static const char *const members[] = {"top", "bottom", "x", "w", "width", NULL};
    for (lua_pushnil(L); lua_next(L, arg); lua_pop(L, 1))
        if (lua_istable(L, -1) || lua_isuserdata(L, -1) || bw_find_name(L, -2, members) >= 0)
            bw_raise_argument(L, arg, "list of %s expected, got a table with the key %s", plural,
                              bw_describe(L, -2));
}

uint32_t bw_check_list(lua_State *L, int arg, const char *plural) {
    if (!lua_istable(L, arg))
        bw_raise_argument(L, arg, "list of %s expected, got %s", plural, bw_describe(L, arg));
    lua_Integer length = luaL_len(L, arg);
    if (length < 0 || length > BW_MOST_BLOCKS) {
        lua_pushinteger(L, length);
        bw_raise_argument(L, arg, "at most %d %s expected, got %s", BW_MOST_BLOCKS, plural,
                          bw_describe(L, -1));
    }
    if (length == 0)
        refuse_strays(L, arg, plural);
    return (uint32_t)length;
}

void bw_raise_entry(lua_State *L, int arg, const char *noun, uint32_t index, const char *problem) {
    bw_raise_argument(L, arg, "%s %d: %s", noun, (int)index + 1, problem);
}

const char *bw_read_rect(lua_State *L, int index, bw_rect *rect) {
    bw_box box;
    const char *problem = bw_read_box(L, lua_absindex(L, index), &box);
    if (problem || box.dims != 2)
        return problem ? problem : lua_pushfstring(L, "a 2D box expected, got a 3D box");
    *rect = bw_rect_of_box(&box);
    return NULL;
}

void bw_open_layout(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"columns", bw_lua_columns},
        {"coordinates", bw_lua_coordinates},
        {"separate", bw_lua_separate},
        {"pack", bw_lua_pack},
        {"split", bw_lua_split},
        {"grid", bw_lua_grid},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "layout");
}
