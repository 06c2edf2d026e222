/* The order of the work, and how much of it is done. */
#include "layout/route/router.h"

#include "geometry/plane.h"

enum {
    MOST_PASSES = 5,
    WORK = 2000000, /* no further pass begins that is likely to go past it */
    LEAST_LINES = 40,
    MOST_LINES = 600
};

static const double FARTHEST = 1e100;
static const double MARGIN = 70; /* in units: how far from its ends a route first looks */

static bw_pair point_of(const bw_router *router, const bw_route *route, uint32_t i) {
    const double *numbers = router->numbers.at + route->first + i;
    int first_axis = (int)((unsigned)route->axis + i) % 2;
    return (bw_pair){numbers[first_axis], numbers[!first_axis]};
}

static void note_bounds(const bw_router *router, bw_route *route) {
    bw_pair min = point_of(router, route, 0), max = min;
    for (uint32_t i = 1; i <= route->legs; i++) {
        min = bw_pair_min(min, point_of(router, route, i));
        max = bw_pair_max(max, point_of(router, route, i));
    }
    route->bounds = bw_rect_of_pairs(min, max);
}

/* Looks farther and closer once if the route is crowded, and for as long as it is blocked. */
static void route_link(bw_router *router, uint32_t link, size_t most_lines) {
    bw_route *route = &router->routes[link];
    bw_rect ends = bw_rect_union(bw_end_box(router, link, 0), bw_end_box(router, link, 1));
    double margin = MARGIN * router->unit;
    router->link = link;
    for (int attempt = 0;; attempt++, margin *= 3) {
        router->window = bw_inflated(&ends, margin);
        if (route->legs > 0)
            router->window = bw_rect_union(&router->window, &route->bounds);
        if (!bw_lay_grid(router, most_lines, attempt > 0))
            return;
        bw_trouble trouble = bw_search_grid(router);
        if (router->job.status != BW_OK)
            return;
        note_bounds(router, route);
        bool has_seen_all = bw_rect_contains(&router->window, &router->bounds);
        if (trouble == BW_CLEAR ||
            (attempt > 0 && (trouble == BW_CROWDED || (has_seen_all && most_lines == MOST_LINES))))
            return;
        most_lines = 3 * most_lines < MOST_LINES ? 3 * most_lines : MOST_LINES;
    }
}

static bool share_a_box_and_cross(const bw_router *router, uint32_t link, uint32_t other) {
    const uint32_t *own = router->diagram.links[link].boxes,
                   *boxes = router->diagram.links[other].boxes;
    const bw_route *a = &router->routes[link], *b = &router->routes[other];
    if (own[0] != boxes[0] && own[0] != boxes[1] && own[1] != boxes[0] && own[1] != boxes[1])
        return false;
    for (uint32_t i = 0; i < a->legs; i++)
        for (uint32_t k = 0; k < b->legs; k++)
            if (bw_segments_cross(point_of(router, a, i), point_of(router, a, i + 1),
                                  point_of(router, b, k), point_of(router, b, k + 1)))
                return true;
    return false;
}

/* Two routes to one box that cross can often change places, but neither can alone. */
static void route_link_first(bw_router *router, uint32_t link, size_t most_lines) {
    uint32_t other = 0, count = router->diagram.link_count;
    while (other < count && (other == link || !share_a_box_and_cross(router, link, other)))
        other++;
    if (other < count)
        router->routes[other].legs = 0;
    route_link(router, link, most_lines);
    if (other < count && router->job.status == BW_OK)
        route_link(router, other, most_lines);
}

static void spread(bw_router *router, double tolerance) {
    for (int axis = 0; axis < 2; axis++)
        bw_spread_legs(router, axis, tolerance * router->unit);
    for (uint32_t link = 0; link < router->diagram.link_count && router->job.status == BW_OK;
         link++)
        note_bounds(router, &router->routes[link]);
}

/* Short links go first, as they have the least choice. */
static void route_all(bw_router *router, bw_sort_entry *order) {
    uint32_t count = router->diagram.link_count;
    for (uint32_t link = 0; link < count; link++) {
        const bw_rect *from = bw_end_box(router, link, 0), *to = bw_end_box(router, link, 1);
        bw_pair way = bw_pair_load(from->min) + bw_pair_load(from->max) - bw_pair_load(to->min) -
                      bw_pair_load(to->max);
        order[link] = (bw_sort_entry){fabs(way[BW_X]) + fabs(way[BW_Y]), 0, link};
    }
    bw_job_sort(&router->job, order, count);
    size_t most_lines = (size_t)bw_clamp(sqrt((double)WORK / count), LEAST_LINES, MOST_LINES);
    for (size_t pass = 0; pass < MOST_PASSES && router->work * (pass + 1) <= (size_t)WORK * pass &&
                          router->job.status == BW_OK;
         pass++) {
        for (uint32_t i = 0; i < count && router->job.status == BW_OK; i++)
            (pass % 2 ? route_link_first : route_link)(router, order[i].index, most_lines);
        if (router->job.status == BW_OK)
            spread(router, 0.1);
    }
    if (router->job.status == BW_OK)
        spread(router, 1e-9);
}

/* With neither a gap nor spacing, prices follow the size of the boxes. */
static void choose_scale(bw_router *router) {
    bw_diagram *diagram = &router->diagram;
    double sizes = 0;
    router->bounds = *diagram->boxes;
    for (const bw_rect *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++) {
        router->bounds = bw_rect_union(&router->bounds, box);
        sizes += box->max[BW_X] - box->min[BW_X] + box->max[BW_Y] - box->min[BW_Y];
    }
    double largest = bw_largest_coordinate(&router->bounds), asked = bw_end_length(router);
    if (!(largest + asked <= FARTHEST))
        bw_job_note(&router->job, BW_OUT_OF_RANGE);
    router->unit =
        bw_max(asked > 0 ? asked / 12 : sizes / diagram->box_count / 128, 1e-7 * largest + 1e-30);
    diagram->gap = bw_max(diagram->gap, router->unit / 64);
    diagram->spacing = bw_max(diagram->spacing, router->unit / 64);
}

bw_status bw_layout_route(const bw_context *context, const bw_diagram *diagram,
                          bw_point_list *points) {
    if (diagram->link_count == 0)
        return BW_OK;
    bw_router router = {{.context = context}, .diagram = *diagram};
    choose_scale(&router);
    router.routes = BW_JOB_ARRAY(&router.job, bw_route, diagram->link_count);
    bw_sort_entry *order = BW_JOB_ARRAY(&router.job, bw_sort_entry, diagram->link_count);
    if (router.routes && order)
        route_all(&router, order);
    for (uint32_t link = 0;
         router.routes && link < diagram->link_count && bw_job_goes_on(&router.job, 8); link++) {
        diagram->links[link].point_count = router.routes[link].legs + 1;
        for (uint32_t i = 0; i <= router.routes[link].legs; i++)
            BW_JOB_APPEND(&router.job, *points, point_of(&router, &router.routes[link], i));
    }
    bw_numbers lists[] = {router.numbers, router.lines[BW_X], router.lines[BW_Y], router.memory};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        BW_RELEASE(context, lists[i].at, lists[i].capacity);
    return bw_job_unwind(&router.job, NULL);
}
