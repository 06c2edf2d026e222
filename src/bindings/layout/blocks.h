/* Reads the lists of blocks that column layout takes. Errors name the argument and the position. */
#ifndef BW_BINDINGS_LAYOUT_BLOCKS_H
#define BW_BINDINGS_LAYOUT_BLOCKS_H

#include "bindings/lua_versions.h"
#include "geometry/shapes.h"

#include <stdint.h>

/* A block's rows as it gives them: `top` may be the greater. */
typedef struct bw_rows {
    double top, bottom;
} bw_rows;

typedef struct bw_block_list {
    int arg;
    uint32_t count;
    bw_rect *rects;      /* with their rows set */
    bool has_sort_field; /* on any block */
} bw_block_list;

/* Returns NULL, or pushes and returns what is wrong. */
const char *bw_read_rows(lua_State *L, int index, bw_rows *rows);

/* Each leaves the memory of its result on the stack. */
bw_block_list bw_check_blocks(lua_State *L, int arg);
const uint32_t *bw_rank_by_sort_field(lua_State *L, const bw_block_list *list);

#endif
