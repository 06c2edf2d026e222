/* Searches the order of the blocks for the layout that covers the most area. */
#ifndef BW_LAYOUT_COLUMNS_FILL_H
#define BW_LAYOUT_COLUMNS_FILL_H

#include "layout/neighbours/timeline.h"

/* Gives each block a span of `width`, by turn. `ranks` are first-fit ranks, and are used up. */
bw_status bw_fill_width(const bw_context *context, const bw_timeline *timeline,
                        const bw_rect *blocks, uint32_t *ranks, double width, bw_span *spans);

#endif
