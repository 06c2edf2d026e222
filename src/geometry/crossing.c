/* The slab test: the line is clipped between the two faces of each axis in turn. */
#include "geometry/crossing.h"

#include "geometry/box.h"

#include <math.h>

/* Divides, where a reciprocal would be faster, so that an end on a face gives exactly 0 or 1. */
static double time_to(double face, double origin, double direction) {
    double gap = face - origin;
    if (isinf(gap))
        return (face / 2 - origin / 2) / direction * 2;
    return gap / direction + 0.0; /* never -0 */
}

bool bw_box_cross(const bw_box *box, const bw_line *line, bw_crossing *crossing) {
    bw_crossing inside = {line->kind == BW_LINE ? -INFINITY : 0,
                          line->kind == BW_SEGMENT ? 1 : INFINITY, BW_NO_AXIS, BW_NO_AXIS};
    for (int axis = 0; axis < box->dims; axis++) {
        double origin = line->origin[axis], direction = line->direction[axis];
        if (direction == 0) {
            if (origin < box->min[axis] || origin > box->max[axis])
                return false;
            continue;
        }
        double near = time_to(direction > 0 ? box->min[axis] : box->max[axis], origin, direction);
        double far = time_to(direction > 0 ? box->max[axis] : box->min[axis], origin, direction);
        if (near >= inside.enter) {
            inside.enter = near;
            inside.enter_axis = axis;
        }
        if (far <= inside.exit) {
            inside.exit = far;
            inside.exit_axis = axis;
        }
    }
    if (inside.enter > inside.exit)
        return false;
    if (line->kind == BW_SEGMENT) { /* t can round to 1 for a segment that stops just short */
        bw_box bounds = bw_segment_bounds(line);
        if (!bw_box_intersects(box, &bounds))
            return false;
    }
    *crossing = inside;
    return true;
}

bw_point bw_crossing_point(const bw_box *box, const bw_line *line, double t, int face_axis,
                           double outward) {
    bw_point point = {.dims = box->dims};
    for (int axis = 0; axis < box->dims; axis++)
        point.at[axis] = line->origin[axis] + t * line->direction[axis];
    point.at[face_axis] = outward < 0 ? box->min[face_axis] : box->max[face_axis];
    return bw_box_clamp(box, &point);
}
