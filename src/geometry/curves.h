/* Curves as short legs, which stray from them by about a ten-thousandth of their size at most. Each
 * function returns how many points there are, and writes them unless `points` is NULL. */
#ifndef BW_GEOMETRY_CURVES_H
#define BW_GEOMETRY_CURVES_H

#include "geometry/outline.h"

/* Clockwise if `to` is the greater angle. For too many turns the count is past BW_MOST_POINTS. */
size_t bw_trace_arc(const bw_circle *circle, double from, double to, double (*points)[2]);

/* A cubic Bézier curve. */
size_t bw_trace_bezier(const bw_pair controls[4], double (*points)[2]);

/* A curve without corners through the points of a path. Where BW_MOST_POINTS would not be enough,
 * the legs are longer. */
size_t bw_trace_smooth(const bw_outline *path, double (*points)[2]);

#endif
