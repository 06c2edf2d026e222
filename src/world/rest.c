/* Tells a world in motion from one at rest. */
#include "world/rest.h"

#include "world/state.h"

uint64_t bw_world_changes(const bw_world *world) {
    return world->changes;
}

size_t bw_world_pending_events(const bw_world *world) {
    return world->events.count - world->events_taken;
}

static bool has_members(const bw_roster *roster) {
    return roster->ids.count > roster->holes;
}

bool bw_world_has_movers(const bw_world *world) {
    return has_members(&world->rosters[BW_DRIVEN]) || has_members(&world->rosters[BW_ACTORS]);
}

bool bw_world_is_still(const bw_world *world) {
    const bw_roster *actors = &world->rosters[BW_ACTORS];
    for (size_t i = 0; i < actors->ids.count; i++) {
        bw_id id = actors->ids.at[i];
        if (id == BW_NO_ID)
            continue;
        const double *velocity = bw_details_of(world, id)->traits.velocity;
        if (velocity[BW_X] != 0 || velocity[BW_Y] != 0 ||
            (bw_body_of(world, id)->flags & BW_FILTERED))
            return false;
    }
    return !has_members(&world->rosters[BW_DRIVEN]);
}
