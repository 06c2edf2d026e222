/* The `scene` that scripts see. */
#ifndef BW_RUNTIME_SCENE_METHODS_H
#define BW_RUNTIME_SCENE_METHODS_H

#include "bindings/lua_versions.h"

void bw_open_scene_methods(lua_State *L);

#endif
