/* Shapes and colours, as Cairo takes them. */
#ifndef BW_RENDER_COMMON_CAIRO_PATHS_H
#define BW_RENDER_COMMON_CAIRO_PATHS_H

#include "render/common/crop.h"

#include <cairo.h>

void bw_set_color(cairo_t *cairo, boxwood_color color);

/* Whether it paints an image, and not paper. */
bool bw_has_pixels(cairo_t *cairo);

/* A cropper that adds its polygons to the path. */
bw_cropper bw_cairo_cropper(cairo_t *cairo, const boxwood_rect *view);

/* Adds the shape's outline to the path: as it is, or cropped if it needs to be. */
void bw_add_outline(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view);

#endif
