/* Paints marks with Cairo, on anything whose units are picture pixels. */
#ifndef BW_RENDER_PAINT_H
#define BW_RENDER_PAINT_H

#include "render/fitting.h"
#include "render/font.h"

/* `view` is the picture's extent. */
cairo_status_t bw_paint_mark(cairo_t *cairo, bw_font *font, const bw_fitted_mark *fitted,
                             const boxwood_rect *view);

/* The background, then every mark. */
cairo_status_t bw_paint_drawing(cairo_surface_t *surface, const boxwood_drawing *drawing);

#endif
