/* Entities as items of scene.world. Scripts may add and remove them there directly, so the world
 * alone says whether an entity is a body, and where. `self` and `value` are absolute indices. */
#ifndef BW_RUNTIME_SCENE_BODIES_H
#define BW_RUNTIME_SCENE_BODIES_H

#include "runtime/scene/entity.h"

void bw_open_bodies(lua_State *L);

/* Brings a body's shape up to date. False when the entity is not in the world. */
bool bw_refresh_shape(lua_State *L, int self);

/* Whether its `body` field is set, even if it is not in the world just now. */
bool bw_wants_body(lua_State *L, int self);

/* The `body` field. Reading it asks the world; assigning it replaces all of the settings. */
void bw_push_body(lua_State *L, int self);
void bw_set_body(lua_State *L, int self, int value);

/* Gives a body a new shape. False when the entity is not in the world. */
bool bw_move_body(lua_State *L, int self, const bw_shape *shape);

/* Puts the entity in the world as its `body` field says, or takes it out and keeps that field. */
void bw_enter_world(lua_State *L, int self);
void bw_leave_world(lua_State *L, int self);

#endif
