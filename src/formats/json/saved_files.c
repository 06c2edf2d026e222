/* A file's key is its hash, so that a value is written alike whatever else the document holds. */
#include "formats/json/saved_files.h"

#include "bindings/tables.h"
#include "looks/files.h"

#include <inttypes.h>
#include <stdio.h>

/* In the registry: a table that holds, weakly, the files of the document that is being read. */
#define BEING_READ "boxwood.files_being_read"

void bw_gather_files(bw_json_writer *out) {
    lua_newtable(out->L);
    out->files = lua_gettop(out->L);
}

static void write_key(bw_json_writer *out, int file) {
    char key[sizeof "\"0123456789abcdef\""];
    snprintf(key, sizeof key, "\"%016" PRIx64 "\"", bw_to_file(out->L, file)->id);
    bw_json_raw(out, key);
}

void bw_write_file_reference(bw_json_writer *out, int file) {
    lua_State *L = out->L;
    bw_json_raw(out, "{\"$file\": ");
    write_key(out, file);
    bw_json_raw(out, "}");
    if (!out->files)
        return;
    lua_pushvalue(L, file);
    if (lua_rawget(L, out->files) == LUA_TNIL) {
        lua_pushvalue(L, file);
        lua_rawseti(L, out->files, (lua_Integer)lua_rawlen(L, out->files) + 1);
        lua_pushvalue(L, file);
        lua_pushboolean(L, true);
        lua_rawset(L, out->files);
    }
    lua_pop(L, 1);
}

void bw_write_files(bw_json_writer *out) {
    lua_State *L = out->L;
    lua_Integer count = out->write ? (lua_Integer)lua_rawlen(L, out->files) : 0;
    bw_encoder encoder = bw_push_encoder(out);
    int file = lua_gettop(L) + 1;
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, file - 1)) {
        lua_rawgeti(L, out->files, i);
        const char *name = bw_to_file(L, file)->name;
        bw_json_raw(out, i == 1 ? ",\n  \"files\": {\n    " : ",\n    ");
        write_key(out, file);
        bw_json_raw(out, ": {\"name\": ");
        bw_json_text(out, (bw_text){name, strlen(name)});
        bw_json_next_key(out, "content");
        bw_push_file_bytes(L, file);
        bw_encode(&encoder, file + 1);
        bw_json_raw(out, i == count ? "}\n  }" : "}");
    }
}

void bw_read_files(lua_State *L, const json_t *root) {
    json_t *files = json_object_get(root, "files"), *entry;
    const char *key;
    lua_newtable(L);
    int read = lua_gettop(L);
    json_object_foreach(files, key, entry) {
        bw_decode(L, json_object_get(entry, "name"));
        bw_decode(L, json_object_get(entry, "content"));
        if (lua_type(L, read + 1) != LUA_TSTRING || lua_type(L, read + 2) != LUA_TSTRING)
            bw_raise(L, "file \"%s\" must have a \"name\" and a \"content\"", key);
        bw_push_file_of_bytes(L, read + 1, read + 2, BW_ANY_FILE, 0);
        lua_setfield(L, read, key);
        lua_settop(L, read);
    }
    lua_newtable(L);
    bw_weaken(L, "v");
    lua_pushvalue(L, read);
    lua_rawseti(L, -2, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, BEING_READ);
}

void bw_push_referred_file(lua_State *L, const json_t *key) {
    int result = lua_gettop(L) + 1;
    if (!json_is_string(key) || lua_getfield(L, LUA_REGISTRYINDEX, BEING_READ) == LUA_TNIL ||
        lua_rawgeti(L, -1, 1) == LUA_TNIL ||
        lua_getfield(L, -1, json_string_value(key)) == LUA_TNIL)
        bw_raise(L, "\"$file\" must be a key of \"files\"");
    lua_replace(L, result);
    lua_settop(L, result);
}
