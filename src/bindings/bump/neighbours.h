/* The C half of boxwood.bump. */
#ifndef BW_BINDINGS_BUMP_NEIGHBOURS_H
#define BW_BINDINGS_BUMP_NEIGHBOURS_H

#include "bindings/lua_versions.h"

/* Pushes a table of functions that trust their arguments, so it must not reach other code. */
int bw_open_bump_neighbours(lua_State *L);

#endif
