/* Arithmetic on boxes. */
#include "geometry/box.h"

#include "geometry/point.h"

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
        nearest.at[axis] = bw_clamp(point->at[axis], box->min[axis], box->max[axis]);
    return nearest;
}

void bw_box_place(bw_box *box, int axis, bw_anchor anchor, double position, double size) {
    double before = anchor == BW_MIN ? 0 : anchor == BW_MAX ? size : size / 2;
    box->min[axis] = position - before;
    box->max[axis] = position + (size - before);
}

bw_box bw_box_intersection(const bw_box *a, const bw_box *b) {
    bw_box shared = *a;
    for (int axis = 0; axis < a->dims; axis++) {
        shared.min[axis] = bw_max(shared.min[axis], b->min[axis]);
        shared.max[axis] = bw_min(shared.max[axis], b->max[axis]);
    }
    return shared;
}

double bw_box_distance(const bw_box *a, const bw_box *b) {
    bw_point gap = {.dims = a->dims};
    for (int axis = 0; axis < a->dims; axis++)
        gap.at[axis] = bw_max(bw_max(a->min[axis] - b->max[axis], b->min[axis] - a->max[axis]), 0);
    return bw_point_length(&gap);
}

double bw_box_signed_distance(const bw_box *box, const bw_point *point) {
    bw_point outside = {.dims = box->dims};
    double farthest = -INFINITY;
    for (int axis = 0; axis < box->dims; axis++) {
        double gap = bw_max(box->min[axis] - point->at[axis], point->at[axis] - box->max[axis]);
        outside.at[axis] = bw_max(gap, 0);
        farthest = bw_max(farthest, gap);
    }
    return farthest > 0 ? bw_point_length(&outside) : farthest;
}

static void center_on(bw_box *box, int axis, const bw_box *other, double size) {
    bw_box_place(box, axis, BW_CENTER, bw_box_measure(other, axis, BW_CENTER), size);
}

bw_box bw_box_inflate(const bw_box *box, const bw_point *amounts) {
    bw_box grown = *box;
    for (int axis = 0; axis < box->dims; axis++) {
        grown.min[axis] -= amounts->at[axis];
        grown.max[axis] += amounts->at[axis];
        if (grown.min[axis] > grown.max[axis])
            center_on(&grown, axis, box, 0);
    }
    return grown;
}

bw_box bw_box_scale(const bw_box *box, const bw_point *factors) {
    bw_box scaled = *box;
    for (int axis = 0; axis < box->dims; axis++)
        if (factors->at[axis] != 1)
            center_on(&scaled, axis, box,
                      bw_box_measure(box, axis, BW_SIZE) * bw_max(factors->at[axis], 0));
    return scaled;
}

bw_box bw_box_lerp(const bw_box *from, const bw_box *to, double t) {
    bw_box between = {.dims = from->dims};
    for (int axis = 0; axis < from->dims; axis++) {
        between.min[axis] = bw_lerp(from->min[axis], to->min[axis], t);
        between.max[axis] = bw_lerp(from->max[axis], to->max[axis], t);
        if (between.min[axis] > between.max[axis])
            center_on(&between, axis, &between, 0);
    }
    return between;
}

/* Takes off what rounding left sticking out. */
static void trim(bw_box *box, int axis, const bw_box *bounds) {
    box->min[axis] = bw_max(box->min[axis], bounds->min[axis]);
    box->max[axis] = bw_min(box->max[axis], bounds->max[axis]);
}

bw_box bw_box_keep_inside(const bw_box *box, const bw_box *bounds) {
    bw_box moved = *box;
    for (int axis = 0; axis < box->dims; axis++) {
        double size = bw_box_measure(box, axis, BW_SIZE);
        double slack = bw_span_slack(box->min[axis], box->max[axis]) +
                       bw_span_slack(bounds->min[axis], bounds->max[axis]);
        if (size - bw_box_measure(bounds, axis, BW_SIZE) > slack) {
            center_on(&moved, axis, bounds, size);
            continue;
        }
        if (box->min[axis] < bounds->min[axis])
            bw_box_place(&moved, axis, BW_MIN, bounds->min[axis], size);
        else if (box->max[axis] > bounds->max[axis])
            bw_box_place(&moved, axis, BW_MAX, bounds->max[axis], size);
        trim(&moved, axis, bounds);
    }
    return moved;
}

bw_box bw_box_fit(const bw_box *box, const bw_box *bounds) {
    double sizes[BW_MAX_DIMS], ratios[BW_MAX_DIMS], least = INFINITY;
    for (int axis = 0; axis < box->dims; axis++) {
        sizes[axis] = bw_box_measure(box, axis, BW_SIZE);
        ratios[axis] =
            sizes[axis] > 0 ? bw_box_measure(bounds, axis, BW_SIZE) / sizes[axis] : INFINITY;
        least = bw_min(least, ratios[axis]);
    }
    bw_box fitted = *bounds;
    for (int axis = 0; axis < box->dims; axis++) {
        if (sizes[axis] > 0 && ratios[axis] == least)
            continue;
        center_on(&fitted, axis, bounds, sizes[axis] > 0 ? sizes[axis] * least : 0);
        trim(&fitted, axis, bounds);
    }
    return fitted;
}

bw_box bw_box_part(const bw_box *box, int index) {
    bw_box part = *box;
    for (int axis = 0; axis < box->dims; axis++) {
        double *inner = (index >> axis & 1) ? part.min : part.max;
        inner[axis] = bw_box_measure(box, axis, BW_CENTER);
    }
    return part;
}

bw_point bw_box_corner(const bw_box *box, int index) {
    int at_max = index ^ (index >> BW_Y & 1); /* the bottom edge runs from right to left */
    bw_point corner = {.dims = box->dims};
    for (int axis = 0; axis < box->dims; axis++)
        corner.at[axis] = (at_max >> axis & 1) ? box->max[axis] : box->min[axis];
    return corner;
}
