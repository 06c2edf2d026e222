/* What a script gets by reading `entity.body`: a copy of the settings that passes assignments on to
 * the body. It is an empty table in front of that copy, as only a missing key calls __newindex. */
#ifndef BW_RUNTIME_SCENE_BODY_VIEW_H
#define BW_RUNTIME_SCENE_BODY_VIEW_H

#include "bindings/lua_versions.h"

/* Replaces the entity's settings, on top of the stack, with a view of them, if they are a table. */
void bw_wrap_body(lua_State *L, int self);

/* Replaces a view with its settings, for code that reads tables raw. Other values stay. */
void bw_unwrap_body(lua_State *L, int index);

#endif
