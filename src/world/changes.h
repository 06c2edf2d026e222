/* A log of the solids that have changed, for the charts that navigation keeps between calls. It is
 * written only once a world has been asked for a way. */
#ifndef BW_WORLD_CHANGES_H
#define BW_WORLD_CHANGES_H

#include "world/state.h"

/* A body as it was before its first change. */
typedef struct bw_change {
    bw_rect rect;
    bw_id id;
    uint32_t layer; /* 0 unless it was a solid */
    bool is_round;
} bw_change;

struct bw_change_log {
    BW_ARRAY(bw_change) changes;
    BW_ARRAY(bool) is_listed; /* by id */
    bool has_overflowed;      /* anything may have changed */
};

/* The body as it is now. The id need not be in use. */
bw_change bw_solid_now(const bw_world *world, bw_id id);

void bw_log_change(bw_world *world, bw_id id);
void bw_empty_change_log(bw_change_log *log);

/* Logs each solid that differs in the world which is about to replace this one. */
void bw_log_differences(bw_world *world, const bw_world *next);

/* Call it before a body that is or becomes a solid changes its place, shape, kind or layer. */
static inline void bw_note_change(bw_world *world, bw_id id) {
    if (world->change_log)
        bw_log_change(world, id);
}

/* Frees the log too, which the charts hold. */
void bw_drop_charts(bw_world *world);

#endif
