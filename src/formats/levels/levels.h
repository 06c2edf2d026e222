/* Reading the levels of Tiled and LDtk. `access` is a table of the functions that files.lua lists.
 */
#ifndef BW_FORMATS_LEVELS_LEVELS_H
#define BW_FORMATS_LEVELS_LEVELS_H

#include "bindings/arguments.h"

/* Whether a file's bytes are a map, as its ending could also be a script's or a saved scene's. */
bool bw_is_level(lua_State *L, const char *path, bw_text file);

/* Replaces a path, the access and the path as the script gave it, on top of the stack, with what
 * tiled.load gives. */
void bw_describe_level(lua_State *L);

/* Replaces a path, the access and the options with the plans that playable.lua draws up. */
void bw_plan_level(lua_State *L);

#endif
