/* Marks that show the world as it is, whatever the entities look like. */
#ifndef BW_RUNTIME_DRAWING_OVERLAY_H
#define BW_RUNTIME_DRAWING_OVERLAY_H

#include "runtime/drawing/view.h"

/* Outlines every body that meets `area`, and then shows the normals of their latest contacts. */
void bw_mark_bodies(lua_State *L, const bw_framing *framing, const bw_rect *area);

#endif
