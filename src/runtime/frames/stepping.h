/* The world's part of a frame. */
#ifndef BW_RUNTIME_FRAMES_STEPPING_H
#define BW_RUNTIME_FRAMES_STEPPING_H

#include "bindings/lua_versions.h"

void bw_open_stepping(lua_State *L);

/* Steps scene.world, and turns its events into the scene's. */
void bw_step_world(lua_State *L);

#endif
