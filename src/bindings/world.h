/* A World as other C code meets it on the Lua stack. `world` and `item` are stack indices. */
#ifndef BW_BINDINGS_WORLD_H
#define BW_BINDINGS_WORLD_H

#include "bindings/lua_versions.h"
#include "world/world.h"

/* Pushes an empty World. The core world lives as long as that userdata. */
bw_world *bw_push_world(lua_State *L);

/* The item's body, or BW_NO_ID. Ids are reused, so hold none across a call into Lua. */
bw_id bw_find_item(lua_State *L, int world, int item);
void bw_push_item(lua_State *L, int world, bw_id id);

/* Called just before any item leaves the world, with the item on top of the stack, where it must
 * stay. It may raise, and the item then remains. */
typedef void bw_leave_watcher(lua_State *L, const bw_rect *last, void *user);
void bw_watch_leaving(lua_State *L, int world, bw_leave_watcher *watcher, void *user);

/* Stands for lua_pcall(L, 2, 1, 0) of a filter, in every world that is made from now on. */
void bw_set_filter_caller(lua_State *L, lua_CFunction caller);

/* The methods of these names, for lua_call. */
int bw_lua_world_add(lua_State *L);
int bw_lua_world_remove(lua_State *L);
int bw_lua_world_set(lua_State *L);

#endif
