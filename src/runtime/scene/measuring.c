/* Text is measured in pixels, as it would be drawn, and the answer is given in units. */
#include "runtime/scene/measuring.h"

#include "picture/labels.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/style_values.h"

/* Takes up the second argument in the style at `arg`, and returns the pixels in a unit. */
static double take_up(lua_State *L, int arg, bool by_camera, bool allows_other_fields) {
    bw_picture *picture = bw_runtime(L)->picture;
    bw_style style = bw_check_style_table(L, arg, 0, allows_other_fields);
    bw_check_label(L, &style, 2);
    bw_look look = {.scale = by_camera && !style.screen ? bw_camera_scale(picture) : 1};
    look.font_size =
        bw_is_given(&style, BW_FIELD_FONT_SIZE) ? style.font_size * look.scale : BW_FONT_PIXELS;
    bw_take_up_label(picture, &style, &look);
    return look.scale;
}

int bw_measure(lua_State *L, bool by_camera) {
    double size[2], scale = take_up(L, 3, by_camera, false);
    bw_measure_text(bw_runtime(L)->picture, size);
    bw_check_picture(L);
    lua_pushnumber(L, size[BW_X] / scale);
    lua_pushnumber(L, size[BW_Y] / scale);
    return 2;
}

int bw_wrap(lua_State *L, bool by_camera) {
    bw_picture *picture = bw_runtime(L)->picture;
    double width = bw_check_finite(L, 3), scale = take_up(L, 4, by_camera, false);
    bw_wrap_lines(picture, bw_min(width * scale, DBL_MAX), INFINITY);
    bw_check_picture(L);
    char *shown = bw_push_scratch(L, picture->prose.text.count, 1);
    lua_newtable(L);
    for (size_t i = 0; i < picture->prose.lines.count; i++) {
        bw_check_stop(L, i);
        bw_text_line line = picture->prose.lines.at[i];
        lua_pushlstring(L, shown, bw_copy_shown(picture, line.start, line.end, shown));
        lua_pushstring(L, line.ending ? line.ending : "");
        lua_concat(L, 2);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

int bw_label_size(lua_State *L, bool by_camera) {
    double most = lua_tonumber(L, 4) == INFINITY ? INFINITY : bw_opt_finite(L, 4, INFINITY);
    if (most < 0)
        bw_raise_argument(L, 4, "a width of at least 0 expected, got %s", bw_describe(L, 4));
    double size[2], scale = take_up(L, 3, by_camera, true);
    bw_picture *picture = bw_runtime(L)->picture;
    bw_size_label(picture, most * scale, size);
    bw_check_picture(L);
    bw_point point = {{size[BW_X] / scale, size[BW_Y] / scale}, 2};
    if (!bw_pair_is_finite(bw_pair_load(point.at)))
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_point(L, &point);
    return 1;
}
