/* print, io.write and warn, sent to the embedder. */
#ifndef BW_RUNTIME_SANDBOX_PRINTING_H
#define BW_RUNTIME_SANDBOX_PRINTING_H

#include "bindings/lua_versions.h"

/* Replaces them in the state's own globals, from which environments are made. */
void bw_open_printing(lua_State *L);

void bw_warn(lua_State *L, const char *message);

#endif
