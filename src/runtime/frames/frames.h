/* The clock of a scene, and all that its frames carry from one to the next. */
#ifndef BW_RUNTIME_FRAMES_FRAMES_H
#define BW_RUNTIME_FRAMES_FRAMES_H

#include "runtime/frames/drag.h"
#include "runtime/frames/input.h"
#include "runtime/frames/random.h"
#include "runtime/frames/timers.h"
#include "runtime/frames/tweens.h"
#include "runtime/frames/voices.h"

#define BW_FRAME_SECONDS (1.0 / BOXWOOD_FRAMES_PER_SECOND)

enum {
    BW_LARGEST_TIME_SCALE = 100
};

typedef struct bw_frames {
    boxwood_activity activity;
    double ticks[BW_TIME_KINDS];
    double time_scale;
    double seconds; /* of the scene's time, in this frame */
    bw_input input;
    bw_drag drag;
    bw_timers timers[BW_TIME_KINDS];
    uint64_t last_timer; /* its serial */
    bw_tweens tweens;
    bw_voices voices;
    bw_random random;
    int quiet_steps; /* frames in a row in which nothing stirred and no body moved */
    /* What the latest draw event looked at, and so what would change the picture. */
    bool draws_time, draws_frame;
} bw_frames;

static inline bw_frames *bw_frames_of(lua_State *L) {
    return bw_runtime(L)->frames;
}

static inline double bw_scene_time(const bw_frames *frames) {
    return frames->ticks[BW_SCENE_TIME] / BOXWOOD_FRAMES_PER_SECOND;
}

void bw_open_frames(lua_State *L);
void bw_release_frames(const bw_context *context, bw_frames *frames);

int bw_run_frame(lua_State *L);

/* Whether further frames would change nothing but the clock. It does not touch Lua's stack. */
bool bw_is_at_rest(lua_State *L);

/* Pushes scene.time, frame, paused or time_scale. False, pushing nothing, for any other name. */
bool bw_push_clock_field(lua_State *L, const char *name);

double bw_check_time_scale(lua_State *L, int value);
void bw_set_time_scale(lua_State *L, int value);

/* Fires the draw event. If that fails, end it from outside; that does not raise. */
void bw_emit_draw(lua_State *L, size_t page); /* from 1, or 0 for no page */
void bw_end_draw(lua_State *L);

/* scene:save, scene:quit and scene:restart. */
int bw_scene_save(lua_State *L);
int bw_scene_quit(lua_State *L);
int bw_scene_restart(lua_State *L);

#endif
