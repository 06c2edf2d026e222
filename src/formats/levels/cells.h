/* The cells of a tile layer, kept as runs of equal tiles, so that empty and even areas are free. */
#ifndef BW_FORMATS_LEVELS_CELLS_H
#define BW_FORMATS_LEVELS_CELLS_H

#include "bindings/arguments.h"
#include "bindings/core_calls.h"

typedef struct bw_cell_run {
    int32_t x, y, length;
    uint32_t gid; /* with its flip bits */
} bw_cell_run;

typedef struct bw_cells {
    bw_context context;
    bw_cell_run *runs;
    size_t count, capacity;
    bool unsorted; /* by row and then column */
} bw_cells;

/* Takes the tiles of one rectangle, row by row. */
typedef struct bw_cell_writer {
    lua_State *L;
    bw_cells *cells;
    int32_t left, right, x, y;
    int64_t expected, written;
} bw_cell_writer;

void bw_write_cell(bw_cell_writer *writer, uint32_t gid);

/* tile_data.c. `data` is a stack index: a list of numbers, or text in that encoding. */
void bw_decode_tiles(bw_cell_writer *writer, int data, const char *encoding,
                     const char *compression);

/* merge.c */
int bw_merge_cells(lua_State *L, const bw_cells *cells, int parts);

#endif
