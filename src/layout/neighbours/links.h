/* Who stands left of whom, among blocks that share rows. */
#ifndef BW_LAYOUT_NEIGHBOURS_LINKS_H
#define BW_LAYOUT_NEIGHBOURS_LINKS_H

#include "layout/neighbours/timeline.h"

/* The places in the list of an earlier block that must lie to the left, and of a later one that
 * must lie to the right. The length of the list stands for none. */
typedef struct bw_link {
    uint32_t left, right;
    uint32_t block; /* its place in the input */
} bw_link;

/* Fills one link for each block. Ranks are listed by turn and lie below the count of blocks. Two
 * blocks that collide have different ranks, and the lower is left. */
bw_status bw_link_neighbours(const bw_context *context, const bw_timeline *timeline,
                             const uint32_t *ranks, bw_link *links);

#endif
