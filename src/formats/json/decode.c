/* JSON to plain data. */
#include "bindings/arguments.h"
#include "bindings/hidden_types.h"
#include "formats/json/plain_data.h"
#include "formats/json/saved_files.h"
#include "formats/json/shape_json.h"
#include "formats/text/decoding.h"
#include "looks/looks.h"
#include "platform/threads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLOTS_PER_LEVEL = 12
};

typedef struct document {
    json_t *root;
} document;

static int close_document(lua_State *L) {
    document *parsed = lua_touserdata(L, 1);
    json_decref(parsed->root);
    parsed->root = NULL;
    return 0;
}

/* Jansson seeds its hashes on first use, which not all of its builds guard against threads. */
static void seed_hashes(void) {
    json_object_seed(0);
}

static json_t *push_parsed(lua_State *L, const char *path, bw_text text, size_t flags) {
    static const luaL_Reg metamethods[] = {
        {"__close", close_document}, {"__gc", close_document}, {NULL, NULL}};
    document *parsed = bw_push_hidden_value(L, sizeof *parsed, 0, "boxwood.json", metamethods);
    lua_toclose(L, -1);
    text = bw_push_decoded_text(L, text);
    bw_run_alone(seed_hashes);
    json_error_t error;
    parsed->root = json_loadb(text.bytes, text.length, JSON_ALLOW_NUL | flags, &error);
    if (!parsed->root)
        bw_raise(L, "%s:%d: not valid JSON: %s%s", path, error.line, error.text,
                 json_error_code(&error) == json_error_invalid_utf8 ? "; save the file as UTF-8"
                                                                    : "");
    lua_pop(L, 1);
    return parsed->root;
}

json_t *bw_push_parsed_json(lua_State *L, const char *path, bw_text text) {
    return push_parsed(L, path, text, JSON_REJECT_DUPLICATES);
}

json_t *bw_push_lax_json(lua_State *L, const char *path, bw_text text) {
    return push_parsed(L, path, text, JSON_DECODE_ANY);
}

void bw_check_json_format(lua_State *L, const json_t *root, int format, const char *kind) {
    json_t *given = json_object_get(root, "format");
    if (json_number_value(given) > format) {
        bw_decode(L, given);
        bw_raise(L, "format %s is newer than this Boxwood, which reads format %d",
                 lua_tostring(L, -1), format);
    }
    if (json_number_value(given) < 1 || fmod(json_number_value(given), 1) != 0)
        bw_raise(L, "not %s: it lacks \"format\": 1", kind);
}

static void decode(lua_State *L, json_t *json, int depth);

static void decode_bytes(lua_State *L, const json_t *json) {
    const char *hex = json_string_value(json);
    size_t length = json_string_length(json);
    if (!hex || length % 2 || strspn(hex, "0123456789abcdefABCDEF") != length)
        bw_raise(L, "\"$bytes\" must be a string of two hex digits for each byte");
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (size_t i = 0; i < length; i += 2)
        luaL_addchar(&bytes, (char)strtol((char[]){hex[i], hex[i + 1], '\0'}, NULL, 16));
    luaL_pushresult(&bytes);
}

static void decode_number(lua_State *L, const json_t *json) {
    static const char *const names[] = {"inf", "-inf", "nan", NULL};
    static const double numbers[] = {INFINITY, -INFINITY, NAN};
    lua_pushstring(L, json_string_value(json));
    int which = bw_find_name(L, -1, names);
    if (which < 0)
        bw_raise(L, "\"$number\" must be one of inf, -inf, nan");
    lua_pop(L, 1);
    lua_pushnumber(L, numbers[which]);
}

static void open_table(lua_State *L, int depth) {
    if (depth >= BW_DEEPEST_DATA)
        bw_raise(L, "data is nested more than %d deep", BW_DEEPEST_DATA);
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    lua_newtable(L);
}

static void decode_pairs(lua_State *L, const json_t *json, int depth) {
    if (!json_is_array(json))
        bw_raise(L, "\"$pairs\" must be a list");
    open_table(L, depth);
    for (size_t i = 0; i < json_array_size(json); i++) {
        const json_t *pair = json_array_get(json, i);
        if (json_array_size(pair) != 2 || json_is_null(json_array_get(pair, 0)))
            bw_raise(L, "item %I of \"$pairs\" must be [key, value]", (lua_Integer)i + 1);
        decode(L, json_array_get(pair, 0), depth + 1);
        decode(L, json_array_get(pair, 1), depth + 1);
        lua_rawset(L, -3);
    }
}

static void decode_look(lua_State *L, const char *mark, json_t *json, int depth) {
    const bw_look_type *const *type = bw_look_types;
    while (*type && strcmp((*type)->mark, mark) != 0)
        type++;
    if (!*type)
        bw_raise(L,
                 "\"%s\" is none of $shape, $pairs, $bytes, $number, $color, $stroke, $text, "
                 "$image, $sound, $file",
                 mark);
    decode(L, json, depth + 1);
    int fields = lua_gettop(L);
    const char *problem = lua_istable(L, fields) ? bw_find_unknown_option(L, fields, (*type)->keys)
                                                 : "an object expected";
    if (problem)
        bw_raise(L, "\"%s\": %s", mark, problem);
    bw_make_look(L, *type, fields);
    lua_remove(L, fields);
}

/* An object whose one key begins with $ stands for a value that JSON lacks. */
static bool decode_marked(lua_State *L, json_t *object, int depth) {
    void *member = json_object_iter(object);
    if (json_object_size(object) != 1 || json_object_iter_key(member)[0] != '$')
        return false;
    const char *mark = json_object_iter_key(member);
    json_t *json = json_object_iter_value(member);
    if (strcmp(mark, "$shape") == 0) {
        bw_take_shape_members(L, json);
    } else if (strcmp(mark, "$pairs") == 0) {
        decode_pairs(L, json, depth);
    } else if (strcmp(mark, "$bytes") == 0) {
        decode_bytes(L, json);
    } else if (strcmp(mark, "$number") == 0) {
        decode_number(L, json);
    } else if (strcmp(mark, "$file") == 0) {
        bw_push_referred_file(L, json);
    } else {
        decode_look(L, mark, json, depth);
    }
    return true;
}

static void decode_object(lua_State *L, json_t *object, int depth) {
    open_table(L, depth);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        decode(L, json_object_iter_value(at), depth + 1);
        lua_setfield(L, -2, json_object_iter_key(at));
    }
}

static void decode_array(lua_State *L, const json_t *array, int depth) {
    open_table(L, depth);
    for (size_t i = 0; i < json_array_size(array); i++) {
        decode(L, json_array_get(array, i), depth + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void decode(lua_State *L, json_t *json, int depth) {
    if (json_is_object(json)) {
        if (!decode_marked(L, json, depth))
            decode_object(L, json, depth);
    } else if (json_is_array(json)) {
        decode_array(L, json, depth);
    } else if (json_is_string(json)) {
        lua_pushlstring(L, json_string_value(json), json_string_length(json));
    } else if (json_is_integer(json)) {
        lua_pushinteger(L, json_integer_value(json));
    } else if (json_is_real(json)) {
        lua_pushnumber(L, json_real_value(json));
    } else if (json_is_boolean(json)) {
        lua_pushboolean(L, json_is_true(json));
    } else {
        lua_pushnil(L);
    }
}

void bw_decode(lua_State *L, json_t *json) {
    decode(L, json, 0);
}
