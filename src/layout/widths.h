/* Shares a width fairly among blocks whose order from left to right is settled. */
#ifndef BW_LAYOUT_WIDTHS_H
#define BW_LAYOUT_WIDTHS_H

#include "geometry/context.h"

#include <stdint.h>

/* Lengths that differ by less than this share of the whole width count as equal. */
#define BW_WIDTH_TOLERANCE 0x1p-48

/* The places in the list of an earlier block that must lie to the left, and of a later one that
 * must lie to the right. The length of the list stands for none. */
typedef struct bw_link {
    uint32_t left, right;
    uint32_t block; /* for the caller */
} bw_link;

typedef struct bw_span {
    double left, right;
} bw_span;

/* Gives each link a span between 0 and `width`. All grow evenly until a chain of them fills the
 * width, and the others keep growing. Linked spans never overlap, even by rounding. */
bw_status bw_share_width(const bw_context *context, const bw_link *links, uint32_t count,
                         double width, bw_span *spans);

#endif
