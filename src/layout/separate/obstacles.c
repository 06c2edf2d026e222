/* Turns obstacles, which may overlap, into pinned boxes, which may not. */
#include "base/arrays.h"
#include "layout/separate/crowd.h"

#include <math.h>

typedef BW_ARRAY(bw_rect) rect_list;

/* Keeps what is a gap away from the cutter, of the pieces from `first` on. Within its gap, a piece
 * may have a negative size: pieces that lie side by side then still leave no room between them. */
static void cut_pieces(bw_job *job, rect_list *pieces, size_t first, bw_rect cutter, double gap) {
    bw_rect cut = bw_rect_of_pairs(bw_pair_load(cutter.min), bw_pair_load(cutter.max) + gap);
    for (size_t i = pieces->count; i-- > first;) {
        bw_rect rest = pieces->at[i];
        bw_rect with_gap = bw_rect_of_pairs(bw_pair_load(rest.min), bw_pair_load(rest.max) + gap);
        if (!bw_rect_overlaps(&with_gap, &cut))
            continue;
        pieces->at[i] = pieces->at[--pieces->count];
        for (int axis = 0; axis < 2; axis++) {
            bw_rect before = rest, after = rest;
            before.max[axis] = cut.min[axis] - gap;
            while (before.max[axis] + gap > cut.min[axis])
                before.max[axis] -= DBL_EPSILON * bw_max(fabs(before.max[axis]), gap);
            after.min[axis] = cut.max[axis];
            if (before.min[axis] < before.max[axis] + gap)
                BW_JOB_APPEND(job, *pieces, before);
            if (after.min[axis] < after.max[axis] + gap)
                BW_JOB_APPEND(job, *pieces, after);
            rest.min[axis] = bw_max(rest.min[axis], cut.min[axis]);
            rest.max[axis] = bw_min(rest.max[axis], cutter.max[axis]);
        }
    }
}

/* Obstacles are cut into pieces that are clear of each other and of the pins, and those are pinned.
 */
bw_status bw_layout_separate(const bw_context *context, bw_rect *boxes, uint32_t count,
                             const bw_separate_options *options, bw_separate_failure *failure) {
    if (options->obstacle_count == 0 || count == 0)
        return bw_separate_boxes(context, boxes, count, options, failure);
    bw_job job = {.context = context};
    rect_list all = {0};
    for (size_t i = 0; i < count + options->obstacle_count && bw_job_goes_on(&job, 1); i++) {
        size_t first = all.count;
        BW_JOB_APPEND(&job, all, i < count ? boxes[i] : options->obstacles[i - count]);
        for (size_t earlier = options->pinned ? 0 : count;
             i >= count && earlier < i && bw_job_goes_on(&job, 1 + all.count - first); earlier++)
            if (earlier >= count || options->pinned[earlier])
                cut_pieces(&job, &all, first,
                           earlier < count ? boxes[earlier] : options->obstacles[earlier - count],
                           options->gap);
    }
    bool *pinned = BW_JOB_ARRAY(&job, bool, all.count);
    for (size_t i = 0; pinned && i < all.count; i++)
        pinned[i] = i >= count || (options->pinned && options->pinned[i]);
    bw_separate_options with_pins = {options->gap, options->bounds, .pinned = pinned};
    if (pinned && all.at &&
        bw_job_note(&job,
                    bw_separate_boxes(context, all.at, (uint32_t)all.count, &with_pins, failure)))
        memcpy(boxes, all.at, count * sizeof *boxes);
    BW_RELEASE(context, all.at, all.capacity);
    return bw_job_unwind(&job, NULL);
}
