/* Checks and pushes the value of a style field. */
#include "runtime/scene/style_values.h"

#include <math.h>
#include <string.h>

static const char *const align_names[] = {"left", "center", "right", NULL};

static void read_value(lua_State *L, int value, bw_field field, bw_style *style) {
    const char *name = bw_field_names[field];
    void *member = (char *)style + bw_style_fields[field].offset;
    double *number = member;
    switch (bw_style_fields[field].type) {
    case BW_STYLE_TEXT:
        if (!lua_isstring(L, value))
            bw_raise_field(L, name, "a string", value);
        *(bw_text *)member = bw_to_text(L, value);
        break;
    case BW_STYLE_LABEL:
        if (!style->rich && !lua_isstring(L, value))
            bw_raise_field(L, name, "a string or a Text", value);
        style->label = style->rich ? style->rich->text : bw_to_text(L, value);
        break;
    case BW_STYLE_FILL:
        style->fill = style->sprite ? 0 : bw_check_color(L, value, name);
        break;
    case BW_STYLE_STROKE:
        style->stroke = style->line ? style->line->color : bw_check_color(L, value, name);
        break;
    case BW_STYLE_COLOR:
        *(boxwood_color *)member = bw_check_color(L, value, name);
        break;
    case BW_STYLE_ALIGN:
        if (bw_find_name(L, value, align_names) < 0)
            bw_raise_field(L, name, "one of left, center, right", value);
        *(boxwood_align *)member = bw_find_name(L, value, align_names);
        break;
    case BW_STYLE_SIZE:
        *number = bw_check_eased(L, value, name, 0, INFINITY);
        break;
    case BW_STYLE_SHARE:
        *number = bw_check_eased(L, value, name, 0, 1);
        break;
    case BW_STYLE_NUMBER:
        if (!bw_to_finite(L, value, number))
            bw_raise_field(L, name, "a finite number", value);
        break;
    case BW_STYLE_SWITCH:
        if (!lua_isboolean(L, value))
            bw_raise_field(L, name, "true or false", value);
        *(bool *)member = lua_toboolean(L, value);
        break;
    }
}

void bw_set_style(lua_State *L, bw_style *style, bw_field field, int value) {
    const bw_style_field *which = &bw_style_fields[field];
    if (field == BW_FIELD_LABEL)
        style->rich = bw_to_look(L, value, &bw_text_type);
    else if (field == BW_FIELD_FILL)
        style->sprite = bw_to_look(L, value, &bw_image_type);
    else if (field == BW_FIELD_STROKE)
        style->line = bw_to_look(L, value, &bw_stroke_type);
    if (lua_isnil(L, value)) {
        memcpy((char *)style + which->offset, (const char *)&bw_plain_style + which->offset,
               which->size);
        style->given &= ~(1U << field);
    } else {
        read_value(L, value, field, style);
        style->given |= 1U << field;
    }
}

void bw_check_label(lua_State *L, bw_style *style, int arg) {
    style->rich = bw_to_look(L, arg, &bw_text_type);
    style->label = style->rich ? style->rich->text : bw_check_text(L, arg);
}

void bw_push_style(lua_State *L, const bw_style *style, bw_field field) {
    bw_style_type type = bw_style_fields[field].type;
    const void *member = (const char *)style + bw_style_fields[field].offset;
    if (type == BW_STYLE_SWITCH)
        lua_pushboolean(L, *(const bool *)member);
    else if (type != BW_STYLE_SHARE && type != BW_STYLE_NUMBER && !bw_is_given(style, field))
        lua_pushnil(L);
    else if (type == BW_STYLE_ALIGN)
        lua_pushstring(L, align_names[*(const boxwood_align *)member]);
    else
        lua_pushnumber(L, *(const double *)member);
}
