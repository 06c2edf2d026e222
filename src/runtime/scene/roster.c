/* Adds and removes entities, with their tags and bodies, and fires the events. */
#include "runtime/scene/roster.h"

#include "runtime/scene/bodies.h"
#include "runtime/scene/events.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/tags.h"

/* All that can fail comes first. */
static void insert(lua_State *L, int self) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    bw_scene *scene = bw_scene_of(L);
    if (!bw_scene_make_room(scene, &entity->core, bw_count_tag_listings(L, self)))
        bw_check_status(L, BW_NO_MEMORY);
    lua_pushboolean(L, false);
    entity->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    bw_enter_world(L, self);
    lua_pushvalue(L, self);
    lua_rawseti(L, LUA_REGISTRYINDEX, entity->anchor);
    bw_scene_add(scene, &entity->core);
    bw_list_tags(L, self);
}

int bw_scene_add_entity(lua_State *L) {
    bw_check_shape(L, 2);
    if (!lua_isnoneornil(L, 3) && !lua_istable(L, 3))
        bw_raise_argument(L, 3, "table of fields expected, got %s", bw_describe(L, 3));
    lua_settop(L, 3);
    if (bw_push_option(L, 3, "shape"))
        bw_raise_argument(L, 3, "the shape is the first argument, and cannot be a field too");
    bw_push_new_entity(L, 2);
    if (lua_istable(L, 3))
        bw_set_written_fields(L, 4, 3);
    insert(L, 4);
    lua_pushvalue(L, 4);
    bw_emit(L, "add", 1);
    return 1;
}

void bw_add_entities(lua_State *L, int list) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, list);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, i);
        insert(L, lua_gettop(L));
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        if (bw_to_entity(L, -1)->core.in_scene)
            bw_emit(L, "add", 1);
        else
            lua_pop(L, 1);
    }
}

static void drop_art(lua_State *L, bw_entity *entity) {
    bw_art *art = entity->art.art;
    entity->art.art = NULL;
    if (art && --art->users == 0)
        luaL_unref(L, LUA_REGISTRYINDEX, art->anchor);
}

static void remove_backdrops(lua_State *L, bool only_orphans) {
    bw_scene *scene = bw_scene_of(L);
    size_t kept = 0;
    for (size_t i = 0; i < scene->backdrops.count; i++) {
        bw_backdrop *backdrop = &scene->backdrops.at[i];
        if (only_orphans && !bw_owner_is_off(L, backdrop->author))
            scene->backdrops.at[kept++] = *backdrop;
        else
            drop_art(L, &backdrop->entity);
    }
    scene->backdrops.count = kept;
}

static void remove_entity(lua_State *L, bw_entity *entity) {
    int self = bw_push_entity(L, entity);
    bw_leave_world(L, self);
    if (!entity->in_scene) { /* a trusted script's finalizer got there first */
        lua_pop(L, 1);
        return;
    }
    bw_unlist_tags(L, self);
    bw_scene_remove(bw_scene_of(L), entity);
    drop_art(L, entity);
    luaL_unref(L, LUA_REGISTRYINDEX, ((const bw_lua_entity *)entity)->anchor);
    bw_emit(L, "remove", 1);
}

int bw_scene_remove_entity(lua_State *L) {
    bw_entity *entity = &bw_check_entity(L, 2)->core;
    if (entity->in_scene)
        remove_entity(L, entity);
    return 0;
}

/* What handlers add meanwhile stays. */
static void remove_all(lua_State *L, bool only_orphans) {
    const bw_scene *scene = bw_scene_of(L);
    bw_entity *entity;
    remove_backdrops(L, only_orphans);
    for (uint64_t passed = 0, last = scene->last_serial;
         (entity = bw_entity_after(scene, passed)) && entity->serial <= last;) {
        passed = entity->serial;
        if (!only_orphans || bw_owner_is_off(L, ((const bw_lua_entity *)entity)->owner))
            remove_entity(L, entity);
    }
}

int bw_scene_clear(lua_State *L) {
    bw_setup *setup = &bw_scene_of(L)->setup;
    if (setup->background_source == BW_OF_LEVEL)
        setup->background_source = BW_OF_CLEARED_LEVEL;
    remove_all(L, false);
    return 0;
}

void bw_drop_orphaned_entities(lua_State *L) {
    remove_all(L, true);
}
