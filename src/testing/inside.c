/* The `L` here is always the scene's. */
#include "testing/inside.h"

#include "runtime/api/entry.h"
#include "testing/parcels.h"

typedef struct request {
    bw_text code;
    bw_bytes *parcel;
} request;

static bool compile(lua_State *L, bw_text code) {
    return luaL_loadbufferx(L, code.bytes, code.length, "=eval", "t") == LUA_OK;
}

static void push_chunk(lua_State *L, bw_text code) {
    if (!compile(L, code)) {
        const char *problem = lua_tostring(L, -1);
        lua_pushfstring(L, "return %s", code.bytes);
        bw_raise(L, "%s%s", problem,
                 compile(L, bw_to_text(L, -1)) ? "; put 'return' before an expression" : "");
    }
    bw_push_scene_globals(L);
    lua_setupvalue(L, -2, 1);
}

static int run_chunk(lua_State *L) {
    const request *asked = lua_touserdata(L, 1);
    push_chunk(L, asked->code);
    lua_call(L, bw_unpack_values(L, asked->parcel), LUA_MULTRET);
    bw_pack_values(L, lua_gettop(L) - 1, "results", asked->parcel);
    return 0;
}

static int evaluate(lua_State *L) {
    bw_begin_round(L, BW_OTHER_ROUND);
    lua_pushcfunction(L, run_chunk);
    lua_pushvalue(L, 1);
    if (!bw_call_as(L, BW_SCENE_OWNER, 1, 0))
        bw_raise(L, "eval did not finish: a mod failed in it, and is switched off");
    return 0;
}

boxwood_status bw_evaluate(boxwood_runtime *runtime, bw_text code, bw_bytes *parcel) {
    return bw_protect(runtime, evaluate, &(request){code, parcel});
}

int bw_kilobytes_held(const boxwood_runtime *runtime) {
    return lua_gc(runtime->L, LUA_GCCOUNT);
}
