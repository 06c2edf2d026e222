/* Dijkstra's search, or A* for a single start. Ties go by the bends' places, never by their ids. */
#include "world/navigation/search.h"

#include <string.h>

static bool is_before(const bw_way_search *search, const bw_open_bend *a, const bw_open_bend *b) {
    if (a->key != b->key)
        return a->key < b->key;
    const bw_bend *one = &search->chart->bends.at[a->id], *other = &search->chart->bends.at[b->id];
    if (!bw_same(one->at, other->at))
        return bw_precedes(one->at, other->at);
    int end = bw_same(one->normals[0], other->normals[0]);
    return bw_precedes(one->normals[end], other->normals[end]);
}

static void put_in_heap(bw_way_search *search, size_t hole, bw_open_bend entry) {
    bw_open_bend *heap = search->open.at;
    for (; hole > 0 && is_before(search, &entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

static uint32_t take_first(bw_way_search *search) {
    bw_open_bend *heap = search->open.at;
    uint32_t first = heap->id;
    size_t count = --search->open.count, hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && is_before(search, &heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
    }
    if (count > 0)
        put_in_heap(search, hole, heap[count]);
    return first;
}

/* Any scan may add bends. */
static bool has_labels(bw_way_search *search) {
    bw_chart *chart = search->chart;
    size_t known = search->labels.count, count = chart->bends.count;
    if (count > known && bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, search->labels,
                                                               count - known))) {
        memset(search->labels.at + known, 0, (count - known) * sizeof *search->labels.at);
        search->labels.count = count;
    }
    return chart->status == BW_OK;
}

BW_INLINE bw_label *label_of(bw_way_search *search, uint32_t id) {
    bw_label *label = &search->labels.at[id];
    if (label->round != search->round)
        *label = (bw_label){INFINITY, .round = search->round};
    return label;
}

BW_INLINE double length_of(bw_pair way) {
    return sqrt(bw_dot(way, way));
}

BW_INLINE void offer(bw_way_search *search, uint32_t link, double distance, uint32_t next) {
    uint32_t id = link & ~BW_SIDE_BIT;
    bw_label *label = label_of(search, id);
    bw_chart *chart = search->chart;
    if (label->rank || !bw_is_shorter(distance, label->distance) ||
        !bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, search->open, 1)))
        return;
    label->distance = distance;
    label->next = next;
    label->side = link != id;
    __builtin_prefetch(chart->waypoints.at[id].links[link != id]);
    double rest = search->has_one_start ? length_of(chart->waypoints.at[id].at - search->start) : 0;
    put_in_heap(search, search->open.count++, (bw_open_bend){distance + rest, id});
}

void bw_begin_way_search(bw_way_search *search) {
    bw_chart *chart = search->chart;
    if (++search->round == 0) { /* it has wrapped round */
        search->labels.count = 0;
        search->round = 1;
    }
    search->open.count = search->settled.count = search->starts = 0;
    bw_list_ends(search);
    for (uint32_t i = 0; i < search->ends.count; i++) {
        bw_end *end = &search->ends.at[i];
        bw_run_scan(chart, &(bw_scan){end->at, .blind = end->radius, .lists_bends = true, &end->sight});
        for (size_t seen = 0; seen < chart->seen.count && has_labels(search); seen++) {
            uint32_t id = chart->seen.at[seen];
            bw_pair at = chart->bends.at[id].at;
            double distance = length_of(at - end->at) - end->radius;
            if (end->radius == 0 || (distance > 0 && !bw_is_blocked(chart, bw_point_of_end(end, at))))
                offer(search, id | (bw_side_of(&chart->bends.at[id], at - end->at) ? BW_SIDE_BIT : 0),
                      distance, i | BW_END_BIT);
        }
    }
}

void bw_release_way_search(bw_way_search *search, const bw_context *context) {
    BW_RELEASE(context, search->ends.at, search->ends.capacity);
    BW_RELEASE(context, search->labels.at, search->labels.capacity);
    BW_RELEASE(context, search->open.at, search->open.capacity);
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
    double distance = search->labels.at[id].distance;
    bw_pair at = chart->waypoints.at[id].at;
    bw_approaches ways = bw_approaches_to(search, id);
    for (int side = ways.first_side; side <= ways.last_side; side++) {
        const bw_links *links = chart->waypoints.at[id].links[side];
        if ((!links && !(links = bw_find_links(chart, id, side))) || !has_labels(search))
            return;
        bw_pair limit = side ? -ways.straight_on : ways.straight_on;
        for (const uint32_t *link = links->bends; link < links->bends + links->count; link++) {
            bw_pair way = chart->waypoints.at[*link & ~BW_SIDE_BIT].at - at;
            if (bw_cross(limit, way) < 0)
                break;
            offer(search, *link, distance + length_of(way), id);
        }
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
    return (bw_way){
        search->labels.at[id].distance + length_of(search->chart->bends.at[id].at - from), id};
}

static bw_way find_straight_way(bw_way_search *search, bw_pair from) {
    bw_way best = {INFINITY, BW_END_BIT};
    for (uint32_t i = 0; i < search->ends.count; i++) {
        const bw_end *end = &search->ends.at[i];
        bw_way way = {length_of(end->at - from) - end->radius, i | BW_END_BIT};
        bw_pair at = bw_point_of_end(end, from);
        if (bw_is_shorter(way.distance, best.distance) && bw_sees(search->chart, from, at) &&
            (end->radius == 0 || !bw_is_blocked(search->chart, at)))
            best = way;
    }
    return best;
}

bw_way bw_find_way(bw_way_search *search, bw_pair from) {
    bw_chart *chart = search->chart;
    bw_way best = find_straight_way(search, from);
    if (best.distance < INFINITY && best.stop == BW_END_BIT) /* nothing is shorter than that */
        return best;
    bw_run_scan(chart, &(bw_scan){from, .lists_bends = true});
    uint32_t start = ++search->starts;
    for (size_t i = 0; i < chart->seen.count && has_labels(search); i++) {
        bw_label *label = label_of(search, chart->seen.at[i]);
        label->seen = start;
        if (label->rank)
            keep_better(search, &best, way_through(search, chart->seen.at[i], from));
    }
    for (bool sees_any = chart->seen.count > 0;
         sees_any && bw_frontier_of(search) < best.distance && chart->status == BW_OK;) {
        uint32_t id = take_first(search);
        if (search->labels.at[id].rank)
            continue;
        settle(search, id);
        if (search->labels.at[id].seen == start)
            keep_better(search, &best, way_through(search, id, from));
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
