/* A 2D set of bodies. */
#ifndef BW_WORLD_WORLD_H
#define BW_WORLD_WORLD_H

#include "world/index.h"

typedef struct bw_world bw_world;

typedef enum bw_kind {
    BW_SOLID,
    BW_ACTOR,
    BW_TRIGGER,
    BW_ONE_WAY
} bw_kind;

/* The size is kept beside the corners because their difference drifts by rounding. */
typedef struct bw_placement {
    bw_rect rect;
    double size[2];
} bw_placement;

typedef struct bw_body_settings {
    bw_kind kind;
    uint32_t layer, mask;
} bw_body_settings;

extern const bw_body_settings bw_default_body;

/* NULL when out of memory. The context is copied. */
bw_world *bw_world_create(const bw_context *context);
void bw_world_destroy(bw_world *world);

/* Its ids are the bodies' ids. Search it freely, but change it through the world alone. */
bw_index *bw_world_index(bw_world *world);

bw_status bw_world_add(bw_world *world, const bw_placement *placement,
                       const bw_body_settings *settings, bw_id *id);
bw_status bw_world_remove(bw_world *world, bw_id id);
bw_status bw_world_set(bw_world *world, bw_id id, const bw_placement *placement);
const double *bw_world_size(const bw_world *world, bw_id id);

#endif
