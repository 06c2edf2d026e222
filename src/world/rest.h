/* What a frame loop asks of a world, to know when stepping can wait. */
#ifndef BW_WORLD_REST_H
#define BW_WORLD_REST_H

#include "world/world.h"

/* Rises whenever a body is added or changes its place. */
uint64_t bw_world_changes(const bw_world *world);

size_t bw_world_pending_events(const bw_world *world);

/* Whether a step has any body to move. */
bool bw_world_has_movers(const bw_world *world);

/* Whether no body has a velocity, and no actor a filter that might change its mind. */
bool bw_world_is_still(const bw_world *world);

#endif
