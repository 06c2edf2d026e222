/* The methods that find ways and look round, and the Field type. */
#include "world/navigation.h"
#include "bindings/hidden_types.h"
#include "bindings/point_lists.h"
#include "bindings/world/handle.h"

#include <math.h>

#define FIELD_TAG UINT64_C(0xFFF1B0C5D00D5B01)

/* A field's user values. */
enum {
    WORLD = 1,
    ITEM
};

typedef struct field_handle {
    uint64_t tag;
    bw_field *field;
    const bw_world_handle *owner;
    bool is_of_solid;
} field_handle;

static void check_search(lua_State *L, bw_status status) {
    if (status == BW_OUT_OF_RANGE)
        bw_raise(L, "ways and views are found only where all coordinates are within 1e100");
    if (status == BW_TOO_MANY)
        bw_raise(L, "the result would have more than %d points", BW_MOST_POINTS);
    bw_check_status(L, status);
}

/* Returns the points as a value, unless there is a `failure` to return. Making a value may run a
 * finalizer that uses the world, so each call has a list of its own. */
static int return_outline(lua_State *L, bw_held_points *held, bool closed, const char *failure) {
    if (failure) {
        lua_pushnil(L);
        lua_pushstring(L, failure);
    } else {
        bw_push_outline_of(L, held->points.at, held->points.count, closed);
    }
    bw_release_held_points(held);
    return failure ? 2 : 1;
}

/* Reads the item, the goal and the options. */
static void check_request(lua_State *L, bw_world_handle *self, bw_walker *walker, bw_goal *goal) {
    int options = bw_check_numbers_or_point(L, 3, goal->at);
    lua_settop(L, options);
    bw_check_options(L, options, (const char *const[]){"mask", "within", NULL});
    goal->within = bw_min(bw_option_size(L, options, "within", 0), 4 * BW_FARTHEST);
    bool has_mask = bw_push_option(L, options, "mask");
    uint32_t mask = bw_option_bits(L, options, "mask", 0);
    *walker = bw_walker_of(self->world, bw_check_item(L, self, 2));
    walker->mask = has_mask ? mask : walker->mask;
}

static int world_path(lua_State *L) {
    static const char *const failures[] = {
        [BW_FOUND] = NULL,
        [BW_START_IS_BLOCKED] = "the item is inside a solid",
        [BW_GOAL_IS_BLOCKED] = "the item would be inside a solid at the goal",
        [BW_NO_WAY] = "there is no way to the goal",
    };
    bw_world_handle *self = bw_check_world(L);
    bw_walker walker;
    bw_goal goal;
    check_request(L, self, &walker, &goal);
    bw_held_points *held = bw_push_held_points(L, &self->context);
    const bw_rect *rect = bw_index_rect(bw_world_index(self->world), bw_check_item(L, self, 2));
    bw_verdict verdict;
    check_search(L, bw_world_path(self->world, &walker, rect->min, &goal, &held->points, &verdict));
    return return_outline(L, held, false, failures[verdict]);
}

static int world_visible(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    double eye[2];
    int arg = bw_check_numbers_or_point(L, 2, eye);
    double radius = bw_check_finite(L, arg);
    if (radius <= 0)
        bw_raise_argument(L, arg, "a radius above 0 expected, got %s", bw_describe(L, arg));
    bw_ray_options options =
        bw_check_ray_options(L, arg + 1, (const char *const[]){"mask", "ignore", NULL});
    bw_held_points *held = bw_push_held_points(L, &self->context);
    lua_pushvalue(L, -2); /* what is to be ignored */
    check_search(L, bw_world_visible(self->world, eye, radius, &options, &held->points));
    return return_outline(L, held, true,
                          held->points.count > 0 ? NULL : "the point is inside a solid");
}

BW_INLINE field_handle *check_field(lua_State *L) {
    field_handle *self = lua_touserdata(L, 1);
    if (!self || lua_rawlen(L, 1) != sizeof *self || self->tag != FIELD_TAG || !self->field ||
        !self->owner->world)
        bw_raise_argument(L, 1, "Field expected, got %s; call its methods with a colon",
                          bw_describe(L, 1));
    return self;
}

static int field_next(lua_State *L) {
    field_handle *self = check_field(L);
    double from[2], toward[2], distance;
    bw_check_numbers_or_point(L, 2, from);
    if (self->is_of_solid) { /* ids are reused, so its own is looked up each time */
        lua_getiuservalue(L, 1, WORLD);
        lua_getiuservalue(L, 1, ITEM);
        bw_field_set_self(self->field, bw_find_item(L, lua_gettop(L) - 1, lua_gettop(L)));
    }
    bw_status status = bw_field_next(self->field, from, toward, &distance);
    if (status != BW_OK)
        check_search(L, status);
    if (isinf(distance)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, toward[BW_X] + 0.0);
    lua_pushnumber(L, toward[BW_Y] + 0.0);
    lua_pushnumber(L, distance);
    return 3;
}

static int field_aim(lua_State *L) {
    field_handle *self = check_field(L);
    double goal[2];
    bw_check_numbers_or_point(L, 2, goal);
    bw_field_aim(self->field, goal);
    return 0;
}

static int field_collect(lua_State *L) {
    field_handle *self = lua_touserdata(L, 1);
    bw_field_destroy(self->field);
    self->field = NULL;
    return 0;
}

static int field_to_string(lua_State *L) {
    lua_pushliteral(L, "Field");
    return 1;
}

static field_handle *push_field(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__gc", field_collect}, {"__tostring", field_to_string}, {NULL, NULL}};
    static const luaL_Reg methods[] = {{"next", field_next}, {"aim", field_aim}, {NULL, NULL}};
    field_handle *field =
        bw_push_hidden_value(L, sizeof *field, ITEM, "boxwood.Field", metamethods);
    if (luaL_getmetafield(L, -1, "__index") == LUA_TNIL) {
        lua_getmetatable(L, -1);
        lua_newtable(L);
        luaL_setfuncs(L, methods, 0);
        lua_setfield(L, -2, "__index");
    }
    lua_pop(L, 1);
    return field;
}

static int world_field(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_walker walker;
    bw_goal goal;
    check_request(L, self, &walker, &goal);
    field_handle *field = push_field(L);
    for (int value = WORLD; value <= ITEM; value++) {
        lua_pushvalue(L, value);
        lua_setiuservalue(L, -2, value);
    }
    *field = (field_handle){FIELD_TAG, bw_field_create(self->world, &walker, &goal), self,
                            walker.self != BW_NO_ID};
    bw_check_status(L, field->field ? BW_OK : BW_NO_MEMORY);
    /* The collector cannot see how large a field grows, and a game may make one every frame. */
    lua_gc(L, LUA_GCSTEP, 16 + (int)(bw_index_count(bw_world_index(self->world)) / 32));
    return 1;
}

const luaL_Reg bw_world_navigation_methods[] = {
    {"path", world_path},
    {"field", world_field},
    {"visible", world_visible},
    {NULL, NULL},
};
