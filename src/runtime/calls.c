/* Protected calls, and calls into scripts under the limits. */
#include "runtime/calls.h"

#include "runtime/report.h"

#include <string.h>

enum {
    FRAMES_SEARCHED = 200,
    CALL_STACK_SLOTS = 8
};

/* error(message, 2) lays the fault at a caller's line, and so at that caller's door. */
static int find_level_at_fault(lua_State *L, int error, lua_State *thread) {
    const char *message = lua_type(L, error) == LUA_TSTRING ? lua_tostring(L, error) : "";
    lua_Debug frame;
    for (int level = 0; bw_limits_of(L)->owner_count > 1 && level < FRAMES_SEARCHED &&
                        lua_getstack(thread, level, &frame);
         level++) {
        lua_getinfo(thread, "Sl", &frame);
        const char *place = lua_pushfstring(L, "%s:%d:", frame.short_src, frame.currentline);
        bool is_named = strncmp(message, place, strlen(place)) == 0;
        lua_pop(L, 1);
        if (is_named)
            return level;
    }
    return 0;
}

/* Whether it is the error last noted, to which error(message) may have added a position. */
static bool is_rethrown(lua_State *L, int error) {
    if (!bw_runtime(L)->rethrowing)
        return false;
    int thrown = bw_push_kept(L, BW_KEPT_THROWN);
    bool is_same = lua_rawequal(L, error, thrown);
    if (!is_same && lua_type(L, error) == LUA_TSTRING && lua_type(L, thrown) == LUA_TSTRING) {
        const char *ending = lua_pushfstring(L, ": %s", lua_tostring(L, thrown));
        is_same = strstr(lua_tostring(L, error), ending) != NULL;
    }
    lua_settop(L, thrown - 1);
    return is_same;
}

static void keep_blame(lua_State *L, int error, lua_State *thread, bw_owner culprit) {
    int top = lua_gettop(L);
    bw_push_error_report(L, error, thread);
    bw_keep(L, BW_KEPT_ERROR);
    bw_runtime(L)->culprit = culprit;
    bw_runtime(L)->reported = true;
    lua_settop(L, top);
}

static void keep_thrown(lua_State *L, int error) {
    bw_runtime(L)->rethrowing = !lua_isnil(L, error);
    if (lua_isnil(L, error))
        return;
    lua_pushvalue(L, error);
    bw_keep(L, BW_KEPT_THROWN);
}

/* The message handler. The error goes on unchanged, for a pcall further out; the report and culprit
 * are kept, and stand if the same error comes by again on its way out. */
static int note_error(lua_State *L) {
    bw_assess_limits(L);
    if (!bw_limits_of(L)->tripped && !is_rethrown(L, 1)) {
        bw_runtime(L)->rethrowing = false;
        keep_blame(L, 1, L, bw_find_mod_from(L, find_level_at_fault(L, 1, L)));
    }
    return 1;
}

/* Its frames will be gone by the time that the resumer passes the error on. */
void bw_note_failed_thread(lua_State *L, lua_State *thread) {
    int error = lua_gettop(L);
    lua_Debug frame;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bw_owner mod = bw_find_mod_in(L, thread, find_level_at_fault(L, error, thread), &frame);
    if (mod == BW_SCENE_OWNER || (is_rethrown(L, error) && bw_runtime(L)->culprit))
        return;
    keep_blame(L, error, thread, mod);
    keep_thrown(L, error);
}

/* Calls with note_error, and returns whether that went well and passed no limit. */
static bool call_noting(lua_State *L, int argument_count, int result_count) {
    boxwood_runtime *runtime = bw_runtime(L);
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, note_error);
    lua_insert(L, handler);
    int result = lua_pcall(L, argument_count, result_count, handler);
    lua_remove(L, handler);
    if (result == LUA_ERRMEM || result == LUA_ERRERR) { /* no handler has seen it */
        runtime->reported = false;
        runtime->culprit =
            runtime->limits.charged ? runtime->limits.charged : runtime->limits.call.owner;
    }
    return result == LUA_OK;
}

static const char *push_report(lua_State *L, int error) {
    if (bw_runtime(L)->reported)
        return lua_tostring(L, bw_push_kept(L, BW_KEPT_ERROR));
    lua_pushvalue(L, error);
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "unknown error";
}

static void switch_off_for_limit(lua_State *L) {
    bw_limits *limits = bw_limits_of(L);
    bool is_news = limits->tripped != BW_SWITCHED_OFF;
    const char *report = is_news ? bw_push_trip_report(L) : NULL;
    limits->tripped = BW_NOT_TRIPPED;
    if (is_news)
        bw_switch_off(L, limits->culprit, BOXWOOD_LIMIT, report);
}

/* Deals with a call that failed, its error being on top, or in which a limit tripped. */
static void settle_failure(lua_State *L) {
    boxwood_runtime *runtime = bw_runtime(L);
    bw_limits *limits = &runtime->limits;
    int error = lua_gettop(L);
    if (limits->tripped && limits->culprit == BW_SCENE_OWNER)
        bw_unwind(L);
    if (limits->tripped) {
        switch_off_for_limit(L);
    } else if (runtime->culprit != BW_SCENE_OWNER) {
        bw_switch_off(L, runtime->culprit, BOXWOOD_FAILED, push_report(L, error));
    } else {
        keep_thrown(L, error);
        lua_error(L);
    }
}

/* The frames under way are another's, so the report shows where the hog last allocated. */
static void point_at_hog(bw_limits *limits) {
    const bw_owner_record *hog = &limits->owners[limits->culprit];
    memcpy(limits->where, hog->allocated_at, sizeof hog->allocated_at);
}

/* A mod that was found to hold the most while another was running goes now. */
static void settle_hog(lua_State *L) {
    bw_limits *limits = bw_limits_of(L);
    int top = lua_gettop(L);
    limits->tripped = BW_OUT_OF_MEMORY;
    limits->culprit = limits->hog;
    limits->hog = BW_SCENE_OWNER;
    point_at_hog(limits);
    switch_off_for_limit(L);
    lua_settop(L, top);
}

/* Only a mod called from other code gets time of its own, or a loop of events would never end. */
static void begin_call(bw_limits *limits, bw_owner owner) {
    if (limits->call.deadline == BW_NO_DEADLINE || (owner && owner != limits->call.owner)) {
        limits->call.deadline = bw_read_clock(&limits->clock) + limits->clock.ticks_per_call;
        limits->looper.seen = limits->told_stuck = false;
    }
    limits->call.owner = owner ? owner : limits->call.owner;
    limits->charged = owner;
    limits->sampled_block = NULL;
}

bool bw_call_as(lua_State *L, bw_owner owner, int argument_count, int result_count) {
    bw_limits *limits = bw_limits_of(L);
    int base = lua_gettop(L) - argument_count - 1;
    if (limits->owners[owner].off) {
        lua_settop(L, base);
        return false;
    }
    luaL_checkstack(L, CALL_STACK_SLOTS, NULL);
    bw_check_limits(L);
    bw_call outer = limits->call;
    bw_owner charged = limits->charged;
    begin_call(limits, owner);
    bw_runtime(L)->rethrowing = false;
    bool succeeded = call_noting(L, argument_count, result_count);
    if (limits->over_limit)
        bw_assess_limits(L);
    if (limits->tripped == BW_OUT_OF_MEMORY && limits->culprit &&
        (limits->culprit != limits->charged || !limits->where[0]))
        point_at_hog(limits);
    /* The caller is not to blame for the time that a mod took to overrun. */
    if (limits->tripped == BW_OUT_OF_TIME && limits->culprit && outer.deadline != BW_NO_DEADLINE)
        outer.deadline = limits->clock.ticks + limits->clock.ticks_per_call;
    limits->looper.seen &= outer.deadline == limits->call.deadline;
    limits->call = outer;
    limits->charged = charged;
    if (!succeeded || limits->tripped) {
        succeeded = false;
        settle_failure(L);
        lua_settop(L, base);
    }
    if (limits->hog)
        settle_hog(L);
    if (limits->owners[outer.owner].off) {
        limits->tripped = BW_SWITCHED_OFF;
        limits->culprit = outer.owner;
    }
    bw_refresh_hook(limits);
    if (limits->tripped)
        bw_unwind(L);
    return succeeded;
}

static int keep_trip_report(lua_State *L) {
    bw_push_trip_report(L);
    bw_keep(L, BW_KEPT_ERROR);
    return 0;
}

/* The error is on top. */
static boxwood_status keep_failure(boxwood_runtime *runtime) {
    lua_State *L = runtime->L;
    bool is_limit = runtime->limits.tripped || runtime->limits.refused_size;
    runtime->error = "not enough memory";
    if (!runtime->kept[BW_KEPT_ERROR])
        return BOXWOOD_FAILED;
    if (is_limit) {
        if (!runtime->limits.tripped) {
            runtime->limits.tripped = BW_OUT_OF_MEMORY;
            runtime->limits.culprit = BW_SCENE_OWNER;
        }
        lua_pushcfunction(L, keep_trip_report);
        runtime->reported = lua_pcall(L, 0, 0, 0) == LUA_OK;
    }
    runtime->error = push_report(L, lua_gettop(L));
    if (!lua_isnil(L, -1))
        bw_keep(L, BW_KEPT_ERROR);
    return is_limit ? BOXWOOD_LIMIT : BOXWOOD_FAILED;
}

boxwood_status bw_protect(boxwood_runtime *runtime, lua_CFunction job, void *data) {
    if (runtime->busy)
        return bw_misuse(runtime, "a callback cannot call the runtime that called it");
    lua_State *L = runtime->L;
    bw_limits *limits = &runtime->limits;
    limits->thread = L;
    limits->call = (bw_call){BW_SCENE_OWNER, BW_NO_DEADLINE};
    runtime->busy = true;
    runtime->rethrowing = runtime->reported = false;
    bw_start_clock(runtime);
    bw_refresh_hook(limits);
    lua_pushcfunction(L, job);
    lua_pushlightuserdata(L, data);
    bool succeeded = call_noting(L, 1, 0);
    bw_stop_clock(runtime);
    runtime->busy = false;
    boxwood_status status = succeeded ? BOXWOOD_OK : keep_failure(runtime);
    limits->tripped = BW_NOT_TRIPPED;
    limits->refused_size = 0;
    limits->thread = NULL;
    lua_settop(L, 0);
    return status;
}
