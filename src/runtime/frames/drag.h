/* Dragging entities with the pointer. */
#ifndef BW_RUNTIME_FRAMES_DRAG_H
#define BW_RUNTIME_FRAMES_DRAG_H

#include "runtime/scene/entity.h"

typedef struct bw_drag {
    const bw_entity *entity; /* NULL when nothing is dragged */
    double grab[2];          /* in pixels for an entity that is fixed to the screen */
    double last[2];          /* the pointer's place in the scene at the latest event */
} bw_drag;

/* Each looks at where the pointer is now, and does nothing if there is nothing to do. */
void bw_start_drag(lua_State *L);
void bw_continue_drag(lua_State *L);
void bw_end_drag(lua_State *L);

/* Whether the pointer has moved on from what it drags. It does not touch Lua's stack. */
bool bw_drag_lags(lua_State *L);

/* Keeps a dragged actor from falling or flying in the coming step. */
void bw_hold_dragged_body(lua_State *L);

#endif
