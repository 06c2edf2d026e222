/* A body's settings as the table that `world:add` and `world:configure` take. */
#ifndef BW_RUNTIME_SCENE_BODY_TABLE_H
#define BW_RUNTIME_SCENE_BODY_TABLE_H

#include "bindings/world.h"

/* Pushes a table with every field at its default. */
void bw_push_default_body(lua_State *L);

/* Pushes the present value of each field that is not at its default or that the table at `given`
 * names. With no such field and no such table it pushes true. The indices are absolute. */
void bw_push_present_body(lua_State *L, int world, bw_id id, int given);

#endif
