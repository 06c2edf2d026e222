/* Style fields as Lua values, by their type in the table of style fields. */
#ifndef BW_RUNTIME_SCENE_STYLE_VALUES_H
#define BW_RUNTIME_SCENE_STYLE_VALUES_H

#include "looks/looks.h"
#include "scene/style.h"

/* Checks and sets a field from BW_FIELD_NAME on; nil unsets it. A number given as text is turned
 * into a string where it stands on the stack, and a list into a Color. */
void bw_set_style(lua_State *L, bw_style *style, bw_field field, int value);

/* Pushes a field that is no text or colour. One that has no fixed default is nil until set. */
void bw_push_style(lua_State *L, const bw_style *style, bw_field field);

/* Makes the argument, a string or a Text, the label. */
void bw_check_label(lua_State *L, bw_style *style, int arg);

#endif
