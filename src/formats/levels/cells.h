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
    int64_t filled; /* cells in all runs */
    bool unsorted;  /* by row and then column */
} bw_cells;

/* Takes the tiles of one rectangle, row by row. */
typedef struct bw_cell_writer {
    lua_State *L;
    bw_cells *cells;
    int32_t left, right, x, y;
    int64_t expected, written, next_check;
} bw_cell_writer;

/* The rarer halves of bw_write_cell. */
void bw_check_writer(bw_cell_writer *writer);
void bw_add_to_runs(const bw_cell_writer *writer, uint32_t gid);

static inline void bw_write_cell(bw_cell_writer *writer, uint32_t gid) {
    if (writer->written == writer->next_check)
        bw_check_writer(writer);
    writer->written++;
    if (gid)
        bw_add_to_runs(writer, gid);
    if (++writer->x == writer->right) {
        writer->x = writer->left;
        writer->y++;
    }
}

enum {
    BW_MEMO_BITS = 9
};

/* A Lua table of integers by gid, with its latest answers, as a layer asks it for every run. */
typedef struct bw_gid_memo {
    lua_State *L;
    int table;
    struct bw_gid_answer {
        uint32_t gid, number; /* no run has gid 0 */
    } latest[1 << BW_MEMO_BITS];
} bw_gid_memo;

/* Gives 0 for a gid that the table lacks. */
static inline struct bw_gid_answer *bw_look_up_gid(bw_gid_memo *memo, uint32_t gid) {
    struct bw_gid_answer *answer = &memo->latest[gid * 0x9E3779B1U >> (32 - BW_MEMO_BITS)];
    if (answer->gid != gid) {
        lua_rawgeti(memo->L, memo->table, gid);
        *answer = (struct bw_gid_answer){gid, (uint32_t)lua_tointeger(memo->L, -1)};
        lua_pop(memo->L, 1);
    }
    return answer;
}

/* tile_data.c. `data` is a stack index: a list of numbers, or text in that encoding. */
void bw_decode_tiles(bw_cell_writer *writer, int data, const char *encoding,
                     const char *compression);

/* merge.c */
int bw_merge_cells(lua_State *L, const bw_cells *cells, int parts);

#endif
