/* The table of names. A name maps to its one entity, or to a count once it has been shared. A
 * change that fails midway can only leave a count too high or an entity that no longer fits, and
 * both lead to a search. */
#include "runtime/scene/names.h"

#include "runtime/state.h"

#include <string.h>

/* Pushes the table, the name and what it maps to; returns how many entities that stands for. */
static lua_Integer push_entry(lua_State *L, bw_text name) {
    int names = bw_push_kept(L, BW_KEPT_NAMES);
    lua_pushlstring(L, name.bytes, name.length);
    lua_pushvalue(L, -1);
    return lua_rawget(L, names) == LUA_TUSERDATA ? 1 : lua_tointeger(L, -1);
}

/* Stores the value pushed after push_entry, and pops all. */
static void replace_entry(lua_State *L) {
    lua_replace(L, -2);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void bw_note_name(lua_State *L, int self, bw_text name) {
    if (!name.bytes)
        return;
    lua_Integer count = push_entry(L, name);
    if (count == 0)
        lua_pushvalue(L, self);
    else
        lua_pushinteger(L, count + 1);
    replace_entry(L);
}

void bw_forget_name(lua_State *L, bw_text name) {
    if (!name.bytes)
        return;
    lua_Integer count = push_entry(L, name);
    if (count > 1)
        lua_pushinteger(L, count - 1);
    else
        lua_pushnil(L);
    replace_entry(L);
}

static bool is_named(const bw_entity *entity, bw_text name) {
    return entity && entity->serial && entity->style.name.bytes &&
           entity->style.name.length == name.length &&
           memcmp(entity->style.name.bytes, name.bytes, name.length) == 0;
}

const bw_entity *bw_find_named(lua_State *L, bw_text name) {
    lua_Integer count = push_entry(L, name);
    const bw_entity *only = lua_touserdata(L, -1);
    lua_pop(L, 3);
    if (is_named(only, name))
        return only;
    const bw_scene *scene = bw_scene_of(L);
    for (size_t slot = 0; count > 0 && slot < scene->roster_count; slot++)
        if (is_named(scene->roster[slot].entity, name))
            return scene->roster[slot].entity;
    return NULL;
}
