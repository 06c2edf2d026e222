/* Paints marks with Cairo, on anything whose units are picture pixels. */
#ifndef BW_RENDER_PAINT_H
#define BW_RENDER_PAINT_H

#include "render/common/fitting.h"

#include <cairo.h>

/* Each returns NULL, or why it failed. `view` is the picture's extent. */
const char *bw_paint_mark(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view);

/* The background, then every mark. */
const char *bw_paint_drawing(cairo_t *cairo, const boxwood_drawing *drawing);

static inline const char *bw_cairo_failure(cairo_status_t status) {
    return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}

#endif
