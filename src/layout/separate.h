/* Moves boxes apart, with as little summed squared movement as it can find. */
#ifndef BW_LAYOUT_SEPARATE_H
#define BW_LAYOUT_SEPARATE_H

#include "base/context.h"
#include "geometry/shapes.h"

#include <stdint.h>

typedef struct bw_separate_options {
    double gap;
    const bw_rect *bounds;    /* or NULL */
    const bool *pinned;       /* by box, or NULL; these stay, even outside the bounds */
    const bw_rect *obstacles; /* which may overlap each other, and pinned boxes */
    uint32_t obstacle_count;
} bw_separate_options;

/* Why there was BW_NO_ROOM. */
typedef struct bw_separate_failure {
    enum {
        BW_PINS_COLLIDE,  /* `boxes` are too close to each other */
        BW_BOX_TOO_LARGE, /* the first of `boxes`, for the bounds */
        BW_FOUND_NO_WAY
    } cause;
    uint32_t boxes[2];
} bw_separate_failure;

/* After a failure the boxes hold nothing of use. */
bw_status bw_layout_separate(const bw_context *context, bw_rect *boxes, uint32_t count,
                             const bw_separate_options *options, bw_separate_failure *failure);

#endif
