/* Which part of the scene the picture shows, and at what size. */
#ifndef BW_RUNTIME_DRAWING_VIEW_H
#define BW_RUNTIME_DRAWING_VIEW_H

#include "runtime/drawing/look.h"

typedef struct bw_view {
    double size[2]; /* whole pixels */
    bw_rect camera; /* what was asked for */
    bw_rect window; /* what shows: the camera, widened to the picture's proportions */
    double scale;   /* pixels a unit */
} bw_view;

/* Where the view fits the content, this looks at every entity, and the pen's strokes if asked. */
bw_view bw_find_view(lua_State *L, bool with_strokes);

/* The scale that the camera sets, or 1 without one. It looks at no entity. */
double bw_camera_scale(lua_State *L);

static inline double bw_to_pixels(const bw_view *view, int axis, double coordinate) {
    return (coordinate - view->window.min[axis]) * view->scale;
}

#endif
