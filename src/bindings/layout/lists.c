/* Checks on the lists that layout functions take, and on the boxes and sizes in them. */
#include "bindings/layout/lists.h"

#include <locale.h>
#include <math.h>
#include <string.h>

/* One entry on its own, or entries keyed by name, would otherwise pass for an empty list. */
static void refuse_strays(lua_State *L, int arg, int list, const char *plural) {
    static const char *const members[] = {"top", "bottom", "x", "w", "width", NULL};
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1))
        if (lua_istable(L, -1) || lua_isuserdata(L, -1) || bw_find_name(L, -2, members) >= 0)
            bw_raise_argument(L, arg, "list of %s expected, got a table with the key %s", plural,
                              bw_describe(L, -2));
}

static uint32_t check_list_at(lua_State *L, int arg, int list, const char *plural) {
    if (!lua_istable(L, list))
        bw_raise_argument(L, arg, "list of %s expected, got %s", plural, bw_describe(L, list));
    lua_Integer length = luaL_len(L, list);
    if (length < 0 || length > BW_MOST_ENTRIES) {
        lua_pushinteger(L, length);
        bw_raise_argument(L, arg, "at most %d %s expected, got %s", BW_MOST_ENTRIES, plural,
                          bw_describe(L, -1));
    }
    if (length == 0)
        refuse_strays(L, arg, list, plural);
    return (uint32_t)length;
}

uint32_t bw_check_list(lua_State *L, int arg, const char *plural) {
    return check_list_at(L, arg, arg, plural);
}

static void *check_entries_at(lua_State *L, int arg, int list, uint32_t count, const char *noun,
                              bw_entry_reader *read, size_t element_size) {
    char *elements = bw_push_scratch(L, count, element_size);
    int entry = lua_gettop(L) + 1;
    for (uint32_t i = 0; i < count; i++) {
        bw_check_stop(L, i);
        lua_geti(L, list, i + 1);
        const char *problem = read(L, entry, elements + i * element_size);
        if (problem)
            bw_raise_entry(L, arg, noun, i, problem);
        lua_pop(L, 1);
    }
    return elements;
}

void *bw_check_entries(lua_State *L, int arg, uint32_t count, const char *noun,
                       bw_entry_reader *read, size_t element_size) {
    return check_entries_at(L, arg, arg, count, noun, read, element_size);
}

void *bw_option_obstacles(lua_State *L, int arg, bw_entry_reader *read, size_t element_size,
                          uint32_t *count) {
    *count =
        bw_push_option(L, arg, "obstacles") ? check_list_at(L, arg, lua_gettop(L), "obstacles") : 0;
    return check_entries_at(L, arg, lua_gettop(L), *count, "obstacle", read, element_size);
}

void bw_raise_entry(lua_State *L, int arg, const char *noun, uint32_t index, const char *problem) {
    bw_raise_argument(L, arg, "%s %d: %s", noun, (int)index + 1, problem);
}

const char *bw_read_rect(lua_State *L, int index, bw_rect *rect) {
    bw_box box;
    const char *problem = bw_read_box(L, index, &box);
    if (problem)
        return problem;
    if (box.dims != 2)
        return lua_pushfstring(L, "a 2D box expected, got a 3D box");
    *rect = bw_rect_of_box(&box);
    return NULL;
}

static const char *const size_names[2][2] = {{"width", "w"}, {"height", "h"}};

/* Pushes the entry's width or height under either name, and returns that; else NULL. */
static const char *push_side(lua_State *L, int entry, int axis) {
    for (int i = 0; i < 2; i++)
        if (bw_push_option(L, entry, size_names[axis][i]))
            return size_names[axis][i];
    return NULL;
}

/* A table such as {w=, h=} has a size, though it is neither a point nor a box. */
static bool read_named_size(lua_State *L, int entry, double size[2]) {
    bool found = true;
    for (int axis = 0; axis < 2 && found; axis++)
        found = push_side(L, entry, axis) && bw_to_finite(L, -1, &size[axis]);
    lua_settop(L, entry);
    return found;
}

/* Read as a box, a table with a bad width or height would be blamed for having no x. */
static const char *explain_named_size(lua_State *L, int entry, const char *as_shape) {
    if (!push_side(L, entry, BW_X) && !push_side(L, entry, BW_Y))
        return as_shape;
    for (int axis = 0; axis < 2; axis++) {
        const char *name = push_side(L, entry, axis);
        double side;
        if (!name)
            return lua_pushfstring(L, "%s is missing", size_names[axis][0]);
        if (!bw_to_finite(L, -1, &side))
            return lua_pushfstring(L, "%s must be a finite number, got %s", name,
                                   bw_describe(L, -1));
    }
    return as_shape;
}

static const char *read_shape_size(lua_State *L, int entry, double size[2]) {
    bw_shape shape;
    if (!lua_istable(L, entry) && !bw_to_shape(L, entry, &shape))
        return lua_pushfstring(L, "a size such as {width, height} expected, got %s",
                               bw_describe(L, entry));
    const char *problem = bw_read_shape(L, entry, &shape);
    if (problem)
        return explain_named_size(L, entry, problem);
    const bw_point *point = bw_as_point(&shape);
    const bw_box *box = bw_as_box(&shape);
    if (!(point || box) || bw_shape_dims(&shape) != 2)
        return "a 2D point or box expected";
    for (int axis = 0; axis < 2; axis++)
        size[axis] = box ? box->max[axis] - box->min[axis] : point->at[axis];
    return NULL;
}

const char *bw_read_size(lua_State *L, int entry, double size[2]) {
    const char *problem = read_named_size(L, entry, size) ? NULL : read_shape_size(L, entry, size);
    if (problem)
        return problem;
    if (size[BW_X] < 0 || size[BW_Y] < 0)
        return lua_pushfstring(L, "a size must not be negative, got %s x %s",
                               bw_spell(L, size[BW_X]).text, bw_spell(L, size[BW_Y]).text);
    return NULL;
}

const char *bw_read_size_entry(lua_State *L, int entry, void *rect) {
    bw_rect *box = rect;
    *box = (bw_rect){{0, 0}, {0, 0}};
    return bw_read_size(L, entry, box->max);
}

const char *bw_read_rect_entry(lua_State *L, int entry, void *rect) {
    return bw_read_rect(L, entry, rect);
}

const bw_rect *bw_option_rect(lua_State *L, int arg, const char *key, bw_rect *rect) {
    if (!bw_push_option(L, arg, key))
        return NULL;
    const char *problem = bw_read_rect(L, -1, rect);
    if (problem)
        bw_raise_argument(L, arg, "%s: %s", key, problem);
    lua_pop(L, 1);
    return rect;
}

double bw_number_before(lua_State *L, int entry, const char *unit) {
    size_t length, unit_length = strlen(unit);
    const char *text = lua_tolstring(L, entry, &length);
    if (length <= unit_length || strcmp(text + length - unit_length, unit) != 0)
        return NAN;
    for (size_t i = 0; i < length; i++) /* no locale's own decimal sign counts */
        if (text[i] == ',' || (unsigned char)text[i] > '~')
            return NAN;
    int top = lua_gettop(L);
    lua_pushlstring(L, text, length - unit_length);
    if (!lua_isnumber(L, -1) && strlen(text) == length) /* Lua knows only one-byte signs */
        luaL_gsub(L, lua_tostring(L, -1), ".", localeconv()->decimal_point);
    double number = lua_isnumber(L, -1) ? lua_tonumber(L, -1) : NAN;
    lua_settop(L, top);
    return number;
}
