/* Vectors of the plane, and the one exact test that every yes-or-no answer about straight edges
 * rests on. */
#ifndef BW_GEOMETRY_PLANE_H
#define BW_GEOMETRY_PLANE_H

#include "geometry/point.h"

#include <math.h>

#define BW_PI 3.14159265358979323846

static inline double bw_dot(bw_pair a, bw_pair b) {
    return a[BW_X] * b[BW_X] + a[BW_Y] * b[BW_Y];
}

/* Positive when `b` points clockwise of `a`, on screen. */
static inline double bw_cross(bw_pair a, bw_pair b) {
    return a[BW_X] * b[BW_Y] - a[BW_Y] * b[BW_X];
}

static inline bool bw_same(bw_pair a, bw_pair b) {
    return a[BW_X] == b[BW_X] && a[BW_Y] == b[BW_Y];
}

/* By x, then by y. Points of one line are in this order along it. */
static inline bool bw_precedes(bw_pair a, bw_pair b) {
    return a[BW_X] < b[BW_X] || (a[BW_X] == b[BW_X] && a[BW_Y] < b[BW_Y]);
}

static inline bw_point bw_point_of_pair(bw_pair a) {
    return (bw_point){{a[BW_X] + 0.0, a[BW_Y] + 0.0}, 2}; /* no -0 */
}

static inline double bw_length(bw_pair a) {
    double square = bw_dot(a, a);
    if ((square > 0x1p-900 && square < 0x1p900) || bw_same(a, (bw_pair){0, 0}))
        return sqrt(square);
    bw_point point = bw_point_of_pair(a);
    return bw_point_length(&point);
}

/* Zero stays zero. */
static inline bw_pair bw_unit(bw_pair a) {
    double length = bw_length(a);
    return length > 0 ? a / length : a;
}

/* A quarter turn anticlockwise: from an edge of a clockwise polygon, it points out. */
static inline bw_pair bw_left_of(bw_pair a) {
    return (bw_pair){a[BW_Y], -a[BW_X]};
}

/* How far `point` is to the left of the line through two different points. Exact for a level or
 * upright line, and wherever small whole numbers have a whole answer. */
static inline double bw_height_over(bw_pair from, bw_pair to, bw_pair point) {
    bw_pair edge = to - from;
    double length = bw_length(edge);
    if (edge[BW_X] == 0 || edge[BW_Y] == 0 || length > 0x1p100 || length < 0x1p-100)
        return bw_cross(point - from, edge / length);
    return bw_cross(point - from, edge) / length;
}

/* Half of what a circle cuts from a line that passes its centre at the distance `aside`. */
static inline double bw_half_chord(double radius, double aside) {
    double less = bw_max(radius - aside, 0), more = radius + aside;
    return isnormal(less * more) ? sqrt(less * more) : sqrt(less) * sqrt(more);
}

int bw_turn_exactly(bw_pair a, bw_pair b, bw_pair c);

/* 1 if a, b, c turn clockwise on screen, -1 if anticlockwise, and 0 if exactly in line. */
static inline int bw_turn(bw_pair a, bw_pair b, bw_pair c) {
    bw_pair ab = b - a, ac = c - a;
    double plus = ab[BW_X] * ac[BW_Y], minus = ab[BW_Y] * ac[BW_X];
    /* Each product has been rounded three times, by half an epsilon each. */
    if (fabs(plus - minus) > 2 * DBL_EPSILON * (fabs(plus) + fabs(minus)) + DBL_MIN)
        return plus > minus ? 1 : -1;
    return bw_turn_exactly(a, b, c);
}

/* Whether the segments ab and cd cross at a point that is an end of neither. */
static inline bool bw_segments_cross(bw_pair a, bw_pair b, bw_pair c, bw_pair d) {
    return bw_turn(a, b, c) * bw_turn(a, b, d) < 0 && bw_turn(c, d, a) * bw_turn(c, d, b) < 0;
}

static inline bool bw_lies_on(bw_pair point, bw_pair from, bw_pair to) {
    return bw_pair_at_most(bw_pair_min(from, to), point) &&
           bw_pair_at_most(point, bw_pair_max(from, to)) && bw_turn(from, to, point) == 0;
}

/* Where two segments that cross do so, to within rounding. */
static inline bw_pair bw_crossing_of(bw_pair a, bw_pair b, bw_pair c, bw_pair d) {
    double before = fabs(bw_height_over(c, d, a)), after = fabs(bw_height_over(c, d, b));
    return before > 0 ? a + (b - a) * (before / (before + after)) : a;
}

#endif
