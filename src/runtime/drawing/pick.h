/* Which entity is drawn at a point. */
#ifndef BW_RUNTIME_DRAWING_PICK_H
#define BW_RUNTIME_DRAWING_PICK_H

#include "runtime/drawing/view.h"
#include "runtime/scene/entity.h"

/* The frontmost visible entity at a point of the scene, or NULL. `framing` is that of the viewport
 * which shows it, or NULL for the scene's own picture. */
const bw_entity *bw_pick(lua_State *L, const double at[2], const bw_framing *framing);

/* The frontmost of the draggable ones, with more room round a dot. */
const bw_entity *bw_pick_draggable(lua_State *L, const double at[2]);

#endif
