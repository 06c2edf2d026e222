/* Color, and the other ways to write one. */
#include "scene/color.h"

#include "looks/looks.h"

#include <math.h>

enum {
    PARTS = BW_COLOR_PARTS
};

static const char *const keys[] = {"r", "g", "b", "a", NULL};

typedef struct color {
    double parts[PARTS];
    boxwood_color packed;
} color;

boxwood_color bw_pack_color(const double parts[]) {
    boxwood_color packed = 0;
    for (int i = 0; i < PARTS; i++) {
        double scaled = parts[i] * 0xFF;
        boxwood_color whole = (boxwood_color)scaled;
        packed = packed << 8 | (whole + (scaled - whole >= 0.5)); /* lround, without the call */
    }
    return packed;
}

void bw_unpack_color(boxwood_color packed, double parts[]) {
    for (int i = 0; i < PARTS; i++)
        parts[i] = (packed >> (24 - 8 * i) & 0xFF) / 255.0;
}

static void make(lua_State *L, int fields) {
    color *self = bw_push_look_block(L, sizeof *self);
    for (int i = 0; i < PARTS; i++, lua_pop(L, 1)) {
        bool is_opaque = lua_getfield(L, fields, keys[i]) == LUA_TNIL && i == PARTS - 1;
        self->parts[i] = is_opaque ? 1 : bw_check_eased(L, lua_gettop(L), keys[i], 0, 1);
        lua_pushnumber(L, self->parts[i]);
        lua_setfield(L, fields, keys[i]);
    }
    self->packed = bw_pack_color(self->parts);
}

void bw_push_color(lua_State *L, const double parts[]) {
    lua_createtable(L, 0, PARTS);
    for (int i = 0; i < PARTS; i++) {
        lua_pushnumber(L, parts[i]);
        lua_setfield(L, -2, keys[i]);
    }
    bw_make_look(L, &bw_color_type, lua_gettop(L));
    lua_remove(L, -2);
}

static boxwood_color parse(lua_State *L, int value, const char *name) {
    boxwood_color packed;
    if (lua_type(L, value) != LUA_TSTRING || !bw_parse_color(bw_to_text(L, value), &packed))
        bw_raise_field(L, name, "a CSS colour name or hex such as \"#ff8800\"", value);
    return packed;
}

/* Fills the fields from a colour in any form. */
static void unpack(lua_State *L, int value, const char *name, int fields) {
    const color *other = bw_to_look(L, value, &bw_color_type);
    size_t length = lua_istable(L, value) ? lua_rawlen(L, value) : 0;
    bool is_list = length == PARTS || length == PARTS - 1;
    double parsed[PARTS];
    bw_unpack_color(other || is_list ? 0 : parse(L, value, name), parsed);
    for (int i = 0; i < PARTS; i++) {
        if (is_list)
            lua_rawgeti(L, value, i + 1);
        else
            lua_pushnumber(L, other ? other->parts[i] : parsed[i]);
        lua_setfield(L, fields, keys[i]);
    }
}

static const color *coerce(lua_State *L, int value, const char *name) {
    if (!bw_to_look(L, value, &bw_color_type)) {
        lua_createtable(L, 0, PARTS);
        unpack(L, value, name, lua_gettop(L));
        bw_make_look(L, &bw_color_type, lua_gettop(L));
        lua_replace(L, value);
        lua_pop(L, 1);
    }
    return lua_touserdata(L, value);
}

boxwood_color bw_check_color(lua_State *L, int value, const char *name) {
    return lua_type(L, value) == LUA_TSTRING ? parse(L, value, name)
                                             : coerce(L, lua_absindex(L, value), name)->packed;
}

void bw_check_color_parts(lua_State *L, int value, const char *name, double parts[]) {
    if (lua_type(L, value) == LUA_TSTRING)
        bw_unpack_color(parse(L, value, name), parts);
    else
        memcpy(parts, coerce(L, value, name)->parts, PARTS * sizeof *parts);
}

bool bw_take_color(lua_State *L, int fields, const char *key, boxwood_color *packed) {
    if (!bw_push_look_field(L, fields, key))
        return false;
    *packed = coerce(L, lua_gettop(L), key)->packed;
    lua_setfield(L, fields, key);
    return true;
}

static bool read_arguments(lua_State *L, int fields) {
    if (lua_type(L, 1) == LUA_TNUMBER)
        return false;
    if (!lua_isnil(L, 2))
        bw_raise_argument(L, 2, "a whole colour takes no more; use :with{ a = 0.5 } for opacity");
    unpack(L, 1, "a colour", fields);
    return true;
}

static int color_lerp(lua_State *L) {
    const color *from = bw_check_look(L, 1, &bw_color_type);
    double share = bw_check_finite(L, 3);
    const color *to = coerce(L, 2, "the other colour");
    double parts[PARTS];
    for (int i = 0; i < PARTS; i++) {
        double part = from->parts[i] + (to->parts[i] - from->parts[i]) * share;
        parts[i] = share == 1 ? to->parts[i] : fmin(fmax(part, 0), 1);
    }
    bw_push_color(L, parts);
    return 1;
}

static const luaL_Reg methods[] = {{"lerp", color_lerp}, {NULL, NULL}};

const bw_look_type bw_color_type = {
    "Color", "$color", keys, PARTS, make, methods, .read_arguments = read_arguments};
