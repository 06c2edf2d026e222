/* A mark gets only the fields that mean something for its kind. */
#include "testing/marks.h"

#include "bindings/values.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* These set a field of the table on top of the stack. */

static void set_number(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static void set_string(lua_State *L, const char *key, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

static void set_color(lua_State *L, const char *key, boxwood_color color) {
    char text[sizeof "#rrggbbaa"];
    snprintf(text, sizeof text, "#%08" PRIx32, color);
    if ((color & 0xFF) == 0xFF)
        text[sizeof "#rrggbb" - 1] = '\0';
    set_string(L, key, color & 0xFF ? text : NULL);
}

/* A box may lie too far away for a Box, which is always finite. */
static void set_box(lua_State *L, const char *key, boxwood_rect rect) {
    if (!isfinite(rect.right - rect.left) || !isfinite(rect.bottom - rect.top))
        return;
    bw_push_box(L, &(bw_box){.dims = 2,
                             .min = {rect.left, rect.top},
                             .max = {fmax(rect.left, rect.right), fmax(rect.top, rect.bottom)}});
    lua_setfield(L, -2, key);
}

static void set_numbers(lua_State *L, const char *key, const double *numbers, size_t count) {
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, key);
}

static void set_text(lua_State *L, const boxwood_mark *mark) {
    static const char *const aligns[] = {"left", "center", "right"};
    set_string(L, "text", mark->text);
    set_string(L, "align", aligns[mark->align]);
    set_number(L, "font_size", mark->font_size);
    set_number(L, "angle", mark->angle);
}

static void set_image(lua_State *L, const boxwood_mark *mark) {
    const boxwood_image *image = mark->image;
    set_string(L, "image", image->file->name);
    set_box(L, "part",
            (boxwood_rect){image->x, image->y, image->x + image->width, image->y + image->height});
    set_flag(L, "flip_x", image->flip_x);
    set_flag(L, "flip_y", image->flip_y);
    set_number(L, "angle", mark->angle);
}

/* Returns the name of the kind. */
static const char *set_fields_of_kind(lua_State *L, const boxwood_mark *mark) {
    switch (mark->kind) {
    case BOXWOOD_MARK_BOX:
    case BOXWOOD_MARK_CIRCLE:
        set_number(L, "radius", mark->radius);
        return mark->kind == BOXWOOD_MARK_BOX ? "box" : "circle";
    case BOXWOOD_MARK_LINE:
        return "line";
    case BOXWOOD_MARK_TEXT:
        set_text(L, mark);
        return "text";
    case BOXWOOD_MARK_SLOPE:
        set_number(L, "floor_y1", mark->floor_y1);
        set_number(L, "floor_y2", mark->floor_y2);
        return "slope";
    case BOXWOOD_MARK_POLYGON:
    case BOXWOOD_MARK_PATH:
        set_numbers(L, "points", mark->points, 2 * (size_t)mark->point_count);
        return mark->kind == BOXWOOD_MARK_PATH ? "path" : "polygon";
    case BOXWOOD_MARK_IMAGE:
        set_image(L, mark);
        return "image";
    }
    return NULL;
}

static void push_mark(lua_State *L, const boxwood_mark *mark) {
    lua_newtable(L);
    set_string(L, "kind", set_fields_of_kind(L, mark));
    set_string(L, "name", mark->name);
    set_number(L, "x1", mark->x1);
    set_number(L, "y1", mark->y1);
    if (mark->kind != BOXWOOD_MARK_CIRCLE && mark->kind != BOXWOOD_MARK_TEXT) {
        set_number(L, "x2", mark->x2);
        set_number(L, "y2", mark->y2);
    }
    set_color(L, "fill", mark->fill);
    set_color(L, "stroke", mark->stroke);
    if (mark->stroke & 0xFF)
        set_number(L, "stroke_width", mark->stroke_width);
    if (mark->clip)
        set_box(L, "clip", *mark->clip);
}

void bw_push_marks(lua_State *L, const boxwood_drawing *drawing) {
    lua_newtable(L);
    for (size_t i = 0; i < drawing->mark_count; i++) {
        push_mark(L, boxwood_drawing_mark(drawing, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
