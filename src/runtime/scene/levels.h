/* Levels in the scene. They and all that they refer to are read from within `folder`, unless that
 * is NULL or the reader is trusted. A damaged file changes nothing. */
#ifndef BW_RUNTIME_SCENE_LEVELS_H
#define BW_RUNTIME_SCENE_LEVELS_H

#include "runtime/limits/owners.h"

/* Adds the level's entities and pushes the list of them. `options` is the argument that holds those
 * of scene:load, or 0 for the embedder's. */
void bw_load_level(lua_State *L, const char *path, const char *folder, bw_owner reader,
                   int options);

/* Pushes what require "boxwood.tiled" returns. */
void bw_push_tiled_module(lua_State *L, const char *folder, bw_owner reader);

#endif
