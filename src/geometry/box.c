/* Arithmetic on boxes. */
#include "geometry/box.h"

#include <math.h>

bw_box bw_box_between(const bw_point *min, const bw_point *max) {
    bw_box box = {.dims = min->dims};
    for (int axis = 0; axis < box.dims; axis++) {
        box.min[axis] = min->at[axis];
        box.max[axis] = max->at[axis];
    }
    return box;
}

bw_box bw_segment_bounds(const bw_line *segment) {
    bw_box box = {.dims = segment->dims};
    for (int axis = 0; axis < box.dims; axis++) {
        box.min[axis] = bw_min(segment->origin[axis], segment->end[axis]);
        box.max[axis] = bw_max(segment->origin[axis], segment->end[axis]);
    }
    return box;
}

bool bw_box_contains(const bw_box *box, const bw_box *other) {
    for (int axis = 0; axis < box->dims; axis++)
        if (other->min[axis] < box->min[axis] || other->max[axis] > box->max[axis])
            return false;
    return true;
}

bool bw_box_intersects(const bw_box *a, const bw_box *b) {
    for (int axis = 0; axis < a->dims; axis++)
        if (a->min[axis] > b->max[axis] || b->min[axis] > a->max[axis])
            return false;
    return true;
}

bool bw_box_overlaps(const bw_box *a, const bw_box *b) {
    for (int axis = 0; axis < a->dims; axis++)
        if (a->min[axis] >= b->max[axis] || b->min[axis] >= a->max[axis])
            return false;
    return true;
}

bw_box bw_box_union(const bw_box *a, const bw_box *b) {
    bw_box box = {.dims = a->dims};
    for (int axis = 0; axis < box.dims; axis++) {
        box.min[axis] = bw_min(a->min[axis], b->min[axis]);
        box.max[axis] = bw_max(a->max[axis], b->max[axis]);
    }
    return box;
}

bw_point bw_box_clamp(const bw_box *box, const bw_point *point) {
    bw_point nearest = {.dims = box->dims};
    for (int axis = 0; axis < box->dims; axis++)
        nearest.at[axis] = bw_min(bw_max(point->at[axis], box->min[axis]), box->max[axis]);
    return nearest;
}

void bw_box_place(bw_box *box, int axis, bw_anchor anchor, double position, double size) {
    double before = anchor == BW_MIN ? 0 : anchor == BW_MAX ? size : size / 2;
    box->min[axis] = position - before;
    box->max[axis] = position + (size - before);
}
