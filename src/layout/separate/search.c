/* Makes as many tries as a fixed amount of work allows, and keeps the best part of each. A try is
 * rescued when bounds or pins leave the boxes no room in the order that pushing gave them. */
#include "layout/free_space.h"
#include "layout/pack.h"
#include "layout/separate/crowd.h"

#include <math.h>

enum {
    BOXES_IN_ALL_TRIES = 4000,
    MOST_SETTLED_BY_DEPTH = 200,
    MOST_TRIES = 128,
    LEAST_FREE_RECTS = 64,
    MOST_FREE_RECTS = 2048,
    FREE_RECT_WORK = 4000000 /* boxes times free rectangles */
};

/* In mean sizes. The first try only breaks ties. */
#define FIRST_JITTER 1e-3
#define JITTER 1.2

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
    bw_pair corner = bw_pair_load(member->home);
    bool is_found =
        bw_find_free_place(space, bw_pair_load(member->size), crowd->tolerance / 4, &corner);
    bw_pair_store(spot->at, corner);
    return is_found;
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

/* Finds other places for the boxes that settling left overlapping. */
static bool rescue(bw_crowd *crowd, bw_spot *layout) {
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

/* Packs them into the bounds with no thought of home. */
static bool repack(bw_crowd *crowd, bw_spot *layout) {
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

static uint32_t find_group(uint32_t *groups, uint32_t box) {
    while (groups[box] != box)
        box = groups[box] = groups[groups[box]];
    return box;
}

/* Boxes are in one group if one's place in either layout takes the other's in the other. */
static void group_rivals(bw_crowd *crowd, const bw_spot *const layouts[2], uint32_t *groups) {
    bw_job *job = &crowd->job;
    uint32_t count = crowd->count;
    bw_rect *rects = BW_JOB_ARRAY(job, bw_rect, 2 * (size_t)count);
    if (!rects)
        return;
    for (uint32_t i = 0; i < 2 * count; i++)
        rects[i] = bw_member_rect_with_margin(&crowd->members[i / 2], layouts[i % 2][i / 2],
                                              -crowd->tolerance / 2);
    bw_couples couples = {0};
    bw_find_couples(job, rects, 2 * count, &couples);
    for (uint32_t i = 0; i < count; i++)
        groups[i] = couples.incomplete ? 0 : i;
    for (size_t i = 0; i < couples.count; i++) {
        uint32_t first = find_group(groups, couples.at[i].first / 2);
        groups[first] = find_group(groups, couples.at[i].second / 2);
    }
    BW_RELEASE(job->context, couples.at, couples.capacity);
}

/* Both are clear, so each group of rivals can come from whichever moves it less. */
static void keep_better_parts(bw_crowd *crowd, const bw_spot *trial, bw_spot *best) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    uint32_t *groups = BW_JOB_ARRAY(job, uint32_t, crowd->count);
    double *gains = BW_JOB_ARRAY(job, double, crowd->count);
    if (groups && gains) {
        group_rivals(crowd, (const bw_spot *const[]){trial, best}, groups);
        for (uint32_t i = 0; i < crowd->count; i++)
            gains[find_group(groups, i)] += bw_member_cost(&crowd->members[i], best[i]) -
                                            bw_member_cost(&crowd->members[i], trial[i]);
        for (uint32_t i = 0; i < crowd->count; i++)
            if (gains[find_group(groups, i)] > 0)
                best[i] = trial[i];
    }
    bw_job_unwind(job, mark);
}

static void go_home(const bw_crowd *crowd, bw_spot *layout) {
    for (uint32_t i = 0; i < crowd->count; i++)
        for (int axis = 0; axis < 2; axis++)
            layout[i].at[axis] = bw_confine(&crowd->members[i], axis, crowd->members[i].home[axis]);
}

static bool has_piles(bw_crowd *crowd, const bw_spot *layout) {
    bw_couples couples = {0};
    bw_list_couples(crowd, layout, 0, &couples);
    BW_RELEASE(crowd->job.context, couples.at, couples.capacity);
    return couples.incomplete;
}

static bool make_try(bw_crowd *crowd, bw_spot *layout, uint32_t number, bool piled) {
    int first_axis = (int)number % 2;
    go_home(crowd, layout);
    if (crowd->count <= MOST_SETTLED_BY_DEPTH && (number == 1 || number == 2))
        return bw_settle_by_depth(crowd, layout, first_axis);
    if (piled != (number % 3 == 2))
        bw_spread(crowd, layout);
    bw_relax(crowd, layout, number == 0 ? FIRST_JITTER : JITTER * bw_job_random(&crowd->job));
    return bw_settle(crowd, layout, first_axis);
}

bool bw_search(bw_crowd *crowd, bw_spot *best) {
    bw_spot *trial = BW_JOB_ARRAY(&crowd->job, bw_spot, crowd->count);
    go_home(crowd, best);
    bool found = false, piled = has_piles(crowd, best);
    uint32_t tries = (uint32_t)bw_clamp((double)BOXES_IN_ALL_TRIES / crowd->count, 1, MOST_TRIES);
    for (uint32_t number = 0; trial && number < tries && crowd->job.status == BW_OK; number++) {
        bw_spot *layout = found ? trial : best;
        if (!make_try(crowd, layout, number, piled) && !rescue(crowd, layout))
            continue;
        if (found)
            keep_better_parts(crowd, trial, best);
        found = true;
    }
    if (found || repack(crowd, best)) {
        bw_tighten(crowd, best, BW_X);
        return true;
    }
    return false;
}
