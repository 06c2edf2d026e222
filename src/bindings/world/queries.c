/* The methods that ask where items are. */
#include "bindings/values.h"
#include "bindings/world/handle.h"

#include <math.h>

enum {
    DEFAULT_PAIR_LIMIT = 10000000,
    USUAL_HITS = 8
};

static bw_shape check_flat_shape(lua_State *L, int arg) {
    bw_shape shape = bw_check_shape(L, arg);
    if (bw_shape_dims(&shape) != 2)
        bw_raise_argument(L, arg, "a world is 2D, got a 3D shape");
    return shape;
}

/* The value at `index` as a count, where infinity means no limit. */
static bool to_count(lua_State *L, int index, size_t *count) {
    double number = lua_tonumber(L, index);
    if (lua_type(L, index) != LUA_TNUMBER || number != floor(number) || number < 0)
        return false;
    *count = (size_t)bw_min(number, INT32_MAX);
    return true;
}

static void fill_with_ranked(lua_State *L, const bw_ranked_list *found) {
    if (found->count > 0)
        bw_fill_with_items(L, &found->entries->id, found->count, sizeof(bw_ranked) / sizeof(bw_id));
}

/* The usual options of a query in a hot loop, read in one pass. If so, pushes that list. */
static bool has_only_into(lua_State *L, int arg) {
    if (!lua_istable(L, arg))
        return false;
    lua_pushnil(L);
    if (lua_next(L, arg) && lua_istable(L, -1) &&
        bw_find_name(L, -2, (const char *const[]){"into", NULL}) == 0) {
        lua_insert(L, -2);
        if (!lua_next(L, arg) && !lua_getmetatable(L, arg))
            return true;
    }
    lua_settop(L, arg);
    return false;
}

/* Pushes the list to fill, and returns the mask. */
static uint32_t check_query_options(lua_State *L, int arg) {
    static const char *const known[] = {"into", "mask", NULL};
    lua_settop(L, arg);
    if (has_only_into(L, arg))
        return BW_ANY_LAYER;
    bw_check_options(L, arg, known);
    uint32_t mask = bw_option_bits(L, arg, "mask", BW_ANY_LAYER);
    if (!bw_push_option(L, arg, "into"))
        lua_createtable(L, USUAL_HITS, 0);
    else if (!lua_istable(L, -1))
        bw_raise_option(L, arg, "into", "a table");
    return mask;
}

/* Drops what a reused list, on top of the stack, holds past `count`. */
static int return_list(lua_State *L, size_t count) {
    for (size_t position = lua_rawlen(L, -1); position > count; position--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, (lua_Integer)position);
    }
    return 1;
}

/* Without a shape, it asks for the whole window. */
static int query_area(lua_State *L, bw_world_handle *self, const bw_rect *window,
                      const bw_shape *shape, int options) {
    uint32_t mask = check_query_options(L, options);
    bw_check_status(L, shape ? bw_world_query_shape(self->world, shape, mask, &self->ids)
                             : bw_world_query(self->world, window, mask, &self->ids));
    bw_fill_with_items(L, self->ids.ids, self->ids.count, 1);
    return return_list(L, self->ids.count);
}

static int world_query(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_shape shape;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        bw_placement window;
        int options = bw_check_placement(L, 2, &window, &shape);
        return query_area(L, self, &window.rect, NULL, options);
    }
    shape = check_flat_shape(L, 2);
    if (bw_as_line(&shape)) {
        uint32_t mask = check_query_options(L, 3);
        bw_check_status(L, bw_world_query_line(self->world, &shape.line, mask, &self->ranked));
        fill_with_ranked(L, &self->ranked);
        return return_list(L, self->ranked.count);
    }
    bw_rect window = bw_front_bounds(&shape);
    return query_area(L, self, &window, bw_as_box(&shape) || bw_as_point(&shape) ? NULL : &shape,
                      3);
}

/* `ignore`, on top of the stack, is an item, or else a list of them. */
static bool is_ignored(void *state, bw_id id) {
    lua_State *L = state;
    int ignore = lua_gettop(L);
    bw_id alone = bw_find_item(L, 1, ignore);
    if (alone != BW_NO_ID || !lua_istable(L, ignore))
        return alone == id;
    bool listed = false;
    for (size_t i = lua_rawlen(L, ignore); i > 0 && !listed; i--) {
        if (lua_rawgeti(L, ignore, (lua_Integer)i) == LUA_TNIL)
            i = 1; /* a length past a hole can be astronomical */
        listed = bw_find_item(L, 1, ignore + 1) == id;
        lua_pop(L, 1);
    }
    return listed;
}

bw_ray_options bw_check_ray_options(lua_State *L, int arg, const char *const known[]) {
    bw_ray_options options = {.mask = BW_ANY_LAYER, .user = L};
    lua_settop(L, arg);
    if (!bw_check_options(L, arg, known))
        return options;
    options.mask = bw_option_bits(L, arg, "mask", BW_ANY_LAYER);
    options.triggers = bw_option_boolean(L, arg, "triggers", false);
    options.exact = bw_option_boolean(L, arg, "exact", false);
    options.ignores = bw_push_option(L, arg, "ignore") ? is_ignored : NULL;
    return options;
}

static int return_hit(lua_State *L, const bw_ray_hit *hit) {
    if (hit->id == BW_NO_ID) {
        lua_pushnil(L);
        return 1;
    }
    bw_push_item(L, 1, hit->id);
    lua_pushnumber(L, hit->t);
    lua_pushnumber(L, hit->normal[BW_X]);
    lua_pushnumber(L, hit->normal[BW_Y]);
    return 4;
}

static int world_raycast(lua_State *L) {
    static const char *const known[] = {"mask", "ignore", "triggers", "exact", NULL};
    bw_world_handle *self = bw_check_world(L);
    bw_shape shape;
    if (!bw_to_shape(L, 2, &shape) || !bw_as_line(&shape) || shape.line.kind == BW_LINE)
        bw_raise_argument(L, 2, "Ray or Segment expected, got %s", bw_describe(L, 2));
    shape = check_flat_shape(L, 2);
    bw_ray_options options = bw_check_ray_options(L, 3, known);
    bw_ray_hit hit;
    bw_check_status(L, bw_world_raycast(self->world, &shape.line, &options, &hit));
    return return_hit(L, &hit);
}

static int world_sweep(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_shape shape;
    int arg = 3;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        bw_placement box;
        arg = bw_check_placement(L, 2, &box, &shape);
        shape = bw_shape_of_rect(&box.rect);
    } else {
        shape = check_flat_shape(L, 2);
    }
    if (!bw_shape_is_bounded(&shape))
        bw_raise_argument(L, 2, "a %s has no end, and cannot be swept", bw_shape_type_name(&shape));
    double travel[2];
    for (int axis = 0; axis < 2; axis++)
        travel[axis] = bw_check_finite(L, arg + axis);
    bw_shape moved = shape;
    bw_check_status(L, bw_shape_shift(&moved, travel) ? BW_OK : BW_OUT_OF_RANGE);
    bw_ray_options options =
        bw_check_ray_options(L, arg + 2, (const char *const[]){"mask", "ignore", NULL});
    bw_ray_hit hit;
    bw_check_status(L, bw_world_sweep(self->world, &shape, travel, &options, &hit));
    return return_hit(L, &hit);
}

static int world_nearest(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    double point[2];
    bw_check_flat_point(L, 2, point);
    size_t most = 1;
    if (!lua_isnoneornil(L, 3) && !to_count(L, 3, &most))
        bw_raise_argument(L, 3, "whole number of at least 0 expected, got %s", bw_describe(L, 3));
    lua_settop(L, 4);
    bw_check_options(L, 4, (const char *const[]){"mask", NULL});
    uint32_t mask = bw_option_bits(L, 4, "mask", BW_ANY_LAYER);
    int room = (int)(most < USUAL_HITS ? most : USUAL_HITS);
    lua_createtable(L, room, 0);
    lua_createtable(L, room, 0);
    bw_check_status(L, bw_world_nearest(self->world, point, most, mask, &self->ranked));
    fill_with_ranked(L, &self->ranked);
    lua_insert(L, -2);
    for (size_t i = 0; i < self->ranked.count; i++) {
        lua_pushnumber(L, self->ranked.entries[i].key);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 2;
}

static int world_overlapping_pairs(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    size_t limit = DEFAULT_PAIR_LIMIT;
    lua_settop(L, 2);
    bw_check_options(L, 2, (const char *const[]){"limit", NULL});
    if (bw_push_option(L, 2, "limit") && !to_count(L, -1, &limit))
        bw_raise_option(L, 2, "limit", "a whole number of at least 0");
    lua_newtable(L);
    lua_newtable(L);
    bw_id_list *pairs = &self->ids;
    bw_status status = bw_world_overlapping_pairs(self->world, limit, pairs);
    for (int side = 0; side < 2 && status == BW_OK && pairs->count > 0; side++) {
        lua_insert(L, -2);
        bw_fill_with_items(L, pairs->ids + side, pairs->count / 2, 2);
    }
    /* There can be far more pairs than bodies, so that much room is not kept. */
    BW_RELEASE(&self->context, pairs->ids, pairs->capacity);
    *pairs = (bw_id_list){0};
    if (status == BW_TOO_MANY)
        bw_raise(L, "more than %d pairs overlap; pass a higher limit to get them", (int)limit);
    bw_check_status(L, status);
    return 2;
}

const luaL_Reg bw_world_query_methods[] = {
    {"query", world_query},
    {"raycast", world_raycast},
    {"sweep", world_sweep},
    {"nearest", world_nearest},
    {"overlapping_pairs", world_overlapping_pairs},
    {NULL, NULL},
};
