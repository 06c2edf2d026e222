/* A World as other C code meets it on the Lua stack. `world` and `item` are stack indices. */
#ifndef BW_BINDINGS_WORLD_H
#define BW_BINDINGS_WORLD_H

#include "bindings/lua_versions.h"
#include "world/world.h"

/* Pushes an empty World. The core world lives as long as that userdata. */
bw_world *bw_push_world(lua_State *L);

/* Raises unless the value can be a world's gravity. */
bw_point bw_check_gravity(lua_State *L, int index);

/* The item's body, or BW_NO_ID. Ids are reused, so hold none across a call into Lua. */
bw_id bw_find_item(lua_State *L, int world, int item);
void bw_push_item(lua_State *L, int world, bw_id id);

/* The same for a table or userdata, by its lua_topointer. */
bw_id bw_find_item_at(lua_State *L, int world, const void *address);

/* Pushes the world's own table from id + 1 to item, for a loop to read. */
void bw_push_items(lua_State *L, int world);

/* Only for a body that has one. */
void bw_push_filter(lua_State *L, int world, bw_id id);

/* Indexed by bw_kind and by bw_response, and ended by NULL. */
extern const char *const bw_kind_names[], *const bw_response_names[];

/* The bw_response that a filter means by this value, or -1. */
int bw_read_answer(lua_State *L, int index);

/* The filter is on top of the stack, and its answer below it. */
_Noreturn void bw_raise_wrong_answer(lua_State *L);

/* For code that keeps state of its own about a world's items. */
typedef struct bw_world_owner {
    /* Called just before any item leaves the world, with the item on top of the stack, where it
     * must stay. It may raise, and the item then remains. */
    void (*leaving)(lua_State *L, const bw_rect *last);
    /* Pushes and returns why the value is no item, or returns NULL. */
    const char *(*explain_absence)(lua_State *L, int value);
} bw_world_owner;

void bw_set_world_owner(lua_State *L, int world, const bw_world_owner *owner);

/* Stands for lua_pcall(L, 2, 1, 0) of a filter, in every world that is made from now on. */
void bw_set_filter_caller(lua_State *L, lua_CFunction caller);

/* The methods of these names, for lua_call. */
int bw_lua_world_add(lua_State *L);
int bw_lua_world_remove(lua_State *L);
int bw_lua_world_set(lua_State *L);

#endif
