/* Takes what a saved scene or a level holds into the scene. */
#include "runtime/scene/adoption.h"

#include "runtime/scene/events.h"
#include "runtime/scene/setup.h"

void bw_adopt_setup(lua_State *L, int options) {
    for (const char *const *key = bw_setup_keys; *key; key++) {
        bw_push_setup_value(L, *key);
        if (!lua_isnil(L, -1)) {
            lua_pushnil(L);
            lua_setfield(L, options, *key);
        }
        lua_pop(L, 1);
    }
    bw_apply_setup(L, options);
}

void bw_adopt_entities(lua_State *L, int list) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, list);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        bw_insert_entity(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        if (bw_to_entity(L, -1)->serial)
            bw_emit(L, "add", 1);
        else
            lua_pop(L, 1);
    }
}
