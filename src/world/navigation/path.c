/* One shortest way, as legs that `move` takes to the last bit. */
#include "geometry/meeting.h"
#include "world/layers.h"
#include "world/navigation/search.h"

bw_walker bw_walker_of(const bw_world *world, bw_id id) {
    const bw_body *body = bw_body_of(world, id);
    const bw_rect *rect = bw_index_rect(world->index, id);
    /* A circle so small that rounding would bend its outline is as good as a box. */
    bool is_round = body->build == BW_ROUND && body->size[BW_X] > 1000 * bw_tolerance(rect);
    return (bw_walker){{body->size[BW_X], body->size[BW_Y]},
                       is_round,
                       body->mask,
                       body->kind == BW_SOLID ? id : BW_NO_ID};
}

/* The chart knows a polygon by its edges alone. */
static bool is_within_polygon(bw_chart *chart, bw_pair position) {
    const bw_world *world = chart->world;
    bw_pair middle = position + bw_pair_load(chart->walker.size) / 2;
    bw_rect spot = bw_rect_of_pairs(middle, middle);
    bw_chain probe = bw_chain_of_disc(middle, 0);
    if (world->shape_count + world->slope_count == 0)
        return false;
    bw_find_solids(chart, &spot);
    for (size_t i = 0; i < chart->bodies.count; i++) {
        bw_chain solid = bw_world_chain(world, chart->bodies.ids[i], true);
        if (solid.closed && bw_intersects(&chart->effort, &probe, &solid))
            return true;
    }
    return false;
}

/* Whether a level or upright leg is shifted to one side at its start and to the other at its end.
 * It would then brush past what lies in line with it. */
static bool is_skewed(const bw_stored_pair leg[2], const bw_stored_pair stands[2]) {
    bw_pair way = leg[1] - leg[0], shifts = (stands[0] - leg[0]) * (stands[1] - leg[1]);
    int across = fabs(way[BW_Y]) < fabs(way[BW_X]);
    return fabs(way[across]) <= bw_tolerance_near(leg[0]) && shifts[across] < 0;
}

/* Where the walker stands off a shape, a gap that just fits may have no room for that. Both lists
 * have the same count. */
static void give_up_clearances(bw_chart *chart, const bw_point_list *exact,
                               bw_stored_pair *stands) {
    for (size_t i = 1; i < exact->count && chart->status == BW_OK; i++) {
        bool stands_off[2];
        for (size_t end = 0; end < 2; end++)
            stands_off[end] = bw_length(stands[i - end] - exact->at[i - end]) >
                              bw_tolerance_near(exact->at[i - end]);
        if (!(stands_off[0] || stands_off[1]) || (!is_skewed(exact->at + i - 1, stands + i - 1) &&
                                                  bw_sees(chart, stands[i - 1], stands[i])))
            continue;
        for (size_t end = 0; end < 2; end++)
            stands[i - end] = exact->at[i - end];
        i = i > 2 ? i - 2 : 0; /* the leg before has changed */
    }
}

/* A leg that is level or upright but for rounding would rub along a wall, so it is made just so. */
static void straighten(bw_point_list *points) {
    for (size_t i = 1; i < points->count; i++)
        for (int axis = 0; axis < 2; axis++) {
            double before = points->at[i - 1][axis];
            if (fabs(points->at[i][axis] - before) <= 2 * bw_rounding_at(before))
                points->at[i][axis] = before;
        }
}

/* `points` holds the true start, and `from` is the free place by it. */
static void trace_way(bw_way_search *search, bw_pair from, const bw_way *way,
                      bw_point_list *points) {
    bw_chart *chart = search->chart;
    bw_point_list exact = {0};
    if (bw_lifts_off_slope(chart, points->at[0], from))
        BW_CHART_APPEND(chart, *points, from);
    size_t first = points->count - 1;
    bw_pair start = points->at[first];
    points->at[first] = from;
    if (way->has_lead && BW_CHART_APPEND(chart, exact, from))
        BW_CHART_APPEND(chart, *points, from = way->lead);
    for (uint32_t stop = way->stop; BW_CHART_APPEND(chart, exact, from) && stop;
         stop = bw_stop_after(search, stop)) {
        bw_pair place = bw_place_of(search, stop, from),
                stand = bw_stand_for(search, stop, from).clear;
        BW_CHART_APPEND(chart, *points, stop == BW_END_BIT ? place : stand);
        from = place;
    }
    if (chart->status == BW_OK)
        give_up_clearances(chart, &exact, points->at + first);
    points->at[first] = start;
    if (search->ends.at->radius == 0)
        points->at[points->count - 1] = search->ends.at->stand.flush;
    straighten(points);
    BW_RELEASE(chart->context, exact.at, exact.capacity);
}

static bw_verdict find_path(bw_way_search *search, bw_pair start, bw_point_list *points) {
    bw_chart *chart = search->chart;
    if (!BW_CHART_APPEND(chart, *points, start) || !bw_get_off_solids(chart, &start) ||
        is_within_polygon(chart, start))
        return BW_START_IS_BLOCKED;
    if (bw_is_at_goal(&search->goal, points->at[0]))
        return BW_FOUND;
    search->has_one_start = true;
    search->start = start;
    bw_begin_way_search(search);
    if (search->ends.count == 0)
        return BW_GOAL_IS_BLOCKED;
    bw_way way = bw_find_way(search, start);
    if (isinf(way.distance) || chart->status != BW_OK)
        return search->goal.within == 0 && is_within_polygon(chart, search->ends.at->at)
                   ? BW_GOAL_IS_BLOCKED
                   : BW_NO_WAY;
    trace_way(search, start, &way, points);
    return BW_FOUND;
}

bw_status bw_world_path(bw_world *world, const bw_walker *walker, const double start[2],
                        const bw_goal *goal, bw_point_list *points, bw_verdict *verdict) {
    if (!bw_is_in_range(bw_pair_load(start)) || !bw_is_in_range(bw_pair_load(goal->at)))
        return BW_OUT_OF_RANGE;
    bw_chart *chart;
    bw_status status = bw_open_chart(world, walker, &chart);
    if (status != BW_OK)
        return status;
    bw_way_search *search = bw_shared_way_search(world);
    search->chart = chart;
    search->goal = *goal;
    points->count = 0;
    *verdict = find_path(search, bw_pair_load(start), points);
    return chart->status;
}
