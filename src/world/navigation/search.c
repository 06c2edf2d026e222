/* Dijkstra's search, or A* for a single start. */
#include "world/navigation/search.h"

enum {
    MOST_GLANCES = 512 /* bends that look for the start; past them, one scan from it is as cheap */
};

/* Any scan may add bends. */
static bool has_labels(bw_way_search *search) {
    bw_chart *chart = search->chart;
    size_t count = chart->bends.count;
    if (count <= search->distances.count ||
        !bw_chart_has_room(
            chart,
            BW_RESERVE(chart->context, search->distances.at, search->distances.capacity, count) &&
                BW_RESERVE(chart->context, search->labels.at, search->labels.capacity, count) &&
                BW_RESERVE(chart->context, search->is_seen.at, search->is_seen.capacity, count) &&
                BW_RESERVE(chart->context, search->reached.at, search->reached.capacity, count)))
        return chart->status == BW_OK;
    for (; search->distances.count < count; search->distances.count++) {
        search->distances.at[search->distances.count] = INFINITY;
        search->labels.at[search->distances.count] = (bw_label){0};
        search->is_seen.at[search->distances.count] = false;
    }
    return chart->status == BW_OK;
}

BW_INLINE double length_of(bw_pair way) {
    return sqrt(bw_dot(way, way));
}

static bool is_settled(const bw_way_search *search, uint32_t id) {
    return search->distances.at[id] < INFINITY && search->labels.at[id].rank > 0;
}

BW_INLINE void offer(bw_way_search *search, uint32_t link, double distance, uint32_t next) {
    uint32_t id = link & ~BW_SIDE_BIT;
    double known = search->distances.at[id];
    if (!bw_is_shorter(distance, known) || ((known < INFINITY) & (search->labels.at[id].rank > 0)))
        return;
    search->reached.at[search->reached.count] = id; /* there is room, as bend 0 is never reached */
    search->reached.count += known == INFINITY;
    search->distances.at[id] = distance;
    search->labels.at[id] = (bw_label){next, 0, link != id};
    bw_chart *chart = search->chart;
    double rest = search->has_one_start ? length_of(chart->waypoints.at[id].at - search->start) : 0;
    bw_queue_add(&search->open, chart, distance + rest, link);
}

void bw_begin_way_search(bw_way_search *search) {
    bw_chart *chart = search->chart;
    while (search->reached.count > 0)
        search->distances.at[search->reached.at[--search->reached.count]] = INFINITY;
    search->settled.count = 0;
    bw_queue_empty(&search->open);
    bw_list_ends(search);
    for (uint32_t i = 0; i < search->ends.count; i++) {
        bw_end *end = &search->ends.at[i];
        bw_run_scan(chart,
                    &(bw_scan){end->at, .blind = end->radius, .lists_bends = true, &end->sight});
        for (size_t seen = 0; seen < chart->seen.count && has_labels(search); seen++) {
            uint32_t id = chart->seen.at[seen];
            bw_pair at = chart->bends.at[id].at;
            double distance = length_of(at - end->at) + end->rest;
            if (end->radius == 0 ||
                (distance > 0 && !bw_is_blocked(chart, bw_point_of_end(end, at))))
                offer(search,
                      id | (bw_side_of(&chart->bends.at[id], at - end->at) ? BW_SIDE_BIT : 0),
                      distance, i | BW_END_BIT);
        }
    }
}

void bw_release_way_search(bw_way_search *search, const bw_context *context) {
    BW_RELEASE(context, search->ends.at, search->ends.capacity);
    BW_RELEASE(context, search->labels.at, search->labels.capacity);
    BW_RELEASE(context, search->distances.at, search->distances.capacity);
    BW_RELEASE(context, search->is_seen.at, search->is_seen.capacity);
    BW_RELEASE(context, search->reached.at, search->reached.capacity);
    BW_RELEASE(context, search->seen.at, search->seen.capacity);
    bw_queue_release(&search->open, context);
    BW_RELEASE(context, search->settled.at, search->settled.capacity);
}

/* Ways may cut across the polygons that stand round arcs, so where there are any, one that is not
 * taut may still be the only one to a bend. */
bw_approaches bw_approaches_to(const bw_way_search *search, uint32_t id) {
    if (search->chart->has_rounds)
        return (bw_approaches){0, 1, {0, 0}};
    const bw_waypoint *bends = search->chart->waypoints.at;
    uint32_t next = search->labels.at[id].next;
    bw_pair on = bends[id].at -
                 (next & BW_END_BIT ? search->ends.at[next & ~BW_END_BIT].at : bends[next].at);
    int side = search->labels.at[id].side;
    double margin = bw_margin_near(bends[id].at);
    return (bw_approaches){side, side, on + bw_left_of(on) * (side ? -margin : margin)};
}

static void settle(bw_way_search *search, uint32_t id) {
    bw_chart *chart = search->chart;
    if (!BW_CHART_APPEND(chart, search->settled, id))
        return;
    search->labels.at[id].rank = (uint32_t)search->settled.count;
    double distance = search->distances.at[id];
    bw_approaches ways = bw_approaches_to(search, id);
    for (int side = ways.first_side; side <= ways.last_side; side++) {
        const bw_sight_lines *links = chart->waypoints.at[id].links[side];
        if ((!links && !(links = bw_find_links(chart, id, side))) || !has_labels(search))
            return;
        double most = chart->has_rounds ? INFINITY : bw_slant_of(links->outward, ways.straight_on);
        for (const bw_sight_line *link = links->at;
             link < links->at + links->count && link->slant <= most; link++)
            offer(search, link->bend, distance + link->length, id);
        bw_chart_goes_on(chart, 4 + links->count);
    }
}

/* Ends come before bends, and bends in the order settled. */
static uint32_t order_of(const bw_way_search *search, uint32_t stop) {
    return stop & BW_END_BIT ? stop & ~BW_END_BIT : search->labels.at[stop].rank | BW_END_BIT;
}

static void keep_better(const bw_way_search *search, bw_way *best, bw_way way) {
    if (bw_is_shorter(way.distance, best->distance) ||
        (!bw_is_shorter(best->distance, way.distance) &&
         order_of(search, way.stop) < order_of(search, best->stop)))
        *best = way;
}

static bw_way way_through(const bw_way_search *search, uint32_t id, bw_pair from) {
    return (bw_way){search->distances.at[id] + length_of(search->chart->bends.at[id].at - from),
                    .stop = id};
}

static bw_way find_straight_way(bw_way_search *search, bw_pair from) {
    bw_way best = {INFINITY, .stop = BW_END_BIT};
    for (uint32_t i = 0; i < search->ends.count; i++) {
        const bw_end *end = &search->ends.at[i];
        bw_way way = {length_of(end->at - from) + end->rest, .stop = i | BW_END_BIT};
        bw_pair at = bw_point_of_end(end, from);
        if (bw_is_shorter(way.distance, best.distance) &&
            (end->radius == 0 || !bw_is_blocked(search->chart, at)) &&
            bw_sees(search->chart, from, at))
            best = way;
    }
    return best;
}

/* The next bend to be settled, or 0 once none can give a shorter way than that. */
static uint32_t settle_next(bw_way_search *search, double distance) {
    while (bw_frontier_of(search) < distance && search->chart->status == BW_OK) {
        uint32_t id = bw_queue_take(&search->open, search->chart);
        if (!search->labels.at[id].rank) {
            settle(search, id);
            return search->chart->status == BW_OK ? id : 0;
        }
    }
    return 0;
}

/* How far the bend saw when its links were found rules out nearly all without a look. */
static bool leads_to(bw_way_search *search, uint32_t id, bw_pair start) {
    bw_chart *chart = search->chart;
    bw_pair at = chart->waypoints.at[id].at;
    bw_sight_lines *links = chart->waypoints.at[id].links[search->labels.at[id].side];
    bw_rect spot = bw_rect_of_pairs(start, start);
    return bw_is_tangent(&chart->bends.at[id], start - at) &&
           bw_sight_reaches(bw_sight_of(links), at, &spot) && bw_sees(chart, start, at);
}

static bw_way find_way_by_sight(bw_way_search *search, bw_pair from) {
    bw_chart *chart = search->chart;
    bw_way best = find_straight_way(search, from);
    if (best.distance < INFINITY && best.stop == BW_END_BIT) /* nothing is shorter than that */
        return best;
    while (search->has_one_start && !chart->has_rounds && search->settled.count < MOST_GLANCES) {
        uint32_t id = settle_next(search, best.distance);
        if (!id)
            return best;
        if (leads_to(search, id, from))
            keep_better(search, &best, way_through(search, id, from));
    }
    bw_run_scan(chart, &(bw_scan){from, .lists_bends = true});
    for (size_t i = 0; i < chart->seen.count && has_labels(search); i++) {
        uint32_t id = chart->seen.at[i];
        if (is_settled(search, id))
            keep_better(search, &best, way_through(search, id, from));
        else
            search->is_seen.at[id] = BW_CHART_APPEND(chart, search->seen, id);
    }
    bool sees_any = chart->seen.count > 0;
    for (uint32_t id; sees_any && (id = settle_next(search, best.distance));)
        if (search->is_seen.at[id])
            keep_better(search, &best, way_through(search, id, from));
    while (search->seen.count > 0)
        search->is_seen.at[search->seen.at[--search->seen.count]] = false;
    return best;
}

static void try_lead(bw_way_search *search, const bw_arc *arc, bw_pair from, double far,
                     bw_way *best) {
    bw_pair lead;
    if (!bw_lead_off(search->chart, arc, from, far, &lead) || bw_is_at_goal(&search->goal, lead))
        return;
    bw_way way = find_way_by_sight(search, lead);
    way.distance += length_of(lead - from);
    if (bw_is_shorter(way.distance, best->distance))
        *best = (bw_way){way.distance, way.stop, true, lead};
}

bw_way bw_find_way(bw_way_search *search, bw_pair from) {
    bw_way best = find_way_by_sight(search, from);
    bw_arc arc = bw_arc_beside(search->chart, from);
    for (int sign = -1; arc.radius > 0 && sign <= 1; sign += 2)
        try_lead(search, &arc, from, sign * BW_LEAD, &best);
    for (size_t i = 0; arc.radius > 0 && i < search->ends.count;
         i++) { /* a lead may overshoot one */
        bw_pair out = bw_unit(from - arc.center),
                other = bw_unit(search->ends.at[i].at - arc.center);
        double half_way = bw_cross(out, other) / (1 + bw_dot(out, other));
        if (!search->ends.at[i].next && fabs(half_way) < BW_LEAD)
            try_lead(search, &arc, from, half_way, &best);
    }
    return best;
}

bw_stand bw_stand_for(bw_way_search *search, uint32_t stop, bw_pair from) {
    if (!(stop & BW_END_BIT))
        return bw_stand_at(search->chart, stop);
    const bw_end *end = &search->ends.at[stop & ~BW_END_BIT];
    bw_pair at = bw_point_of_end(end, from);
    return end->radius > 0 ? (bw_stand){at, at} : end->stand;
}
