/* Thins out piles by halving the boxes again and again. Each cut goes through the median, unless
 * that leaves one half less room than its area; a box ends up in the region that its cuts leave. */
#include "layout/separate/crowd.h"

#include <math.h>

enum {
    SMALLEST_CUT = 6 /* fewer boxes than this are left to pushing */
};

#define LOOSENESS 1.15 /* pushing leaves about this much more room than the boxes cover */

typedef struct spreading {
    bw_crowd *crowd;
    bw_spot *layout;
    bw_sort_entry *sorted[2]; /* by axis; each part is the same run of both */
    bw_sort_entry *spare;
    bool *is_before;
} spreading;

static double area_of(const spreading *work, const bw_sort_entry *entry) {
    return LOOSENESS * bw_member_area(&work->crowd->members[entry->index]);
}

/* Where the bulk of a part lies, enlarged until its area fits, and kept inside the region. */
static bw_rect find_window(const spreading *work, size_t start, size_t count, double area,
                           const bw_rect *region) {
    double side[2], middle[2], most[2];
    for (int axis = 0; axis < 2; axis++) {
        const bw_sort_entry *part = work->sorted[axis] + start;
        most[axis] = region->max[axis] - region->min[axis];
        middle[axis] = part[count / 2].key;
        side[axis] = bw_min(2 * (part[count * 3 / 4].key - part[count / 4].key), most[axis]);
    }
    double excess = side[BW_X] - side[BW_Y];
    double growth = bw_max((sqrt(excess * excess + 4 * area) - side[BW_X] - side[BW_Y]) / 2, 0);
    for (int axis = 0; axis < 2; axis++)
        side[axis] += growth;
    bw_rect window;
    for (int axis = 0; axis < 2; axis++) {
        double length =
            bw_min(side[!axis] > most[!axis] ? area / most[!axis] : side[axis], most[axis]);
        window.min[axis] = bw_max(bw_min(middle[axis] - length / 2, region->max[axis] - length),
                                  region->min[axis]);
        window.max[axis] = window.min[axis] + length;
    }
    return window;
}

/* Puts the first `half` on one axis first on the other too, keeping their order. */
static void split_other_axis(const spreading *work, size_t start, size_t count, size_t half,
                             int axis) {
    bw_sort_entry *other = work->sorted[!axis] + start;
    for (size_t i = 0; i < count; i++)
        work->is_before[work->sorted[axis][start + i].index] = i < half;
    size_t kept = 0, moved = 0;
    for (size_t i = 0; i < count; i++) {
        if (work->is_before[other[i].index])
            other[kept++] = other[i];
        else
            work->spare[moved++] = other[i];
    }
    for (size_t i = 0; i < moved; i++)
        other[kept + i] = work->spare[i];
}

static void confine_part(const spreading *work, size_t start, size_t count, const bw_rect *region) {
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            const bw_sort_entry *entry = &work->sorted[axis][start + i];
            const bw_member *member = &work->crowd->members[entry->index];
            double centre = bw_clamp(entry->key, region->min[axis], region->max[axis]);
            if (centre != entry->key)
                work->layout[entry->index].at[axis] =
                    bw_confine(member, axis, centre - member->size[axis] / 2);
        }
    }
}

static void cut(const spreading *work, size_t start, size_t count, const bw_rect *region) {
    if (count < SMALLEST_CUT || !bw_job_goes_on(&work->crowd->job, count)) {
        confine_part(work, start, count, region);
        return;
    }
    double area = 0, area_before = 0;
    for (size_t i = 0; i < count; i++)
        area += area_of(work, &work->sorted[BW_X][start + i]);
    bw_rect window = find_window(work, start, count, area, region);
    double side[2] = {window.max[BW_X] - window.min[BW_X], window.max[BW_Y] - window.min[BW_Y]};
    const double *mean = work->crowd->mean_size;
    int axis = side[BW_Y] * mean[BW_X] > side[BW_X] * mean[BW_Y];
    const bw_sort_entry *part = work->sorted[axis] + start;
    size_t half = count / 2;
    for (size_t i = 0; i < half; i++)
        area_before += area_of(work, &part[i]);
    double depth = bw_min(side[axis] / area, 1 / side[!axis]);
    double line = part[half - 1].key / 2 + part[half].key / 2;
    if (area > 0 && isfinite(depth))
        line = bw_clamp(line, window.min[axis] + area_before * depth,
                        window.max[axis] - (area - area_before) * depth);
    split_other_axis(work, start, count, half, axis);
    bw_rect before = *region, after = *region;
    before.max[axis] = after.min[axis] = bw_clamp(line, region->min[axis], region->max[axis]);
    cut(work, start, half, &before);
    cut(work, start + half, count - half, &after);
}

void bw_spread(bw_crowd *crowd, bw_spot *layout) {
    bw_job *job = &crowd->job;
    const struct bw_job_block *mark = job->latest;
    spreading work = {.crowd = crowd, .layout = layout};
    work.spare = BW_JOB_ARRAY(job, bw_sort_entry, crowd->count);
    work.is_before = BW_JOB_ARRAY(job, bool, crowd->count);
    for (int axis = 0; axis < 2; axis++) {
        bw_sort_entry *entries = work.sorted[axis] = BW_JOB_ARRAY(job, bw_sort_entry, crowd->count);
        for (uint32_t i = 0; entries && i < crowd->count; i++)
            entries[i] = (bw_sort_entry){layout[i].at[axis] + crowd->members[i].size[axis] / 2,
                                         bw_job_random(job), i};
        bw_job_sort(job, entries, crowd->count);
    }
    if (work.spare && work.is_before && work.sorted[BW_X] && work.sorted[BW_Y])
        cut(&work, 0, crowd->count, &crowd->room);
    bw_job_unwind(job, mark);
}
