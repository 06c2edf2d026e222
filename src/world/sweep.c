/* The geometry of one box going straight at one obstacle. */
#include "world/sweep.h"

/* How the box stands to the obstacle's extent on one axis, or to a slope's line. */
typedef struct approach {
    double gap;    /* to the face ahead; below -tolerance if it is past that face already */
    double speed;  /* towards that face */
    double enters; /* when it gets there, or -1 if it is past it */
    double leaves; /* when it is out on the other side */
    double exit;   /* where that other side is */
    bool grazes;
    bool thin; /* so thin that it could slip into the seam between two obstacles */
} approach;

double bw_flush(double face, double size, double sign) {
    if (sign < 0)
        return face;
    double position = face - size;
    while (position + size > face)
        position = nextafter(position, -INFINITY);
    return position;
}

void bw_obstacle_tilt(bw_obstacle *obstacle, const double shares[2]) {
    bw_rect *rect = &obstacle->rect;
    double top = rect->min[BW_Y], bottom = rect->max[BW_Y];
    double width = rect->max[BW_X] - rect->min[BW_X];
    for (int end = 0; end < 2; end++)
        obstacle->floor[end] = shares[end] == 1 ? top : bottom - shares[end] * (bottom - top);
    rect->min[BW_Y] = bw_min(obstacle->floor[0], obstacle->floor[1]);
    if (width > bw_tolerance(rect))
        obstacle->gradient = (obstacle->floor[1] - obstacle->floor[0]) / width;
}

/* The bottom corner that is further uphill. */
static double leading_x(const bw_obstacle *slope, const bw_rect *rect) {
    return slope->gradient < 0 ? rect->max[BW_X] : rect->min[BW_X];
}

static double line_at(const bw_obstacle *slope, double x) {
    return slope->floor[0] + (x - slope->rect.min[BW_X]) * slope->gradient;
}

double bw_floor_under(const bw_obstacle *obstacle, const bw_rect *rect) {
    if (obstacle->gradient == 0)
        return obstacle->rect.min[BW_Y];
    double x = leading_x(obstacle, rect);
    if (x >= obstacle->rect.max[BW_X])
        return obstacle->floor[1];
    return line_at(obstacle, bw_max(x, obstacle->rect.min[BW_X]));
}

double bw_height_over_line(const bw_obstacle *slope, const bw_rect *rect) {
    return line_at(slope, leading_x(slope, rect)) - rect->max[BW_Y];
}

static bool overlaps_on(const bw_rect *a, const bw_rect *b, int axis, double tolerance) {
    return (a->max[axis] - b->min[axis] > tolerance) & (b->max[axis] - a->min[axis] > tolerance);
}

bool bw_penetrates(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance) {
    if (obstacle->world)
        return bw_penetrates_shaped(rect, obstacle, tolerance);
    if (!(overlaps_on(rect, &obstacle->rect, BW_X, tolerance) &&
          overlaps_on(rect, &obstacle->rect, BW_Y, tolerance)))
        return false;
    return obstacle->gradient == 0 ||
           bw_height_over_line(obstacle, rect) < -bw_slope_tolerance(obstacle, tolerance);
}

/* Whether at time t the box is out on the other side by no more than the tolerance. */
static bool is_at_exit(const approach *way, double t, double tolerance) {
    return (t - way->leaves) * way->speed <= 2 * tolerance;
}

/* False when the leg stays clear on this axis alone. */
static inline bool approach_on(const bw_leg *leg, const bw_rect *rect, int axis, double tolerance,
                               approach *way, double *face) {
    double low = leg->from.min[axis], high = leg->from.max[axis], travel = leg->travel[axis];
    double min = rect->min[axis], max = rect->max[axis];
    bool thin = high - low <= 2 * tolerance;
    if (thin && max - min <= 2 * tolerance) { /* or the box could not tell which side it is on */
        min -= 2 * tolerance;
        max += 2 * tolerance;
    }
    *way = (approach){-INFINITY, fabs(travel), -1, INFINITY, travel > 0 ? max : min, false, thin};
    if (travel == 0) {
        double depth = bw_min(high - min, max - low);
        *face = high - min < max - low ? min : max;
        way->grazes = depth <= tolerance;
        return !way->grazes || (thin && depth >= -tolerance);
    }
    *face = travel > 0 ? min : max;
    way->gap = travel > 0 ? min - high : low - max;
    way->leaves = ((travel > 0 ? max - low : high - min) - tolerance) / way->speed;
    if (way->gap < -tolerance)
        return way->leaves > 0 || (thin && is_at_exit(way, 0, tolerance));
    way->enters = bw_max(way->gap, 0) / way->speed;
    return travel > 0 ? leg->to.max[axis] > min : leg->to.min[axis] < max;
}

static bool approach_line(const bw_leg *leg, const bw_obstacle *slope, double tolerance,
                          approach *way) {
    double gap = bw_height_over_line(slope, &leg->from);
    double last_gap = bw_height_over_line(slope, &leg->to);
    *way = (approach){.gap = gap, .speed = gap - last_gap, .enters = -1, .leaves = INFINITY};
    if (gap < -tolerance) {
        if (way->speed < 0)
            way->leaves = (gap + tolerance) / way->speed;
        return true;
    }
    if (!(way->speed > 0 && last_gap < (leg->follows_slope ? -tolerance : 0)))
        return false;
    way->enters = bw_max(gap, 0) / way->speed;
    return true;
}

/* Whether at time t the box is still no more than touching the face that it approaches. */
static bool is_at_face(const approach *way, double t, double tolerance) {
    return way->enters >= 0 && t * way->speed - way->gap <= tolerance;
}

static bool hit_box(const approach ways[2], double tolerance, bw_hit *hit) {
    int axis = ways[BW_Y].enters >= ways[BW_X].enters;
    const approach *across = &ways[!axis];
    if (ways[axis].thin && across->enters >= 0 &&
        ways[axis].gap - across->enters * ways[axis].speed <= tolerance)
        hit->t = across->enters; /* it is at the corner already, and must not go down the side */
    hit->axis = axis;
    hit->kind = across->grazes ? BW_HIT_GRAZE : BW_HIT_FACE;
    if (is_at_face(across, hit->t, tolerance)) {
        /* A drift in x that is all rounding must not catch on a ledge. */
        bool drifts =
            is_at_face(&ways[BW_X], 1, tolerance) && !is_at_face(&ways[BW_Y], 1, tolerance);
        hit->axis = drifts ? BW_X : BW_Y;
        hit->kind = drifts ? BW_HIT_FACE : BW_HIT_CORNER;
        return true;
    }
    if (hit->t < 0 || hit->t < across->leaves)
        return hit->t >= 0;
    hit->kind = BW_HIT_GRAZE;
    hit->face[!axis] = across->exit;
    return across->thin && is_at_exit(across, hit->t, tolerance);
}

static bool hit_slope(const bw_leg *leg, const bw_obstacle *slope, const approach ways[2],
                      double tolerance, bw_hit *hit) {
    approach line;
    double line_tolerance = bw_slope_tolerance(slope, tolerance);
    if (!approach_line(leg, slope, line_tolerance, &line))
        return false;
    double t = bw_max(hit->t, line.enters);
    bool on_crest = leg->travel[BW_Y] > 0 && is_at_face(&ways[BW_Y], t, tolerance);
    bool from_below = leg->travel[BW_Y] < 0 && is_at_face(&ways[BW_Y], t, tolerance);
    if (on_crest || from_below || !is_at_face(&line, t, line_tolerance))
        return t < line.leaves && hit_box(ways, tolerance, hit);
    hit->t = t;
    hit->kind = BW_HIT_INCLINE;
    hit->axis = BW_Y;
    return t < ways[BW_X].leaves && t < ways[BW_Y].leaves;
}

/* An overlap of a steep slope's foot that is nothing in x is still something to stand on. */
static bw_rect with_wider_foot(const bw_obstacle *slope, double tolerance) {
    bw_rect rect = slope->rect;
    double margin = tolerance * (1 - 1 / fabs(slope->gradient));
    if (slope->gradient < 0)
        rect.min[BW_X] -= margin;
    else
        rect.max[BW_X] += margin;
    return rect;
}

bool bw_sweep(const bw_leg *leg, const bw_obstacle *obstacle, bw_hit *hit) {
    if (obstacle->world)
        return bw_sweep_shaped(leg, obstacle, hit);
    const bw_rect *rect = &obstacle->rect, *from = &leg->from;
    double distance = 0; /* rounding along the way grows with it */
    for (int axis = 0; axis < 2; axis++)
        distance = bw_max(
            bw_max(rect->min[axis] - from->max[axis], from->min[axis] - rect->max[axis]), distance);
    double tolerance = bw_max(bw_tolerance_at(distance), leg->tolerance);
    bw_rect widened;
    if (fabs(obstacle->gradient) > 1 && leg->travel[BW_X] == 0 && leg->travel[BW_Y] > 0) {
        widened = with_wider_foot(obstacle, tolerance);
        rect = &widened;
    }
    approach ways[2];
    if (!approach_on(leg, rect, BW_X, tolerance, &ways[BW_X], &hit->face[BW_X]) ||
        !approach_on(leg, rect, BW_Y, tolerance, &ways[BW_Y], &hit->face[BW_Y]))
        return false;
    hit->t = bw_max(ways[BW_X].enters, ways[BW_Y].enters);
    if (!(obstacle->gradient == 0 ? hit_box(ways, tolerance, hit)
                                  : hit_slope(leg, obstacle, ways, tolerance, hit)))
        return false;
    if (hit->kind == BW_HIT_GRAZE && leg->follows_slope) /* the slope bridges the seam */
        return false;
    hit->t = bw_min(hit->t, 1);
    return !obstacle->one_way || hit->kind == BW_HIT_INCLINE ||
           (hit->axis == BW_Y && leg->travel[BW_Y] > 0);
}

bw_pair bw_normal_of_hit(const bw_leg *leg, const bw_obstacle *obstacle, const bw_hit *hit) {
    double normal[2] = {0, 0};
    if (hit->kind == BW_HIT_SHAPE)
        return bw_pair_load(hit->face);
    if (hit->kind == BW_HIT_INCLINE)
        bw_slope_normal(obstacle, normal);
    else
        normal[hit->axis] = leg->travel[hit->axis] > 0 ? -1 : 1;
    return bw_pair_load(normal);
}

bool bw_leg_ends_in(const bw_leg *leg, const bw_obstacle *zone) {
    return bw_penetrates(&leg->to, zone, bw_tolerance(&leg->to));
}

bool bw_leg_times_in(const bw_leg *leg, const bw_obstacle *zone, double times[2]) {
    if (zone->world)
        return bw_times_in_shaped(leg, zone, times);
    const bw_rect *rect = &zone->rect;
    double first = 0, last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double travel = leg->travel[axis];
        double ahead = rect->min[axis] - leg->from.max[axis];
        double behind = rect->max[axis] - leg->from.min[axis];
        ahead += bw_max(bw_tolerance_at(ahead), leg->tolerance);
        behind -= bw_max(bw_tolerance_at(-behind), leg->tolerance);
        if (travel == 0 && (ahead >= 0 || behind <= 0))
            return false;
        if (travel != 0) {
            first = bw_max((travel > 0 ? ahead : behind) / travel, first);
            last = bw_min((travel > 0 ? behind : ahead) / travel, last);
        }
    }
    if (first >= last)
        return false;
    times[0] = first;
    times[1] = last;
    return true;
}

void bw_entry_normal(const bw_leg *leg, const bw_obstacle *zone, double sign, double normal[2]) {
    if (zone->world) {
        bw_pair_store(normal, bw_entry_normal_shaped(leg, zone) * sign + 0.0);
        return;
    }
    const bw_rect *rect = &zone->rect;
    double depths[2], outward[2], enters[2];
    for (int axis = 0; axis < 2; axis++) {
        double below = leg->from.max[axis] - rect->min[axis],
               above = rect->max[axis] - leg->from.min[axis];
        depths[axis] = bw_min(below, above);
        outward[axis] = below <= above ? -1 : 1;
        enters[axis] = depths[axis] > leg->tolerance || leg->travel[axis] == 0
                           ? -1
                           : bw_max(-depths[axis], 0) / fabs(leg->travel[axis]);
    }
    bool is_inside = enters[BW_X] < 0 && enters[BW_Y] < 0;
    int axis = is_inside ? depths[BW_Y] <= depths[BW_X] : enters[BW_Y] >= enters[BW_X];
    normal[axis] = outward[axis] * sign;
    normal[!axis] = 0;
}
