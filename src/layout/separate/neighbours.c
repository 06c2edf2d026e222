/* Links rectangles to their neighbours along one axis, with the sweep that columns use. */
#include "layout/separate/crowd.h"

/* The sweep goes down rows, so the other axis takes the place of y. */
static void fill_rows(const bw_rect *rects, uint32_t count, int across, double slack,
                      bw_rect *rows) {
    for (uint32_t i = 0; i < count; i++) {
        double min = rects[i].min[across], max = rects[i].max[across];
        double inset = bw_min(slack, max - min) / 2;
        rows[i].min[BW_Y] = min + inset;
        rows[i].max[BW_Y] = bw_max(max - inset, min + inset);
    }
}

static void link_by_centre(bw_job *job, const bw_rect *rects, int axis, const bw_timeline *timeline,
                           bw_link *links) {
    uint32_t count = timeline->count;
    bw_sort_entry *entries = BW_JOB_ARRAY(job, bw_sort_entry, count);
    uint32_t *ranks = BW_JOB_ARRAY(job, uint32_t, count);
    if (!entries || !ranks)
        return;
    for (uint32_t turn = 0; turn < count; turn++) {
        const bw_rect *rect = &rects[timeline->blocks[turn]];
        entries[turn] =
            (bw_sort_entry){rect->min[axis] / 2 + rect->max[axis] / 2, rect->min[axis], turn};
    }
    if (!bw_job_sort(job, entries, count))
        return;
    for (uint32_t rank = 0; rank < count; rank++)
        ranks[entries[rank].index] = rank;
    bw_job_note(job, bw_link_neighbours(job->context, timeline, ranks, links));
}

bw_link *bw_link_along(bw_job *job, const bw_rect *rects, uint32_t count, int axis, double slack) {
    bw_link *links = BW_JOB_ARRAY(job, bw_link, count);
    const struct bw_job_block *mark = job->latest;
    bw_rect *rows = BW_JOB_ARRAY(job, bw_rect, count);
    if (!rows)
        return NULL;
    fill_rows(rects, count, !axis, slack, rows);
    bw_timeline timeline;
    if (bw_job_note(job, bw_timeline_build(job->context, rows, count, &timeline))) {
        link_by_centre(job, rects, axis, &timeline, links);
        bw_timeline_release(job->context, &timeline);
    }
    return bw_job_unwind(job, mark) == BW_OK ? links : NULL;
}
