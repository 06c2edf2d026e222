/* Text: nested strings and styles, flattened into runs as it is made. */
#include "bindings/core_calls.h"
#include "looks/files.h"
#include "looks/looks.h"

#include <math.h>

enum {
    DEEPEST = 32,
    LONGEST_FAMILY = 255
};

static const char *const keys[] = {"content", "font",  "size",   "bold", "italic",
                                   "color",   "angle", "valign", NULL};

static bool names_font_file(bw_text name) {
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".woff", ".woff2", NULL};
    for (const char *const *ending = endings; *ending; ending++)
        if (name.length > strlen(*ending) &&
            bw_same_letters(name.bytes + name.length - strlen(*ending), *ending))
            return true;
    return false;
}

static void take_font(lua_State *L, int fields, bw_run *style) {
    if (!bw_push_look_field(L, fields, "font"))
        return;
    int value = lua_gettop(L);
    bw_text name = lua_type(L, value) == LUA_TSTRING ? bw_to_text(L, value) : (bw_text){0};
    if (bw_to_file(L, value) || names_font_file(name))
        style->span.font = bw_check_file(L, value, "font", BW_FONT_FILE);
    else if (name.length == 0 || name.length > LONGEST_FAMILY || !bw_is_clean_text(name))
        bw_raise_field(L, "font", "the name of a family, or of a .ttf or .otf file", value);
    else
        style->span.family = name.bytes;
    style->has_font = true;
    lua_setfield(L, fields, "font");
}

/* Here false counts, as it undoes what a text around this one says. */
static bool take_flag(lua_State *L, int fields, const char *key, bool *flag) {
    int type = lua_getfield(L, fields, key);
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
        bw_raise_field(L, key, "true or false", -1);
    *flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return type != LUA_TNIL;
}

static bw_run take_style(lua_State *L, int fields) {
    bw_run style = {0};
    take_font(L, fields, &style);
    style.has_size = bw_push_look_field(L, fields, "size");
    if (style.has_size)
        style.span.font_size = bw_check_eased(L, lua_gettop(L), "size", 0, INFINITY);
    style.has_bold = take_flag(L, fields, "bold", &style.span.bold);
    style.has_italic = take_flag(L, fields, "italic", &style.span.italic);
    style.has_color = bw_take_color(L, fields, "color", &style.span.color);
    return style;
}

static bw_run inherit(bw_run run, const bw_run *outer) {
    const bw_run *font = run.has_font ? &run : outer;
    return (bw_run){{.length = run.span.length,
                     .family = font->span.family,
                     .font = font->span.font,
                     .font_size = (run.has_size ? &run : outer)->span.font_size,
                     .color = (run.has_color ? &run : outer)->span.color,
                     .bold = (run.has_bold ? &run : outer)->span.bold,
                     .italic = (run.has_italic ? &run : outer)->span.italic},
                    run.has_font || outer->has_font,
                    run.has_size || outer->has_size,
                    run.has_color || outer->has_color,
                    run.has_bold || outer->has_bold,
                    run.has_italic || outer->has_italic};
}

/* Pushes a list of the content's parts, and adds up what they need. */
static int take_parts(lua_State *L, int fields, bw_rich_text *totals) {
    bool is_list = lua_getfield(L, fields, "content") == LUA_TTABLE;
    int content = lua_gettop(L), parts = content + 1;
    lua_Integer count = is_list ? (lua_Integer)lua_rawlen(L, content) : 1;
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; lua_rawseti(L, parts, i++)) {
        if (is_list)
            lua_rawgeti(L, content, i);
        else
            lua_pushvalue(L, content);
        const bw_rich_text *inner = bw_to_look(L, parts + 1, &bw_text_type);
        if (!inner && !lua_isstring(L, -1))
            bw_raise_field(L, is_list ? lua_pushfstring(L, "part %I of the content", i) : "content",
                           is_list ? "a string or a Text" : "a string, a Text or a list of them",
                           parts + 1);
        if (inner && inner->depth >= totals->depth)
            totals->depth = inner->depth + 1;
        totals->run_count += inner ? inner->run_count : 1;
        totals->text.length += inner ? inner->text.length : bw_to_text(L, -1).length;
    }
    if (totals->depth > DEEPEST)
        bw_raise(L, "texts nest more than %d deep; gather the parts in one list", DEEPEST);
    for (lua_pushnil(L); is_list && lua_next(L, content); lua_pop(L, 1))
        if (!lua_isinteger(L, -2))
            bw_raise(L, "the content has the key %s; options go in a second table",
                     bw_describe(L, parts + 1));
    lua_settop(L, parts);
    if (count == 0) /* so that the count of runs bounds the work on any text */
        totals->run_count = 1;
    if (is_list)
        lua_pushvalue(L, parts);
    else
        lua_rawgeti(L, parts, 1);
    lua_setfield(L, fields, "content");
    return parts;
}

static void make(lua_State *L, int fields) {
    static const char *const valigns[] = {"top", "middle", "bottom", NULL};
    bw_run style = take_style(L, fields);
    bw_rich_text totals = {.angle = bw_take_angle(L, fields),
                           .valign = bw_take_choice(L, fields, "valign", valigns, BW_USUAL_VALIGN)};
    int parts = take_parts(L, fields, &totals);
    size_t runs_end = sizeof totals + totals.run_count * sizeof style;
    bw_rich_text *self = bw_push_look_block(L, runs_end + totals.text.length + 1);
    char *end = (char *)self + runs_end;
    *self = totals;
    self->text.bytes = end;
    bw_run *next = self->runs;
    for (lua_Integer i = 1; lua_rawgeti(L, parts, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        bw_check_stop(L, (size_t)i);
        const bw_rich_text *inner = bw_to_look(L, lua_gettop(L), &bw_text_type);
        bw_text text = inner ? inner->text : bw_to_text(L, -1);
        const bw_run *runs = inner ? inner->runs : &(bw_run){.span.length = text.length};
        for (size_t run = 0; run < (inner ? inner->run_count : 1); run++, next++) {
            *next = inherit(runs[run], &style);
            self->largest_size = fmax(self->largest_size, next->span.font_size);
        }
        memcpy(end, text.bytes, text.length);
        end += text.length;
    }
    lua_pop(L, 1);
}

static bool push_member(lua_State *L, const void *self, const char *name) {
    bw_text text = ((const bw_rich_text *)self)->text;
    return strcmp(name, "plain") == 0 && lua_pushlstring(L, text.bytes, text.length);
}

const bw_look_type bw_text_type = {"Text", "$text", keys, 1, make, .push_member = push_member};
