/* layout.separate. */
#include "layout/separate.h"

#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"

#include <math.h>
#include <string.h>

/* Leaves its memory on the stack. */
static const bool *read_pinned(lua_State *L, uint32_t count) {
    if (!bw_push_option(L, 2, "pinned"))
        return NULL;
    int list = lua_gettop(L);
    if (!lua_istable(L, list))
        bw_raise_option(L, 2, "pinned", "a list of positions");
    bool *pinned = memset(bw_push_scratch(L, count, sizeof *pinned), 0, count * sizeof *pinned);
    size_t steps = 0;
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) {
        bw_check_stop(L, steps++);
        double position;
        if (!bw_to_finite(L, -1, &position) || position != floor(position) || position < 1 ||
            position > count) {
            const char *got = bw_describe(L, -1);
            bw_raise_argument(L, 2, "pinned must list positions from 1 to %d, got %s", (int)count,
                              got);
        }
        pinned[(uint32_t)position - 1] = true;
    }
    return pinned;
}

static int return_failure(lua_State *L, const bw_separate_failure *failure, double gap) {
    int first = (int)failure->boxes[0] + 1, second = (int)failure->boxes[1] + 1;
    lua_pushnil(L);
    if (failure->cause == BW_PINS_COLLIDE)
        lua_pushfstring(L, "pinned boxes %d and %d %s", first < second ? first : second,
                        first < second ? second : first,
                        gap > 0 ? "are closer than the gap" : "overlap");
    else if (failure->cause == BW_BOX_TOO_LARGE)
        lua_pushfstring(L, "box %d is larger than the bounds", first);
    else
        lua_pushliteral(L, "found no room for all the boxes within the bounds");
    return 2;
}

int bw_lua_separate(lua_State *L) {
    lua_settop(L, 2);
    bw_check_options(L, 2, (const char *const[]){"gap", "bounds", "pinned", "obstacles", NULL});
    uint32_t count = bw_check_list(L, 1, "boxes");
    bw_separate_options options = {.gap = bw_option_size(L, 2, "gap", 0)};
    options.pinned = read_pinned(L, count);
    bw_rect bounds;
    options.bounds = bw_option_rect(L, 2, "bounds", &bounds);
    options.obstacles =
        bw_option_obstacles(L, 2, bw_read_rect_entry, sizeof(bw_rect), &options.obstacle_count);
    bw_rect *boxes = bw_check_entries(L, 1, count, "box", bw_read_rect_entry, sizeof *boxes);
    bw_context context = bw_lua_context(L);
    bw_separate_failure failure;
    bw_status status = bw_layout_separate(&context, boxes, count, &options, &failure);
    if (status == BW_NO_ROOM)
        return return_failure(L, &failure, options.gap);
    bw_check_status(L, status);
    bw_push_rects(L, boxes, count);
    return 1;
}
