/* Finishing an outline, and walking along a path. */
#include "geometry/outline.h"

#include "geometry/box.h"
#include "geometry/plane.h"

static size_t tree_size(size_t count) {
    return count > BW_SHORT_STRETCH ? count / 2 + 1 : 0;
}

size_t bw_outline_size(size_t count, bool closed) {
    return sizeof(bw_outline) + count * sizeof(double[2]) + tree_size(count) * sizeof(bw_rect) +
           (closed ? 0 : count * sizeof(double));
}

static const double *distances_along(const bw_outline *path) {
    return (const double *)(bw_outline_tree(path) + tree_size(path->count));
}

/* `i` may have gone round once. */
static bw_pair point_at(const bw_outline *outline, uint32_t i) {
    return bw_pair_load(outline->points[i < outline->count ? i : i - outline->count]);
}

static bool drop_repeats(bw_outline *outline) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        bw_pair point = point_at(outline, i) + 0.0; /* no -0 */
        if (!isfinite(point[BW_X]) || !isfinite(point[BW_Y]))
            return false;
        if (kept == 0 || !bw_same(point, point_at(outline, kept - 1)))
            bw_pair_store(outline->points[kept++], point);
    }
    if (outline->closed && kept > 1 && bw_same(point_at(outline, 0), point_at(outline, kept - 1)))
        kept--;
    outline->count = kept;
    return true;
}

static bw_rect grow_tree(bw_outline *outline, size_t entry, uint32_t first, uint32_t edges) {
    if (edges <= BW_SHORT_STRETCH) {
        bw_pair min = point_at(outline, first), max = min;
        for (uint32_t i = first + 1; i <= first + edges; i++) {
            min = bw_pair_min(min, point_at(outline, i));
            max = bw_pair_max(max, point_at(outline, i));
        }
        return bw_rect_of_pairs(min, max);
    }
    uint32_t half = edges / 2;
    bw_rect before = grow_tree(outline, 2 * entry, first, half);
    bw_rect after = grow_tree(outline, 2 * entry + 1, first + half, edges - half);
    return ((bw_rect *)bw_outline_tree(outline))[entry] = bw_rect_union(&before, &after);
}

/* Sums a fan of triangles, in units near the polygon's size so that nothing overflows. Returns the
 * winding, or 0 if the area is too small to tell by. */
static int weigh(bw_outline *polygon) {
    bw_pair origin = point_at(polygon, 0), moment = {0, 0};
    bw_pair size = bw_pair_load(polygon->bounds.max) - bw_pair_load(polygon->bounds.min);
    int exponent;
    (void)frexp(bw_max(size[BW_X], size[BW_Y]), &exponent);
    double unit = ldexp(0.5, exponent), twice_area = 0, doubt = 0;
    for (uint32_t i = 1; i + 1 < polygon->count; i++) {
        bw_pair a = (point_at(polygon, i) - origin) / unit;
        bw_pair b = (point_at(polygon, i + 1) - origin) / unit;
        twice_area += bw_cross(a, b);
        moment += (a + b) * bw_cross(a, b);
        doubt += fabs(a[BW_X] * b[BW_Y]) + fabs(a[BW_Y] * b[BW_X]) + fabs(twice_area);
    }
    polygon->area = fabs(twice_area) / 2 * unit * unit;
    if (fabs(twice_area) <= 4 * DBL_EPSILON * doubt)
        return 0;
    bw_pair center = origin + moment / (3 * twice_area) * unit;
    center = bw_pair_max(center, bw_pair_load(polygon->bounds.min));
    bw_pair_store(polygon->center, bw_pair_min(center, bw_pair_load(polygon->bounds.max)));
    return twice_area > 0 ? 1 : -1;
}

/* A convex polygon turns one way only, and goes there and back once: a star turns one way too. */
static void study_turns(bw_outline *polygon) {
    bool turns[3] = {false};
    int reversals = 0, leftmost_turn = 0;
    bw_pair leftmost = {INFINITY, INFINITY}, before = point_at(polygon, polygon->count - 1);
    for (uint32_t i = 0; i < polygon->count; i++) {
        bw_pair at = point_at(polygon, i), after = point_at(polygon, i + 1);
        int turn = bw_turn(before, at, after);
        turns[turn + 1] = true;
        reversals += bw_precedes(before, at) != bw_precedes(at, after);
        if (bw_precedes(at, leftmost)) {
            leftmost = at;
            leftmost_turn = turn;
        }
        before = at;
    }
    polygon->convex = !(turns[0] && turns[2]) && reversals <= 2;
    int winding = weigh(polygon);
    polygon->winding = winding ? winding : leftmost_turn;
}

static bool measure_legs(bw_outline *path) {
    double *along = (double *)distances_along(path);
    along[0] = 0;
    for (uint32_t i = 1; i < path->count; i++)
        along[i] = along[i - 1] + bw_length(point_at(path, i) - point_at(path, i - 1));
    path->convex = path->count <= 2;
    return isfinite(along[path->count - 1]);
}

bool bw_finish_outline(bw_outline *outline) {
    if (!drop_repeats(outline))
        return false;
    outline->bounds = grow_tree(outline, 1, 0, bw_edge_count(outline->count, outline->closed));
    if (!bw_rect_is_valid(&outline->bounds))
        return false;
    bw_pair_store(outline->center, bw_middle(&outline->bounds));
    outline->area = 0;
    outline->winding = 0;
    if (!outline->closed)
        return measure_legs(outline);
    study_turns(outline);
    return true;
}

double bw_path_length(const bw_outline *path) {
    return distances_along(path)[path->count - 1];
}

bw_pair bw_path_at(const bw_outline *path, double distance, bw_pair *direction) {
    const double *along = distances_along(path);
    uint32_t first = 0, last = path->count - 1;
    while (last - first > 1) {
        uint32_t middle = first + (last - first) / 2;
        *(along[middle] <= distance ? &first : &last) = middle;
    }
    bw_pair from = point_at(path, first), to = point_at(path, last);
    *direction = bw_unit(to - from);
    if (distance >= along[last])
        return to;
    return from + *direction * bw_max(distance - along[first], 0);
}
