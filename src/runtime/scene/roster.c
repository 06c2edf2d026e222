/* Which entities are in the scene, in the order added. */
#include "runtime/scene/bodies.h"
#include "runtime/scene/names.h"
#include "runtime/scene/spatial_index.h"
#include "runtime/state.h"

static const boxwood_color white = 0xFFFFFFFF;

void bw_open_scene(lua_State *L) {
    bw_scene_of(L)->setup.background = white;
    bw_open_entity_indexes(L);
    lua_newtable(L);
    bw_keep(L, BW_KEPT_ENTITIES);
    lua_newtable(L);
    bw_keep(L, BW_KEPT_NAMES);
    bw_open_bodies(L);
}

void bw_release_scene(const bw_context *context, bw_scene *scene) {
    bw_release_entity_indexes(context, scene);
    BW_RELEASE(context, scene->roster, scene->roster_capacity);
    BW_RELEASE(context, scene->ids.ids, scene->ids.capacity);
}

int bw_push_entity(lua_State *L, const bw_entity *entity) {
    int top = bw_push_kept(L, BW_KEPT_ENTITIES);
    lua_rawgeti(L, top, (lua_Integer)entity->slot + 1);
    lua_replace(L, top);
    return top;
}

/* Pops the value that keeps a slot's entity alive. */
static void anchor(lua_State *L, size_t slot) {
    bw_push_kept(L, BW_KEPT_ENTITIES);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)slot + 1);
    lua_pop(L, 1);
}

void bw_insert_entity(lua_State *L, int self) {
    bw_scene *scene = bw_scene_of(L);
    bw_entity *entity = lua_touserdata(L, self);
    /* All that can fail comes first. An anchor left past the end is overwritten later. */
    BW_MUST_RESERVE(L, scene->roster, scene->roster_capacity, scene->roster_count + 1);
    lua_pushvalue(L, self);
    anchor(L, scene->roster_count);
    bw_note_name(L, self, entity->style.name);
    if (bw_wants_body(L, self))
        bw_enter_world(L, self);
    else
        bw_index_entity(L, entity, &entity->shape, &entity->style);
    entity->serial = ++scene->last_serial;
    entity->slot = scene->roster_count++;
    scene->roster[entity->slot] = (bw_roster_entry){entity, entity->serial};
}

/* Empty slots hold false, so moving an entity into one allocates nothing. */
static void compact(lua_State *L, bw_scene *scene) {
    size_t count = 0;
    for (size_t slot = 0; slot < scene->roster_count; slot++) {
        bw_entity *entity = scene->roster[slot].entity;
        if (!entity)
            continue;
        bw_push_entity(L, entity);
        lua_pushboolean(L, false);
        anchor(L, slot);
        anchor(L, count);
        scene->roster[count] = scene->roster[slot];
        entity->slot = count++;
    }
    scene->roster_count = count;
    scene->removed_count = 0;
}

void bw_extract_entity(lua_State *L, int self) {
    bw_scene *scene = bw_scene_of(L);
    bw_entity *entity = lua_touserdata(L, self);
    bw_leave_world(L, self);
    bw_forget_name(L, entity->style.name);
    bw_unindex_entity(entity);
    entity->serial = 0;
    scene->roster[entity->slot].entity = NULL;
    lua_pushboolean(L, false);
    anchor(L, entity->slot);
    if (++scene->removed_count > scene->roster_count / 2)
        compact(L, scene);
}

bw_entity *bw_entity_after(const bw_scene *scene, uint64_t serial) {
    size_t low = 0, high = scene->roster_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (scene->roster[middle].serial <= serial)
            low = middle + 1;
        else
            high = middle;
    }
    while (low < scene->roster_count && !scene->roster[low].entity)
        low++;
    return low < scene->roster_count ? scene->roster[low].entity : NULL;
}
