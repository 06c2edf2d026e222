/* The scene and each mod have two streams of math.random: the usual one, and one for drawing. */
#ifndef BW_RUNTIME_FRAMES_RANDOM_H
#define BW_RUNTIME_FRAMES_RANDOM_H

#include "bindings/lua_versions.h"

typedef struct bw_generator {
    uint64_t words[4];
} bw_generator;

typedef struct bw_random {
    bw_generator *live; /* what math.random works on */
    bw_generator set_aside, draw_start;
    bool drawing, drawn_by_mod;
    int64_t draw_tick;
    uint64_t draw_count;
} bw_random;

/* Seeds math.random from the runtime's options. */
void bw_open_random(lua_State *L);

/* The stream depends on the seed and the tick alone, so a moment always looks the same. */
void bw_enter_draw_stream(lua_State *L, int64_t tick);

/* Returns whether the draw stream was used. Harmless outside it. */
bool bw_leave_draw_stream(bw_random *random);

/* Gives the `math` table at that absolute index two streams that are the mod's alone. They depend
 * on the seed and its name, and not on what other mods there are. */
void bw_give_own_random(lua_State *L, int math, const char *mod);

#endif
