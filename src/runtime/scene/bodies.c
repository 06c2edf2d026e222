/* Scripts may add entities to scene.world and remove them directly, so the world's binding hands
 * both to the scene. The world holds a body's settings. While an entity is out of the scene they
 * are parked in a userdata, its BW_FIELD_BODY user value, with the filter; nil stands for the
 * defaults. */
#include "runtime/scene/bodies.h"

#include "bindings/tables.h"
#include "bindings/world/body_fields.h"
#include "bindings/world/world.h"

static const bw_kept scene_world = {"scene.world"};

int bw_push_scene_world(lua_State *L) {
    return bw_push_kept(L, &scene_world);
}

static void forget_body_field(lua_State *L, int self) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    entity->body_is_given = entity->body_is_table = false;
    entity->body_keys = 0;
    lua_pushnil(L);
    lua_setiuservalue(L, self, BW_FIELD_BODY);
}

static bw_status add_item(lua_State *L, int item, const bw_placement *placement,
                          const bw_body_settings *settings) {
    bw_lua_entity *entity = bw_to_entity(L, item);
    if (entity)
        return bw_scene_add_body(bw_scene_of(L), &entity->core, placement, settings);
    bw_world *world = bw_scene_of(L)->world;
    bw_body_owners *owners = &bw_runtime(L)->body_owners;
    bw_owner owner = bw_running_owner(L);
    bw_id id = bw_index_next_id(bw_world_index(world));
    while (owner && owners->count <= id)
        if (!BW_APPEND(&bw_runtime(L)->context, *owners, BW_SCENE_OWNER))
            return BW_NO_MEMORY;
    bw_status status = bw_world_add(world, placement, settings, &id);
    if (status == BW_OK && owner)
        owners->at[id] = owner;
    return status;
}

static bw_status remove_item(lua_State *L, int item, bw_id id) {
    bw_lua_entity *entity = bw_to_entity(L, item);
    if (id < bw_runtime(L)->body_owners.count)
        bw_runtime(L)->body_owners.at[id] = BW_SCENE_OWNER;
    if (!entity || entity->core.body != id) /* the latter in a restore */
        return bw_world_remove(bw_scene_of(L)->world, id);
    bw_status status = bw_scene_remove_body(bw_scene_of(L), &entity->core);
    if (status == BW_OK)
        forget_body_field(L, item);
    return status;
}

/* The entity keeps the value that its outline lies in, for when it loses the body. */
static void reshape_item(lua_State *L, int item, bw_id id) {
    bw_lua_entity *entity = bw_to_entity(L, item);
    if (!entity)
        return;
    bw_push_given_outline(L, bw_push_scene_world(L), id);
    bw_shape given;
    bw_scene_link_body(bw_scene_of(L), &entity->core, id,
                       bw_to_shape(L, -1, &given) ? given.outline : NULL);
    lua_setiuservalue(L, item, BW_OUTLINE_VALUE);
    lua_pop(L, 1);
}

/* A snapshot holds no entities, so it cannot bring back the body of one that has been removed. */
static bool renumber_item(lua_State *L, int item, bw_id id) {
    bw_lua_entity *entity = bw_to_entity(L, item);
    bw_runtime(L)->body_owners.count = 0; /* the ids are now others' */
    if (!entity)
        return true;
    bw_scene *scene = bw_scene_of(L);
    if (id == BW_NO_ID) {
        forget_body_field(L, item);
        bw_scene_link_body(scene, &entity->core, id, NULL);
        return true;
    }
    bool is_new = entity->core.body != id;
    if (is_new && !entity->core.in_scene)
        return false;
    if (is_new || !bw_as_box(&entity->core.shape) || bw_world_is_shaped(scene->world, id))
        reshape_item(L, item, id);
    return true;
}

static const char *explain_absence(lua_State *L, int value) {
    const bw_lua_entity *entity = bw_to_entity(L, value);
    if (!entity)
        return NULL;
    return lua_pushfstring(L, "%s %s", luaL_tolstring(L, value, NULL),
                           entity->core.in_scene ? "has no body"
                                                 : "has been removed from the scene");
}

void bw_open_scene(lua_State *L) {
    bw_parts *parts = bw_runtime(L);
    *parts->scene = bw_new_scene(&parts->context, bw_push_world(L));
    bw_set_world_owner(
        L, lua_gettop(L),
        &(bw_world_owner){add_item, remove_item, reshape_item, renumber_item, explain_absence});
    bw_keep(L, &scene_world);
}

static void check_suits_body(lua_State *L, const bw_shape *shape) {
    if (bw_suits_body(shape))
        return;
    bw_push_shape(L, shape);
    bw_raise(L,
             "an entity with a body needs a 2D box, circle, polygon, path or segment for a shape, "
             "got %s",
             luaL_tolstring(L, -1, NULL));
}

/* Gives the settings of its body, in the world or parked, and pushes the filter or nil. */
static bw_body_settings push_settings(lua_State *L, int self) {
    const bw_entity *entity = lua_touserdata(L, self);
    bw_body_settings settings = bw_default_body;
    if (entity->body != BW_NO_ID) {
        settings = bw_world_settings(bw_scene_of(L)->world, entity->body);
        bw_push_filter(L, bw_push_scene_world(L), entity->body);
    } else if (lua_getiuservalue(L, self, BW_FIELD_BODY) != LUA_TNIL) {
        settings = *(const bw_body_settings *)lua_touserdata(L, -1);
        lua_getiuservalue(L, -1, 1);
    } else {
        return settings;
    }
    lua_remove(L, -2);
    return settings;
}

/* Replaces the filter on top of the stack with the parked settings. */
static void park(lua_State *L, const bw_body_settings *settings) {
    *(bw_body_settings *)lua_newuserdatauv(L, sizeof *settings, 1) = *settings;
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
}

/* Pops the filter. */
static void add_body(lua_State *L, int self, const bw_body_settings *settings) {
    bw_shape shape = ((const bw_entity *)lua_touserdata(L, self))->shape;
    bw_placement placement = bw_placement_of_shape(&shape);
    int filter = lua_gettop(L), world = bw_push_scene_world(L);
    lua_getiuservalue(L, self, BW_OUTLINE_VALUE);
    lua_pushvalue(L, filter);
    bw_add_item(L, world, self, world + 1, &placement, settings);
    lua_settop(L, filter - 1);
}

void bw_check_body_shape(lua_State *L, int self, const bw_shape *shape) {
    check_suits_body(L, shape);
    if (bw_as_box(shape))
        return;
    bw_body_settings settings = push_settings(L, self);
    const char *problem = bw_find_mismatch(L, shape, &settings);
    if (problem)
        bw_raise(L, "shape: %s", problem);
    lua_pop(L, 1);
}

void bw_set_body_shape(lua_State *L, int self, int value, const bw_shape *shape) {
    const bw_entity *entity = lua_touserdata(L, self);
    bw_placement placement = bw_placement_of_shape(shape);
    bw_status status =
        bw_set_item(L, bw_push_scene_world(L), self, value, &placement, entity->body);
    lua_pop(L, 1);
    if (entity->style.sprite) /* how far it reaches when turned depends on the size */
        reshape_item(L, self, entity->body);
    bw_check_status(L, status);
}

static void remove_body(lua_State *L, int self) {
    const bw_entity *entity = lua_touserdata(L, self);
    if (entity->body == BW_NO_ID)
        return;
    bw_check_status(L, bw_remove_item(L, bw_push_scene_world(L), self, entity->body));
    lua_pop(L, 1);
}

void bw_enter_world(lua_State *L, int self) {
    if (!bw_to_entity(L, self)->body_is_given)
        return;
    bw_body_settings settings = push_settings(L, self);
    add_body(L, self, &settings);
    lua_pushnil(L);
    lua_setiuservalue(L, self, BW_FIELD_BODY);
}

void bw_leave_world(lua_State *L, int self) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    if (entity->core.body == BW_NO_ID)
        return;
    bw_body_settings settings = push_settings(L, self);
    park(L, &settings);
    bool is_table = entity->body_is_table;
    uint32_t keys = entity->body_keys;
    remove_body(L, self);
    lua_setiuservalue(L, self, BW_FIELD_BODY);
    entity->body_is_given = true;
    entity->body_is_table = is_table;
    entity->body_keys = keys;
}

void bw_push_body(lua_State *L, int self) {
    const bw_lua_entity *entity = lua_touserdata(L, self);
    if (entity->core.body == BW_NO_ID && !entity->body_is_given) {
        lua_pushnil(L);
        return;
    }
    bw_body_settings settings = push_settings(L, self);
    int result = lua_gettop(L);
    if (bw_push_body_fields(L, &settings, result, entity->body_keys) == 0 && !entity->body_is_table)
        lua_pushboolean(L, true);
    lua_replace(L, result);
    lua_settop(L, result);
}

/* Pushes the filter, or nil. */
static bw_body_settings check_body(lua_State *L, int self, int value, bw_body_field_set *keys) {
    bw_entity *entity = lua_touserdata(L, self);
    bw_body_settings settings = bw_default_body;
    if (!lua_isboolean(L, value) && !lua_istable(L, value))
        bw_raise_field(L, "body", "true, false or a table", value);
    const char *problem = NULL;
    if (lua_istable(L, value)) {
        bw_unwrap_view(L, value);
        if (lua_getmetatable(L, value)) /* only its own entries count */
            bw_push_copy(L, value);
        else
            lua_pushvalue(L, value);
        problem = bw_read_body(L, lua_gettop(L), &settings, keys);
    } else {
        lua_pushnil(L);
    }
    check_suits_body(L, &entity->shape);
    if (entity->style.screen)
        bw_raise(L, "an entity with screen = true cannot have a body");
    problem = problem ? problem : bw_find_mismatch(L, &entity->shape, &settings);
    if (problem)
        bw_raise(L, "body: %s", problem);
    return settings;
}

void bw_set_body(lua_State *L, int self, int value) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    if (!lua_toboolean(L, value)) {
        remove_body(L, self);
        forget_body_field(L, self);
        return;
    }
    int top = lua_gettop(L);
    bw_body_field_set keys = 0;
    bw_body_settings settings = check_body(L, self, value, &keys);
    if (entity->core.body !=
        BW_NO_ID) { /* it keeps its place in the order, contacts and triggers */
        int world = bw_push_scene_world(L);
        lua_pushvalue(L, world - 1);
        bw_configure_item(L, world, entity->core.body, &settings);
    } else if (entity->core.in_scene) {
        add_body(L, self, &settings);
    } else {
        if (lua_istable(L, value))
            park(L, &settings);
        lua_setiuservalue(L, self, BW_FIELD_BODY);
    }
    entity->body_is_given = true;
    entity->body_is_table = lua_istable(L, value);
    entity->body_keys = keys;
    lua_settop(L, top);
}
