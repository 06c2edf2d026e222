/* Cairo and SVG viewers keep coordinates in fixed point, and garble shapes that reach far outside
 * the picture. This turns such a shape into polygons that stay close and look the same in view. */
#ifndef BW_RENDER_CROP_H
#define BW_RENDER_CROP_H

#include "render/fitting.h"

typedef struct bw_cropper {
    boxwood_rect view;
    /* Receives each corner of the polygons; `first` starts another polygon. */
    void (*emit)(void *user, bw_vertex vertex, bool first);
    void *user;
    bw_vertex at;
} bw_cropper;

void bw_crop_move_to(bw_cropper *cropper, bw_vertex to);
void bw_crop_line_to(bw_cropper *cropper, bw_vertex to);

/* The area that the mark's fill or its stroke covers, to be filled by the non-zero rule. */
void bw_crop_fill(bw_cropper *cropper, const bw_fitted_mark *fitted);
void bw_crop_stroke(bw_cropper *cropper, const bw_fitted_mark *fitted);

#endif
