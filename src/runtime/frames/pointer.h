/* Where the pointer is, in the scene and on the picture. */
#ifndef BW_RUNTIME_FRAMES_POINTER_H
#define BW_RUNTIME_FRAMES_POINTER_H

#include "bindings/lua_versions.h"

/* A place in the scene, and the view through which it was pointed at. */
typedef struct bw_spot {
    double at[2];
    double corner[2], scale; /* the scale is 0 for a view that fits its content */
} bw_spot;

/* Neither of these two touches Lua's stack. */
bw_spot bw_spot_at(lua_State *L, double x, double y);
/* The point of the scene that lies under the spot now, however the camera has moved. */
void bw_spot_in_scene(lua_State *L, const bw_spot *spot, double at[2]);

void bw_spot_on_screen(lua_State *L, const bw_spot *spot, double pixel[2]);

/* Pushes scene.pointer. */
void bw_push_pointer(lua_State *L);

#endif
