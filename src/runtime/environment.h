/* The globals that a script sees. */
#ifndef BW_RUNTIME_ENVIRONMENT_H
#define BW_RUNTIME_ENVIRONMENT_H

#include "bindings/lua_versions.h"

#include <stdbool.h>

/* Pushes the globals for a script in `folder`: a new table of what is allowed, or, when trusted,
 * the state's own globals. */
void bw_push_environment(lua_State *L, const char *folder, bool trusted);

/* Makes that environment's `string` table the one where strings find their methods. */
void bw_share_string_methods(lua_State *L, int environment);

#endif
