/* layout.split and layout.grid. */
#include "layout/split.h"
#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"

#include <math.h>

static bw_rect check_rect(lua_State *L, int arg) {
    bw_rect rect;
    const char *problem = bw_read_rect(L, arg, &rect);
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
    return rect;
}

static const char *read_part(lua_State *L, int entry, void *element) {
    bw_part *part = element;
    int type = lua_type(L, entry);
    part->is_share = type == LUA_TSTRING;
    part->amount = part->is_share        ? bw_number_before(L, entry, "fr")
                   : type == LUA_TNUMBER ? lua_tonumber(L, entry)
                                         : NAN;
    if (isfinite(part->amount) && part->amount >= 0)
        return NULL;
    return lua_pushfstring(L,
                           "a number of at least 0, or a share such as \"2fr\", expected, got %s",
                           bw_describe(L, entry));
}

/* Leaves its memory on the stack. */
static const bw_span *split_axis(lua_State *L, const bw_rect *rect, int axis, const bw_part *parts,
                                 size_t count, double gap) {
    bw_span *spans = bw_push_scratch(L, count, sizeof *spans),
            whole = {rect->min[axis], rect->max[axis]};
    double needed;
    bw_status status = bw_split_span(whole, parts, count, gap, spans, &needed);
    if (status == BW_NO_ROOM)
        bw_raise(L, "the %s need %s, but the box is %s %s", parts ? "sizes and gaps" : "gaps",
                 bw_spell(L, needed).text, bw_spell(L, whole.right - whole.left).text,
                 axis == BW_X ? "wide" : "high");
    bw_check_status(L, status);
    return spans;
}

int bw_lua_split(lua_State *L) {
    lua_settop(L, 3);
    bw_rect rect = check_rect(L, 1);
    uint32_t count = bw_check_list(L, 2, "sizes");
    bw_check_options(L, 3, (const char *const[]){"axis", "gap", NULL});
    int axis = bw_option_choice(L, 3, "axis", (const char *const[]){"x", "y", NULL}, BW_X);
    double gap = bw_option_size(L, 3, "gap", 0);
    const bw_part *parts = bw_check_entries(L, 2, count, "size", read_part, sizeof *parts);
    const bw_span *spans = split_axis(L, &rect, axis, parts, count, gap);
    bw_rect *boxes = bw_push_scratch(L, count, sizeof *boxes);
    for (uint32_t i = 0; i < count; i++) {
        boxes[i] = rect;
        boxes[i].min[axis] = spans[i].left;
        boxes[i].max[axis] = spans[i].right;
    }
    bw_push_rects(L, boxes, count);
    return 1;
}

static size_t check_count(lua_State *L, int arg) {
    double count;
    if (!bw_to_finite(L, arg, &count) || count != floor(count) || count < 0 ||
        count > BW_MOST_ENTRIES)
        bw_raise_argument(L, arg, "a whole number from 0 to %d expected, got %s", BW_MOST_ENTRIES,
                          bw_describe(L, arg));
    return (size_t)count;
}

int bw_lua_grid(lua_State *L) {
    lua_settop(L, 4);
    bw_rect rect = check_rect(L, 1);
    size_t column_count = check_count(L, 2), row_count = check_count(L, 3);
    bw_check_options(L, 4, (const char *const[]){"gap", NULL});
    double gap = bw_option_size(L, 4, "gap", 0);
    if ((double)column_count * (double)row_count > BW_MOST_ENTRIES)
        bw_raise(L, "a grid has at most %d cells, got %d x %d", BW_MOST_ENTRIES, (int)column_count,
                 (int)row_count);
    const bw_span *columns = split_axis(L, &rect, BW_X, NULL, column_count, gap);
    const bw_span *rows = split_axis(L, &rect, BW_Y, NULL, row_count, gap);
    size_t count = column_count * row_count;
    bw_rect *boxes = bw_push_scratch(L, count, sizeof *boxes);
    for (size_t i = 0; i < count; i++) {
        bw_span column = columns[i % column_count], row = rows[i / column_count];
        boxes[i] = (bw_rect){{column.left, row.left}, {column.right, row.right}};
    }
    bw_push_rects(L, boxes, count);
    return 1;
}
