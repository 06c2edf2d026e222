/* Passes gamepads to the scene: their buttons as keys, and their axes without the dead zone. */
#ifndef BW_HOST_WINDOW_GAMEPADS_H
#define BW_HOST_WINDOW_GAMEPADS_H

#include "host/session/session.h"

#include <SDL.h>

typedef struct bw_gamepad {
    SDL_GameController *device; /* NULL while the place is free */
    double axes[BW_AXIS_COUNT]; /* as the scene was told */
    uint32_t buttons;
} bw_gamepad;

/* Start it zeroed. A pad takes the first free place, and keeps it until it is unplugged. */
typedef struct bw_gamepads {
    bw_gamepad at[BOXWOOD_MOST_PADS];
} bw_gamepads;

/* Ignores any event that is not a gamepad's. */
void bw_gamepads_handle(bw_gamepads *pads, bw_session *session, const SDL_Event *event);

#endif
