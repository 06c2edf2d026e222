/* Who stands left of whom. Ranks are listed by turn and lie below the count of blocks. Two blocks
 * that collide have different ranks, and the lower is left. */
#ifndef BW_LAYOUT_ORDER_H
#define BW_LAYOUT_ORDER_H

#include "layout/timeline.h"
#include "layout/widths.h"

/* Gives each block in turn the lowest free rank, so no chain is longer than the fullest row. */
bw_status bw_rank_first_fit(const bw_context *context, const bw_timeline *timeline,
                            uint32_t *ranks);

/* Fills one link for each block, as bw_share_width takes them. */
bw_status bw_link_neighbours(const bw_context *context, const bw_timeline *timeline,
                             const uint32_t *ranks, bw_link *links);

#endif
