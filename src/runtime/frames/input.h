/* Input: what waits for the next frame, and what is held. */
#ifndef BW_RUNTIME_FRAMES_INPUT_H
#define BW_RUNTIME_FRAMES_INPUT_H

#include "base/input.h"
#include "runtime/frames/pointer.h"

typedef struct bw_queued_input {
    bw_input_event event;
    bw_spot spot; /* of a pointer event */
} bw_queued_input;

typedef struct bw_input {
    bw_queued_input *queue;
    size_t count, capacity;
    bw_spot pointer;
    bool pointer_down;
    double axes[BOXWOOD_MOST_PADS][BW_AXIS_COUNT];
    double surface[2]; /* the size that was last sent, or 0 */
} bw_input;

/* It waits for the next frame. But before the scene has started, a key or an axis is just held. */
void bw_queue_input(lua_State *L, const bw_input_event *event, bool started);

/* Fires the events in the order that docs/reference/frames.md gives. */
void bw_deliver_input(lua_State *L);

int bw_scene_key_down(lua_State *L);
int bw_scene_axis(lua_State *L);

#endif
