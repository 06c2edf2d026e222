/* Finds overlapping pairs by sweeping along horizontal bands. */
#include "layout/separate/crowd.h"

#include <math.h>

enum {
    LOOKS_PER_MEAN_WIDTH = 24
};

typedef struct bands {
    double top, per_unit, mean_width;
} bands;

static double band_of(const bands *grid, double y) {
    return floor(bw_min((y - grid->top) * grid->per_unit, 0x1p50));
}

/* Bands of twice the mean height are entered at most two and a half times a rectangle. */
static bands plan_bands(const bw_rect *rects, uint32_t count) {
    bands grid = {INFINITY, 0, 0};
    double mean_height = 0;
    for (uint32_t i = 0; i < count; i++) {
        grid.top = bw_min(rects[i].min[BW_Y], grid.top);
        grid.mean_width += (rects[i].max[BW_X] - rects[i].min[BW_X]) / count;
        mean_height += (rects[i].max[BW_Y] - rects[i].min[BW_Y]) / count;
    }
    grid.per_unit = mean_height > 1e-300 ? 0.5 / mean_height : 0;
    return grid;
}

static void couple_with_later(bw_job *job, const bw_rect *rects, const bands *grid,
                              const bw_sort_entry *entry, size_t later, bw_couples *couples) {
    const bw_rect *rect = &rects[entry->index];
    double widths = (rect->max[BW_X] - rect->min[BW_X]) / grid->mean_width;
    size_t most = (size_t)(LOOKS_PER_MEAN_WIDTH * bw_max(widths, 1));
    for (size_t i = 1;
         i <= later && entry[i].key == entry->key && entry[i].tie_break < rect->max[BW_X]; i++) {
        if (i > most) {
            couples->incomplete = true;
            return;
        }
        const bw_rect *other = &rects[entry[i].index];
        if (!bw_rect_overlaps(rect, other) ||
            band_of(grid, bw_max(rect->min[BW_Y], other->min[BW_Y])) != entry->key)
            continue;
        if (!BW_RESERVE(job->context, couples->at, couples->capacity, couples->count + 1)) {
            bw_job_note(job, BW_NO_MEMORY);
            return;
        }
        couples->at[couples->count++] = (bw_couple){entry->index, entry[i].index};
    }
}

void bw_find_couples(bw_job *job, const bw_rect *rects, uint32_t count, bw_couples *couples) {
    const struct bw_job_block *mark = job->latest;
    couples->count = 0;
    couples->incomplete = false;
    bands grid = plan_bands(rects, count);
    size_t room = 0, used = 0;
    for (uint32_t i = 0; i < count; i++)
        room +=
            (size_t)(band_of(&grid, rects[i].max[BW_Y]) - band_of(&grid, rects[i].min[BW_Y])) + 1;
    bw_sort_entry *entries = BW_JOB_ARRAY(job, bw_sort_entry, room);
    if (!entries)
        return;
    for (uint32_t i = 0; i < count; i++) {
        int64_t last = (int64_t)band_of(&grid, rects[i].max[BW_Y]);
        for (int64_t band = (int64_t)band_of(&grid, rects[i].min[BW_Y]); band <= last; band++)
            entries[used++] = (bw_sort_entry){(double)band, rects[i].min[BW_X], i};
    }
    bw_job_sort(job, entries, used);
    for (size_t i = 0; i < used && bw_job_goes_on(job, LOOKS_PER_MEAN_WIDTH); i++)
        couple_with_later(job, rects, &grid, &entries[i], used - 1 - i, couples);
    bw_job_unwind(job, mark);
}

void bw_list_couples(bw_crowd *crowd, const bw_spot *layout, double margin, bw_couples *couples) {
    const struct bw_job_block *mark = crowd->job.latest;
    bw_rect *rects = BW_JOB_ARRAY(&crowd->job, bw_rect, crowd->count);
    if (!rects)
        return;
    for (uint32_t i = 0; i < crowd->count; i++)
        rects[i] = bw_member_rect_with_margin(&crowd->members[i], layout[i], margin);
    bw_find_couples(&crowd->job, rects, crowd->count, couples);
    bw_job_unwind(&crowd->job, mark);
}
