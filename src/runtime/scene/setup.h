/* scene:setup and scene.camera. */
#ifndef BW_RUNTIME_SCENE_SETUP_H
#define BW_RUNTIME_SCENE_SETUP_H

#include "runtime/scene/scene.h"

/* The options of scene:setup, ended by NULL. */
extern const char *const bw_setup_keys[];

/* Raises unless bw_apply_setup can take the table at that absolute index. */
void bw_check_setup(lua_State *L, int options);
void bw_apply_setup(lua_State *L, int options);

/* Pushes the value that an option has now, or nil while it has its default. */
void bw_push_setup_value(lua_State *L, const char *key);

bw_rect bw_check_camera(lua_State *L, int value);

#endif
