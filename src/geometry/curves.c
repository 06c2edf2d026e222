/* Arcs, Bézier curves and smoothed paths. */
#include "geometry/curves.h"

#include "geometry/plane.h"

#define TOLERANCE 1e-4

enum {
    LEGS_IN_A_TURN = 256
};

size_t bw_trace_arc(const bw_circle *circle, double from, double to, double (*points)[2]) {
    double turns = fabs(to - from) / (2 * BW_PI);
    size_t legs = (size_t)bw_clamp(ceil(turns * LEGS_IN_A_TURN), 1, BW_MOST_POINTS);
    for (size_t i = 0; points && i <= legs; i++) {
        double angle = bw_lerp(from, to, (double)i / (double)legs);
        bw_pair arm = (bw_pair){cos(angle), sin(angle)} * circle->radius;
        bw_pair_store(points[i], bw_pair_load(circle->center) + arm);
    }
    return legs + 1;
}

/* With n legs, the curve strays by at most 3/4 of the controls' greater second difference / n². */
static size_t legs_for(const bw_pair controls[4]) {
    bw_pair first = controls[1] - controls[0], middle = controls[2] - controls[1];
    bw_pair last = controls[3] - controls[2];
    double bend = bw_max(bw_length(middle - first), bw_length(last - middle));
    double size = bw_length(first) + bw_length(middle) + bw_length(last);
    return bend > 0 ? (size_t)bw_max(ceil(sqrt(0.75 * bw_min(bend / size, 1) / TOLERANCE)), 1) : 1;
}

static void trace_legs(const bw_pair controls[4], size_t legs, double (*points)[2]) {
    for (size_t i = 0; i <= legs; i++) {
        double t = (double)i / (double)legs;
        for (int axis = BW_X; axis <= BW_Y; axis++) {
            double between[4];
            for (int k = 0; k < 4; k++)
                between[k] = controls[k][axis];
            for (int left = 3; left > 0; left--)
                for (int k = 0; k < left; k++)
                    between[k] = bw_lerp(between[k], between[k + 1], t);
            points[i][axis] = between[0];
        }
    }
}

size_t bw_trace_bezier(const bw_pair controls[4], double (*points)[2]) {
    size_t legs = legs_for(controls);
    if (points)
        trace_legs(controls, legs, points);
    return legs + 1;
}

/* Midway between the directions of the legs that meet there. A path that ends where it began is
 * smooth there too. */
static bw_pair heading_at(const bw_outline *path, size_t i) {
    size_t last = path->count - 1;
    bool loops = bw_same(bw_pair_load(path->points[0]), bw_pair_load(path->points[last]));
    size_t before = i > 0 ? i - 1 : loops ? last - 1 : i, after = i < last ? i + 1 : loops ? 1 : i;
    bw_pair at = bw_pair_load(path->points[i]);
    return bw_unit(bw_unit(at - bw_pair_load(path->points[before])) +
                   bw_unit(bw_pair_load(path->points[after]) - at));
}

size_t bw_trace_smooth(const bw_outline *path, double (*points)[2]) {
    size_t count = 1, spans = path->count - 1;
    if (points)
        bw_pair_store(points[0], bw_pair_load(path->points[0]));
    for (size_t i = 0; i < spans; i++) {
        bw_pair from = bw_pair_load(path->points[i]), to = bw_pair_load(path->points[i + 1]);
        double handle = bw_length(to - from) / 3;
        bw_pair controls[4] = {from, from + heading_at(path, i) * handle,
                               to - heading_at(path, i + 1) * handle, to};
        size_t legs = legs_for(controls), share = (BW_MOST_POINTS - 1) / spans;
        legs = legs < share ? legs : share;
        if (points)
            trace_legs(controls, legs, points + count - 1);
        count += legs;
    }
    return count;
}
