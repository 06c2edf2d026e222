/* Questions about where bodies are. All are exact, and ties go to the body added first. A slope
 * counts as its box, unless it says otherwise. */
#ifndef BW_WORLD_QUERIES_H
#define BW_WORLD_QUERIES_H

#include "world/world.h"

/* Leaves no body out, not even one that is on no layer. */
#define BW_ANY_LAYER UINT32_MAX

/* A body, and how far along a line or from a point it is. */
typedef struct bw_ranked {
    double key;
    uint32_t rank;
    bw_id id;
} bw_ranked;

/* Start it zeroed. Like a bw_id_list it grows through the world's context. */
typedef struct bw_ranked_list {
    bw_ranked *entries;
    size_t count, capacity;
} bw_ranked_list;

typedef struct bw_ray_options {
    uint32_t mask;
    bool triggers;
    bool exact;                            /* a slope is its own shape */
    bool (*ignores)(void *user, bw_id id); /* may be NULL */
    void *user;
} bw_ray_options;

typedef struct bw_ray_hit {
    bw_id id; /* BW_NO_ID for a miss */
    double t, normal[2];
} bw_ray_hit;

/* In the order added. */
bw_status bw_world_query(bw_world *world, const bw_rect *window, uint32_t mask, bw_id_list *found);

/* The same for a circle, polygon or path, to which a slope is its own shape. */
bw_status bw_world_query_shape(bw_world *world, const bw_shape *shape, uint32_t mask,
                               bw_id_list *found);

/* By rising t. */
bw_status bw_world_query_line(bw_world *world, const bw_line *line, uint32_t mask,
                              bw_ranked_list *found);

bw_status bw_world_raycast(bw_world *world, const bw_line *line, const bw_ray_options *options,
                           bw_ray_hit *hit);

/* The first body that a bounded 2D shape runs into, or overlaps at the start. A one-way counts only
 * where it is met from above, and a trigger never. A slope is its own shape. */
bw_status bw_world_sweep(bw_world *world, const bw_shape *shape, const double travel[2],
                         const bw_ray_options *options, bw_ray_hit *hit);

/* By rising distance. */
bw_status bw_world_nearest(bw_world *world, const double point[2], size_t most, uint32_t mask,
                           bw_ranked_list *found);

/* Two ids a pair, the earlier first. BW_TOO_MANY past `limit` pairs. */
bw_status bw_world_overlapping_pairs(bw_world *world, size_t limit, bw_id_list *pairs);

#endif
