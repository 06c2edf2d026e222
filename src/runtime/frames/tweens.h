/* scene:tween. */
#ifndef BW_RUNTIME_FRAMES_TWEENS_H
#define BW_RUNTIME_FRAMES_TWEENS_H

#include "runtime/frames/timers.h"

typedef struct bw_tweens {
    lua_Integer listed; /* those that have stopped are listed until the next frame */
    lua_Integer running[BW_TIME_KINDS];
} bw_tweens;

/* Moves each one whose time has advanced, in the order made. */
void bw_advance_tweens(lua_State *L);

/* Stops the tween at that absolute index, if it still runs. False when the value is no tween. */
bool bw_stop_tween(lua_State *L, int index);

/* Stops those whose owner, or one of whose functions, is a mod's that is off. */
void bw_drop_orphaned_tweens(lua_State *L);

int bw_scene_tween(lua_State *L);

#endif
