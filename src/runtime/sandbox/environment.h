/* The globals that a script sees. */
#ifndef BW_RUNTIME_SANDBOX_ENVIRONMENT_H
#define BW_RUNTIME_SANDBOX_ENVIRONMENT_H

#include "runtime/limits/owners.h"

/* Pushes the globals for a script in `folder`: a new table of what is allowed, or, when trusted,
 * the state's own globals. */
void bw_push_environment(lua_State *L, const char *folder, bw_owner owner);

/* Makes that environment's `string` table the one where strings find their methods. */
void bw_share_string_methods(lua_State *L, int environment);

#endif
