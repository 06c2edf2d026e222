/* Merges cells into few rectangles: along each row, and then down where rows match exactly. */
#include "formats/levels/cells.h"

/* A part is its number times NUMBER_UNIT, plus these flags. */
enum {
    JOINS_SIDEWAYS = 1,
    JOINS_DOWNWARD = 2,
    NUMBER_UNIT = 4
};

typedef struct patch {
    int32_t x, y, width, height;
    lua_Integer part;
} patch;

/* Patches that may yet grow downward are listed by row, from left to right. */
typedef struct merger {
    lua_State *L;
    int result;
    lua_Integer length; /* of the result */
    patch *above, *row;
    size_t above_count, above_passed, row_count;
} merger;

static void emit(merger *work, const patch *done) {
    const lua_Integer numbers[] = {done->part / NUMBER_UNIT, done->x, done->y, done->width,
                                   done->height};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        lua_pushinteger(work->L, numbers[i]);
        lua_rawseti(work->L, work->result, ++work->length);
    }
}

static void add_span(merger *work, patch span) {
    while (work->above_passed < work->above_count && work->above[work->above_passed].x <= span.x) {
        const patch *above = &work->above[work->above_passed++];
        if (above->x == span.x && above->width == span.width && above->part == span.part &&
            above->y + above->height == span.y && (span.part & JOINS_DOWNWARD)) {
            span.y = above->y;
            span.height += above->height;
            break;
        }
        emit(work, above);
    }
    work->row[work->row_count++] = span;
}

static void end_row(merger *work) {
    while (work->above_passed < work->above_count)
        emit(work, &work->above[work->above_passed++]);
    patch *spare = work->above;
    work->above = work->row;
    work->row = spare;
    work->above_count = work->row_count;
    work->above_passed = work->row_count = 0;
}

/* Takes the runs of one row from `run` on, and returns the first of the next. */
static const bw_cell_run *merge_row(merger *work, bw_gid_memo *parts, const bw_cell_run *run,
                                    const bw_cell_run *end) {
    patch span = {0};
    for (int32_t y = run->y; run < end && run->y == y; run++) {
        lua_Integer part = bw_look_up_gid(parts, run->gid)->number;
        if (part == span.part && (part & JOINS_SIDEWAYS) && span.x + span.width == run->x) {
            span.width += run->length;
            continue;
        }
        if (span.part)
            add_span(work, span);
        span = (patch){run->x, y, run->length, 1, part};
    }
    if (span.part)
        add_span(work, span);
    end_row(work);
    return run;
}

/* `parts` maps a gid to 4 * its part's number, plus 1 if such parts join sideways and 2 if they
 * join downward. Pushes a flat list of part, x, y, width and height. Where a part does not join
 * sideways, each column of its rectangle stands for a box of its own. */
int bw_merge_cells(lua_State *L, const bw_cells *cells, int parts) {
    size_t fullest_row = 0;
    for (size_t i = 0, start = 0; i < cells->count; i++) {
        start = cells->runs[i].y == cells->runs[start].y ? start : i;
        fullest_row = i + 1 - start > fullest_row ? i + 1 - start : fullest_row;
    }
    patch *room = bw_push_scratch(L, 2 * fullest_row, sizeof *room);
    lua_newtable(L);
    merger work = {.L = L, .result = lua_gettop(L), .above = room, .row = room + fullest_row};
    bw_gid_memo memo = {L, .table = parts};
    for (size_t i = 0; i < cells->count;)
        i = merge_row(&work, &memo, cells->runs + i, cells->runs + cells->count) - cells->runs;
    end_row(&work);
    return 1;
}
