/* `boxwood.json`, whose reader the levels use too. */
#include "formats/json/module.h"

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "formats/json/plain_data.h"

#include <string.h>

enum {
    DEEPEST = 128
};

/* The list on top of the stack was made from that value, if it is an array. */
static void make_nulls_false(lua_State *L, const json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_is_null(json_array_get(json, i))) {
            lua_pushboolean(L, false);
            lua_rawseti(L, -2, (lua_Integer)i + 1);
        }
}

/* A Lua list cannot end in nil, so in a list under `dense_key`, which may be NULL, null is false.
 */
static void push_json(lua_State *L, json_t *json, int depth, const char *dense_key) {
    if (depth > DEEPEST)
        bw_raise(L, "values are nested over %d deep", DEEPEST);
    luaL_checkstack(L, 2, NULL);
    const char *key;
    json_t *member;
    size_t position;
    if (json_is_object(json)) {
        lua_createtable(L, 0, (int)json_object_size(json));
        json_object_foreach(json, key, member) {
            push_json(L, member, depth + 1, dense_key);
            if (dense_key && strcmp(key, dense_key) == 0)
                make_nulls_false(L, member);
            lua_setfield(L, -2, key);
        }
    } else if (json_is_array(json)) {
        lua_createtable(L, (int)json_array_size(json), 0);
        json_array_foreach(json, position, member) {
            push_json(L, member, depth + 1, dense_key);
            lua_rawseti(L, -2, (lua_Integer)position + 1);
        }
    } else {
        bw_decode(L, json);
    }
}

int bw_parse_json_file(lua_State *L) {
    push_json(L, bw_push_parsed_json(L, luaL_checkstring(L, 1), bw_check_text(L, 2)), 0,
              "__value"); /* where LDtk keeps a field's value */
    return 1;
}

static int decode(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    push_json(L, bw_push_lax_json(L, luaL_optstring(L, 2, "text"), bw_to_text(L, 1)), 0, NULL);
    return 1;
}

enum {
    VALUE = 1,
    PIECES
};

static bool keep_piece(void *user, const char *bytes, size_t length) {
    lua_State *L = user;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bw_stop_if_told(L);
    lua_pushlstring(L, bytes, length);
    lua_rawseti(L, PIECES, (lua_Integer)lua_rawlen(L, PIECES) + 1);
    return true;
}

static int encode(lua_State *L) {
    luaL_checkany(L, VALUE);
    lua_settop(L, VALUE);
    lua_newtable(L);
    bw_json_writer out = {.write = keep_piece, .user = L, .L = L};
    bw_encoder encoder = bw_push_encoder(&out);
    encoder.strict = encoder.unmarked = true;
    if (!bw_encode(&encoder, VALUE))
        bw_raise(L, "cannot encode value%s: %s", encoder.path, encoder.problem);
    bw_json_flush(&out);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, PIECES); i++) {
        lua_rawgeti(L, PIECES, i);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    return 1;
}

void bw_push_json_module(lua_State *L) {
    static const luaL_Reg functions[] = {{"decode", decode}, {"encode", encode}, {NULL, NULL}};
    luaL_newlib(L, functions);
}
