/* Who the owners are, and which frames are whose. */
#include "runtime/state.h"

#define NAMES_KEY "boxwood.owner_names"
#define CHUNKS_KEY "boxwood.owned_chunks"

enum {
    FRAMES_SEARCHED = 200
};

bw_owner bw_add_owner(lua_State *L, const char *mod, bw_owner_ending *end) {
    bw_limits *limits = bw_limits_of(L);
    if (limits->owner_count == BW_MOST_OWNERS)
        bw_raise(L, "there can be at most %d mods", BW_MOST_OWNERS - 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, NAMES_KEY);
    const char *name = lua_pushstring(L, mod);
    lua_rawseti(L, -2, (lua_Integer)limits->owner_count);
    lua_pop(L, 1);
    limits->owners[limits->owner_count] = (bw_owner_record){.name = name, .end = end};
    return (bw_owner)limits->owner_count++;
}

void bw_own_chunk(lua_State *L, const char *chunk_name, bw_owner owner) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, CHUNKS_KEY);
    lua_pushinteger(L, owner);
    lua_setfield(L, -2, chunk_name);
    lua_pop(L, 1);
}

bw_owner bw_owner_of_frame(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "S", frame);
    if (frame->what[0] == 'C' || !lua_checkstack(L, 2))
        return BW_SCENE_OWNER;
    int top = lua_gettop(L);
    if (lua_getfield(L, LUA_REGISTRYINDEX, CHUNKS_KEY) == LUA_TTABLE)
        lua_getfield(L, -1, frame->source);
    bw_owner owner = (bw_owner)lua_tointeger(L, -1);
    lua_settop(L, top);
    return owner;
}

/* A mod answers for the scene's functions that it calls, or it could bring the scene down. */
bw_owner bw_find_mod_from(lua_State *L, int level) {
    const bw_limits *limits = bw_limits_of(L);
    lua_Debug frame;
    for (; limits->owner_count > 1 && level < FRAMES_SEARCHED && lua_getstack(L, level, &frame);
         level++) {
        bw_owner owner = bw_owner_of_frame(L, &frame);
        if (owner != BW_SCENE_OWNER)
            return owner;
    }
    return limits->call.owner;
}

bw_owner bw_running_owner(lua_State *L) {
    const bw_limits *limits = bw_limits_of(L);
    lua_Debug frame;
    for (int level = 0;
         limits->owner_count > 1 && level < FRAMES_SEARCHED && lua_getstack(L, level, &frame);
         level++) {
        bw_owner owner = bw_owner_of_frame(L, &frame);
        if (owner != BW_SCENE_OWNER || frame.source[0] == '@')
            return owner;
    }
    return limits->call.owner;
}

bool bw_owner_is_off(lua_State *L, bw_owner owner) {
    return bw_limits_of(L)->owners[owner].off;
}

static int end_owner(lua_State *L) {
    bw_owner owner = (bw_owner)lua_tointeger(L, 1);
    bw_limits_of(L)->owners[owner].end(L, owner);
    return 0;
}

void bw_switch_off(lua_State *L, bw_owner owner, boxwood_status status, const char *report) {
    const boxwood_options *options = &bw_runtime(L)->options;
    bw_owner_record *record = &bw_limits_of(L)->owners[owner];
    if (record->off)
        return;
    record->off = true;
    if (options->mod_failed)
        options->mod_failed(options->user, record->name, status, report);
    luaL_checkstack(L, 2, NULL);
    lua_pushcfunction(L, end_owner);
    lua_pushinteger(L, owner);
    lua_call(L, 1, 0);
}
