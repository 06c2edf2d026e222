/* Puts boxes on whole pixels, for PNG and the window. Two smoothed edges that share a pixel would
 * let the background through, as a seam. */
#ifndef BW_RENDER_SNAPPING_H
#define BW_RENDER_SNAPPING_H

#include "boxwood.h"

#include <math.h>

/* The tie lies just past the half, so that edges which differ only by rounding go the same way. */
static inline double bw_nearest_pixel(double position) {
    return ceil(position - 0.500001);
}

/* A span that would vanish takes the pixel that it lies in. */
static inline void bw_snap_span(double *low, double *high) {
    double from = bw_nearest_pixel(*low), to = bw_nearest_pixel(*high);
    if (from == to && *low < *high) {
        from = floor((*low + *high) / 2);
        to = from + 1;
    }
    *low = from;
    *high = to;
}

static inline bool bw_is_square_box(const boxwood_mark *mark) {
    return mark->kind == BOXWOOD_MARK_BOX && mark->radius == 0;
}

/* Changes only what can serve as a tile: slopes, and boxes with square corners. */
static inline void bw_snap_mark(boxwood_mark *mark) {
    if (mark->kind == BOXWOOD_MARK_SLOPE) {
        mark->floor_y1 = bw_nearest_pixel(mark->floor_y1);
        mark->floor_y2 = bw_nearest_pixel(mark->floor_y2);
    } else if (!bw_is_square_box(mark)) {
        return;
    }
    bw_snap_span(&mark->x1, &mark->x2);
    bw_snap_span(&mark->y1, &mark->y2);
}

#endif
