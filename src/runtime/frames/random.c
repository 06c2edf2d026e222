/* Lua keeps its generator in a userdata, the upvalue of math.random and math.randomseed. Copying
 * that switches streams under every reference that a script may hold to those functions. */
#include "runtime/state.h"

#include <string.h>

static void seed(lua_State *L, lua_Integer stream) {
    bw_push_kept(L, BW_KEPT_RANDOMSEED);
    lua_pushinteger(L, bw_runtime(L)->options.seed);
    lua_pushinteger(L, stream);
    lua_call(L, 2, 0);
}

void bw_open_random(lua_State *L) {
    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    if (!lua_getupvalue(L, -1, 1) || lua_rawlen(L, -1) != sizeof(bw_generator))
        bw_raise(L, "math.random is not that of Lua 5.4");
    bw_frames_of(L)->random.live = lua_touserdata(L, -1);
    lua_pop(L, 1);
    bw_keep(L, BW_KEPT_RANDOMSEED);
    lua_pop(L, 1);
    seed(L, 0);
}

void bw_enter_draw_stream(lua_State *L, int64_t tick) {
    bw_random *random = &bw_frames_of(L)->random;
    bw_leave_draw_stream(random);
    random->set_aside = *random->live;
    random->drawing = true;
    seed(L, tick + 1);
    random->draw_start = *random->live;
}

bool bw_leave_draw_stream(bw_random *random) {
    if (!random->drawing)
        return false;
    bool used = memcmp(random->live, &random->draw_start, sizeof(bw_generator)) != 0;
    *random->live = random->set_aside;
    random->drawing = false;
    return used;
}
