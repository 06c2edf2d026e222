/* The free part of a region, as its maximal rectangles. Only the largest are kept past a cap, so
 * the cost of taking a rectangle out does not grow with how many have been. */
#ifndef BW_LAYOUT_FREE_SPACE_H
#define BW_LAYOUT_FREE_SPACE_H

#include "geometry/shapes.h"
#include "layout/job.h"

typedef struct bw_free_space {
    bw_rect *rects, *pieces;
    size_t count, most;
    double least_size[2]; /* what is smaller on either axis is of no use, and is dropped */
    size_t work;          /* rectangles looked at */
} bw_free_space;

bool bw_free_space_init(bw_free_space *space, bw_job *job, size_t most);
void bw_free_space_reset(bw_free_space *space, const bw_rect *region);
void bw_free_space_take(bw_free_space *space, const bw_rect *taken);

/* Moves the corner the least way to where that size fits, give or take `slack`. False if it fits
 * nowhere. */
bool bw_find_free_place(const bw_free_space *space, bw_pair size, double slack, bw_pair *corner);

#endif
