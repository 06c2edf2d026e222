/* Protected calls, and calls into scripts. */
#include "runtime/calls.h"

#include "runtime/report.h"

boxwood_status bw_protect(boxwood_runtime *runtime, lua_CFunction job, void *data) {
    if (runtime->busy) {
        runtime->error = "a callback cannot call the runtime that called it";
        return BOXWOOD_MISUSE;
    }
    lua_State *L = runtime->L;
    lua_pushcfunction(L, bw_report_error);
    lua_pushcfunction(L, job);
    lua_pushlightuserdata(L, data);
    runtime->busy = true;
    int result = lua_pcall(L, 1, 0, 1);
    runtime->busy = false;
    if (result != LUA_OK) {
        runtime->error = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error";
        if (runtime->kept[BW_KEPT_ERROR])
            bw_keep(L, BW_KEPT_ERROR);
    }
    lua_settop(L, 0);
    return result == LUA_OK ? BOXWOOD_OK : BOXWOOD_FAILED;
}

void bw_call_script(lua_State *L, int argument_count, int result_count) {
    lua_call(L, argument_count, result_count);
}
