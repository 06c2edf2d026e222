/* For when bounds or pins leave the boxes no room in the order that pushing gave them. */
#include "layout/pack.h"
#include "layout/pack/free_space.h"
#include "layout/separate/crowd.h"

#include <math.h>

enum {
    LEAST_FREE_RECTS = 64,
    MOST_FREE_RECTS = 2048,
    FREE_RECT_WORK = 4000000 /* boxes times free rectangles */
};

/* Marks one of each overlapping pair: never a pinned one, else the smaller. */
static void choose_evicted(bw_crowd *crowd, const bw_spot *layout, bool *evicted) {
    const bw_member *members = crowd->members;
    bw_couples couples = {0};
    bw_list_couples(crowd, layout, -crowd->tolerance / 2, &couples);
    for (size_t i = 0; i < couples.count; i++) {
        uint32_t first = couples.at[i].first, second = couples.at[i].second;
        bool first_stays = members[first].pinned ||
                           (!members[second].pinned &&
                            bw_member_area(&members[first]) >= bw_member_area(&members[second]));
        uint32_t loser = first_stays ? second : first;
        if (!evicted[first] && !evicted[second])
            evicted[loser] = !members[loser].pinned;
    }
    for (uint32_t i = 0; couples.incomplete && i < crowd->count; i++)
        evicted[i] = !members[i].pinned;
    BW_RELEASE(crowd->job.context, couples.at, couples.capacity);
}

static bool find_nearest(const bw_crowd *crowd, const bw_free_space *space, const bw_member *member,
                         bw_spot *spot) {
    bw_pair size = bw_pair_load(member->size), home = bw_pair_load(member->home);
    double least = INFINITY;
    for (const bw_rect *rect = space->rects; rect < space->rects + space->count; rect++) {
        bw_pair min = bw_pair_load(rect->min), last = bw_pair_load(rect->max) - size;
        bw_spot near;
        bw_pair_store(near.at, bw_pair_max(bw_pair_min(home, last), min));
        if (bw_pair_at_most(min, last + crowd->tolerance / 4) &&
            bw_member_cost(member, near) < least) {
            least = bw_member_cost(member, near);
            *spot = near;
        }
    }
    return least < INFINITY;
}

/* Those that stay come first, and then the larger before the smaller. */
static bool place_evicted(bw_crowd *crowd, bw_spot *layout, const bool *evicted,
                          bw_sort_entry *order) {
    for (uint32_t i = 0; i < crowd->count; i++)
        order[i] = (bw_sort_entry){
            evicted[i], evicted[i] ? -bw_member_area(&crowd->members[i]) : layout[i].at[BW_Y], i};
    bw_free_space space;
    double most =
        bw_clamp((double)FREE_RECT_WORK / crowd->count, LEAST_FREE_RECTS, MOST_FREE_RECTS);
    if (!bw_job_sort(&crowd->job, order, crowd->count) ||
        !bw_free_space_init(&space, &crowd->job, (size_t)most))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        space.least_size[axis] = INFINITY;
        for (uint32_t i = 0; i < crowd->count; i++)
            if (evicted[i])
                space.least_size[axis] =
                    bw_min(bw_max(crowd->members[i].size[axis] - crowd->tolerance, 0),
                           space.least_size[axis]);
    }
    bw_free_space_reset(&space, &crowd->room);
    for (uint32_t i = 0; i < crowd->count; i++) {
        uint32_t box = order[i].index;
        if (!bw_job_goes_on(&crowd->job, space.count) ||
            (evicted[box] && !find_nearest(crowd, &space, &crowd->members[box], &layout[box])))
            return false;
        bw_rect rect = bw_member_rect(&crowd->members[box], layout[box]);
        bw_free_space_take(&space, &rect);
    }
    return true;
}

bool bw_rescue(bw_crowd *crowd, bw_spot *layout) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    bool *evicted = BW_JOB_ARRAY(job, bool, crowd->count), placed = false;
    bw_sort_entry *order = BW_JOB_ARRAY(job, bw_sort_entry, crowd->count);
    if (evicted && order) {
        choose_evicted(crowd, layout, evicted);
        placed = place_evicted(crowd, layout, evicted, order);
    }
    bw_job_unwind(job, mark);
    if (placed)
        bw_tighten(crowd, layout, BW_X);
    return placed;
}

bool bw_repack(bw_crowd *crowd, bw_spot *layout) {
    bw_pair origin = bw_pair_load(crowd->room.min);
    bw_rect *rects = BW_JOB_ARRAY(&crowd->job, bw_rect, crowd->count);
    if (!rects || !isfinite(origin[BW_X]))
        return false;
    uint32_t loose = 0, pinned = crowd->count, too_large;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const bw_member *member = &crowd->members[i];
        bw_pair min = member->pinned ? bw_pair_load(member->home) - origin : (bw_pair){0, 0};
        rects[member->pinned ? --pinned : loose++] =
            bw_rect_of_pairs(min, min + bw_pair_load(member->size));
    }
    bw_pack_options options = {.obstacles = rects + loose, .obstacle_count = crowd->count - loose};
    bw_pair_store(options.limit, bw_pair_load(crowd->room.max) - origin + crowd->tolerance / 4);
    bw_status status = bw_layout_pack(crowd->job.context, rects, loose, &options, &too_large);
    if (!bw_job_note(&crowd->job, status))
        return false;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const bw_member *member = &crowd->members[i];
        bw_pair_store(layout[i].at, member->pinned ? bw_pair_load(member->home)
                                                   : bw_pair_load((rects++)->min) + origin);
    }
    return true;
}
