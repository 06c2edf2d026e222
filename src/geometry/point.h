/* Arithmetic on points, which are also vectors. Arguments share their dimensions. */
#ifndef BW_GEOMETRY_POINT_H
#define BW_GEOMETRY_POINT_H

#include "geometry/shapes.h"

/* Exact at 0 and 1, and when both ends are equal. */
double bw_lerp(double from, double to, double t);

bw_point bw_point_subtract(const bw_point *a, const bw_point *b);
double bw_point_dot(const bw_point *a, const bw_point *b);

/* For 2D points the product is in z. */
bw_point bw_point_cross(const bw_point *a, const bw_point *b);

/* Both are right even where the squares would overflow or vanish. */
double bw_point_length(const bw_point *point);
bw_point bw_point_normalized(const bw_point *point);

/* About the z axis through `origin`, from x towards y. */
bw_point bw_point_rotate(const bw_point *point, double radians, const bw_point *origin);

#endif
