/* Reads where a body is and what it is like from a method's arguments. */
#include "bindings/blocks.h"
#include "bindings/world/handle.h"
#include "geometry/box.h"

#include <math.h>

static void check_four_numbers(lua_State *L, int arg, bw_placement *placement) {
    for (int axis = 0; axis < 2; axis++)
        placement->rect.min[axis] = bw_check_finite(L, arg + axis);
    for (int axis = 0; axis < 2; axis++) {
        int size_arg = arg + 2 + axis;
        double size = placement->size[axis] = bw_check_finite(L, size_arg);
        placement->rect.max[axis] = placement->rect.min[axis] + size;
        if (size < 0)
            bw_raise_argument(L, size_arg, "size must not be negative, got %f", size);
        if (!bw_span_is_valid(placement->rect.min[axis], placement->rect.max[axis]))
            bw_check_status(L, BW_OUT_OF_RANGE);
    }
}

int bw_check_placement(lua_State *L, int arg, bw_placement *placement) {
    if (lua_type(L, arg) == LUA_TNUMBER) {
        check_four_numbers(L, arg, placement);
        return arg + 4;
    }
    bw_box box = bw_check_box(L, arg);
    if (box.dims != 2)
        bw_raise_argument(L, arg, "a world is 2D, got a 3D box");
    placement->rect = bw_rect_of_box(&box);
    for (int axis = 0; axis < 2; axis++)
        placement->size[axis] = box.max[axis] - box.min[axis];
    return arg + 1;
}

uint32_t bw_option_bits(lua_State *L, int arg, const char *key, uint32_t fallback) {
    if (!bw_push_option(L, arg, key))
        return fallback;
    double bits; /* negative ones come from ~x and LuaJIT's bit library */
    if (!bw_to_finite(L, -1, &bits) || bits != floor(bits) ||
        fabs(bits) > UINT32_MAX + (bits < 0) * 1.0)
        bw_raise_option(L, arg, key, "a whole number of 32 bits");
    lua_pop(L, 1);
    return (uint32_t)(int64_t)bits;
}

void bw_check_body(lua_State *L, int arg, bw_body_settings *settings) {
    static const char *const fields[] = {"kind", "layer", "mask", NULL};
    static const char *const kinds[] = {"solid", "actor", "trigger", "one_way", NULL};
    if (!bw_check_options(L, arg, fields))
        return;
    settings->kind = bw_option_choice(L, arg, "kind", kinds, settings->kind);
    settings->layer = bw_option_bits(L, arg, "layer", settings->layer);
    settings->mask = bw_option_bits(L, arg, "mask", settings->mask);
}
