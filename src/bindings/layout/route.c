/* layout.route. */
#include "layout/route.h"

#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"
#include "bindings/point_lists.h"

#include <math.h>

static const char *read_end(lua_State *L, int entry, int end, bw_connection *link) {
    static const char *const names[] = {"from", "to"}, *const side_keys[] = {"from_side",
                                                                             "to_side"};
    static const char *const sides[] = {"left", "right", "top", "bottom", NULL};
    lua_Integer count = (lua_Integer)lua_tonumber(L, 4);
    double position;
    if (lua_geti(L, entry, end + 1) == LUA_TNIL)
        lua_getfield(L, entry, names[end]);
    if (!bw_to_finite(L, -1, &position) || position != floor(position) || position < 1 ||
        position > (double)count)
        return lua_pushfstring(L, "%s must be the position of a box, from 1 to %d, got %s",
                               names[end], (int)count, bw_describe(L, -1));
    link->boxes[end] = (uint32_t)position - 1;
    link->sides[end] = BW_ANY_SIDE;
    if (bw_push_option(L, entry, side_keys[end])) {
        int side = bw_find_name(L, -1, sides);
        if (side < 0)
            return lua_pushfstring(L, "%s must be one of left, right, top, bottom, got %s",
                                   side_keys[end], bw_describe(L, -1));
        link->sides[end] = 1U << side;
    }
    lua_settop(L, entry);
    return NULL;
}

/* The number of boxes is at index 4. */
static const char *read_link(lua_State *L, int entry, void *link) {
    if (!lua_istable(L, entry))
        return lua_pushfstring(L, "a table such as {1, 2} expected, got %s", bw_describe(L, entry));
    const char *problem = read_end(L, entry, 0, link);
    return problem ? problem : read_end(L, entry, 1, link);
}

int bw_lua_route(lua_State *L) {
    lua_settop(L, 3);
    bw_check_options(L, 3, (const char *const[]){"gap", "spacing", NULL});
    bw_diagram diagram = {.box_count = bw_check_list(L, 1, "boxes")};
    diagram.link_count = bw_check_list(L, 2, "links");
    diagram.gap = bw_option_size(L, 3, "gap", 8);
    diagram.spacing = bw_option_size(L, 3, "spacing", 4);
    lua_pushinteger(L, diagram.box_count);
    diagram.boxes =
        bw_check_entries(L, 1, diagram.box_count, "box", bw_read_rect_entry, sizeof(bw_rect));
    diagram.links =
        bw_check_entries(L, 2, diagram.link_count, "link", read_link, sizeof(bw_connection));
    bw_context context = bw_lua_context(L);
    bw_held_points *held = bw_push_held_points(L, &context);
    bw_check_status(L, bw_layout_route(&context, &diagram, &held->points));
    lua_createtable(L, (int)diagram.link_count, 0);
    for (size_t link = 0, first = 0; link < diagram.link_count;
         first += diagram.links[link++].point_count) {
        bw_check_stop(L, link);
        bw_push_outline_of(L, held->points.at + first, diagram.links[link].point_count, false);
        lua_rawseti(L, -2, (lua_Integer)link + 1);
    }
    bw_release_held_points(held);
    return 1;
}
