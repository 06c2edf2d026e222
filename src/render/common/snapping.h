/* Puts boxes on whole pixels, for PNG and the window. Two smoothed edges that share a pixel would
 * let the background through, as a seam. */
#ifndef BW_RENDER_COMMON_SNAPPING_H
#define BW_RENDER_COMMON_SNAPPING_H

#include "render/common/fitting.h"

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

/* From 0 to 3, or -1 if the angle is no whole number of them. */
static inline int bw_quarter_turns(double angle) {
    if (angle == 0)
        return 0;
    double turns = fmod(angle / BW_QUARTER_TURN, 4), whole = round(turns);
    return fabs(turns - whole) < 1e-9 ? ((int)whole + 4) % 4 : -1;
}

/* Turns the mark's box by a quarter, about its middle. */
static inline void bw_swap_sides(boxwood_mark *mark) {
    double change = (mark->y2 - mark->y1 - (mark->x2 - mark->x1)) / 2;
    mark->x1 -= change;
    mark->x2 += change;
    mark->y1 += change;
    mark->y2 -= change;
}

/* Changes only what can serve as a tile: slopes, boxes with square corners, and images whose sides
 * are level and upright. */
static inline void bw_snap_mark(boxwood_mark *mark) {
    int turns = mark->image && !mark->image->cut ? bw_quarter_turns(mark->angle) : -1;
    if (mark->kind == BOXWOOD_MARK_SLOPE) {
        mark->floor_y1 = bw_nearest_pixel(mark->floor_y1);
        mark->floor_y2 = bw_nearest_pixel(mark->floor_y2);
    } else if (!bw_is_square_box(mark) && turns < 0) {
        return;
    }
    if (turns % 2 == 1)
        bw_swap_sides(mark);
    bw_snap_span(&mark->x1, &mark->x2);
    bw_snap_span(&mark->y1, &mark->y2);
    if (turns % 2 == 1)
        bw_swap_sides(mark);
}

/* Hands the mark to `paint` once it is snapped. Both return NULL, or why they failed. */
static inline const char *bw_paint_snapped(const boxwood_mark *mark,
                                           const char *(*paint)(void *, const boxwood_mark *),
                                           void *user) {
    boxwood_mark snapped = *mark;
    bw_snap_mark(&snapped);
    if (bw_is_square_box(mark) && mark->fill && mark->stroke) {
        /* The fill must not follow its outline's half-pixel shift. */
        boxwood_mark inside = snapped;
        inside.stroke = snapped.fill = 0;
        const char *failure = paint(user, &inside);
        if (failure)
            return failure;
    }
    return paint(user, &snapped);
}

#endif
