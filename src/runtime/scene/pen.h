/* The pen that draw handlers get. It only records: the view may depend on all that is drawn. */
#ifndef BW_RUNTIME_SCENE_PEN_H
#define BW_RUNTIME_SCENE_PEN_H

#include "bindings/lua_versions.h"

#include <stdbool.h>

void bw_open_pen(lua_State *L);

/* Forgets the last strokes, and pushes the pen, which draws until it is lifted. */
void bw_lower_pen(lua_State *L);

/* Neither raises. */
void bw_lift_pen(lua_State *L);
bool bw_pen_is_down(lua_State *L);

#endif
