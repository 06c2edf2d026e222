/* Takes what a saved scene or a level holds into the scene. */
#ifndef BW_RUNTIME_SCENE_ADOPTION_H
#define BW_RUNTIME_SCENE_ADOPTION_H

#include "bindings/lua_versions.h"

/* Applies those of the options that the script has not chosen itself. */
void bw_adopt_setup(lua_State *L, int options);

/* Events wait until all are in, so that a handler finds the whole file there. */
void bw_adopt_entities(lua_State *L, int list);

#endif
