/* The exact work on either side of the search: checks what cannot be done, sets the boxes up as a
 * crowd, and afterwards trims away the overlaps that rounding leaves. */
#include "layout/separate/crowd.h"

#include <float.h>
#include <math.h>

/* Squares of distances must stay finite. */
#define FARTHEST 1e150

/* Links the boxes as they are with their gaps. */
static const bw_link *link_with_gaps(bw_job *job, const bw_rect *boxes, uint32_t count, double gap,
                                     int axis, double slack) {
    bw_rect *rects = BW_JOB_ARRAY(job, bw_rect, count);
    if (!rects)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        rects[i] = bw_rect_of_pairs(bw_pair_load(boxes[i].min), bw_pair_load(boxes[i].max) + gap);
    return bw_link_along(job, rects, count, axis, slack);
}

/* The boxes of a link's first or second pair, in their order; false if it has no such pair. */
static bool pair_of(const bw_link *links, uint32_t count, uint32_t place, int side,
                    bw_couple *pair) {
    uint32_t other = side ? links[place].right : links[place].left;
    if (other == count)
        return false;
    *pair = (bw_couple){links[side ? place : other].block, links[side ? other : place].block};
    return true;
}

/* Whether no two are closer than the gap, exactly; if not, gives two that are. */
static bool are_clear(bw_job *job, const bw_rect *boxes, uint32_t count, double gap,
                      bw_couple *close) {
    const struct bw_job_block *mark = job->latest;
    const bw_link *links = link_with_gaps(job, boxes, count, gap, BW_X, 0);
    bool clear = links;
    for (size_t i = 0; clear && i < 2 * (size_t)count; i++)
        clear = !pair_of(links, count, i / 2, (int)(i % 2), close) ||
                boxes[close->first].max[BW_X] + gap <= boxes[close->second].min[BW_X];
    bw_job_unwind(job, mark);
    return clear;
}

/* Of two, the box that has moved anyway gives way. */
static int reluctance(const bw_member *member, bw_spot spot) {
    return member->pinned +
           (spot.at[BW_X] == member->home[BW_X] && spot.at[BW_Y] == member->home[BW_Y]);
}

static void trim_axis(bw_crowd *crowd, const bw_spot *layout, double gap, int axis, double slack,
                      bw_rect *boxes) {
    const struct bw_job_block *mark = crowd->job.latest;
    const bw_link *links = link_with_gaps(&crowd->job, boxes, crowd->count, gap, axis, slack);
    for (size_t i = 0; links && i < 2 * (size_t)crowd->count; i++) {
        bw_couple pair;
        if (!pair_of(links, crowd->count, i / 2, (int)(i % 2), &pair))
            continue;
        bw_rect *first = &boxes[pair.first], *second = &boxes[pair.second];
        if (first->max[axis] + gap <= second->min[axis])
            continue;
        if (reluctance(&crowd->members[pair.first], layout[pair.first]) >
            reluctance(&crowd->members[pair.second], layout[pair.second])) {
            second->min[axis] = first->max[axis] + gap;
            second->max[axis] = bw_max(second->max[axis], second->min[axis]);
            continue;
        }
        first->max[axis] = second->min[axis] - gap;
        while (first->max[axis] + gap > second->min[axis])
            first->max[axis] = nextafter(first->max[axis], -INFINITY);
        first->min[axis] = bw_min(first->min[axis], first->max[axis]);
    }
    bw_job_unwind(&crowd->job, mark);
}

/* Moves the boxes to their spots, and trims them until they are clear exactly. */
static void finish(bw_crowd *crowd, const bw_spot *layout, const bw_separate_options *options,
                   bw_rect *boxes) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        for (int axis = 0; axis < 2 && !crowd->members[i].pinned; axis++) {
            double *min = &boxes[i].min[axis], *max = &boxes[i].max[axis];
            if (layout[i].at[axis] != *min) {
                *max = layout[i].at[axis] + (*max - *min);
                *min = layout[i].at[axis];
            }
            if (options->bounds) {
                *max = bw_min(*max, options->bounds->max[axis]);
                *min = bw_min(*min, *max);
            }
        }
    }
    trim_axis(crowd, layout, options->gap, BW_X, 4 * crowd->tolerance, boxes);
    trim_axis(crowd, layout, options->gap, BW_Y, 0, boxes);
}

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
    bool clear = are_clear(job, pins, count, gap, &close);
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
        are_clear(job, boxes, crowd->count, options->gap, &close))
        return true;
    measure(crowd, options);
    bw_spot *layout = BW_JOB_ARRAY(job, bw_spot, crowd->count);
    if (!layout || (options->pinned && !pins_are_clear(crowd, boxes, options->gap, failure)) ||
        !may_fit(crowd, failure) || !bw_search(crowd, layout))
        return false;
    finish(crowd, layout, options, boxes);
    return are_clear(job, boxes, crowd->count, options->gap, &close);
}

bw_status bw_separate_boxes(const bw_context *context, bw_rect *boxes, uint32_t count,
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
