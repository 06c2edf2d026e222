/* Checks what cannot be done, sets the boxes up as a crowd, and runs the search. */
#include "layout/separate/crowd.h"

#include <float.h>
#include <math.h>

/* Squares of distances must stay finite. */
#define FARTHEST 1e150

static bw_member member_of(const bw_rect *box, bool pinned, const bw_separate_options *options) {
    bw_member member = {.pinned = pinned};
    for (int axis = 0; axis < 2; axis++) {
        double home = member.home[axis] = box->min[axis], size = box->max[axis] - home;
        member.size[axis] = size + options->gap;
        member.low[axis] = pinned ? home : options->bounds ? options->bounds->min[axis] : -INFINITY;
        member.high[axis] = pinned ? home : INFINITY;
        if (options->bounds && !pinned) {
            double edge = options->bounds->max[axis];
            member.high[axis] = bw_max(
                bw_max(edge - size, box->max[axis] <= edge ? home : -INFINITY), member.low[axis]);
        }
    }
    return member;
}

static void measure(bw_crowd *crowd, const bw_separate_options *options) {
    double farthest = 0, area = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const bw_member *member = &crowd->members[i];
        for (int axis = 0; axis < 2; axis++) {
            crowd->mean_size[axis] += member->size[axis] / crowd->count;
            double start = bw_max(fabs(member->home[axis]),
                                  fabs(bw_confine(member, axis, member->home[axis])));
            farthest = bw_max(start + member->size[axis], farthest);
        }
        area += bw_member_area(member);
        crowd->confined |= member->pinned || options->bounds;
    }
    farthest += 4 * sqrt(area);
    crowd->tolerance = 32 * DBL_EPSILON * farthest;
    crowd->room = (bw_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (options->bounds)
        crowd->room = bw_rect_of_pairs(bw_pair_load(options->bounds->min),
                                       bw_pair_load(options->bounds->max) + options->gap);
    if (!(farthest < FARTHEST))
        bw_job_note(&crowd->job, BW_OUT_OF_RANGE);
}

static bool pins_are_clear(bw_crowd *crowd, const bw_rect *boxes, double gap,
                           bw_separate_failure *failure) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    bw_rect *pins = BW_JOB_ARRAY(job, bw_rect, crowd->count);
    uint32_t *places = BW_JOB_ARRAY(job, uint32_t, crowd->count), count = 0;
    if (!pins || !places)
        return false;
    for (uint32_t i = 0; i < crowd->count; i++) {
        pins[count] = boxes[i];
        places[count] = i;
        count += crowd->members[i].pinned;
    }
    bw_couple close = {0, 0};
    bool clear = bw_are_clear(job, pins, count, gap, &close);
    if (!clear)
        *failure =
            (bw_separate_failure){BW_PINS_COLLIDE, {places[close.first], places[close.second]}};
    bw_job_unwind(job, mark);
    return clear;
}

/* False if one box, or the area of all that may move, is too much for the bounds. */
static bool may_fit(const bw_crowd *crowd, bw_separate_failure *failure) {
    bw_pair room =
        bw_pair_load(crowd->room.max) - bw_pair_load(crowd->room.min) + crowd->tolerance / 4;
    double area = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        const bw_member *member = &crowd->members[i];
        if (!member->pinned && !bw_pair_at_most(bw_pair_load(member->size), room)) {
            *failure = (bw_separate_failure){BW_BOX_TOO_LARGE, {i, i}};
            return false;
        }
        area += member->pinned ? 0 : bw_member_area(member);
    }
    return !(area > room[BW_X] * room[BW_Y] * (1 + 1e-9));
}

static bool are_within(const bw_crowd *crowd, const bw_rect *boxes, const bw_rect *bounds) {
    for (uint32_t i = 0; bounds && i < crowd->count; i++)
        if (!crowd->members[i].pinned && !bw_rect_contains(bounds, &boxes[i]))
            return false;
    return true;
}

static bool separate(bw_crowd *crowd, bw_rect *boxes, const bw_separate_options *options,
                     bw_separate_failure *failure) {
    bw_job *job = &crowd->job;
    bw_couple close;
    if (are_within(crowd, boxes, options->bounds) &&
        bw_are_clear(job, boxes, crowd->count, options->gap, &close))
        return true;
    measure(crowd, options);
    bw_spot *layout = BW_JOB_ARRAY(job, bw_spot, crowd->count);
    if (!layout || (options->pinned && !pins_are_clear(crowd, boxes, options->gap, failure)) ||
        !may_fit(crowd, failure) || !bw_search(crowd, layout))
        return false;
    bw_finish(crowd, layout, options, boxes);
    return bw_are_clear(job, boxes, crowd->count, options->gap, &close);
}

bw_status bw_layout_separate(const bw_context *context, bw_rect *boxes, uint32_t count,
                             const bw_separate_options *options, bw_separate_failure *failure) {
    bw_crowd crowd = {.job = {.context = context}, .count = count};
    *failure = (bw_separate_failure){.cause = BW_FOUND_NO_WAY};
    bw_member *members = BW_JOB_ARRAY(&crowd.job, bw_member, count);
    for (uint32_t i = 0; members && i < count; i++)
        members[i] = member_of(&boxes[i], options->pinned && options->pinned[i], options);
    crowd.members = members;
    if (members && !separate(&crowd, boxes, options, failure))
        bw_job_note(&crowd.job, BW_NO_ROOM);
    return bw_job_unwind(&crowd.job, NULL);
}
