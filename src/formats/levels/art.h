/* A layer's art as a Lua value, which holds its images. */
#ifndef BW_FORMATS_LEVELS_ART_H
#define BW_FORMATS_LEVELS_ART_H

#include "bindings/arguments.h"
#include "scene/art.h"

/* (description) as art.lua has it. Its cells are still to be filled. */
int bw_new_art(lua_State *L);

bw_art *bw_check_art(lua_State *L, int index);

#endif
