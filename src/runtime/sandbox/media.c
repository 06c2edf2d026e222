/* A script keeps each file that it has opened, so that naming it in every frame costs little. */
#include "runtime/sandbox/media.h"

#include "looks/files.h"
#include "platform/locale.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/state.h"

static const bw_kept shelves = {"by owner, its files by name, and its folder at 1"};

void bw_set_media_folder(lua_State *L, bw_owner owner, const char *folder) {
    int all = bw_push_kept_table(L, &shelves);
    if (folder) {
        lua_newtable(L);
        lua_pushstring(L, folder);
        lua_rawseti(L, -2, 1);
    } else {
        lua_pushnil(L);
    }
    lua_rawseti(L, all, owner);
    lua_pop(L, 1);
}

static void push_bytes(lua_State *L, const char *folder, const char *name, bw_owner reader) {
    const char *path = bw_push_path_within(L, folder, name, reader);
    if (!bw_is_regular_file(path)) { /* a pipe or a device might never end */
        bw_want_file(L, path);
        const char *twin = bw_push_case_twin(L, folder, name);
        bw_raise(L, "cannot read %s: there is no such file%s%s", path,
                 twin ? ", but letter case counts, and there is " : "", twin ? twin : "");
    }
    if (!bw_push_file(L, path))
        bw_raise(L, "%s", lua_tostring(L, -1));
}

static void open_file(lua_State *L, int name, bw_file_kind kind) {
    bw_owner reader = bw_running_owner(L);
    if (lua_rawgeti(L, bw_push_kept_table(L, &shelves), reader) == LUA_TNIL)
        bw_raise(L, "cannot read %s: only a running script opens files", lua_tostring(L, name));
    int shelf = lua_gettop(L);
    if (lua_getfield(L, shelf, lua_tostring(L, name)) != LUA_TNIL)
        return;
    lua_rawgeti(L, shelf, 1);
    const char *folder = lua_tostring(L, -1);
    push_bytes(L, folder, luaL_gsub(L, lua_tostring(L, name), "\\", "/"), reader);
    bw_push_file_of_bytes(L, name, lua_gettop(L), kind, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, shelf, lua_tostring(L, name));
}

static const char *decode(lua_State *L, const boxwood_file *file, uint32_t *pixels) {
    const boxwood_options *options = &bw_runtime(L)->options;
    const char *problem;
    BW_IN_GAMES_LOCALE(problem = options->decode_image(options->user, file, pixels));
    return problem;
}

void bw_open_media(lua_State *L) {
    static const bw_file_services with_decoder = {open_file, decode}, without = {open_file, NULL};
    bw_set_file_services(L, bw_runtime(L)->options.decode_image ? &with_decoder : &without);
}
