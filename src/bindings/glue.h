/* Lua that is compiled in. A set of such files shares globals that no script can reach: copies of
 * the standard ones, and a `require` that knows the set's own files by their bare names. */
#ifndef BW_BINDINGS_GLUE_H
#define BW_BINDINGS_GLUE_H

#include "bindings/lua_versions.h"
#include "embedded.h"

/* Replaces the table on top of the stack, of modules that are there already, with that `require`.
 * `title` goes before the files' names in tracebacks. */
void bw_make_glue_require(lua_State *L, const bw_embedded_file *files, const char *title);

#endif
