/* Places a label near each anchor, clear of everything else. */
#ifndef BW_LAYOUT_LABELS_H
#define BW_LAYOUT_LABELS_H

#include "base/context.h"
#include "geometry/shapes.h"

#include <stdint.h>

typedef struct bw_map_label {
    bw_rect anchor;
    bool is_round; /* the anchor is the circle in that square */
    double size[2];
    /* The result. */
    bool is_placed, has_leader;
    bw_rect box;
    bw_stored_pair leader[2]; /* from the anchor */
} bw_map_label;

typedef struct bw_labelling {
    bw_map_label *labels;
    const bw_rect *obstacles, *bounds; /* the bounds may be NULL */
    uint32_t count, obstacle_count;
    double gap;
} bw_labelling;

bw_status bw_layout_labels(const bw_context *context, const bw_labelling *request);

#endif
