/* Reads the keys of a flex node. */
#ifndef BW_BINDINGS_LAYOUT_FLEX_STYLES_H
#define BW_BINDINGS_LAYOUT_FLEX_STYLES_H

#include "bindings/lua_versions.h"
#include "layout/flex.h"

/* `node` is an absolute index, and `align_items` is its parent's. Returns NULL and leaves the stack
 * as it was, or returns what is wrong. */
const char *bw_read_flex_style(lua_State *L, int node, bw_flex_alignment align_items,
                               bw_flex_style *style);

#endif
