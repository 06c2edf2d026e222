/* scene.world, and an entity's `body` field. `self` and `value` are absolute indices. */
#ifndef BW_RUNTIME_SCENE_BODIES_H
#define BW_RUNTIME_SCENE_BODIES_H

#include "runtime/scene/entity.h"

/* Makes scene.world, and the scene with it. */
void bw_open_scene(lua_State *L);

/* Returns its stack index. */
int bw_push_scene_world(lua_State *L);

/* Raises unless the entity's body, in the world or not, can have this shape. */
void bw_check_body_shape(lua_State *L, int self, const bw_shape *shape);

/* For a body in the world. The shape was read from `value`, and has been checked. */
void bw_set_body_shape(lua_State *L, int self, int value, const bw_shape *shape);

/* The `body` field. Reading it asks the world; assigning it replaces all of the settings. */
void bw_push_body(lua_State *L, int self);
void bw_set_body(lua_State *L, int self, int value);

/* Puts the entity in the world if its `body` field says so, or takes it out and keeps that field.
 */
void bw_enter_world(lua_State *L, int self);
void bw_leave_world(lua_State *L, int self);

#endif
