/* Weighs what each mod has put in the scene. */
#include "runtime/scene/costs.h"

#include "bindings/world/world.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/entity.h"

enum {
    LEAST_BURDEN = 10000, /* in bodies met or bytes of text; less than this passes no limit */
    BODIES_SAMPLED = 2000
};

static bw_owner find_heaviest(lua_State *L, const double burdens[]) {
    const bw_limits *limits = bw_limits_of(L);
    bw_owner heaviest = BW_SCENE_OWNER;
    double most = bw_max(burdens[BW_SCENE_OWNER] / 2, LEAST_BURDEN);
    for (size_t owner = 1; owner < limits->owner_count; owner++) {
        if (!limits->owners[owner].off && burdens[owner] > most) {
            most = burdens[owner];
            heaviest = (bw_owner)owner;
        }
    }
    return heaviest;
}

static double count_points(const bw_shape *shape) {
    return bw_has_outline(shape) ? (double)bw_outline_count(shape) : 1;
}

/* How many bodies a step looks at for this one, and edges of its own if any is near. */
static double count_company(bw_world *world, bw_id id) {
    const double *velocity = bw_world_velocity(world, id);
    bw_kind kind = bw_world_settings(world, id).kind;
    bool is_active =
        kind == BW_ACTOR || kind == BW_TRIGGER || velocity[BW_X] != 0 || velocity[BW_Y] != 0;
    bw_shape shape = bw_world_shape(world, id);
    if (!is_active && !bw_has_outline(&shape))
        return 0;
    size_t count = bw_index_census(bw_world_index(world), bw_index_rect(bw_world_index(world), id));
    double company = count == SIZE_MAX ? 1 : (double)count;
    return (is_active ? company : 0) + (count > 1 ? count_points(&shape) - 1 : 0);
}

bw_owner bw_suspect_of_step(lua_State *L) {
    const bw_scene *scene = bw_scene_of(L);
    const bw_body_owners *bare = &bw_runtime(L)->body_owners;
    double burdens[BW_MOST_OWNERS] = {0};
    bw_index_prepare(bw_world_index(scene->world));
    size_t stride = (scene->roster.count + bare->count) / BODIES_SAMPLED | 1;
    for (size_t i = 0; i < scene->roster.count; i += stride) {
        const bw_lua_entity *entity = (const bw_lua_entity *)scene->roster.at[i].entity;
        if (entity && entity->core.body != BW_NO_ID)
            burdens[entity->owner] +=
                count_company(scene->world, entity->core.body) * (double)stride;
    }
    for (size_t id = 0; id < bare->count; id += stride)
        if (bare->at[id])
            burdens[bare->at[id]] += count_company(scene->world, (bw_id)id) * (double)stride;
    bw_owner suspect = find_heaviest(L, burdens);
    int world = bw_push_scene_world(L);
    for (bw_id id = 0; suspect && id < bare->count; id++, lua_settop(L, world)) {
        if (bare->at[id] != suspect)
            continue;
        bw_push_item(L, world, id);
        bw_check_status(L, bw_remove_item(L, world, world + 1, id));
    }
    lua_pop(L, 1);
    return suspect;
}

bw_owner bw_suspect_of_picture(lua_State *L) {
    const bw_scene *scene = bw_scene_of(L);
    bw_picture *picture = bw_runtime(L)->picture;
    double burdens[BW_MOST_OWNERS] = {0};
    for (size_t i = 0; i < scene->roster.count; i++) {
        const bw_lua_entity *entity = (const bw_lua_entity *)scene->roster.at[i].entity;
        if (!entity)
            continue;
        burdens[entity->owner] += count_points(&entity->core.shape);
        burdens[entity->label_owner] += (double)entity->core.style.label.length;
    }
    for (size_t i = 0; i < picture->strokes.count; i++)
        burdens[picture->strokes.at[i].author] += count_points(&picture->strokes.at[i].shape) +
                                                  (double)picture->strokes.at[i].style.label.length;
    bw_owner suspect = find_heaviest(L, burdens);
    if (!suspect)
        return suspect;
    for (size_t i = 0; i < scene->roster.count; i++) {
        bw_lua_entity *entity = (bw_lua_entity *)scene->roster.at[i].entity;
        if (!entity || entity->label_owner != suspect)
            continue;
        bw_push_entity(L, &entity->core);
        lua_pushnil(L);
        lua_setfield(L, -2, "label");
        lua_pop(L, 1);
    }
    size_t kept = 0;
    for (size_t i = 0; i < picture->strokes.count; i++)
        if (picture->strokes.at[i].author != suspect)
            picture->strokes.at[kept++] = picture->strokes.at[i];
    picture->strokes.count = kept;
    bw_release_marks(picture, scene->context);
    return suspect;
}

static const bw_kept offender = {"the table and key of what could not be saved, and its owner"};

enum {
    HOLDER = 1,
    KEY,
    OWNER,
    IS_CERTAIN
};

/* It is told of each entry on the way out from the fault. A function is its author's fault. For
 * anything else the outermost table of a mod's is kept, and failing that the entity. */
static void note_bad_entry(lua_State *L, int holder, int key, int value) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int found = bw_push_kept(L, &offender);
    const bw_lua_entity *entity = key ? NULL : bw_to_entity(L, value);
    bw_owner owner = entity ? entity->owner : bw_owner_of_value(L, value);
    bool is_settled =
        lua_istable(L, found) && (entity || lua_rawgeti(L, found, IS_CERTAIN) != LUA_TNIL);
    if (is_settled || (!owner && !lua_isfunction(L, value)) ||
        (entity && bw_owner_is_off(L, owner)))
        return;
    lua_createtable(L, IS_CERTAIN, 0);
    if (lua_isfunction(L, value)) {
        lua_pushboolean(L, true);
        lua_rawseti(L, -2, IS_CERTAIN);
    }
    if (key) {
        lua_pushvalue(L, holder);
        lua_rawseti(L, -2, HOLDER);
        lua_pushvalue(L, key);
        lua_rawseti(L, -2, KEY);
    }
    lua_pushinteger(L, owner);
    lua_rawseti(L, -2, OWNER);
    bw_keep(L, &offender);
}

static int rehearse(lua_State *L) {
    void (*const *save)(bw_json_writer *) = lua_touserdata(L, 1);
    (*save)(&(bw_json_writer){.L = L, .on_bad_entry = note_bad_entry});
    return 0;
}

void bw_rehearse_save(lua_State *L, void (*save)(bw_json_writer *out)) {
    int top = lua_gettop(L);
    for (; bw_limits_of(L)->owner_count > 1; lua_settop(L, top)) {
        lua_pushboolean(L, false);
        bw_keep(L, &offender);
        lua_pushcfunction(L, rehearse);
        lua_pushlightuserdata(L, (void *)&save);
        if (bw_try(L, 1, 0) || !lua_istable(L, bw_push_kept(L, &offender)))
            break;
        int error = top + 1, found = top + 2;
        lua_rawgeti(L, found, OWNER);
        bw_owner owner = (bw_owner)lua_tointeger(L, -1);
        if (!owner)
            break;
        if (lua_rawgeti(L, found, HOLDER) == LUA_TTABLE) {
            lua_rawgeti(L, found, KEY);
            lua_pushnil(L);
            lua_rawset(L, -3);
        }
        bw_switch_off(L, owner, BOXWOOD_FAILED, lua_tostring(L, error));
    }
    lua_settop(L, top);
}
