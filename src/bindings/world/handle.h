/* The World userdata, and what its methods share. The world is argument 1 of each. */
#ifndef BW_BINDINGS_WORLD_HANDLE_H
#define BW_BINDINGS_WORLD_HANDLE_H

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "bindings/world/addresses.h"
#include "bindings/world/body_fields.h"
#include "bindings/world/world.h"
#include "world/movement.h"
#include "world/queries.h"

#include <math.h>

#define BW_WORLD_TAG UINT64_C(0xFFF1B0C5D00D5B00)

/* The userdata's user values. */
enum {
    BW_ITEMS = 1, /* id + 1 to item */
    BW_IDS,       /* item to id, for items that have no address of their own */
    BW_FILTERS,   /* id + 1 to function */
    BW_OUTLINES,  /* id + 1 to the Polygon or Path that it was given; only for an owner */
    BW_TABLE_COUNT = BW_OUTLINES,
    BW_EVENT_ITERATOR,
    BW_WORLD_VALUE_COUNT = BW_EVENT_ITERATOR
};

typedef struct bw_world_handle {
    uint64_t tag;
    bw_world *world; /* NULL before it is made and after it is collected */
    bw_address_map by_address;
    bw_context context;
    /* Results on their way to Lua. A finalizer may run whenever Lua allocates an object, and may
     * use the world, so create every table before filling these. */
    bw_id_list ids;
    bw_ranked_list ranked;
    bw_world_owner owner;      /* zeroed for none */
    lua_CFunction call_filter; /* or NULL */
} bw_world_handle;

_Noreturn void bw_raise_not_world(lua_State *L);
_Noreturn void bw_raise_unknown_item(lua_State *L, int arg);

static inline bw_world_handle *bw_check_world(lua_State *L) {
    bw_world_handle *self = lua_touserdata(L, 1);
    if (!self || lua_rawlen(L, 1) != sizeof *self || self->tag != BW_WORLD_TAG || !self->world)
        bw_raise_not_world(L);
    return self;
}

/* NULL for values that are equal by content. */
static inline const void *bw_item_address(lua_State *L, int item) {
    int type = lua_type(L, item);
    return type == LUA_TTABLE || type == LUA_TUSERDATA ? lua_topointer(L, item) : NULL;
}

bw_id bw_find_item_by_value(lua_State *L, int world, int item);

/* `owner` is the world or snapshot that the map belongs to. */
static inline bw_id bw_find_item_in(lua_State *L, int owner, bw_address_map *map, int item) {
    const void *address = bw_item_address(L, item);
    return address ? bw_address_map_find(map, address) : bw_find_item_by_value(L, owner, item);
}

static inline bw_id bw_check_item(lua_State *L, bw_world_handle *self, int arg) {
    bw_id id = bw_find_item_in(L, 1, &self->by_address, arg);
    if (id == BW_NO_ID)
        bw_raise_unknown_item(L, arg);
    return id;
}

/* Fills the table on top of the stack, from position 1, with the item of every `stride`th id. */
void bw_fill_with_items(lua_State *L, const bw_id *ids, size_t count, size_t stride);

/* Reads a body's shape, or four numbers, from `arg` on. The placement may point to `shape`. Returns
 * the position of the next argument. */
int bw_check_placement(lua_State *L, int arg, bw_placement *placement, bw_shape *shape);

void bw_check_flat_point(lua_State *L, int arg, double point[2]);

/* Reads two numbers or a point from `arg` on, which can run code. Returns the position of the next
 * argument. */
BW_INLINE int bw_check_numbers_or_point(lua_State *L, int arg, double pair[2]) {
    int type = lua_type(L, arg);
    if (type == LUA_TUSERDATA || type == LUA_TTABLE) {
        bw_check_flat_point(L, arg, pair);
        return arg + 1;
    }
    bw_pair numbers = {type == LUA_TNUMBER ? lua_tonumber(L, arg) : NAN,
                       lua_type(L, arg + 1) == LUA_TNUMBER ? lua_tonumber(L, arg + 1) : NAN};
    for (int axis = 0; !bw_pair_is_finite(numbers) && axis < 2; axis++)
        bw_check_finite(L, arg + axis);
    bw_pair_store(pair, numbers);
    return arg + 2;
}

/* Leaves `ignore` on top of the stack, if there is one, where it must be when it is used. */
bw_ray_options bw_check_ray_options(lua_State *L, int arg, const char *const known[]);

/* Lets go of the removed items that no contact or event names any more. */
void bw_reap_items(lua_State *L, int world);

extern const luaL_Reg bw_world_item_methods[], bw_world_query_methods[],
    bw_world_movement_methods[], bw_world_navigation_methods[], bw_world_snapshot_methods[];

#endif
