/* The least convex polygon around points. */
#ifndef BW_GEOMETRY_HULL_H
#define BW_GEOMETRY_HULL_H

#include "base/context.h"
#include "geometry/outline.h"

/* Replaces the points of an unfinished outline with the corners of their hull, clockwise from the
 * leftmost, in O(count log count). Points in line leave their two ends. */
bw_status bw_keep_hull(const bw_context *context, bw_outline *outline);

#endif
