/* Where a line, ray or segment meets a box, edges included. */
#ifndef BW_GEOMETRY_CROSSING_H
#define BW_GEOMETRY_CROSSING_H

#include "geometry/shapes.h"

enum {
    BW_NO_AXIS = -1
};

/* The part of the line in the box. An axis is that of the face crossed, the last one at an exact
 * corner; it is BW_NO_AXIS where the line begins or ends strictly between the faces that it moves
 * towards and away from, and `t` is then that end's. */
typedef struct bw_crossing {
    double enter, exit;
    int enter_axis, exit_axis;
} bw_crossing;

/* False when they do not meet. Both have the same dimensions. */
bool bw_box_cross(const bw_box *box, const bw_line *line, bw_crossing *crossing);

/* The point at `t`, set exactly on the face whose normal has the sign `outward` on `face_axis`. */
bw_point bw_crossing_point(const bw_box *box, const bw_line *line, double t, int face_axis,
                           double outward);

#endif
