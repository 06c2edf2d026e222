/* Cairo and SVG viewers keep coordinates in fixed point, and garble shapes that reach far outside
 * the picture. This turns such a shape into polygons that stay close and look the same in view. */
#ifndef BW_RENDER_COMMON_CROP_H
#define BW_RENDER_COMMON_CROP_H

#include "render/common/fitting.h"

typedef struct bw_cropper {
    boxwood_rect view;
    /* Receives each corner of the polygons; `first` starts another polygon. */
    void (*emit)(void *user, bw_vertex vertex, bool first);
    void *user;
    /* For dashes: what is out of view is left out, so that an outline falls into stretches. */
    bool makes_stretches;
    bw_vertex at;
    double travelled; /* along the true outline, to where the latest stretch starts */
    double length;    /* to `at` */
    bool is_in_stretch;
} bw_cropper;

void bw_crop_move_to(bw_cropper *cropper, bw_vertex to);
void bw_crop_line_to(bw_cropper *cropper, bw_vertex to);

/* The shape's outline, from where its dashes start. */
void bw_crop_outline(bw_cropper *cropper, const bw_fitted_mark *fitted);

/* Whether to stroke that outline, in a view grown by the stroke's reach. If not, fill the area
 * that bw_crop_stroke gives, by the non-zero rule; it has no dashes, and round joins. */
bool bw_can_stroke_cropped(const bw_fitted_mark *fitted);
void bw_crop_stroke(bw_cropper *cropper, const bw_fitted_mark *fitted);

#endif
