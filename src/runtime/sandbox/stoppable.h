/* Stand-ins for the functions of Lua's library that can run for ages without reaching a hook. They
 * give the same results and messages, and check the limits as they go. */
#ifndef BW_RUNTIME_SANDBOX_STOPPABLE_H
#define BW_RUNTIME_SANDBOX_STOPPABLE_H

#include "bindings/lua_versions.h"

/* Each changes the state's own library table, so call them before any copy is made of that. */
void bw_make_string_stoppable(lua_State *L);
void bw_make_table_stoppable(lua_State *L);

#endif
