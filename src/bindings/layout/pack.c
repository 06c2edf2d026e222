/* layout.pack. */
#include "layout/pack.h"

#include "bindings/layout/lists.h"

#include <math.h>

/* A table such as {w=, h=} has a size, though it is neither a point nor a box. */
static bool read_named_size(lua_State *L, int entry, double size[2]) {
    static const char *const names[2][2] = {{"width", "w"}, {"height", "h"}};
    bool found = true;
    for (int axis = 0; axis < 2 && found; axis++)
        found = (bw_push_option(L, entry, names[axis][0]) ||
                 bw_push_option(L, entry, names[axis][1])) &&
                bw_to_finite(L, -1, &size[axis]);
    lua_settop(L, entry);
    return found;
}

static const char *read_size(lua_State *L, int entry, double size[2]) {
    if (!read_named_size(L, entry, size)) {
        bw_shape shape;
        const char *problem = bw_read_shape(L, entry, &shape);
        if (problem)
            return problem;
        bool is_box = shape.kind == BW_SHAPE_BOX;
        if (shape.kind == BW_SHAPE_LINE || (is_box ? shape.box.dims : shape.point.dims) != 2)
            return "a 2D point or box expected";
        for (int axis = 0; axis < 2; axis++)
            size[axis] = is_box ? shape.box.max[axis] - shape.box.min[axis] : shape.point.at[axis];
    }
    if (size[BW_X] < 0 || size[BW_Y] < 0)
        return lua_pushfstring(L, "a size must not be negative, got %f x %f", size[BW_X],
                               size[BW_Y]);
    return NULL;
}

static int return_failure(lua_State *L, const bw_rect *boxes, uint32_t count, uint32_t too_large) {
    lua_pushnil(L);
    if (too_large < count)
        lua_pushfstring(L, "size %d, of %f x %f, does not fit even alone", (int)too_large + 1,
                        boxes[too_large].max[BW_X], boxes[too_large].max[BW_Y]);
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
    bw_rect *boxes = bw_push_scratch(L, count, sizeof *boxes), bounds = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
        bw_check_stop(L, i);
        lua_geti(L, 1, i + 1);
        boxes[i] = bounds;
        const char *problem = read_size(L, lua_gettop(L), boxes[i].max);
        if (problem)
            bw_raise_entry(L, 1, "size", i, problem);
    }
    bw_context context = bw_lua_context(L);
    bw_status status = bw_layout_pack(&context, boxes, count, &options, &too_large);
    if (status == BW_NO_ROOM)
        return return_failure(L, boxes, count, too_large);
    bw_check_status(L, status);
    for (uint32_t i = 0; i < count; i++)
        bounds = bw_rect_union(&bounds, &boxes[i]);
    bw_push_rects(L, boxes, count);
    bw_box whole = bw_box_of_rect(&bounds);
    bw_push_box(L, &whole);
    return 2;
}
