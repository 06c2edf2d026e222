/* Packs and unpacks with the code that saves `storage`, so the same data can go in both. */
#include "testing/parcels.h"

#include "formats/json/saved_files.h"
#include "formats/json/state_file.h"
#include "looks/files.h"
#include "platform/locale.h"

static void refuse_file(lua_State *L, int name, bw_file_kind kind) {
    (void)kind;
    bw_raise(L, "cannot read %s: only a scene opens files", lua_tostring(L, name));
}

void bw_accept_parcels(lua_State *L) {
    static const bw_file_services services = {refuse_file, NULL};
    bw_set_file_services(L, &services);
}

/* As lua_call with one result. The spec's locale may have a decimal comma. */
static void call_in_c_locale(lua_State *L, lua_CFunction job, int argument_count) {
    lua_pushcfunction(L, job);
    lua_insert(L, -argument_count - 1);
    bool was_in_c = bw_use_c_locale(true);
    int status = lua_pcall(L, argument_count, 1, 0);
    bw_use_c_locale(was_in_c);
    if (status == LUA_OK)
        return;
    if (status == LUA_ERRRUN && !was_in_c)
        bw_raise(L, "%s", lua_tostring(L, -1)); /* at the spec's line */
    lua_error(L);
}

/* Takes the table, its name and the parcel. */
static int pack(lua_State *L) {
    bw_json_writer out = {.write = bw_bytes_append, .user = lua_touserdata(L, 3), .L = L};
    bw_gather_files(&out);
    bw_encoder encoder = bw_push_encoder(&out);
    encoder.strict = true;
    bw_json_raw(&out, "{\"format\": 1, \"storage\": ");
    if (!bw_encode(&encoder, 1))
        bw_raise(L, "cannot copy %s%s: %s", lua_tostring(L, 2), encoder.path, encoder.problem);
    bw_write_files(&out);
    bw_json_raw(&out, "}");
    bw_json_flush(&out);
    return 0;
}

void bw_pack_table(lua_State *L, const char *name, bw_bytes *parcel) {
    bw_bytes_release(parcel);
    lua_pushstring(L, name);
    lua_pushlightuserdata(L, parcel);
    call_in_c_locale(L, pack, 3);
    lua_pop(L, 1);
}

void bw_pack_values(lua_State *L, int count, const char *name, bw_bytes *parcel) {
    luaL_checkstack(L, LUA_MINSTACK, "too many values");
    lua_createtable(L, count, 1);
    int list = lua_gettop(L) - count;
    lua_insert(L, list);
    for (int i = count; i > 0; i--)
        lua_rawseti(L, list, i);
    lua_pushinteger(L, count);
    lua_setfield(L, list, "n");
    bw_pack_table(L, name, parcel);
}

static int unpack(lua_State *L) {
    const bw_bytes *parcel = lua_touserdata(L, 1);
    bw_read_state_file(L, "the copied data", (bw_text){parcel->at, parcel->length});
    lua_rawgeti(L, -1, 1);
    lua_rawgeti(L, -1, BW_SECTION_DATA);
    return 1;
}

int bw_unpack_values(lua_State *L, const bw_bytes *parcel) {
    lua_pushlightuserdata(L, (void *)parcel);
    call_in_c_locale(L, unpack, 1);
    int list = lua_gettop(L);
    lua_getfield(L, list, "n");
    int count = (int)lua_tointeger(L, -1);
    lua_pop(L, 1);
    luaL_checkstack(L, count, "too many values");
    for (int i = 1; i <= count; i++)
        lua_rawgeti(L, list, i);
    lua_remove(L, list);
    return count;
}
