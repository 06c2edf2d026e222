/* A file's userdata holds its pixels too, so the memory limit and the collector see them. */
#include "looks/files.h"

#include "base/hash.h"
#include "bindings/core_calls.h"
#include "bindings/hidden_types.h"
#include "bindings/tables.h"

#define FILE_TYPE "boxwood.media"
#define SERVICES "boxwood.file_services"
#define BY_BYTES "boxwood.files_by_bytes"

enum {
    BYTES = 1,
    NAME
};

void bw_set_file_services(lua_State *L, const bw_file_services *services) {
    lua_pushlightuserdata(L, (void *)services);
    lua_setfield(L, LUA_REGISTRYINDEX, SERVICES);
    lua_newtable(L);
    bw_weaken(L, "v");
    lua_setfield(L, LUA_REGISTRYINDEX, BY_BYTES);
}

static const bw_file_services *services_of(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, SERVICES);
    const bw_file_services *services = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return services;
}

const boxwood_file *bw_to_file(lua_State *L, int index) {
    return luaL_testudata(L, index, FILE_TYPE);
}

void bw_push_file_bytes(lua_State *L, int file) {
    lua_getiuservalue(L, file, BYTES);
}

static void check_problem(lua_State *L, const char *name, const char *problem) {
    if (problem)
        bw_raise(L, "cannot use %s: %s", name, problem);
}

static void push_new(lua_State *L, int name, int bytes, bw_file_kind kind,
                     boxwood_color transparent) {
    const bw_file_services *services = services_of(L);
    bw_text given = bw_to_text(L, name), content = bw_to_text(L, bytes);
    char *clean = bw_push_scratch(L, bw_room_to_clean(given), 1);
    bw_clean_text(given, clean);
    boxwood_file header = {.id = bw_hash_bytes(content.bytes, content.length) + transparent,
                           .name = clean,
                           .bytes = (const unsigned char *)content.bytes,
                           .length = content.length,
                           .transparent = transparent};
    check_problem(L, clean, bw_read_header(&header, kind));
    if (header.width > BOXWOOD_LARGEST_IMAGE || header.height > BOXWOOD_LARGEST_IMAGE)
        bw_raise(L, "cannot use %s: it is %d by %d pixels, and the limit is %d a side", clean,
                 header.width, header.height, BOXWOOD_LARGEST_IMAGE);
    if (header.seconds > BOXWOOD_LONGEST_SOUND)
        bw_raise(L, "cannot use %s: it lasts more than the limit of %d minutes", clean,
                 BOXWOOD_LONGEST_SOUND / 60);
    size_t count = services->decode ? (size_t)header.width * (size_t)header.height : 0;
    boxwood_file *file = lua_newuserdatauv(L, sizeof *file + count * sizeof(uint32_t), NAME);
    *file = header;
    if (count > 0) {
        check_problem(L, clean, services->decode(L, file, (uint32_t *)(file + 1)));
        file->pixels = (const uint32_t *)(file + 1);
    }
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, NAME);
    lua_pushvalue(L, bytes);
    lua_setiuservalue(L, -2, BYTES);
    bw_push_hidden_type(L, FILE_TYPE, NULL);
    lua_setmetatable(L, -2);
}

void bw_push_file_of_bytes(lua_State *L, int name, int bytes, bw_file_kind kind,
                           boxwood_color transparent) {
    lua_getfield(L, LUA_REGISTRYINDEX, BY_BYTES);
    int known = lua_gettop(L), key = known + 1;
    if (transparent)
        lua_pushfstring(L, "%I ", (lua_Integer)transparent); /* no file of ours begins so */
    lua_pushvalue(L, bytes);
    lua_concat(L, lua_gettop(L) - known);
    lua_pushvalue(L, key);
    if (lua_rawget(L, known) == LUA_TNIL) {
        push_new(L, name, bytes, kind, transparent);
        lua_pushvalue(L, key);
        lua_pushvalue(L, -2);
        lua_rawset(L, known);
    }
    lua_replace(L, known);
    lua_settop(L, known);
}

const boxwood_file *bw_check_file(lua_State *L, int value, const char *key, bw_file_kind kind) {
    int top = lua_gettop(L);
    if (lua_type(L, value) == LUA_TSTRING &&
        strlen(lua_tostring(L, value)) == lua_rawlen(L, value)) {
        services_of(L)->open(L, value, kind);
        lua_replace(L, value);
        lua_settop(L, top);
    }
    const boxwood_file *file = bw_to_file(L, value);
    if (!file)
        bw_raise_field(L, key, "the name of a file", value);
    if (bw_kind_of_file(file) != kind)
        check_problem(L, file->name, bw_wrong_kind(kind));
    return file;
}
