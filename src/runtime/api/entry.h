/* The whole of a runtime, and the way into Lua for every function of boxwood.h. */
#ifndef BW_RUNTIME_API_ENTRY_H
#define BW_RUNTIME_API_ENTRY_H

#include "runtime/frames/frames.h"
#include "runtime/limits/attempts.h"
#include "runtime/limits/limits.h"
#include "runtime/scene/events.h"

typedef enum bw_stage {
    BW_STAGE_EMPTY,
    BW_STAGE_BROKEN, /* loading began and did not finish */
    BW_STAGE_LOADED,
    BW_STAGE_STARTED
} bw_stage;

/* A call that leads up to the start of a scene, kept so that it can be made again. Each job uses
 * what it needs. */
typedef struct bw_deed {
    lua_CFunction job;
    const char *name;
    bw_text text;
    const char *const *folders, *const *skipped;
    boxwood_function *function;
    void *user;
    bw_input_event input;
    bool *refused; /* set by the job, but not when it is done again */
    struct bw_deed *next;
} bw_deed;

struct boxwood_runtime {
    bw_parts parts; /* first, so that the whole can be found from it */
    lua_State *L;   /* NULL once there has been no memory to load the scene again */
    bw_stage stage;
    bool is_open;  /* a report can be kept */
    bool has_mods; /* they have been asked for */
    const char *error;
    bw_limits limits;
    bw_scene scene;
    bw_picture picture;
    bw_events events;
    bw_frames frames;

    /* The rest outlasts the Lua state. */
    bw_attempts attempts;
    bw_deed *first_deed, *last_deed;
    boxwood_callback last_callback;
};

static inline boxwood_runtime *bw_whole_runtime(lua_State *L) {
    return (boxwood_runtime *)bw_runtime(L);
}

/* Runs `job` with `data` as its one argument, and turns an error into the runtime's report. It
 * refuses a call from a callback, so change the runtime only within the job. */
boxwood_status bw_protect(boxwood_runtime *runtime, lua_CFunction job, void *data);

/* The same for the deed's job, with the deed for its data. If a mod fails in it and the options ask
 * for that, all deeds so far are done again in a fresh Lua state. */
boxwood_status bw_perform(boxwood_runtime *runtime, bw_deed deed);

/* Once loading has begun. A level or saved scene gets its own on first use. */
void bw_push_scene_globals(lua_State *L);

/* Refuses a call of the embedder's. The message must be a constant. */
static inline boxwood_status bw_misuse(boxwood_runtime *runtime, const char *message) {
    runtime->error = message;
    return BOXWOOD_MISUSE;
}

#endif
