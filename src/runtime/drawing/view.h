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

/* Takes pixels of the picture to those of a surface. */
typedef struct bw_lens {
    double power, offset[2];
} bw_lens;

/* How the last drawing in a viewport showed the scene. */
typedef struct bw_framing {
    bool known;
    bool fitted;          /* the scene had no camera */
    double given_size[2]; /* by scene:setup */
    bw_view view;
    bw_lens scene_lens, screen_lens;
} bw_framing;

bw_framing bw_frame(lua_State *L, const boxwood_viewport *viewport, const bw_framing *last);

/* Where the view fits the content, this looks at every entity, and the pen's strokes if asked. */
bw_view bw_find_view(lua_State *L, bool with_strokes);

/* The scale that the camera sets, or 1 without one. It looks at no entity. */
double bw_camera_scale(lua_State *L);

static inline double bw_to_pixels(const bw_view *view, int axis, double coordinate) {
    return (coordinate - view->window.min[axis]) * view->scale;
}

static inline double bw_project(const bw_lens *lens, int axis, double pixel) {
    return pixel * lens->power + lens->offset[axis];
}

static inline double bw_unproject(const bw_lens *lens, int axis, double pixel) {
    return (pixel - lens->offset[axis]) / lens->power;
}

static inline boxwood_rect bw_project_rect(const bw_lens *lens, const boxwood_rect *rect) {
    return (boxwood_rect){bw_project(lens, BW_X, rect->left), bw_project(lens, BW_Y, rect->top),
                          bw_project(lens, BW_X, rect->right),
                          bw_project(lens, BW_Y, rect->bottom)};
}

#endif
