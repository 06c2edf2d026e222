/* Reads and writes state files. */
#include "formats/json/state_file.h"

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "formats/json/saved_files.h"

#include <string.h>

/* The second only adds "versions", and is written only if there are any. */
enum {
    FIRST_FORMAT = 1,
    STATE_FORMAT
};

void bw_add_section(lua_State *L, int sections, const char *mod) {
    lua_createtable(L, BW_SECTION_MOD + 1, 0);
    lua_insert(L, -2);
    lua_rawseti(L, -2, BW_SECTION_DATA);
    lua_pushstring(L, mod);
    lua_rawseti(L, -2, BW_SECTION_MOD);
    lua_pushvalue(L, -1);
    lua_rawseti(L, sections, (lua_Integer)lua_rawlen(L, sections) + 1);
    if (mod) {
        lua_pushvalue(L, -1);
        lua_setfield(L, sections, mod);
    }
}

void bw_write_storage(bw_json_writer *out, int data) {
    lua_State *L = out->L;
    bw_encoder encoder = bw_push_encoder(out);
    encoder.strict = true;
    if (!lua_istable(L, data))
        encoder.problem = lua_pushfstring(L, "it must be a table, got %s", bw_describe(L, data));
    if (encoder.problem || !bw_encode(&encoder, data))
        bw_raise(L, "cannot save storage%s: %s", encoder.path, encoder.problem);
}

/* Returns how many there are. */
static int write_versions(bw_json_writer *out, int sections) {
    lua_State *L = out->L;
    int section = lua_gettop(L) + 1, count = 0;
    for (lua_Integer i = 2; lua_rawgeti(L, sections, i) != LUA_TNIL;
         i++, lua_settop(L, section - 1)) {
        if (lua_rawgeti(L, section, BW_SECTION_VERSION) == LUA_TNIL)
            continue;
        lua_rawgeti(L, section, BW_SECTION_MOD);
        bw_json_raw(out, count++ == 0 ? ",\n  \"versions\": {" : ", ");
        bw_json_text(out, bw_to_text(L, -1));
        bw_json_raw(out, ": ");
        bw_json_text(out, bw_to_text(L, -2));
    }
    lua_pop(L, 1);
    bw_json_raw(out, count > 0 ? "}" : "");
    return count;
}

void bw_write_state_file(bw_json_writer *out, int sections,
                         int (*push_data)(lua_State *L, int section)) {
    lua_State *L = out->L;
    bw_gather_files(out);
    int section = lua_gettop(L) + 1;
    lua_Integer count = (lua_Integer)lua_rawlen(L, sections);
    bw_json_raw(out, "{\n  \"format\": ");
    bw_json_integer(out, write_versions(&(bw_json_writer){.L = L}, sections) ? STATE_FORMAT
                                                                             : FIRST_FORMAT);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, section - 1)) {
        lua_rawgeti(L, sections, i);
        lua_rawgeti(L, section, BW_SECTION_MOD);
        const char *mod = lua_tostring(L, -1), *key = mod ? mod : "storage";
        push_data(L, section);
        bw_json_raw(out, i == 1 ? ",\n  " : i == 2 ? ",\n  \"mods\": {\n    " : ",\n    ");
        bw_json_text(out, (bw_text){key, strlen(key)});
        bw_json_raw(out, ": ");
        bw_write_storage(out, lua_gettop(L));
    }
    bw_json_raw(out, count > 1 ? "\n  }" : "");
    write_versions(out, sections);
    bw_write_files(out);
    bw_json_raw(out, "\n}\n");
    bw_json_flush(out);
}

typedef struct reading {
    const char *name;
    bw_text text;
    json_t *root;
    const char *mod; /* whose section is being read */
} reading;

/* An unknown key is refused, because writing the file back would drop it. */
static void check_outline(lua_State *L, json_t *root) {
    bw_check_json_format(L, root, STATE_FORMAT, "a state file");
    if (!json_object_get(root, "storage"))
        bw_raise(L, "not a state file: it lacks \"storage\"");
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "versions") == 0 &&
            json_number_value(json_object_get(root, "format")) > FIRST_FORMAT)
            continue;
        if (strcmp(key, "format") != 0 && strcmp(key, "storage") != 0 && strcmp(key, "mods") != 0 &&
            (strcmp(key, "files") != 0 || !json_is_object(json_object_iter_value(at))))
            bw_raise(L, "\"%s\" is none of format, storage, mods, files", key);
    }
    const json_t *mods = json_object_get(root, "mods");
    if (mods && !json_is_object(mods))
        bw_raise(L, "\"mods\" must be an object");
}

static void read_section(lua_State *L, int sections, const char *mod, json_t *json) {
    bw_decode(L, json);
    if (!lua_istable(L, -1))
        bw_raise(L, "storage must be a table, got %s", bw_describe(L, -1));
    bw_add_section(L, sections, mod);
    lua_pop(L, 1);
}

static void read_versions(lua_State *L, int sections, json_t *versions) {
    if (versions && !json_is_object(versions))
        bw_raise(L, "\"versions\" must be an object");
    const char *mod;
    json_t *version;
    json_object_foreach(versions, mod, version) {
        if (!json_is_string(version) || lua_getfield(L, sections, mod) == LUA_TNIL)
            bw_raise(L, "the version of %s must be text, and that of a mod in \"mods\"", mod);
        bw_decode(L, version);
        lua_rawseti(L, -2, BW_SECTION_VERSION);
        lua_pop(L, 1);
    }
}

static int read_sections(lua_State *L) {
    reading *file = lua_touserdata(L, 1);
    check_outline(L, file->root);
    bw_read_files(L, file->root);
    lua_newtable(L);
    int sections = lua_gettop(L);
    read_section(L, sections, NULL, json_object_get(file->root, "storage"));
    json_t *mods = json_object_get(file->root, "mods");
    for (void *at = json_object_iter(mods); at; at = json_object_iter_next(mods, at)) {
        file->mod = json_object_iter_key(at);
        read_section(L, sections, file->mod, json_object_iter_value(at));
    }
    file->mod = NULL;
    read_versions(L, sections, json_object_get(file->root, "versions"));
    return 1;
}

static int parse_sections(lua_State *L) {
    reading *file = lua_touserdata(L, 1);
    file->root = bw_push_parsed_json(L, file->name, file->text);
    lua_pushcfunction(L, read_sections);
    lua_pushlightuserdata(L, file);
    if (!bw_try(L, 1, 1)) {
        const char *problem = lua_tostring(L, -1);
        if (file->mod)
            bw_raise(L, "%s: mod %s: %s", file->name, file->mod, problem);
        bw_raise(L, "%s: %s", file->name, problem);
    }
    return 1;
}

void bw_read_state_file(lua_State *L, const char *name, bw_text text) {
    reading file = {.name = name, .text = text};
    lua_pushcfunction(L, parse_sections);
    lua_pushlightuserdata(L, &file);
    lua_call(L, 1, 1);
}
