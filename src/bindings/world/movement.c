/* The methods that move items and tell what they met. */
#include "bindings/world/handle.h"

#include <math.h>

enum {
    GIVEN_FILTER = 5 /* the argument of move and check */
};

static void push_filter(lua_State *L, bw_id item, bool given) {
    if (given)
        lua_pushvalue(L, GIVEN_FILTER);
    else
        bw_push_filter(L, 1, item);
}

/* An error must not jump through the core, so it waits on the stack until the core has returned. */
static bool ask(void *state, bw_id item, bw_id other, bool given, bw_response *answer) {
    lua_State *L = state;
    push_filter(L, item, given);
    bw_push_item(L, 1, item);
    bw_push_item(L, 1, other);
    const bw_world_handle *self = lua_touserdata(L, 1);
    if ((self->call_filter ? self->call_filter(L) : lua_pcall(L, 2, 1, 0)) != LUA_OK) {
        lua_pushnil(L);
        return false;
    }
    int response = bw_read_answer(L, -1);
    if (response < 0) {
        push_filter(L, item, given);
        return false;
    }
    lua_pop(L, 1);
    *answer = response;
    return true;
}

void bw_raise_wrong_answer(lua_State *L) {
    lua_Debug filter;
    lua_getinfo(L, ">S", &filter);
    const char *answer = bw_describe(L, -1);
    bw_raise(L,
             "%s:%d: a filter must return true, false, \"slide\", \"stop\", \"bounce\" or "
             "\"soft\", got %s",
             filter.short_src, filter.linedefined, answer);
}

/* A failed filter leaves its error and nil, or its wrong answer and itself. */
static void check_movement(lua_State *L, bw_status status) {
    if (status == BW_OK)
        return;
    if (status != BW_CALLBACK_FAILED)
        bw_check_status(L, status);
    if (lua_isfunction(L, -1))
        bw_raise_wrong_answer(L);
    lua_pop(L, 1);
    lua_error(L);
}

static int return_pair(lua_State *L, const double pair[2]) {
    lua_pushnumber(L, pair[BW_X]);
    lua_pushnumber(L, pair[BW_Y]);
    return 2;
}

typedef bw_status sweeper(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                          bw_outcome *outcome);

BW_INLINE int sweep_item(lua_State *L, sweeper *sweep) {
    bw_world_handle *self = bw_check_world(L);
    double goal[2];
    int filter = bw_check_numbers_or_point(L, 3, goal), filter_type = lua_type(L, filter);
    bw_id id = bw_check_item(L, self, 2);
    if (filter_type > LUA_TNIL && filter_type != LUA_TFUNCTION)
        bw_raise_argument(L, filter, "function expected, got %s", bw_describe(L, filter));
    if (filter != GIVEN_FILTER) {
        lua_settop(L, filter);
        lua_pushvalue(L, filter);
    }
    bw_outcome outcome;
    check_movement(
        L, sweep(self->world, id, goal, &(bw_filter){ask, L, filter_type > LUA_TNIL}, &outcome));
    return_pair(L, outcome.position);
    lua_pushinteger(L, outcome.contact_count);
    return 3;
}

static int world_move(lua_State *L) {
    return sweep_item(L, bw_world_move);
}

static int world_check(lua_State *L) {
    return sweep_item(L, bw_world_check);
}

static int world_drive(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    double goal[2];
    bw_check_numbers_or_point(L, 3, goal);
    bw_id id = bw_check_item(L, self, 2);
    bw_kind kind = bw_world_settings(self->world, id).kind;
    if (kind != BW_SOLID && kind != BW_ONE_WAY)
        bw_raise_argument(L, 2, "only a solid or one_way can be driven; use move for %s",
                          kind == BW_ACTOR ? "an actor" : "a trigger");
    check_movement(L, bw_world_drive(self->world, id, goal, &(bw_filter){ask, L, false}));
    return return_pair(L, goal);
}

static const char *push_name(lua_State *L, int item) {
    if (luaL_callmeta(L, item, "__tostring") && lua_isstring(L, -1))
        return lua_tostring(L, -1);
    return bw_item_address(L, item)
               ? lua_pushfstring(L, "%s: %p", luaL_typename(L, item), lua_topointer(L, item))
               : bw_describe(L, item);
}

void bw_step_items(lua_State *L, double seconds) {
    bw_world_handle *self = bw_check_world(L);
    if (bw_world_is_busy(self->world))
        bw_raise(L, "cannot step a world from inside one of its filters");
    bw_id culprit;
    bw_status status = bw_world_step(self->world, seconds, &(bw_filter){ask, L, false}, &culprit);
    if (culprit != BW_NO_ID) {
        bw_push_item(L, 1, culprit);
        bw_raise(L, "the velocity or position of %s would be too large to be a finite number",
                 push_name(L, lua_gettop(L)));
    }
    check_movement(L, status);
    bw_reap_items(L, 1);
}

static int world_step(lua_State *L) {
    bw_check_world(L);
    double seconds = bw_check_finite(L, 2);
    if (seconds < 0)
        bw_raise_argument(L, 2, "time must not be negative, got %s", bw_spell(L, seconds).text);
    bw_step_items(L, seconds);
    return 0;
}

static int world_resolve(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_id id = bw_check_item(L, self, 2);
    double position[2];
    check_movement(L, bw_world_resolve(self->world, id, &(bw_filter){ask, L, false}, position));
    return return_pair(L, position);
}

/* A shape cannot be tried at another size. Bounds drift by rounding as they move, which is let
 * pass. */
static void take_own_size(lua_State *L, bw_world *world, bw_id id, bw_placement *placement) {
    const double *size = bw_world_size(world, id);
    double drift = 16 * DBL_EPSILON *
                   bw_max(bw_largest_coordinate(&placement->rect),
                          bw_largest_coordinate(bw_index_rect(bw_world_index(world), id)));
    for (int axis = 0; axis < 2; axis++) {
        if (fabs(placement->size[axis] - size[axis]) > bw_max(drift, 1e-6 * size[axis]))
            bw_raise_argument(L, 3, "an item that is no box keeps its size, %s by %s, got %s by %s",
                              bw_spell(L, size[BW_X]).text, bw_spell(L, size[BW_Y]).text,
                              bw_spell(L, placement->size[BW_X]).text,
                              bw_spell(L, placement->size[BW_Y]).text);
        placement->rect.max[axis] = placement->rect.min[axis] + size[axis];
    }
}

static int world_fits(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_placement placement;
    bw_shape shape;
    bw_check_placement(L, 3, &placement, &shape);
    bw_id id = bw_check_item(L, self, 2);
    if (bw_world_is_shaped(self->world, id))
        take_own_size(L, self->world, id, &placement);
    else if (placement.shape)
        bw_raise_argument(L, 3, "box expected for an item that is a box, got %s",
                          bw_describe(L, 3));
    bool fits;
    check_movement(
        L, bw_world_fits(self->world, id, &placement.rect, &(bw_filter){ask, L, false}, &fits));
    lua_pushboolean(L, fits);
    return 1;
}

static int world_touching(lua_State *L) {
    static const char *const sides[] = {"left", "right", "top", "bottom", NULL};
    bw_world_handle *self = bw_check_world(L);
    bw_id id = bw_check_item(L, self, 2), other;
    int side = bw_find_name(L, 3, sides);
    if (side < 0) {
        const char *got = bw_describe(L, 3);
        bw_raise_argument(L, 3, "side must be one of %s, got %s", bw_join_names(L, sides), got);
    }
    check_movement(L, bw_world_touching(self->world, id, side / 2, side % 2 ? 1 : -1,
                                        &(bw_filter){ask, L, false}, &other));
    if (other == BW_NO_ID)
        lua_pushnil(L);
    else
        bw_push_item(L, 1, other);
    return 1;
}

static int return_contact(lua_State *L, const bw_contact *contact) {
    bw_push_item(L, 1, contact->other);
    return 1 + return_pair(L, contact->normal);
}

static int world_contact(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_id id = bw_check_item(L, self, 2);
    lua_Integer position = luaL_checkinteger(L, 3);
    const bw_contact *contact = bw_world_contact(self->world, id, (size_t)position - 1);
    if (contact)
        return return_contact(L, contact);
    lua_pushnil(L);
    return 1;
}

static int next_event(lua_State *L) {
    static const char *const names[] = {"hit", "enter", "exit", "crush"};
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    bw_world_handle *self = bw_check_world(L);
    bw_reap_items(L, 1);
    bw_event event;
    if (!bw_world_next_event(self->world, &event)) {
        lua_pushnil(L);
        return 1;
    }
    bw_push_item(L, 1, event.item);
    int count = 2 + return_contact(L, &event.contact);
    lua_pushstring(L, names[event.kind]); /* last, as this can run a finalizer */
    lua_replace(L, 1);
    return count;
}

/* The iterator is made once, so that draining in every frame creates no garbage. */
static int world_events(lua_State *L) {
    bw_check_world(L);
    if (lua_getiuservalue(L, 1, BW_EVENT_ITERATOR) == LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_pushcclosure(L, next_event, 1);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, 1, BW_EVENT_ITERATOR);
    }
    return 1;
}

static int world_velocity(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    return return_pair(L, bw_world_velocity(self->world, bw_check_item(L, self, 2)));
}

static int world_set_velocity(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    double velocity[2];
    bw_check_numbers_or_point(L, 3, velocity);
    const char *problem = bw_refuse_wild(L, velocity[BW_X], velocity[BW_Y]);
    if (problem)
        bw_raise_argument(L, 3, "%s", problem);
    bw_id id = bw_check_item(L, self, 2);
    bw_check_status(L, bw_world_set_velocity(self->world, id, velocity));
    return 0;
}

const luaL_Reg bw_world_movement_methods[] = {
    {"move", world_move},
    {"check", world_check},
    {"drive", world_drive},
    {"step", world_step},
    {"resolve", world_resolve},
    {"fits", world_fits},
    {"touching", world_touching},
    {"contact", world_contact},
    {"events", world_events},
    {"velocity", world_velocity},
    {"set_velocity", world_set_velocity},
    {NULL, NULL},
};
