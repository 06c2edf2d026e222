/* From entities and pen strokes to the drawing list. */
#ifndef BW_RUNTIME_DRAWING_PICTURE_H
#define BW_RUNTIME_DRAWING_PICTURE_H

#include "bindings/lua_versions.h"

/* Fills the runtime's marks. It runs no script code. */
void bw_compose_picture(lua_State *L);

#endif
