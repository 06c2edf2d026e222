/* Plain data to JSON. A table's form is chosen from the entries that are written, so that data
 * which is read back is written the same way again. */
#include "base/sort.h"
#include "bindings/core_calls.h"
#include "bindings/tables.h"
#include "formats/json/plain_data.h"
#include "formats/json/saved_files.h"
#include "formats/json/shape_json.h"
#include "looks/files.h"
#include "looks/looks.h"

#include <math.h>
#include <string.h>

enum {
    REPEATS_AT_FIRST = 1000000,
    REPEATS_PER_VALUE = 100,
    BYTES_PER_REPEAT = 16,
    SLOTS_PER_LEVEL = 12,
    LEVELS_IN_PATH = 16
};

/* In the order in which keys are written. */
typedef enum key_kind {
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
    KEY_BOOLEAN
} key_kind;

typedef struct key {
    key_kind kind;
    lua_Integer integer; /* or the boolean */
    double number;
    bw_text text;
} key;

typedef enum table_form {
    AS_OBJECT,
    AS_ARRAY,
    AS_PAIRS
} table_form;

static bool encode_value(bw_encoder *encoder, int value);

bw_encoder bw_push_encoder(bw_json_writer *out) {
    lua_newtable(out->L);
    return (bw_encoder){
        .out = out, .visits = lua_gettop(out->L), .repeats_left = REPEATS_AT_FIRST, .path = ""};
}

static bool is_scalar(lua_State *L, int index) {
    return lua_isboolean(L, index) || lua_isstring(L, index);
}

/* Of the key and value on top of the stack. */
static bool is_plain_entry(const bw_encoder *encoder, int table) {
    lua_State *L = encoder->out->L;
    bw_shape shape;
    if (!is_scalar(L, -2))
        return false;
    if (!lua_istable(L, -1))
        return is_scalar(L, -1) || bw_to_shape(L, lua_gettop(L), &shape) ||
               bw_type_of_look(L, lua_gettop(L)) || bw_to_file(L, -1);
    lua_pushvalue(L, -1);
    lua_rawget(L, encoder->visits);
    bool is_open = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return !is_open && !lua_rawequal(L, -1, table);
}

static key key_at(lua_State *L, int index) {
    if (lua_isboolean(L, index))
        return (key){.kind = KEY_BOOLEAN, .integer = lua_toboolean(L, index)};
    if (lua_isinteger(L, index))
        return (key){.kind = KEY_INTEGER, .integer = lua_tointeger(L, index)};
    if (lua_type(L, index) == LUA_TNUMBER)
        return (key){.kind = KEY_FLOAT, .number = lua_tonumber(L, index)};
    return (key){.kind = KEY_STRING, .text = bw_to_text(L, index)};
}

static void push_key(lua_State *L, const key *which) {
    if (which->kind == KEY_BOOLEAN)
        lua_pushboolean(L, (int)which->integer);
    else if (which->kind == KEY_INTEGER)
        lua_pushinteger(L, which->integer);
    else if (which->kind == KEY_FLOAT)
        lua_pushnumber(L, which->number);
    else
        lua_pushlstring(L, which->text.bytes, which->text.length);
}

static bool precedes(void *user, const key *a, const key *b) {
    (void)user;
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->kind != KEY_STRING)
        return a->kind == KEY_FLOAT ? a->number < b->number : a->integer < b->integer;
    return bw_text_precedes(a->text, b->text);
}

BW_DEFINE_SORT(sort_keys, key, precedes)

/* A strict encoder meets bad values in the order of their keys, so it always names the same. */
static bool is_listed(const bw_encoder *encoder, int table) {
    return encoder->strict ? is_scalar(encoder->out->L, -2) : is_plain_entry(encoder, table);
}

/* Counts the entries to write, and lists the keys of the first `room`. */
static size_t list_keys(const bw_encoder *encoder, int table, key *keys, size_t room) {
    lua_State *L = encoder->out->L;
    size_t count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (is_listed(encoder, table) && count++ < room)
            keys[count - 1] = key_at(L, -2);
    return count;
}

bool bw_has_plain_entries(const bw_encoder *encoder, int table) {
    return list_keys(encoder, table, NULL, 0) > 0;
}

static table_form form_of(const bw_encoder *encoder, const key *keys, size_t count) {
    bool named = true, numbered = true;
    for (size_t i = 0; i < count; i++) {
        const key *k = &keys[i];
        numbered = numbered && k->kind == KEY_INTEGER && k->integer == (lua_Integer)i + 1;
        named = named && k->kind == KEY_STRING && (encoder->unmarked || k->text.bytes[0] != '$') &&
                bw_is_clean_text(k->text);
    }
    return named ? AS_OBJECT : numbered ? AS_ARRAY : AS_PAIRS;
}

static const char *kind_of(lua_State *L, int index) {
    bw_shape shape;
    if (bw_to_shape(L, index, &shape))
        return "a geometry value";
    if (bw_type_of_look(L, index))
        return lua_pushfstring(L, "%s values", bw_type_of_look(L, index)->name);
    if (lua_isuserdata(L, index) && strcmp(bw_describe(L, index), "Entity") == 0)
        return "an entity";
    return lua_isthread(L, index) ? "a coroutine"
                                  : lua_pushfstring(L, "a %s", luaL_typename(L, index));
}

static bool check_keys(bw_encoder *encoder, int table) {
    lua_State *L = encoder->out->L;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (!is_scalar(L, -2)) {
            encoder->problem =
                lua_pushfstring(L, "it has %s for a key", kind_of(L, lua_gettop(L) - 1));
            return false;
        }
    return true;
}

/* Of the key and value on top of the stack. */
static void check_entry(bw_encoder *encoder, int table) {
    lua_State *L = encoder->out->L;
    if (is_plain_entry(encoder, table))
        return;
    encoder->problem = lua_istable(L, -1)
                           ? "it leads back to a table that holds it"
                           : lua_pushfstring(L, "%s is not plain data", kind_of(L, lua_gettop(L)));
}

static bool is_name(const key *which) {
    static const char letters[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    return which->kind == KEY_STRING && which->text.bytes[0] > '9' &&
           strspn(which->text.bytes, letters) == which->text.length;
}

/* The path grows from its far end, as the encoder backs out of each table. */
static void prepend_to_path(bw_encoder *encoder, const key *which, int depth) {
    lua_State *L = encoder->out->L;
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    push_key(L, which);
    if (depth > LEVELS_IN_PATH)
        encoder->path = "...";
    else if (is_name(which))
        encoder->path = lua_pushfstring(L, ".%s%s", which->text.bytes, encoder->path);
    else
        encoder->path = lua_pushfstring(L, "[%s]%s", bw_describe(L, -1), encoder->path);
}

static bool encode_entries(bw_encoder *encoder, int table, const key *keys, size_t count,
                           bool repeated) {
    static const struct {
        const char *open, *before_key, *after_key, *after_value, *close;
    } forms[] = {[AS_OBJECT] = {"{", "", ": ", "", "}"},
                 [AS_ARRAY] = {"[", "", "", "", "]"},
                 [AS_PAIRS] = {"{\"$pairs\": [", "[", ", ", "]", "]}"}};
    bw_json_writer *out = encoder->out;
    table_form form = form_of(encoder, keys, count);
    if (form == AS_PAIRS && encoder->unmarked) {
        encoder->problem = "a table must be a list without gaps, or have only text for keys";
        return false;
    }
    int slot = lua_gettop(out->L) + 1, value = slot + 1, depth = encoder->depth;
    bw_json_raw(out, forms[form].open);
    for (size_t i = 0; i < count; i++) {
        bw_json_raw(out, i > 0 ? ", " : "");
        bw_json_raw(out, forms[form].before_key);
        push_key(out->L, &keys[i]);
        if (form != AS_ARRAY)
            encode_value(encoder, slot);
        bw_json_raw(out, forms[form].after_key);
        lua_pushvalue(out->L, slot);
        bool is_string = lua_rawget(out->L, table) == LUA_TSTRING;
        size_t bytes = keys[i].text.length + (is_string ? lua_rawlen(out->L, value) : 0);
        if (repeated)
            encoder->repeats_left -= 1 + (int64_t)(bytes / BYTES_PER_REPEAT);
        if (encoder->repeats_left < 0)
            encoder->problem = "its tables are shared so often that over a million values repeat";
        else if (encoder->strict)
            check_entry(encoder, table);
        if (encoder->problem || !encode_value(encoder, value)) {
            if (out->on_bad_entry)
                out->on_bad_entry(out->L, table, slot, value);
            prepend_to_path(encoder, &keys[i], depth);
            return false;
        }
        bw_json_raw(out, forms[form].after_value);
        lua_pop(out->L, 2);
    }
    bw_json_raw(out, forms[form].close);
    return true;
}

/* Returns whether the table had been visited before. */
static bool set_open(const bw_encoder *encoder, int table, bool open) {
    lua_State *L = encoder->out->L;
    lua_pushvalue(L, table);
    bool visited = lua_rawget(L, encoder->visits) != LUA_TNIL;
    lua_pushvalue(L, table);
    lua_pushboolean(L, open);
    lua_rawset(L, encoder->visits);
    lua_pop(L, 1);
    return visited;
}

static bool encode_table(bw_encoder *encoder, int table) {
    lua_State *L = encoder->out->L;
    if (++encoder->depth > BW_DEEPEST_DATA) {
        encoder->problem = "its tables are nested more than 200 deep";
        return false;
    }
    luaL_checkstack(L, SLOTS_PER_LEVEL, NULL);
    bw_unwrap_view(L, table);
    if (encoder->strict && !check_keys(encoder, table))
        return false;
    bool repeated = set_open(encoder, table, true);
    size_t room = list_keys(encoder, table, NULL, 0);
    key *keys = bw_push_scratch(L, room + room / 2, sizeof *keys);
    /* A weak table may have lost entries to the collector meanwhile. */
    size_t count = list_keys(encoder, table, keys, room);
    count = count < room ? count : room;
    sort_keys(NULL, NULL, keys, count, keys + count);
    if (!encode_entries(encoder, table, keys, count, repeated))
        return false;
    lua_pop(L, 1);
    set_open(encoder, table, false);
    encoder->depth--;
    return true;
}

static void encode_string(bw_json_writer *out, bw_text text) {
    static const char digits[] = "0123456789abcdef";
    if (bw_is_clean_text(text)) {
        bw_json_text(out, text);
        return;
    }
    bw_json_raw(out, "{\"$bytes\": \"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = text.bytes[i];
        bw_json_raw(out, (char[]){digits[byte >> 4], digits[byte & 0xF], '\0'});
    }
    bw_json_raw(out, "\"}");
}

static void encode_float(bw_json_writer *out, double number) {
    if (isfinite(number)) {
        bw_json_float(out, number);
        return;
    }
    bw_json_raw(out, "{\"$number\": ");
    bw_json_raw(out, isnan(number) ? "\"nan\"}" : number > 0 ? "\"inf\"}" : "\"-inf\"}");
}

/* NULL if JSON has such a value. */
static const char *find_lack(lua_State *L, int value) {
    if (lua_type(L, value) == LUA_TNUMBER)
        return isfinite(lua_tonumber(L, value)) ? NULL : "JSON has only finite numbers";
    if (lua_type(L, value) == LUA_TSTRING)
        return bw_is_clean_text(bw_to_text(L, value)) ? NULL : "a string must be UTF-8 text";
    return lua_isnil(L, value) || lua_isboolean(L, value)
               ? NULL
               : lua_pushfstring(L, "JSON has nothing for %s", kind_of(L, value));
}

static bool encode_look(bw_encoder *encoder, int value) {
    bw_json_writer *out = encoder->out;
    bw_json_raw(out, "{\"");
    bw_json_raw(out, bw_type_of_look(out->L, value)->mark);
    bw_json_raw(out, "\": ");
    if (!encode_table(encoder, bw_push_look_fields(out->L, value)))
        return false;
    lua_pop(out->L, 1);
    bw_json_raw(out, "}");
    return true;
}

static bool encode_value(bw_encoder *encoder, int value) {
    bw_json_writer *out = encoder->out;
    lua_State *L = out->L;
    bw_shape shape;
    if (lua_istable(L, value))
        return encode_table(encoder, value);
    if (encoder->unmarked && (encoder->problem = find_lack(L, value)))
        return false;
    if (lua_isinteger(L, value)) {
        bw_json_integer(out, lua_tointeger(L, value));
    } else if (lua_type(L, value) == LUA_TNUMBER) {
        encode_float(out, lua_tonumber(L, value));
    } else if (lua_type(L, value) == LUA_TSTRING) {
        encode_string(out, bw_to_text(L, value));
    } else if (bw_to_shape(L, value, &shape)) {
        bw_json_raw(out, "{\"$shape\": {");
        bw_write_shape_members(out, &shape);
        bw_json_raw(out, "}}");
    } else if (bw_to_file(L, value)) {
        bw_write_file_reference(out, value);
    } else if (bw_type_of_look(L, value)) {
        return encode_look(encoder, value);
    } else {
        bw_json_raw(out, lua_isnil(L, value) ? "null" : lua_toboolean(L, value) ? "true" : "false");
    }
    return true;
}

bool bw_encode(bw_encoder *encoder, int value) {
    encoder->repeats_left += REPEATS_PER_VALUE;
    return encode_value(encoder, value);
}
