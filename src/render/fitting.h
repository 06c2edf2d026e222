/* Settles how a mark looks, once for all renderers, so that their pictures agree. */
#ifndef BW_RENDER_FITTING_H
#define BW_RENDER_FITTING_H

#include "boxwood.h"

#define BW_FONT_FAMILY "sans-serif"

typedef struct bw_fitted_mark {
    /* Colours that paint nothing are 0, and a box's radius fits the box. */
    boxwood_mark mark;
    /* Half a pixel, where that puts a thin outline on whole pixels; otherwise 0. */
    double shift_x, shift_y;
    /* The shape reaches past what fixed-point rasterizers can hold: see crop.h. */
    bool needs_cropping;
} bw_fitted_mark;

/* Returns false for a mark of an unknown kind. */
bool bw_fit_mark(const boxwood_mark *mark, const boxwood_rect *view, bw_fitted_mark *fitted);

/* The part of `rect` in `view`, which may be flat. */
boxwood_rect bw_rect_within(const boxwood_rect *rect, const boxwood_rect *view);

static inline unsigned bw_alpha(boxwood_color color) {
    return color & 0xFF;
}

static inline double bw_clamp_between(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

#endif
