/* print and io.write, sent to the embedder's writer. */
#ifndef BW_RUNTIME_PRINTING_H
#define BW_RUNTIME_PRINTING_H

#include "bindings/lua_versions.h"

/* Replaces both in the state's own globals, from which environments are made. */
void bw_open_printing(lua_State *L);

#endif
