/* What a runtime holds, and how any C function finds it from a Lua thread. */
#ifndef BW_RUNTIME_STATE_H
#define BW_RUNTIME_STATE_H

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "boxwood.h"
#include "runtime/drawing/marks.h"
#include "runtime/drawing/pen.h"
#include "runtime/frames/frames.h"
#include "runtime/limits/blame.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/scene.h"

/* Lua values that C keeps in the registry. */
typedef enum bw_kept {
    BW_KEPT_MODULE, /* never handed to scripts, which get copies */
    BW_KEPT_ARGS,   /* the same */
    BW_KEPT_SHARED,
    BW_KEPT_WORLD,
    BW_KEPT_TRIAL_WORLD, /* body tables are tried here before anything changes */
    BW_KEPT_ENTITIES,    /* the userdata of scene.roster, counted from 1 */
    BW_KEPT_ENTITY_TYPE,
    BW_KEPT_NAMES,
    BW_KEPT_FIELDS, /* a built-in field's name to its bw_field */
    BW_KEPT_HANDLERS,
    BW_KEPT_TIMERS, /* a running timer's address to its userdata */
    BW_KEPT_KEYS,   /* a key's name to whether it is down */
    BW_KEPT_DRAGGED,
    BW_KEPT_STEP, /* the world's method */
    BW_KEPT_RANDOMSEED,
    BW_KEPT_PEN,
    BW_KEPT_TITLE,
    BW_KEPT_BACKGROUND, /* as it was spelt */
    BW_KEPT_LONG_PATHS, /* a path as Lua shortens it to the whole path */
    BW_KEPT_ERROR,
    BW_KEPT_THROWN, /* the error of which that is the report */
    BW_KEPT_SCENE_PATH,
    BW_KEPT_FUNCTIONS,   /* the embedder's, by name */
    BW_KEPT_DESCRIPTION, /* the block of the latest boxwood_entity */
    BW_KEPT_COUNT
} bw_kept;

typedef enum bw_stage {
    BW_STAGE_EMPTY,
    BW_STAGE_BROKEN, /* loading began and did not finish */
    BW_STAGE_LOADED,
    BW_STAGE_STARTED
} bw_stage;

struct boxwood_runtime {
    lua_State *L;
    boxwood_options options;
    bw_context context;
    bw_stage stage;
    bool has_mods; /* they have been asked for */
    bool busy;     /* inside a call, so a callback must not call in again */
    const char *error;
    bw_blame blame;
    bw_limits limits;
    int kept[BW_KEPT_COUNT];
    bw_scene scene;
    bw_frames frames;
    bw_pen pen;
    bw_marks marks;
};

static inline boxwood_runtime *bw_runtime(lua_State *L) {
    return *(boxwood_runtime **)lua_getextraspace(L);
}

static inline bw_limits *bw_limits_of(lua_State *L) {
    return &bw_runtime(L)->limits;
}

static inline bw_scene *bw_scene_of(lua_State *L) {
    return &bw_runtime(L)->scene;
}

static inline bw_frames *bw_frames_of(lua_State *L) {
    return &bw_runtime(L)->frames;
}

/* Returns the stack index of what it pushed. A value that was never kept is false. */
static inline int bw_push_kept(lua_State *L, bw_kept which) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, bw_runtime(L)->kept[which]);
    return lua_gettop(L);
}

/* Pops a value, which is not nil, and keeps it. Allocates nothing. */
static inline void bw_keep(lua_State *L, bw_kept which) {
    lua_rawseti(L, LUA_REGISTRYINDEX, bw_runtime(L)->kept[which]);
}

/* As lua_pcall, for a caller that would reword or drop the error. Lack of memory is raised as it
 * is, so that it is still known for a limit. */
static inline bool bw_try(lua_State *L, int argument_count, int result_count) {
    int status = lua_pcall(L, argument_count, result_count, 0);
    if (status == LUA_ERRMEM)
        lua_error(L);
    return status == LUA_OK;
}

/* BW_RESERVE through the state's allocator; raises when there is no memory. */
#define BW_MUST_RESERVE(L, array, capacity, needed)                                                \
    do {                                                                                           \
        if (!BW_RESERVE(&bw_runtime(L)->context, array, capacity, needed))                         \
            bw_raise(L, "not enough memory");                                                      \
    } while (0)

#endif
