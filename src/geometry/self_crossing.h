/* Whether a polygon's outline meets itself. */
#ifndef BW_GEOMETRY_SELF_CROSSING_H
#define BW_GEOMETRY_SELF_CROSSING_H

#include "base/context.h"
#include "geometry/outline.h"

typedef struct bw_self_crossing {
    bool found, only_touches;
    bw_pair at;
} bw_self_crossing;

/* Finds one place where it crosses or touches itself, exactly, in O(count log count). The polygon
 * has at least three points. */
bw_status bw_find_self_crossing(const bw_context *context, const bw_outline *polygon,
                                bw_self_crossing *crossing);

#endif
