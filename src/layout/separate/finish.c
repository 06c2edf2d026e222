/* The exact part: whether boxes are clear, and trimming away the overlaps that rounding leaves. */
#include "layout/separate/crowd.h"

#include <math.h>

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

bool bw_are_clear(bw_job *job, const bw_rect *boxes, uint32_t count, double gap, bw_couple *close) {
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

void bw_finish(bw_crowd *crowd, const bw_spot *layout, const bw_separate_options *options,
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
