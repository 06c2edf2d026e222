/* Lists of points that the core fills. */
#include "bindings/point_lists.h"

#include "bindings/hidden_types.h"

void bw_release_held_points(bw_held_points *held) {
    BW_RELEASE(&held->context, held->points.at, held->points.capacity);
    held->points = (bw_point_list){0};
}

static int collect(lua_State *L) {
    bw_release_held_points(lua_touserdata(L, 1));
    return 0;
}

bw_held_points *bw_push_held_points(lua_State *L, const bw_context *context) {
    static const luaL_Reg metamethods[] = {{"__gc", collect}, {NULL, NULL}};
    bw_held_points *held = bw_push_hidden_value(L, sizeof *held, 0, "boxwood.points", metamethods);
    held->context = *context;
    return held;
}

void bw_push_outline_of(lua_State *L, const bw_stored_pair *points, size_t count, bool closed) {
    if (count > BW_MOST_POINTS)
        bw_raise(L, "the result would have more than %d points", BW_MOST_POINTS);
    bw_outline *outline = bw_begin_outline(L, count, closed);
    for (size_t i = 0; i < count; i++)
        bw_pair_store(outline->points[i], points[i] + 0.0);
    bw_end_outline(L, outline);
}
