/* What a world holds, for the files of this folder alone. */
#ifndef BW_WORLD_STATE_H
#define BW_WORLD_STATE_H

#include "world/world.h"

typedef struct bw_body {
    double size[2];
    uint32_t layer, mask;
    uint8_t kind;
} bw_body;

struct bw_world {
    bw_context context;
    bw_index *index;
    bw_body *bodies; /* by id */
    size_t body_capacity;
};

#endif
