/* Resolving a box against one obstacle. */
#include "geometry/resolve.h"

#include "geometry/box.h"

static const struct {
    int axis;
    bw_anchor anchor;
} faces[] = {
    [BW_FACE_TOP] = {BW_Y, BW_MIN},    [BW_FACE_RIGHT] = {BW_X, BW_MAX},
    [BW_FACE_BOTTOM] = {BW_Y, BW_MAX}, [BW_FACE_LEFT] = {BW_X, BW_MIN},
    [BW_FACE_FRONT] = {BW_Z, BW_MIN},  [BW_FACE_BACK] = {BW_Z, BW_MAX},
};

double bw_face_depth(const bw_box *box, bw_face face, const bw_box *obstacle) {
    int axis = faces[face].axis;
    return faces[face].anchor == BW_MIN ? obstacle->max[axis] - box->min[axis]
                                        : box->max[axis] - obstacle->min[axis];
}

bw_face bw_closest_face(const bw_box *box, const bw_box *obstacle, double *depth) {
    bw_face closest = BW_FACE_TOP;
    double least = INFINITY;
    for (int face = 0; face < 2 * box->dims; face++) {
        double candidate = bw_face_depth(box, (bw_face)face, obstacle);
        if (candidate < least) {
            least = candidate;
            closest = (bw_face)face;
        }
    }
    *depth = bw_max(least, 0);
    return least < 0 ? BW_FACE_NONE : closest;
}

bw_box bw_box_backed_off(const bw_box *box, bw_face face, const bw_box *obstacle) {
    int axis = faces[face].axis;
    double contact = faces[face].anchor == BW_MIN ? obstacle->max[axis] : obstacle->min[axis];
    bw_box moved = *box;
    bw_box_place(&moved, axis, faces[face].anchor, contact, bw_box_measure(box, axis, BW_SIZE));
    return moved;
}

bw_point bw_point_on_face(const bw_point *point, bw_face face, const bw_box *box) {
    bw_point moved = *point;
    moved.at[faces[face].axis] = bw_box_measure(box, faces[face].axis, faces[face].anchor);
    return moved;
}
