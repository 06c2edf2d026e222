/* What the types share. */
#include "looks/looks.h"

#include "bindings/hidden_types.h"
#include "bindings/tables.h"
#include "looks/files.h"

#include <math.h>
#include <stdio.h>

const bw_look_type *const bw_look_types[] = {&bw_color_type, &bw_stroke_type, &bw_text_type,
                                             &bw_image_type, &bw_sound_type,  NULL};

enum {
    FIELDS = 1,
    TYPE,
    LONGEST_QUOTE = 60
};

#define OWN_TYPE ((const bw_look_type *)lua_touserdata(L, lua_upvalueindex(1)))

const bw_look_type *bw_type_of_look(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA)
        return NULL;
    lua_getiuservalue(L, index, TYPE);
    const void *claimed = lua_touserdata(L, -1);
    lua_pop(L, 1);
    const bw_look_type *const *type = bw_look_types;
    while (*type && *type != claimed)
        type++;
    return *type;
}

const void *bw_to_look(lua_State *L, int index, const bw_look_type *type) {
    return bw_type_of_look(L, index) == type ? lua_touserdata(L, index) : NULL;
}

const void *bw_check_look(lua_State *L, int arg, const bw_look_type *type) {
    if (bw_type_of_look(L, arg) != type)
        bw_raise_argument(L, arg, "%s expected, got %s", type->name, bw_describe(L, arg));
    return lua_touserdata(L, arg);
}

int bw_push_look_fields(lua_State *L, int index) {
    lua_getiuservalue(L, index, FIELDS);
    return lua_gettop(L);
}

static int look_with(lua_State *L) {
    const bw_look_type *type = OWN_TYPE;
    bw_check_look(L, 1, type);
    luaL_checktype(L, 2, LUA_TTABLE);
    bw_check_options(L, 2, type->keys);
    bw_push_copy(L, bw_push_look_fields(L, 1));
    bw_copy_entries(L, 2, lua_gettop(L));
    bw_make_look(L, type, lua_gettop(L));
    return 1;
}

static int look_index(lua_State *L) {
    const bw_look_type *type = OWN_TYPE;
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING)
        return 1;
    if (type->push_member && type->push_member(L, bw_check_look(L, 1, type), lua_tostring(L, 2)))
        return 1;
    lua_getfield(L, bw_push_look_fields(L, 1), lua_tostring(L, 2));
    const boxwood_file *file = bw_to_file(L, -1);
    if (file)
        lua_pushstring(L, file->name);
    else if (lua_istable(L, -1))
        bw_push_copy(L, lua_gettop(L));
    return 1;
}

static int look_newindex(lua_State *L) {
    bw_raise(L, "a %s cannot be changed; `with` makes another", OWN_TYPE->name);
}

/* Of the two fields on top of the stack. */
static bool are_equal(lua_State *L) {
    if (!lua_istable(L, -1) || !lua_istable(L, -2))
        return lua_compare(L, -1, -2, LUA_OPEQ);
    bool equal = lua_rawlen(L, -1) == lua_rawlen(L, -2);
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, -1); equal && i > 0; i--, lua_pop(L, 2)) {
        lua_rawgeti(L, -2, i);
        lua_rawgeti(L, -2, i);
        equal = lua_compare(L, -1, -2, LUA_OPEQ);
    }
    return equal;
}

static int look_eq(lua_State *L) {
    const bw_look_type *type = OWN_TYPE;
    bool equal = bw_to_look(L, 1, type) && bw_to_look(L, 2, type);
    for (const char *const *key = type->keys; equal && *key; key++, lua_settop(L, 2)) {
        int first = bw_push_look_fields(L, 1), second = bw_push_look_fields(L, 2);
        lua_getfield(L, first, *key);
        lua_getfield(L, second, *key);
        equal = are_equal(L);
    }
    lua_pushboolean(L, equal);
    return 1;
}

/* Replaces the field on top of the stack with the way that a script would write it. */
static void spell_field(lua_State *L) {
    int value = lua_gettop(L);
    const boxwood_file *file = bw_to_file(L, value);
    if (file) {
        lua_pushfstring(L, "\"%s\"", file->name);
    } else if (lua_istable(L, value)) {
        lua_pushliteral(L, "{");
        for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, value); i++) {
            bool is_long = lua_rawlen(L, -1) > LONGEST_QUOTE;
            lua_pushstring(L, is_long ? ", ..." : i > 1 ? ", " : "");
            if (!is_long) {
                lua_rawgeti(L, value, i);
                spell_field(L);
            }
            lua_concat(L, lua_gettop(L) - value);
            if (is_long)
                break;
        }
        lua_pushliteral(L, "}");
        lua_concat(L, 2);
    } else if (lua_type(L, value) == LUA_TNUMBER) {
        bw_numeral numeral;
        snprintf(numeral.text, sizeof numeral.text, "%.14g", lua_tonumber(L, value));
        bw_use_decimal_point(numeral.text);
        lua_pushstring(L, numeral.text);
    } else if (lua_type(L, value) == LUA_TSTRING) {
        bw_describe(L, value);
    } else {
        luaL_tolstring(L, value, NULL);
    }
    lua_replace(L, value);
    lua_settop(L, value);
}

static int look_tostring(lua_State *L) {
    const bw_look_type *type = OWN_TYPE;
    int fields = bw_push_look_fields(L, 1), options = 0;
    lua_pushfstring(L, "%s%s", type->name, type->positional ? "(" : "{");
    for (int i = 0; type->keys[i]; i++, lua_concat(L, lua_gettop(L) - fields)) {
        if (lua_getfield(L, fields, type->keys[i]) == LUA_TNIL) {
            lua_pop(L, 1);
            continue;
        }
        spell_field(L);
        const char *opening = type->positional ? ", {" : "";
        if (i < type->positional)
            lua_pushstring(L, i > 0 ? ", " : "");
        else
            lua_pushfstring(L, "%s%s = ", options++ ? ", " : opening, type->keys[i]);
        lua_insert(L, -2);
    }
    lua_pushstring(L, !type->positional ? "}" : options ? "})" : ")");
    lua_concat(L, 2);
    return 1;
}

static void push_metatable(lua_State *L, const bw_look_type *type) {
    static const luaL_Reg metamethods[] = {{"__index", look_index},
                                           {"__newindex", look_newindex},
                                           {"__eq", look_eq},
                                           {"__tostring", look_tostring},
                                           {NULL, NULL}};
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, type) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    /* A game may have a type of the same name in the registry, so this goes by the mark. */
    bw_push_hidden_type(L, type->mark, NULL);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushlightuserdata(L, (void *)type);
    lua_newtable(L);
    if (type->methods)
        luaL_setfuncs(L, type->methods, 0);
    lua_pushvalue(L, -2);
    lua_pushcclosure(L, look_with, 1);
    lua_setfield(L, -2, "with");
    luaL_setfuncs(L, metamethods, 2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void *bw_make_look(lua_State *L, const bw_look_type *type, int fields) {
    int result = lua_gettop(L) + 1;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    type->make(L, fields);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    lua_pushvalue(L, fields);
    lua_setiuservalue(L, result, FIELDS);
    lua_pushlightuserdata(L, (void *)type);
    lua_setiuservalue(L, result, TYPE);
    push_metatable(L, type);
    lua_setmetatable(L, result);
    return lua_touserdata(L, result);
}

static int construct(lua_State *L) {
    const bw_look_type *type = OWN_TYPE;
    int options = type->positional + 1, fields = options + 1;
    lua_settop(L, options);
    lua_newtable(L);
    if (!type->read_arguments || !type->read_arguments(L, fields)) {
        if (bw_check_options(L, options, type->keys + type->positional))
            bw_copy_entries(L, options, fields);
        for (int i = 0; i < type->positional; i++) {
            lua_pushvalue(L, i + 1);
            lua_setfield(L, fields, type->keys[i]);
        }
    }
    bw_make_look(L, type, fields);
    return 1;
}

static int call_constructor(lua_State *L) {
    lua_remove(L, 1);
    return construct(L);
}

void bw_add_look_constructors(lua_State *L, int globals) {
    for (const bw_look_type *const *type = bw_look_types; *type; type++) {
        lua_newtable(L);
        lua_pushlightuserdata(L, (void *)*type);
        lua_pushcclosure(L, construct, 1);
        lua_setfield(L, -2, "new");
        lua_newtable(L);
        lua_pushlightuserdata(L, (void *)*type);
        lua_pushcclosure(L, call_constructor, 1);
        lua_setfield(L, -2, "__call");
        lua_setmetatable(L, -2);
        lua_setfield(L, globals, (*type)->name);
    }
}

double bw_check_eased(lua_State *L, int value, const char *name, double least, double most) {
    static const double overshoot = 0.25;
    double number;
    if (!bw_to_finite(L, value, &number) || number < least - overshoot || number > most + overshoot)
        bw_raise_field(
            L, name, isinf(most) ? "a finite number of at least 0" : "a number from 0 to 1", value);
    return fmin(fmax(number, least), most);
}

bool bw_push_look_field(lua_State *L, int fields, const char *key) {
    if (lua_getfield(L, fields, key) == LUA_TBOOLEAN && !lua_toboolean(L, -1)) {
        lua_pushnil(L);
        lua_setfield(L, fields, key);
    }
    if (lua_toboolean(L, -1))
        return true;
    lua_pop(L, 1);
    return false;
}

bool bw_take_switch(lua_State *L, int fields, const char *key) {
    if (!bw_push_look_field(L, fields, key))
        return false;
    if (!lua_isboolean(L, -1))
        bw_raise_field(L, key, "true or false", -1);
    lua_pop(L, 1);
    return true;
}

double bw_take_angle(lua_State *L, int fields) {
    double angle = 0;
    if (!bw_push_look_field(L, fields, "angle"))
        return 0;
    if (!bw_to_finite(L, -1, &angle))
        bw_raise_field(L, "angle", "a finite number", -1);
    lua_pop(L, 1);
    return angle;
}

int bw_take_choice(lua_State *L, int fields, const char *key, const char *const names[],
                   int fallback) {
    if (!bw_push_look_field(L, fields, key))
        return fallback;
    int value = lua_gettop(L), choice = bw_find_name(L, value, names);
    if (choice < 0)
        bw_raise_field(L, key, lua_pushfstring(L, "one of %s", bw_join_names(L, names)), value);
    lua_pop(L, 1);
    return choice;
}
