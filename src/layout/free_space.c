/* Maximal free rectangles. */
#include "layout/free_space.h"

#include "geometry/plane.h"

/* Each rectangle can leave a piece on each of the four sides of what is taken. */
bool bw_free_space_init(bw_free_space *space, bw_job *job, size_t most) {
    *space = (bw_free_space){.most = most};
    space->rects = BW_JOB_ARRAY(job, bw_rect, 4 * most);
    space->pieces = BW_JOB_ARRAY(job, bw_rect, 4 * most);
    return space->rects && space->pieces;
}

void bw_free_space_reset(bw_free_space *space, const bw_rect *region) {
    space->rects[0] = *region;
    space->count = 1;
}

static size_t cut_pieces(const bw_free_space *space, const bw_rect *rect, const bw_rect *taken,
                         bw_rect *pieces) {
    size_t count = 0;
    for (int axis = 0; axis < 2; axis++) {
        double before = taken->min[axis] - rect->min[axis],
               after = rect->max[axis] - taken->max[axis];
        if (before >= space->least_size[axis]) {
            pieces[count] = *rect;
            pieces[count++].max[axis] = taken->min[axis];
        }
        if (after >= space->least_size[axis]) {
            pieces[count] = *rect;
            pieces[count++].min[axis] = taken->max[axis];
        }
    }
    return count;
}

static double shorter_side(const bw_rect *rect) {
    return bw_min(rect->max[BW_X] - rect->min[BW_X], rect->max[BW_Y] - rect->min[BW_Y]);
}

static void drop_narrowest(bw_free_space *space) {
    size_t narrowest = 0;
    for (size_t i = 1; i < space->count; i++)
        if (shorter_side(&space->rects[i]) < shorter_side(&space->rects[narrowest]))
            narrowest = i;
    space->work += space->count;
    space->rects[narrowest] = space->rects[--space->count];
}

void bw_free_space_take(bw_free_space *space, const bw_rect *taken) {
    bw_rect *rects = space->rects, *pieces = space->pieces;
    size_t kept = 0, cut = 0;
    for (size_t i = 0; i < space->count; i++) {
        if (bw_rect_overlaps(&rects[i], taken))
            cut += cut_pieces(space, &rects[i], taken, pieces + cut);
        else
            rects[kept++] = rects[i];
    }
    space->work += space->count + cut * (kept + cut) / 2;
    /* What was maximal and is untouched still is, so only the pieces can lie within others. */
    for (size_t i = 0; i < cut; i++) {
        bool within = false;
        for (size_t j = i + 1; j < cut && !within; j++)
            within = bw_rect_contains(&pieces[j], &pieces[i]);
        for (size_t j = kept; j-- > 0 && !within;)
            within = bw_rect_contains(&rects[j], &pieces[i]);
        if (!within)
            rects[kept++] = pieces[i];
    }
    space->count = kept;
    while (space->count > space->most)
        drop_narrowest(space);
}

bool bw_find_free_place(const bw_free_space *space, bw_pair size, double slack, bw_pair *corner) {
    bw_pair wanted = *corner;
    double least = INFINITY;
    for (const bw_rect *rect = space->rects; rect < space->rects + space->count; rect++) {
        bw_pair min = bw_pair_load(rect->min), last = bw_pair_load(rect->max) - size;
        bw_pair near = bw_pair_max(bw_pair_min(wanted, last), min);
        double cost = bw_dot(near - wanted, near - wanted);
        if (bw_pair_at_most(min, last + slack) && cost < least) {
            least = cost;
            *corner = near;
        }
    }
    return least < INFINITY;
}
