/* The entry of boxwood_scene.so. boxwood.so has one of the same name, which leads to it. */
#ifndef BW_TESTING_MODULE_H
#define BW_TESTING_MODULE_H

#include "boxwood.h"

BOXWOOD_API int luaopen_boxwood_scene(struct lua_State *L);

#endif
