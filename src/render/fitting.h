/* Settles how a mark looks, once for all renderers, so that their pictures agree. */
#ifndef BW_RENDER_FITTING_H
#define BW_RENDER_FITTING_H

#include "boxwood.h"

#include <math.h>

#define BW_FONT_FAMILY "sans-serif"

typedef struct bw_vertex {
    double x, y;
} bw_vertex;

typedef struct bw_fitted_mark {
    /* Colours that paint nothing are 0, and a box's radius fits the box. */
    boxwood_mark mark;
    /* Half a pixel, where that puts a thin outline on whole pixels; otherwise 0. */
    double shift_x, shift_y;
    /* The shape reaches past what fixed-point rasterizers can hold: see crop.h. */
    bool needs_cropping;
} bw_fitted_mark;

/* `view` is NULL for paper, which has no pixels to shift an outline to. Returns false for a mark of
 * an unknown kind. */
bool bw_fit_mark(const boxwood_mark *mark, const boxwood_rect *view, bw_fitted_mark *fitted);

/* Clockwise from the left end of the floor, with the shift applied. */
void bw_slope_corners(const bw_fitted_mark *fitted, bw_vertex corners[4]);

/* The part of `rect` in `view`, which may be flat. */
boxwood_rect bw_rect_within(const boxwood_rect *rect, const boxwood_rect *view);

/* Without the stroke or the shift. Not for text. */
static inline boxwood_rect bw_shape_bounds(const boxwood_mark *mark) {
    if (mark->kind == BOXWOOD_MARK_CIRCLE)
        return (boxwood_rect){mark->x1 - mark->radius, mark->y1 - mark->radius,
                              mark->x1 + mark->radius, mark->y1 + mark->radius};
    return (boxwood_rect){fmin(mark->x1, mark->x2), fmin(mark->y1, mark->y2),
                          fmax(mark->x1, mark->x2), fmax(mark->y1, mark->y2)};
}

/* How much of a line of text lies left of its mark's x1. */
static inline double bw_share_before_anchor(boxwood_align align) {
    return align == BOXWOOD_ALIGN_CENTER ? 0.5 : align == BOXWOOD_ALIGN_RIGHT ? 1 : 0;
}

static inline unsigned bw_alpha(boxwood_color color) {
    return color & 0xFF;
}

static inline double bw_clamp_between(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

#endif
