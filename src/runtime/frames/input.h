/* Keys and the pointer: what waits for the next frame, and what is held. */
#ifndef BW_RUNTIME_FRAMES_INPUT_H
#define BW_RUNTIME_FRAMES_INPUT_H

#include "boxwood.h"
#include "runtime/frames/pointer.h"

typedef struct bw_input_event {
    char key[BOXWOOD_LONGEST_KEY + 1]; /* empty for the pointer */
    bool down;
    boxwood_pointer_action action;
    int button;
    bw_spot spot;
} bw_input_event;

typedef struct bw_input {
    bw_input_event *queue;
    size_t count, capacity;
    bw_spot pointer;
    bool pointer_down;
} bw_input;

void bw_open_input(lua_State *L);

/* Fires the key events, then the pointer's, each with the drag event that it causes. */
void bw_deliver_input(lua_State *L);

int bw_scene_key_down(lua_State *L);

#endif
