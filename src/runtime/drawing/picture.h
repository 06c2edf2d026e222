/* From entities and pen strokes to the drawing list. */
#ifndef BW_RUNTIME_DRAWING_PICTURE_H
#define BW_RUNTIME_DRAWING_PICTURE_H

#include "bindings/lua_versions.h"
#include "boxwood.h"

/* Fills the runtime's marks, at the picture's own size if `viewport` is NULL. It runs no script. */
void bw_compose_picture(lua_State *L, const boxwood_viewport *viewport);

#endif
