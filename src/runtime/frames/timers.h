/* scene:after and scene:every. */
#ifndef BW_RUNTIME_FRAMES_TIMERS_H
#define BW_RUNTIME_FRAMES_TIMERS_H

#include "bindings/lua_versions.h"

/* Time is counted in ticks, of which a frame at the usual speed is one. Real time never pauses or
 * changes speed. */
typedef enum bw_time_kind {
    BW_SCENE_TIME,
    BW_REAL_TIME,
    BW_TIME_KINDS
} bw_time_kind;

/* So that a time such as 0.1 + 0.2 is not a frame late for its last bit. */
#define BW_TICK_ROUNDING 1e-6

/* Takes seconds, which must not be negative. */
double bw_check_ticks(lua_State *L, int arg);

/* When a wait ends: after a whole number of ticks, and at least one. */
double bw_tick_after(double start, double ticks);

typedef struct bw_alarm {
    double due;      /* in ticks; a whole number of them after the start */
    uint64_t serial; /* rises in the order made */
    struct bw_timer *timer;
} bw_alarm;

typedef struct bw_timers {
    bw_alarm *heap; /* the earliest is first */
    size_t count, capacity;
} bw_timers;

/* Calls those that are due, in the order of their times and then in the order made. */
void bw_fire_timers(lua_State *L);

/* Stops the timer at that index, if it still runs. False when the value is no timer. */
bool bw_stop_timer(lua_State *L, int index);

/* Stops those whose owner or function is a mod's that is off. */
void bw_drop_orphaned_timers(lua_State *L);

int bw_scene_after(lua_State *L);
int bw_scene_every(lua_State *L);

#endif
