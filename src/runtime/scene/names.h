/* Finding an entity by name: at once when no other entity in the scene shares it. */
#ifndef BW_RUNTIME_SCENE_NAMES_H
#define BW_RUNTIME_SCENE_NAMES_H

#include "runtime/scene/entity.h"

/* Note a name before the entity at `self` has it in the scene; forget it once that will end. */
void bw_note_name(lua_State *L, int self, bw_text name);
void bw_forget_name(lua_State *L, bw_text name);

/* The first entity of that name, or NULL. */
const bw_entity *bw_find_named(lua_State *L, bw_text name);

#endif
