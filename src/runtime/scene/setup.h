/* scene:setup and scene.camera. `options` and `value` are absolute indices. */
#ifndef BW_RUNTIME_SCENE_SETUP_H
#define BW_RUNTIME_SCENE_SETUP_H

#include "runtime/scene/entity.h"

/* Raises unless bw_apply_setup can take the table. */
void bw_check_setup(lua_State *L, int options);
void bw_apply_setup(lua_State *L, int options);

/* Applies those of a file's options, and its "camera", that the script has not chosen itself. */
void bw_adopt_setup(lua_State *L, int options);

bw_rect bw_check_view(lua_State *L, int value, const char *name);
void bw_add_page(lua_State *L, int value);

/* nil resets it. */
void bw_set_camera(lua_State *L, int value);

#endif
