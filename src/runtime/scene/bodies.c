/* Keeping entities and scene.world in step. */
#include "runtime/scene/bodies.h"

#include "bindings/tables.h"
#include "runtime/scene/body_table.h"
#include "runtime/scene/body_view.h"
#include "runtime/scene/spatial_index.h"
#include "runtime/state.h"

#include <string.h>

/* An entity that a script takes out of the world stays in the scene, where it last was. */
static void watch_leaving(lua_State *L, const bw_rect *last) {
    const bw_scene *scene = bw_scene_of(L);
    bw_entity *entity = bw_to_entity(L, -1);
    if (!entity || entity == scene->leaving)
        return;
    bw_shape shape = bw_shape_of_rect(last);
    if (entity->serial)
        bw_index_entity(L, entity, &shape, &entity->style);
    entity->shape = shape;
    lua_pushnil(L);
    lua_setiuservalue(L, -2, BW_FIELD_BODY);
}

static const char *explain_absence(lua_State *L, int value) {
    const bw_entity *entity = bw_to_entity(L, value);
    if (!entity)
        return NULL;
    return lua_pushfstring(L, "%s %s", luaL_tolstring(L, value, NULL),
                           entity->serial ? "has no body" : "has been removed from the scene");
}

void bw_open_bodies(lua_State *L) {
    bw_scene *scene = bw_scene_of(L);
    scene->world = bw_push_world(L);
    bw_set_world_owner(L, lua_gettop(L), &(bw_world_owner){watch_leaving, explain_absence});
    bw_keep(L, BW_KEPT_WORLD);
    bw_push_world(L);
    bw_keep(L, BW_KEPT_TRIAL_WORLD);
}

static bw_id find_body(lua_State *L, bw_kept world, int self) {
    bw_id id = bw_find_item(L, bw_push_kept(L, world), self);
    lua_pop(L, 1);
    return id;
}

bool bw_refresh_shape(lua_State *L, int self) {
    bw_id id = find_body(L, BW_KEPT_WORLD, self);
    if (id == BW_NO_ID)
        return false;
    bw_entity *entity = lua_touserdata(L, self);
    entity->shape = bw_shape_of_rect(bw_index_rect(bw_world_index(bw_scene_of(L)->world), id));
    return true;
}

bool bw_wants_body(lua_State *L, int self) {
    bool wanted = lua_getiuservalue(L, self, BW_FIELD_BODY) != LUA_TNIL;
    lua_pop(L, 1);
    return wanted;
}

void bw_push_body(lua_State *L, int self) {
    int world = bw_push_kept(L, BW_KEPT_WORLD);
    bw_id id = bw_find_item(L, world, self);
    lua_getiuservalue(L, self, BW_FIELD_BODY);
    if (id != BW_NO_ID)
        bw_push_present_body(L, world, id, world + 1);
    lua_replace(L, world);
    lua_settop(L, world);
}

static void check_body_shape(lua_State *L, const bw_shape *shape) {
    if (shape->kind == BW_SHAPE_BOX && shape->box.dims == 2)
        return;
    bw_push_shape(L, shape);
    bw_raise(L, "an entity with a body needs a 2D box for a shape, got %s",
             luaL_tolstring(L, -1, NULL));
}

static void push_call(lua_State *L, lua_CFunction method, bw_kept world, int self) {
    lua_pushcfunction(L, method);
    bw_push_kept(L, world);
    lua_pushvalue(L, self);
}

/* The script made no call to the world, so a complaint about its arguments is reworded. */
static _Noreturn void raise_as_body_error(lua_State *L) {
    const char *message = lua_tostring(L, -1);
    const char *reason = message ? strstr(message, "' (") : NULL;
    if (reason) {
        reason += strlen("' (");
        message = lua_pushlstring(L, reason, strlen(reason) - 1);
    }
    bw_raise(L, "body: %s", message ? message : "the world refused it");
}

static void add_to(lua_State *L, bw_kept world, int self, int body) {
    const bw_entity *entity = lua_touserdata(L, self);
    push_call(L, bw_lua_world_add, world, self);
    bw_push_shape(L, &entity->shape);
    if (lua_istable(L, body))
        lua_pushvalue(L, body);
    if (!bw_try(L, lua_istable(L, body) ? 4 : 3, 0))
        raise_as_body_error(L);
}

static void remove_from(lua_State *L, bw_kept world, int self) {
    if (find_body(L, world, self) == BW_NO_ID)
        return;
    push_call(L, bw_lua_world_remove, world, self);
    lua_call(L, 2, 0);
}

void bw_enter_world(lua_State *L, int self) {
    bw_entity *entity = lua_touserdata(L, self);
    lua_getiuservalue(L, self, BW_FIELD_BODY);
    add_to(L, BW_KEPT_WORLD, self, lua_gettop(L));
    lua_pop(L, 1);
    bw_unindex_entity(entity);
    bw_note_reach(bw_scene_of(L), &entity->shape, &entity->style);
}

void bw_leave_world(lua_State *L, int self) {
    if (!bw_refresh_shape(L, self))
        return;
    bw_push_body(L, self);
    lua_setiuservalue(L, self, BW_FIELD_BODY);
    bw_scene *scene = bw_scene_of(L);
    push_call(L, bw_lua_world_remove, BW_KEPT_WORLD, self);
    scene->leaving = lua_touserdata(L, self);
    int result = lua_pcall(L, 2, 0, 0);
    scene->leaving = NULL;
    if (result != LUA_OK)
        lua_error(L);
}

static void check_body(lua_State *L, int self, int value) {
    const bw_entity *entity = lua_touserdata(L, self);
    if (!lua_isboolean(L, value) && !lua_istable(L, value))
        bw_raise_field(L, "body", "true, false or a table", value);
    check_body_shape(L, &entity->shape);
    if (entity->style.screen)
        bw_raise(L, "an entity with screen = true cannot have a body");
    if (lua_istable(L, value)) {
        add_to(L, BW_KEPT_TRIAL_WORLD, self, value);
        remove_from(L, BW_KEPT_TRIAL_WORLD, self);
    }
}

/* The body stays in the world, and so keeps its place in the order, its contacts and triggers. */
static void reconfigure(lua_State *L, int self, int body) {
    lua_getfield(L, bw_push_kept(L, BW_KEPT_WORLD), "configure");
    lua_insert(L, -2);
    lua_pushvalue(L, self);
    bw_push_default_body(L);
    if (lua_istable(L, body))
        bw_copy_entries(L, body, lua_gettop(L));
    lua_call(L, 3, 0);
}

void bw_set_body(lua_State *L, int self, int value) {
    bw_entity *entity = lua_touserdata(L, self);
    bool wanted = lua_toboolean(L, value);
    bool stays = bw_refresh_shape(L, self) && wanted;
    bw_unwrap_body(L, value);
    if (lua_istable(L, value))
        bw_push_copy(L, value);
    else if (wanted)
        lua_pushvalue(L, value);
    else
        lua_pushnil(L);
    if (wanted)
        check_body(L, self, lua_gettop(L));
    if (stays)
        reconfigure(L, self, lua_gettop(L));
    else
        remove_from(L, BW_KEPT_WORLD, self);
    lua_setiuservalue(L, self, BW_FIELD_BODY);
    if (wanted && !stays && entity->serial)
        bw_enter_world(L, self);
}

bool bw_move_body(lua_State *L, int self, const bw_shape *shape) {
    bool in_world = find_body(L, BW_KEPT_WORLD, self) != BW_NO_ID;
    if (in_world || bw_wants_body(L, self))
        check_body_shape(L, shape);
    if (in_world) {
        push_call(L, bw_lua_world_set, BW_KEPT_WORLD, self);
        bw_push_shape(L, shape);
        lua_call(L, 3, 0);
    }
    return in_world;
}
