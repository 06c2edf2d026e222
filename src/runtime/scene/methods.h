/* The `scene` that scripts see. */
#ifndef BW_RUNTIME_SCENE_METHODS_H
#define BW_RUNTIME_SCENE_METHODS_H

#include "runtime/limits/owners.h"

void bw_open_scene_methods(lua_State *L);

/* Pushes a `scene` that reads files from `folder` with the owner's rights. Each script has its own,
 * so that no chain of calls can lend a mod the rights of another, and no mod can change the `args`
 * that a trusted scene acts on. */
void bw_push_scene_for(lua_State *L, bw_owner owner, const char *folder);

/* Removes those that were added by a mod that is off. */
void bw_drop_orphaned_entities(lua_State *L);

#endif
