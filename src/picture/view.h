/* Which part of the scene the picture shows, and at what size. */
#ifndef BW_PICTURE_VIEW_H
#define BW_PICTURE_VIEW_H

#include "picture/picture.h"

#include <math.h>

bw_framing bw_frame(bw_picture *picture, const boxwood_viewport *viewport, const bw_framing *last);

/* Where the view fits the content, this looks at every entity, and the pen's strokes if asked. */
bw_view bw_find_view(bw_picture *picture, bool with_strokes);

/* NULL if the view follows from the size or the content. */
const bw_rect *bw_chosen_camera(const bw_picture *picture);

/* The scale that the camera sets, or 1 without one. It looks at no entity. */
double bw_camera_scale(bw_picture *picture);

/* The number, brought within `most` of zero. */
static inline double bw_capped(double number, double most) {
    return bw_max(bw_min(number, most), -most);
}

static inline boxwood_rect bw_public_rect(const bw_rect *rect) {
    return (boxwood_rect){rect->min[BW_X], rect->min[BW_Y], rect->max[BW_X], rect->max[BW_Y]};
}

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
