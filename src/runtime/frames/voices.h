/* The sounds that should be heard now. Nothing here knows whether they are. */
#ifndef BW_RUNTIME_FRAMES_VOICES_H
#define BW_RUNTIME_FRAMES_VOICES_H

#include "runtime/limits/owners.h"

typedef struct bw_voice {
    boxwood_voice shown;
    double last_frame; /* in which it is listed; infinite for a loop */
    bw_owner owner;
} bw_voice;

typedef struct bw_voices {
    bw_voice at[BOXWOOD_MOST_VOICES]; /* in the order started */
    size_t count;
    uint64_t last_id;
} bw_voices;

/* sound:play. */
int bw_play_sound(lua_State *L);

/* Stops the voice whose handle is at that index. False when the value is no such handle. */
bool bw_stop_voice(lua_State *L, int index);

/* Drops those that have played to their end, and those of a mod that is off. */
void bw_drop_spent_voices(lua_State *L);

#endif
