/* Settles how a mark looks, once for all renderers, so that their pictures agree. */
#ifndef BW_RENDER_COMMON_FITTING_H
#define BW_RENDER_COMMON_FITTING_H

#include "boxwood.h"

#include <math.h>

#define BW_FONT_FAMILY "sans-serif"
#define BW_QUARTER_TURN 1.57079632679489661923
#define BW_MITER_LIMIT 4

typedef struct bw_vertex {
    double x, y;
} bw_vertex;

typedef struct bw_fitted_mark {
    /* Colours that paint nothing are 0, and a box's radius fits the box. */
    boxwood_mark mark;
    boxwood_line_style line; /* in place of the mark's, which may be NULL */
    /* Added to each position: half a pixel, where that puts a thin outline on whole pixels. */
    double shift_x, shift_y;
    /* The shape reaches past what fixed-point rasterizers can hold: see crop.h. */
    bool needs_cropping;
} bw_fitted_mark;

/* `view` is NULL for paper, which has no pixels to shift an outline to. Returns false for a mark of
 * an unknown kind. */
bool bw_fit_mark(const boxwood_mark *mark, const boxwood_rect *view, bw_fitted_mark *fitted);

/* The shape that an image is cut to, if it has one. */
bool bw_fit_cut(const bw_fitted_mark *fitted, bw_fitted_mark *cut);

/* Of a line, slope, polygon or path, with the shift applied. A slope's run clockwise from the left
 * end of its floor. */
size_t bw_mark_corner_count(const boxwood_mark *mark);
bw_vertex bw_mark_corner(const bw_fitted_mark *fitted, size_t index);

/* How far into its dash pattern a line is, that far from its start. */
double bw_dash_phase(const boxwood_line_style *line, double travelled);

/* How far the stroke can reach from the shape's outline. */
double bw_stroke_reach(const bw_fitted_mark *fitted);

static inline bool bw_is_closed(const boxwood_mark *mark) {
    return mark->kind != BOXWOOD_MARK_LINE && mark->kind != BOXWOOD_MARK_PATH;
}

static inline bool bw_is_box_or_circle(const boxwood_mark *mark) {
    return mark->kind == BOXWOOD_MARK_BOX || mark->kind == BOXWOOD_MARK_CIRCLE;
}

/* A polygon through four corners, which must outlast it. */
bw_fitted_mark bw_fit_quadrangle(const bw_vertex corners[4]);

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

static inline boxwood_rect bw_moved_rect(boxwood_rect rect, double dx, double dy) {
    return (boxwood_rect){rect.left + dx, rect.top + dy, rect.right + dx, rect.bottom + dy};
}

static inline boxwood_rect bw_grown_rect(boxwood_rect rect, double by) {
    return (boxwood_rect){rect.left - by, rect.top - by, rect.right + by, rect.bottom + by};
}

static inline boxwood_rect bw_fitted_bounds(const bw_fitted_mark *fitted) {
    return bw_moved_rect(bw_shape_bounds(&fitted->mark), fitted->shift_x, fitted->shift_y);
}

/* The bounds of `rect` once it is turned about the pivot. */
boxwood_rect bw_turned_bounds(const boxwood_rect *rect, double angle, bw_vertex pivot);

/* How much of a line of text lies left of its mark's x1. */
static inline double bw_share_before_anchor(boxwood_align align) {
    return align == BOXWOOD_ALIGN_CENTER ? 0.5 : align == BOXWOOD_ALIGN_RIGHT ? 1 : 0;
}

static inline unsigned bw_alpha(boxwood_color color) {
    return color & 0xFF;
}

static inline boxwood_color bw_thinned(boxwood_color color, double coverage) {
    return coverage >= 1 ? color
                         : (color & ~0xFFU) | (boxwood_color)lround(bw_alpha(color) * coverage);
}

static inline double bw_clamp_between(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

#endif
