/* A drawing as Lua tables, which docs/guides/testing.md describes. */
#ifndef BW_TESTING_MARKS_H
#define BW_TESTING_MARKS_H

#include "bindings/lua_versions.h"
#include "boxwood.h"

void bw_push_marks(lua_State *L, const boxwood_drawing *drawing);

#endif
