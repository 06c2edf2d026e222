/* The store of a layer's cells, as the Lua half sees it. */
#include "formats/levels/cells.h"

#include "base/sort.h"
#include "bindings/hidden_types.h"
#include "formats/levels/art.h"
#include "formats/levels/native.h"

#define CELLS_TYPE "boxwood.cells"
#define FLIP_BITS 0xF0000000U

enum {
    FARTHEST_CELL = 1 << 28,
    CELLS_BETWEEN_CHECKS = 1 << 16
};

static bool extend_last_run(const bw_cell_writer *writer, uint32_t gid) {
    if (writer->cells->count == 0)
        return false;
    bw_cell_run *last = &writer->cells->runs[writer->cells->count - 1];
    bool joins = last->gid == gid && last->y == writer->y && last->x + last->length == writer->x;
    last->length += joins;
    return joins;
}

static void start_run(const bw_cell_writer *writer, uint32_t gid) {
    bw_cells *cells = writer->cells;
    BW_MUST_RESERVE(writer->L, &cells->context, cells->runs, cells->capacity, cells->count + 1);
    if (cells->count > 0) {
        const bw_cell_run *last = &cells->runs[cells->count - 1];
        cells->unsorted |= last->y > writer->y || (last->y == writer->y && last->x > writer->x);
    }
    cells->runs[cells->count++] = (bw_cell_run){writer->x, writer->y, 1, gid};
}

void bw_add_to_runs(const bw_cell_writer *writer, uint32_t gid) {
    if (!(gid & ~FLIP_BITS))
        return;
    writer->cells->filled++;
    if (!extend_last_run(writer, gid))
        start_run(writer, gid);
}

void bw_check_writer(bw_cell_writer *writer) {
    if (writer->written == writer->expected)
        bw_raise(writer->L, "the data has more than the %I tiles expected",
                 (lua_Integer)writer->expected);
    if (writer->written > 0)
        bw_stop_if_told(writer->L);
    int64_t next = writer->written + CELLS_BETWEEN_CHECKS;
    writer->next_check = next < writer->expected ? next : writer->expected;
}

static int32_t check_place(lua_State *L, int arg, int32_t least) {
    lua_Integer number = luaL_checkinteger(L, arg);
    if (number < least || number > FARTHEST_CELL)
        bw_raise(L, "a position or size of %I tiles is out of range", number);
    return (int32_t)number;
}

/* (x, y, width, height, data, encoding, compression) */
static int cells_add(lua_State *L) {
    bw_cell_writer writer = {.L = L, .cells = luaL_checkudata(L, 1, CELLS_TYPE)};
    writer.x = writer.left = check_place(L, 2, -FARTHEST_CELL);
    writer.y = check_place(L, 3, -FARTHEST_CELL);
    int32_t width = check_place(L, 4, 0), height = check_place(L, 5, 0);
    writer.right = writer.left + width;
    writer.expected = (int64_t)width * height;
    bw_decode_tiles(&writer, 6, luaL_checkstring(L, 7), luaL_checkstring(L, 8));
    if (writer.written < writer.expected)
        bw_raise(L, "the data has %I tiles, but %d x %d needs %I", (lua_Integer)writer.written,
                 width, height, (lua_Integer)writer.expected);
    return 0;
}

static bool precedes(void *user, const bw_cell_run *a, const bw_cell_run *b) {
    (void)user;
    if (a->y != b->y)
        return a->y < b->y;
    if (a->x != b->x)
        return a->x < b->x;
    return a->gid != b->gid ? a->gid < b->gid : a->length < b->length; /* if chunks overlap */
}

BW_DEFINE_SORT(sort_runs, bw_cell_run, precedes)

static const bw_cells *check_sorted(lua_State *L) {
    bw_cells *cells = luaL_checkudata(L, 1, CELLS_TYPE);
    if (cells->unsorted) {
        bw_cell_run *spare = bw_push_scratch(L, cells->count / 2, sizeof *spare);
        if (!sort_runs(&cells->context, NULL, cells->runs, cells->count, spare))
            bw_check_status(L, BW_STOPPED);
        lua_pop(L, 1);
    }
    cells->unsorted = false;
    return cells;
}

/* (position) gives x, y, length and gid, or nothing past the last. */
static int cells_run(lua_State *L) {
    const bw_cells *cells = check_sorted(L);
    size_t index = (size_t)luaL_checkinteger(L, 2) - 1;
    if (index >= cells->count)
        return 0;
    const bw_cell_run *run = &cells->runs[index];
    lua_pushinteger(L, run->x);
    lua_pushinteger(L, run->y);
    lua_pushinteger(L, run->length);
    lua_pushinteger(L, run->gid);
    return 4;
}

/* Gives the different gids, in the order met. */
static int cells_gids(lua_State *L) {
    const bw_cells *cells = check_sorted(L);
    lua_settop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    bw_gid_memo met = {L, .table = 2};
    for (lua_Integer i = 0, count = 0; (size_t)i < cells->count; i++) {
        uint32_t *is_met = &bw_look_up_gid(&met, cells->runs[i].gid)->number;
        if (*is_met)
            continue;
        *is_met = 1;
        lua_pushinteger(L, 1);
        lua_rawseti(L, 2, cells->runs[i].gid);
        lua_pushinteger(L, cells->runs[i].gid);
        lua_rawseti(L, 3, ++count);
    }
    return 1;
}

static int cells_merge(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    return bw_merge_cells(L, check_sorted(L), 2);
}

static int cells_count(lua_State *L) {
    lua_pushinteger(L, check_sorted(L)->filled);
    return 1;
}

/* The last run that begins at that cell or before it, or else the first. */
static const bw_cell_run *run_at(const bw_cells *cells, int32_t x, int32_t y) {
    const bw_cell_run *run = cells->runs;
    for (size_t count = cells->count; count > 1; count -= count / 2) {
        const bw_cell_run *middle = run + count / 2;
        run = middle->y < y || (middle->y == y && middle->x <= x) ? middle : run;
    }
    return run;
}

/* (art, tiles by gid, x, y, width, height) adds that block, which must be full, to the art's cells,
 * and gives the place of its first. */
static int cells_copy(lua_State *L) {
    const bw_cells *cells = check_sorted(L);
    bw_art *art = bw_check_art(L, 2);
    int32_t left = (int32_t)lua_tointeger(L, 4), top = (int32_t)lua_tointeger(L, 5);
    int32_t width = (int32_t)lua_tointeger(L, 6), height = (int32_t)lua_tointeger(L, 7);
    if ((size_t)width * (size_t)height > art->cell_capacity - art->cell_count)
        bw_raise(L, "its chunks overlap");
    /* A layer may have a block for every few cells, so the memo is kept, under gid 0. */
    if (lua_rawgeti(L, 3, 0) == LUA_TNIL) {
        memset(lua_newuserdatauv(L, sizeof(bw_gid_memo), 0), 0, sizeof(bw_gid_memo));
        lua_pushvalue(L, -1);
        lua_rawseti(L, 3, 0);
    }
    bw_gid_memo *tiles = lua_touserdata(L, -1);
    tiles->L = L;
    tiles->table = 3;
    lua_pushinteger(L, (lua_Integer)art->cell_count);
    for (int32_t y = top; y < top + height; y++) {
        const bw_cell_run *run = run_at(cells, left, y), *last = cells->runs + cells->count - 1;
        for (int32_t x = left; x < left + width; run += run < last) {
            uint32_t tile = bw_look_up_gid(tiles, run->gid)->number;
            do
                art->cells[art->cell_count++] = tile;
            while (++x < left + width && x < run->x + run->length);
        }
    }
    return 1;
}

static int cells_release(lua_State *L) {
    bw_cells *cells = luaL_checkudata(L, 1, CELLS_TYPE);
    BW_RELEASE(&cells->context, cells->runs, cells->capacity);
    *cells = (bw_cells){cells->context, .runs = NULL};
    return 0;
}

int bw_new_cells(lua_State *L) {
    static const luaL_Reg members[] = {
        {"__gc", cells_release}, {"release", cells_release}, {"add", cells_add},
        {"run", cells_run},      {"gids", cells_gids},       {"merge", cells_merge},
        {"count", cells_count},  {"copy", cells_copy},       {NULL, NULL}};
    bw_cells *cells = lua_newuserdatauv(L, sizeof *cells, 0);
    *cells = (bw_cells){.context = bw_lua_context(L)};
    bw_push_hidden_type(L, CELLS_TYPE, members);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    return 1;
}
