/* layout.pack. */
#include "layout/pack.h"

#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"

#include <math.h>

static int return_failure(lua_State *L, const bw_rect *boxes, uint32_t count, uint32_t too_large) {
    lua_pushnil(L);
    if (too_large < count)
        lua_pushfstring(L, "size %d, of %s x %s, does not fit even alone", (int)too_large + 1,
                        bw_spell(L, boxes[too_large].max[BW_X]).text,
                        bw_spell(L, boxes[too_large].max[BW_Y]).text);
    else
        lua_pushliteral(L, "found no room for all the sizes within the width and height");
    return 2;
}

int bw_lua_pack(lua_State *L) {
    lua_settop(L, 2);
    bw_check_options(L, 2, (const char *const[]){"width", "height", "gap", "rotate", NULL});
    bw_pack_options options = {0};
    options.limit[BW_X] = bw_option_size(L, 2, "width", INFINITY);
    options.limit[BW_Y] = bw_option_size(L, 2, "height", INFINITY);
    options.gap = bw_option_size(L, 2, "gap", 0);
    options.rotate = bw_option_boolean(L, 2, "rotate", false);
    uint32_t count = bw_check_list(L, 1, "sizes"), too_large;
    bw_rect *boxes = bw_check_entries(L, 1, count, "size", bw_read_size_entry, sizeof *boxes);
    bw_context context = bw_lua_context(L);
    bw_status status = bw_layout_pack(&context, boxes, count, &options, &too_large);
    if (status == BW_NO_ROOM)
        return return_failure(L, boxes, count, too_large);
    bw_check_status(L, status);
    bw_rect bounds = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < count; i++)
        bounds = bw_rect_union(&bounds, &boxes[i]);
    bw_push_rects(L, boxes, count);
    bw_box whole = bw_box_of_rect(&bounds);
    bw_push_box(L, &whole);
    return 2;
}
