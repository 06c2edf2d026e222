/* scene:tween. */
#ifndef BW_RUNTIME_FRAMES_TWEENS_H
#define BW_RUNTIME_FRAMES_TWEENS_H

#include "base/arrays.h"
#include "runtime/frames/timers.h"

typedef struct bw_tweens {
    BW_ARRAY(struct bw_listed_tween) list; /* in the order made */
    size_t running[BW_TIME_KINDS];
    size_t gaps; /* entries of those that have stopped */
} bw_tweens;

void bw_open_tweens(lua_State *L);
void bw_release_tweens(const bw_context *context, bw_tweens *tweens);

/* Moves each one whose time has advanced, in the order made. */
void bw_advance_tweens(lua_State *L);

/* Stops the tween at that absolute index, if it still runs. False when the value is no tween. */
bool bw_stop_tween(lua_State *L, int index);

/* Stops those whose owner, or one of whose functions, is a mod's that is off. */
void bw_drop_orphaned_tweens(lua_State *L);

int bw_scene_tween(lua_State *L);

#endif
