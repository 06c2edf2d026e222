/* Checks on the lists that layout functions take. */
#include "bindings/layout/lists.h"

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
    if (length < 0 || length > BW_MOST_ENTRIES) {
        lua_pushinteger(L, length);
        bw_raise_argument(L, arg, "at most %d %s expected, got %s", BW_MOST_ENTRIES, plural,
                          bw_describe(L, -1));
    }
    if (length == 0)
        refuse_strays(L, arg, plural);
    return (uint32_t)length;
}

void *bw_check_entries(lua_State *L, int arg, uint32_t count, const char *noun,
                       bw_entry_reader *read, size_t element_size) {
    char *elements = bw_push_scratch(L, count, element_size);
    int entry = lua_gettop(L) + 1;
    for (uint32_t i = 0; i < count; i++) {
        bw_check_stop(L, i);
        lua_geti(L, arg, i + 1);
        const char *problem = read(L, entry, elements + i * element_size);
        if (problem)
            bw_raise_entry(L, arg, noun, i, problem);
        lua_pop(L, 1);
    }
    return elements;
}

void bw_raise_entry(lua_State *L, int arg, const char *noun, uint32_t index, const char *problem) {
    bw_raise_argument(L, arg, "%s %d: %s", noun, (int)index + 1, problem);
}

const char *bw_read_rect(lua_State *L, int index, bw_rect *rect) {
    bw_box box;
    const char *problem = bw_read_box(L, index, &box);
    if (problem)
        return problem;
    if (box.dims != 2)
        return lua_pushfstring(L, "a 2D box expected, got a 3D box");
    *rect = bw_rect_of_box(&box);
    return NULL;
}
