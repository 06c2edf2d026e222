/* A copy of the last good drawing. It outlives its runtime, to be shown under an error, and tells
 * whether the next drawing is any different. */
#ifndef BW_HOST_WINDOW_KEPT_FRAME_H
#define BW_HOST_WINDOW_KEPT_FRAME_H

#include "base/arena.h"
#include "host/painter/painter.h"

/* Start it zeroed. */
typedef struct bw_kept_frame {
    bw_arena copies;
    boxwood_mark *marks;
    size_t count;
    boxwood_color background;
    uint64_t digest;
} bw_kept_frame;

/* Returns whether the drawing differs from the one kept before. Keeps no marks if out of memory. */
bool bw_kept_frame_replace(bw_kept_frame *kept, const boxwood_drawing *drawing);

void bw_kept_frame_paint(const bw_kept_frame *kept, bw_painter *painter);
void bw_kept_frame_release(bw_kept_frame *kept);

#endif
