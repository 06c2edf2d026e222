/* The methods that measure text, which the scene and the pen share. They do not look at `self`. */
#ifndef BW_RUNTIME_SCENE_MEASURING_H
#define BW_RUNTIME_SCENE_MEASURING_H

#include "bindings/lua_versions.h"

#include <stdbool.h>

/* Without `by_camera`, a pixel counts as one unit. */
int bw_measure(lua_State *L, bool by_camera);
int bw_wrap(lua_State *L, bool by_camera);
int bw_label_size(lua_State *L, bool by_camera);

#endif
