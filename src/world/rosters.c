/* Keeps the lists of the bodies that a step moves, in the order added. */
#include "world/state.h"

static void close_holes(bw_world *world, bw_roster *roster) {
    uint32_t kept = 0;
    for (size_t i = 0; i < roster->ids.count; i++) {
        bw_id id = roster->ids.at[i];
        if (id != BW_NO_ID) {
            bw_details_of(world, id)->roster_place = kept;
            roster->ids.at[kept++] = id;
        }
    }
    roster->ids.count = kept;
    roster->holes = 0;
}

bool bw_roster_make_room(bw_world *world, bw_roster_kind kind) {
    bw_roster *roster = &world->rosters[kind];
    if (!world->busy && roster->holes > roster->ids.count / 2)
        close_holes(world, roster);
    return kind == BW_UNLISTED || BW_MAKE_ROOM(&world->context, roster->ids, 1);
}

void bw_roster_assign(bw_world *world, bw_id id, bw_roster_kind kind) {
    bw_details *details = bw_details_of(world, id);
    if (details->roster == kind)
        return;
    if (details->roster != BW_UNLISTED) {
        world->rosters[details->roster].ids.at[details->roster_place] = BW_NO_ID;
        world->rosters[details->roster].holes++;
    }
    details->roster = kind;
    if (kind == BW_UNLISTED)
        return;
    bw_roster *roster = &world->rosters[kind];
    roster->unsorted |= !bw_index_is_newest(world->index, id);
    details->roster_place = (uint32_t)roster->ids.count;
    roster->ids.at[roster->ids.count++] = id;
}

bw_status bw_roster_tidy(bw_world *world, bw_roster_kind kind) {
    bw_roster *roster = &world->rosters[kind];
    if (!roster->unsorted)
        return BW_OK;
    close_holes(world, roster);
    bw_id_list list = {roster->ids.at, roster->ids.count, roster->ids.capacity};
    bw_status status = bw_index_sort(world->index, &list);
    roster->ids.at = list.ids;
    roster->ids.capacity = list.capacity;
    roster->unsorted = status != BW_OK;
    close_holes(world, roster);
    return status;
}
