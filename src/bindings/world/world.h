/* A World as other C code meets it on the Lua stack. `world` and `item` are absolute stack indices.
 */
#ifndef BW_BINDINGS_WORLD_WORLD_H
#define BW_BINDINGS_WORLD_WORLD_H

#include "bindings/lua_versions.h"
#include "world/world.h"

/* Pushes an empty World. The core world lives as long as that userdata. */
bw_world *bw_push_world(lua_State *L);

/* Raises unless the value can be a world's gravity. */
bw_point bw_check_gravity(lua_State *L, int index);

/* Makes the world's `gravity` property and the core agree on this. */
void bw_set_gravity(lua_State *L, int world, const double gravity[2]);

/* The item's body, or BW_NO_ID. Ids are reused, so hold none across a call into Lua. */
bw_id bw_find_item(lua_State *L, int world, int item);
void bw_push_item(lua_State *L, int world, bw_id id);

/* `shape` is the index of the value that the placement's outline lies in, if it has one. */
bw_status bw_set_item(lua_State *L, int world, int item, int shape, const bw_placement *placement,
                      bw_id id);

/* Pushes that value, or nil for a body without an outline. Only for a world that has an owner. */
void bw_push_given_outline(lua_State *L, int world, bw_id id);

/* These two pop the body's filter, or nil. The item to add is not in the world. */
void bw_add_item(lua_State *L, int world, int item, int shape, const bw_placement *placement,
                 const bw_body_settings *settings);
void bw_configure_item(lua_State *L, int world, bw_id id, const bw_body_settings *settings);

bw_status bw_remove_item(lua_State *L, int world, int item, bw_id id);

/* As world:step, for the world that is argument 1. */
void bw_step_items(lua_State *L, double seconds);

/* Only for a body that has one. */
void bw_push_filter(lua_State *L, int world, bw_id id);

/* The filter is on top of the stack, and its answer below it. */
_Noreturn void bw_raise_wrong_answer(lua_State *L);

/* For code that keeps state of its own about a world's items. */
typedef struct bw_world_owner {
    /* These stand for bw_world_add and bw_world_remove. They do not raise. */
    bw_status (*add)(lua_State *L, int item, const bw_placement *placement,
                     const bw_body_settings *settings);
    bw_status (*remove)(lua_State *L, int item, bw_id id);
    /* Follows each add or set that involves a shape other than a box. It does not raise. */
    void (*reshape)(lua_State *L, int item, bw_id id);
    /* A restore gives BW_NO_ID to items that lose their id, and then tells every item its id. One
     * for which it returns false then is removed. It does not raise. */
    bool (*renumber)(lua_State *L, int item, bw_id id);
    /* Pushes and returns why the value is no item, or returns NULL. */
    const char *(*explain_absence)(lua_State *L, int value);
} bw_world_owner;

void bw_set_world_owner(lua_State *L, int world, const bw_world_owner *owner);

/* NULL, or why the code that is running may not give a body this velocity, gravity or scale. Only
 * sizes that could make a step overflow are put to the judge, which returns whether to refuse. */
const char *bw_refuse_wild(lua_State *L, double a, double b);
void bw_set_wildness_judge(lua_State *L, lua_CFunction judge);

/* Stands for lua_pcall(L, 2, 1, 0) of a filter, in every world that is made from now on. */
void bw_set_filter_caller(lua_State *L, lua_CFunction caller);

#endif
