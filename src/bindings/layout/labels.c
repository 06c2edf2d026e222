/* layout.labels. */
#include "layout/labels.h"

#include "bindings/layout/functions.h"
#include "bindings/layout/lists.h"

#include <math.h>

enum {
    MOST_PIECES = 256 /* of one leg of an obstacle */
};

static const char *read_flat_shape(lua_State *L, int entry, bw_shape *shape) {
    const char *problem = bw_read_shape(L, entry, shape);
    if (!problem && (bw_shape_dims(shape) != 2 || !bw_shape_is_bounded(shape)))
        return lua_pushfstring(L, "a 2D shape with bounds expected, got a %s%s",
                               bw_shape_dims(shape) == 2 ? "" : "3D ", bw_shape_type_name(shape));
    return problem;
}

static const char *read_anchor(lua_State *L, int entry, void *label) {
    bw_shape shape;
    const char *problem = read_flat_shape(L, entry, &shape);
    if (!problem)
        *(bw_map_label *)label =
            (bw_map_label){bw_front_bounds(&shape), .is_round = shape.kind == BW_SHAPE_CIRCLE};
    return problem;
}

/* Reading a list can run a script's code, so each obstacle is kept alive in the table at index 4.
 */
static const char *read_obstacle(lua_State *L, int entry, void *shape) {
    lua_pushvalue(L, entry);
    lua_pushboolean(L, true);
    if (lua_isuserdata(L, entry))
        lua_rawset(L, 4);
    lua_settop(L, entry);
    return read_flat_shape(L, entry, shape);
}

/* A line is covered by boxes that are that thin, and any other shape by its bounds. Gives their
 * number, and fills `rects` unless that is NULL. */
static size_t cover(const bw_shape *shape, double thickness, bw_rect *rects) {
    bw_chain chain = bw_chain_of(shape);
    if (bw_shape_form(shape) != BW_STROKE || chain.count < 2) {
        if (rects)
            *rects = bw_front_bounds(shape);
        return 1;
    }
    size_t count = 0;
    for (uint32_t leg = 1; leg < chain.count; leg++) {
        bw_pair from = bw_vertex(&chain, leg - 1), to = bw_vertex(&chain, leg), way = to - from,
                start = from;
        size_t pieces = (size_t)bw_clamp(ceil(bw_min(fabs(way[BW_X]), fabs(way[BW_Y])) / thickness),
                                         1, MOST_PIECES);
        for (size_t piece = 1; rects && piece <= pieces; piece++) {
            bw_pair end = piece == pieces ? to : from + way * ((double)piece / (double)pieces);
            rects[count + piece - 1] =
                bw_rect_of_pairs(bw_pair_min(start, end), bw_pair_max(start, end));
            start = end;
        }
        count += pieces;
    }
    return count;
}

static void read_obstacles(lua_State *L, bw_labelling *request, double thickness) {
    uint32_t shape_count;
    const bw_shape *shapes = bw_option_obstacles(L, 3, read_obstacle, sizeof *shapes, &shape_count);
    size_t count = 0;
    for (uint32_t i = 0; i < shape_count; i++) {
        count += cover(&shapes[i], thickness, NULL);
        if (count > BW_MOST_ENTRIES)
            bw_raise_argument(L, 3, "the obstacles have more than %d parts", BW_MOST_ENTRIES);
    }
    bw_rect *rects = bw_push_scratch(L, count, sizeof *rects);
    request->obstacles = rects;
    for (uint32_t i = 0; i < shape_count; i++)
        request->obstacle_count +=
            (uint32_t)cover(&shapes[i], thickness, rects + request->obstacle_count);
}

static void push_results(lua_State *L, const bw_labelling *request, bool of_leaders) {
    lua_createtable(L, (int)request->count, 0);
    for (uint32_t i = 0; i < request->count; i++) {
        const bw_map_label *label = &request->labels[i];
        bw_shape shape = bw_shape_of_rect(&label->box);
        bw_point ends[] = {bw_point_of_pair(label->leader[0]), bw_point_of_pair(label->leader[1])};
        bw_check_stop(L, i);
        if (label->is_placed &&
            (!of_leaders || (label->has_leader && !bw_make_line(BW_SEGMENT, ends, &shape))))
            bw_push_shape(L, &shape);
        else
            lua_pushboolean(L, false);
        lua_rawseti(L, -2, i + 1);
    }
}

int bw_lua_labels(lua_State *L) {
    lua_settop(L, 3);
    lua_newtable(L);
    bw_check_options(L, 3, (const char *const[]){"gap", "bounds", "obstacles", NULL});
    bw_rect bounds;
    bw_labelling request = {.count = bw_check_list(L, 1, "anchors")};
    uint32_t size_count = bw_check_list(L, 2, "sizes");
    if (size_count != request.count)
        bw_raise_argument(L, 2, "one size for each of the %d anchors expected, got %d",
                          (int)request.count, (int)size_count);
    request.gap = bw_option_size(L, 3, "gap", 2);
    request.bounds = bw_option_rect(L, 3, "bounds", &bounds);
    request.labels =
        bw_check_entries(L, 1, request.count, "anchor", read_anchor, sizeof *request.labels);
    const bw_rect *sizes =
        bw_check_entries(L, 2, request.count, "size", bw_read_size_entry, sizeof *sizes);
    double mean_height = DBL_MIN;
    for (uint32_t i = 0; i < request.count; i++) {
        bw_pair_store(request.labels[i].size, bw_pair_load(sizes[i].max));
        mean_height += sizes[i].max[BW_Y] / request.count;
    }
    read_obstacles(L, &request, mean_height / 4);
    bw_context context = bw_lua_context(L);
    bw_check_status(L, bw_layout_labels(&context, &request));
    push_results(L, &request, false);
    push_results(L, &request, true);
    return 2;
}
