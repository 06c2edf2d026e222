/* One try at packing: the boxes, in a given order, into a strip of a given width. */
#ifndef BW_LAYOUT_PACK_STRIP_H
#define BW_LAYOUT_PACK_STRIP_H

#include "layout/pack.h"
#include "layout/pack/free_space.h"

typedef struct bw_piece {
    double size[2];
    uint32_t box;
    bool may_turn;
} bw_piece;

typedef struct bw_strip {
    bw_job job;
    const bw_pack_options *options;
    uint32_t count;
    int across; /* the axis of the fixed width; on the other, boxes go as near 0 as they can */
    double tolerance;
    double step; /* if not 0, what a box takes up ends at a multiple of this along the strip */
    bw_free_space space;
    bw_rect *placed; /* by box */
} bw_strip;

/* Gives the size of all together. False as soon as that would be longer than `most_length` or have
 * more than `most_area`. */
bool bw_strip_fill(bw_strip *strip, const bw_piece *pieces, double width, double most_length,
                   double most_area, double extent[2]);

#endif
