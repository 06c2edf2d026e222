/* Makes as many tries as a fixed amount of work allows, and keeps the best part of each. */
#include "layout/separate/crowd.h"

enum {
    BOXES_IN_ALL_TRIES = 4000,
    MOST_SETTLED_BY_DEPTH = 200,
    MOST_TRIES = 128
};

/* In mean sizes. The first try only breaks ties. */
#define FIRST_JITTER 1e-3
#define JITTER 1.2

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
        if (!make_try(crowd, layout, number, piled) && !bw_rescue(crowd, layout))
            continue;
        if (found)
            keep_better_parts(crowd, trial, best);
        found = true;
    }
    if (found || bw_repack(crowd, best)) {
        bw_tighten(crowd, best, BW_X);
        return true;
    }
    return false;
}
