/* What an inspector shows of an entity. */
#ifndef BW_RUNTIME_SCENE_DETAILS_H
#define BW_RUNTIME_SCENE_DETAILS_H

#include "bindings/lua_versions.h"

/* Pushes the text that boxwood_entity_details gives. `self` is an absolute stack index. */
void bw_push_details(lua_State *L, int self);

#endif
