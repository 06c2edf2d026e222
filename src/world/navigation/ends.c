/* The places at which a shortest way to a goal can end. */
#include "world/navigation/search.h"

static void add_end(bw_way_search *search, bw_pair at, bw_stand stand, double radius) {
    for (size_t i = 0; i < search->ends.count; i++)
        if (bw_same(search->ends.at[i].at, at) && search->ends.at[i].radius == radius)
            return;
    BW_CHART_APPEND(search->chart, search->ends, (bw_end){at, stand, radius, .rest = -radius});
}

/* The two points of the circle's rim that lie `half` to either side of `middle`. */
static void add_pair_of_ends(bw_way_search *search, const bw_hull *hull, bw_pair middle,
                             bw_pair half) {
    for (int sign = -1; sign <= 1; sign += 2) {
        bw_pair at = middle + half * (double)sign, normal;
        if (bw_height_over_hull(hull, at, &normal) <= bw_tolerance(&hull->bounds) &&
            bw_get_off_solids(search->chart, &at))
            add_end(search, at, bw_stand_near(search->chart, at, normal), 0);
    }
}

/* A circle that only touches counts, so it may be missed by rounding. */
static void add_crossings(bw_way_search *search, const bw_hull *hull, double radius) {
    bw_pair center = bw_pair_load(search->goal.at);
    double reach = search->goal.within + bw_tolerance(&hull->bounds) / 2;
    for (int i = 0; i < hull->count; i++) {
        bw_pair from = hull->corners[i],
                along = bw_unit(hull->corners[(i + 1) % hull->count] - from);
        bw_pair on_edge = from + bw_left_of(along) * hull->radius;
        double aside = fabs(bw_cross(center - on_edge, along));
        bw_pair foot = along[BW_X] == 0   ? (bw_pair){on_edge[BW_X], center[BW_Y]}
                       : along[BW_Y] == 0 ? (bw_pair){center[BW_X], on_edge[BW_Y]}
                                          : on_edge + along * bw_dot(center - on_edge, along);
        if (hull->count > 1 && aside <= reach)
            add_pair_of_ends(search, hull, foot, along * bw_half_chord(radius, aside));
        double apart = bw_length(center - from), own = hull->radius;
        if (own == 0 || apart == 0 || fabs(apart - own) > reach || radius > apart + own)
            continue;
        bw_pair out = (center - from) / apart;
        double ahead = bw_clamp((apart + (own - radius) * (own + radius) / apart) / 2, -own, own);
        add_pair_of_ends(search, hull, from + out * ahead,
                         bw_left_of(out) * bw_half_chord(own, fabs(ahead)));
    }
}

static void add_last_ends(bw_way_search *search) {
    bw_chart *chart = search->chart;
    bw_pair center = bw_pair_load(search->goal.at), free = center;
    bw_rect area = bw_rect_of_pairs(center - search->goal.within, center + search->goal.within);
    /* A little short, so that an end is within reach after all rounding and clearance. */
    double radius = search->goal.within - 16 * bw_tolerance(&area);
    search->ends.count = 0;
    if (radius <= 0) {
        if (bw_get_off_solids(chart, &free))
            add_end(search, free, bw_stand_near(chart, center, (bw_pair){0, 0}), 0);
        return;
    }
    add_end(search, center, (bw_stand){center, center}, radius);
    bw_part_list parts = {0};
    bw_list_parts(chart, &area, &parts);
    for (size_t i = 0; i < parts.count && bw_chart_goes_on(chart, 16 + search->ends.count); i++) {
        bw_hull hull = bw_grown_hull(&chart->walker, &parts.at[i], false);
        add_crossings(search, &hull, radius);
    }
    BW_RELEASE(chart->context, parts.at, parts.capacity);
}

void bw_list_ends(bw_way_search *search) {
    add_last_ends(search);
    for (uint32_t i = 0, count = (uint32_t)search->ends.count; i < count; i++) {
        bw_pair at = search->ends.at[i].at, lead;
        bw_arc arc = bw_arc_beside(search->chart, at);
        for (int sign = -1; search->ends.at[i].radius == 0 && arc.radius > 0 && sign <= 1;
             sign += 2)
            if (bw_lead_off(search->chart, &arc, at, sign * BW_LEAD, &lead))
                BW_CHART_APPEND(
                    search->chart, search->ends,
                    (bw_end){lead, {lead, lead}, .rest = bw_length(lead - at), i | BW_END_BIT});
    }
}
