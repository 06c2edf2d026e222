/* A cropper that adds its polygons to a Cairo context's path. */
#ifndef BW_RENDER_CAIRO_CROPPER_H
#define BW_RENDER_CAIRO_CROPPER_H

#include "render/crop.h"

#include <cairo.h>

static inline void bw_add_cairo_vertex(void *cairo, bw_vertex vertex, bool first) {
    (first ? cairo_move_to : cairo_line_to)(cairo, vertex.x, vertex.y);
}

static inline bw_cropper bw_cairo_cropper(cairo_t *cairo, const boxwood_rect *view) {
    return (bw_cropper){.view = *view, .emit = bw_add_cairo_vertex, .user = cairo};
}

#endif
