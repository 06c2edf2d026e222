/* What the layout functions share: reading their lists, and the functions themselves. */
#ifndef BW_BINDINGS_LAYOUT_LISTS_H
#define BW_BINDINGS_LAYOUT_LISTS_H

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "bindings/values.h"

#include <stdint.h>

/* The length of the list at `arg`, which holds what `plural` names. */
uint32_t bw_check_list(lua_State *L, int arg, const char *plural);

/* Complains of the entry at `index`, counted from 0. */
_Noreturn void bw_raise_entry(lua_State *L, int arg, const char *noun, uint32_t index,
                              const char *problem);

/* Returns NULL, or pushes and returns what is wrong. */
const char *bw_read_rect(lua_State *L, int index, bw_rect *rect);

int bw_lua_columns(lua_State *L);
int bw_lua_coordinates(lua_State *L);
int bw_lua_separate(lua_State *L);
int bw_lua_pack(lua_State *L);
int bw_lua_split(lua_State *L);
int bw_lua_grid(lua_State *L);

#endif
