/* The hash of a scene's state. The order of a table's keys differs between runs, so its entries are
 * summed, and a large table counts by its length alone. */
#include "base/hash.h"
#include "runtime/api/entry.h"
#include "runtime/globals/scene_object.h"
#include "runtime/globals/storage.h"

enum {
    MOST_ENTRIES = 64,
    FIELD_DEPTH = 2, /* in tables within tables */
    STORAGE_DEPTH = 3
};

static uint64_t mixed(uint64_t digest, uint64_t word) {
    digest = bw_hash_number(digest ^ word);
    return (digest ^ digest >> 32) + 1;
}

static uint64_t mixed_numbers(uint64_t digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, &numbers[i], sizeof word);
        digest = mixed(digest, word);
    }
    return digest;
}

static uint64_t digest_of_shape(const bw_shape *shape) {
    bw_rect bounds = bw_front_bounds(shape);
    return mixed_numbers(mixed_numbers(shape->kind, bounds.min, 2), bounds.max, 2);
}

static uint64_t digest_of_value(lua_State *L, int index, int depth);

static uint64_t digest_of_table(lua_State *L, int table, int depth) {
    uint64_t sum = 0;
    int key = lua_gettop(L) + 1, count = 0;
    for (lua_pushnil(L); count++ <= MOST_ENTRIES && lua_next(L, table); lua_pop(L, 1))
        sum += mixed(mixed(0, digest_of_value(L, key, 0)), digest_of_value(L, key + 1, depth));
    lua_settop(L, key - 1);
    return count > MOST_ENTRIES + 1 ? lua_rawlen(L, table) : sum;
}

static uint64_t digest_of_value(lua_State *L, int index, int depth) {
    int type = lua_type(L, index);
    bw_shape shape;
    if (type == LUA_TNUMBER)
        return mixed_numbers(type, &(double){lua_tonumber(L, index)}, 1);
    if (type == LUA_TSTRING)
        return bw_hash_bytes(lua_tostring(L, index), lua_rawlen(L, index));
    if (type == LUA_TTABLE && depth > 0)
        return digest_of_table(L, index, depth - 1);
    if (type == LUA_TUSERDATA && bw_to_shape(L, index, &shape))
        return digest_of_shape(&shape);
    return mixed(type, lua_toboolean(L, index));
}

static uint64_t digest_of_entity(lua_State *L, bw_entity *entity, bw_world *world) {
    const bw_style *style = &entity->style;
    uint64_t digest = mixed(digest_of_shape(bw_entity_shape(entity, world)), entity->serial);
    digest = mixed(digest, (uint64_t)style->fill << 1 | style->visible);
    digest = mixed(digest, bw_hash_bytes(style->label.bytes, style->label.length));
    if (entity->body != BW_NO_ID)
        digest = mixed_numbers(digest, bw_world_velocity(world, entity->body), 2);
    int self = bw_push_entity(L, entity);
    lua_getiuservalue(L, self, BW_OWN_FIELDS);
    digest = mixed(digest, digest_of_value(L, self + 1, FIELD_DEPTH));
    lua_settop(L, self - 1);
    return digest;
}

static int digest_scene(lua_State *L) {
    uint64_t *result = lua_touserdata(L, 1);
    const bw_scene *scene = bw_scene_of(L);
    const bw_frames *frames = bw_frames_of(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    uint64_t digest = mixed(frames->activity.frame, frames->random.live->words[0]);
    for (size_t slot = 0; slot < scene->roster.count; slot++)
        if (scene->roster.at[slot].entity)
            digest =
                mixed(digest, digest_of_entity(L, scene->roster.at[slot].entity, scene->world));
    for (lua_Integer i = 1; bw_push_storage_at(L, i); i++, lua_pop(L, 1))
        digest = mixed(digest, digest_of_value(L, lua_gettop(L), STORAGE_DEPTH));
    *result = mixed(digest, digest_of_value(L, bw_push_shared(L), STORAGE_DEPTH));
    return 0;
}

uint64_t boxwood_digest(boxwood_runtime *runtime) {
    uint64_t digest = 0;
    if (runtime->stage < BW_STAGE_LOADED)
        bw_misuse(runtime, "a digest needs a loaded scene");
    else
        bw_protect(runtime, digest_scene, &digest);
    return digest;
}
