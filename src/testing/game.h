/* A scene that a spec plays. It loads and restarts as under the command, but leaves no files. */
#ifndef BW_TESTING_GAME_H
#define BW_TESTING_GAME_H

#include "host/session/loader.h"

/* Start it zeroed, and fill in the first three. It must not move. */
typedef struct bw_game {
    bw_options options;
    bw_loader loader;
    bw_bytes storage; /* a state file, or empty if the spec gave none */
    boxwood_runtime *runtime;
    bw_event_list held;
    bool is_touched; /* so that loading it again would lose something */
} bw_game;

/* When one of these fails, the reason is the loader's error. They also fail if a mod did. */

/* Takes what a call of the runtime returned. */
boxwood_status bw_game_check(bw_game *game, boxwood_status status);
boxwood_status bw_game_start(bw_game *game);
boxwood_status bw_game_send(bw_game *game, const bw_input_event *event);

/* Both stop early if the scene quits. */
boxwood_status bw_game_step(bw_game *game, int64_t frames);
boxwood_status bw_game_replay(bw_game *game, const char *path);

bool bw_game_has_quit(const bw_game *game);

/* Leaves it zeroed. */
void bw_game_release(bw_game *game);

#endif
