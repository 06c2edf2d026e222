/* Passes keys to the scene under their names, and remembers which are held. */
#ifndef BW_HOST_WINDOW_KEYBOARD_H
#define BW_HOST_WINDOW_KEYBOARD_H

#include "host/session/session.h"

#include <SDL.h>

enum {
    BW_KEY_NAME_SIZE = 16
};

/* Start it zeroed. */
typedef struct bw_keyboard {
    /* The name that each key went down under, which a change of layout must not alter. */
    char held[SDL_NUM_SCANCODES][BW_KEY_NAME_SIZE];
} bw_keyboard;

void bw_keyboard_press(bw_keyboard *keyboard, bw_session *session, SDL_Keysym key);
void bw_keyboard_release(bw_keyboard *keyboard, bw_session *session, SDL_Scancode place);
void bw_keyboard_release_all(bw_keyboard *keyboard, bw_session *session);

#endif
