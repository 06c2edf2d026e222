/* The cheapest route on the grid. Each sweep carries the costs so far along one axis, in all lanes
 * at once, and so allows one more bend. That needs no queue, and is far quicker than A* here. */
#include "layout/route/router.h"

enum {
    LEAST_SWEEPS = 4,
    PATIENCE = 2 /* sweeps without a better route */
};

static const double BEND = 30; /* in units */

/* Ends are spread along their side afterwards, so starting off its middle saves no length. */
static const double OFF_CENTRE_RATE = 1.01;

typedef struct place {
    int axis;
    size_t row, lane;
} place;

/* The places one step from a side, from which a route may go on to end there. */
typedef struct approach {
    size_t row, step_row, first_lane, end_lane;
    double at, middle;
} approach;

typedef struct search {
    bw_router *router;
    approach approaches[2][4]; /* by end and side */
} search;

/* A route from a box to itself must not end where it began. It goes round a corner, or if both ends
 * are to be on one side, from one half of that to the other. */
static unsigned sides_of(const bw_router *router, int end) {
    const unsigned *sides = router->diagram.links[router->link].sides, left_and_right = 3,
                   top_and_bottom = 12;
    if (sides[end] != BW_ANY_SIDE ||
        !bw_rect_equals(bw_end_box(router, router->link, 0), bw_end_box(router, router->link, 1)))
        return sides[end];
    return (sides[!end] == BW_ANY_SIDE ? (unsigned)end : sides[!end] & left_and_right)
               ? top_and_bottom
               : left_and_right;
}

static approach approach_to(const bw_router *router, int end, int side) {
    const bw_rect *box = bw_end_box(router, router->link, end);
    int axis = side / 2;
    double room = bw_corner_room(router, box, !axis), min = box->min[!axis] + room,
           max = box->max[!axis] - room;
    approach way = {.at = side % 2 ? box->max[axis] : box->min[axis],
                    (box->min[!axis] + box->max[!axis]) / 2};
    if (sides_of(router, 0) == sides_of(router, 1) &&
        bw_rect_equals(box, bw_end_box(router, router->link, !end)))
        *(end ? &min : &max) = way.middle + (end ? room : -room) / 2;
    size_t row = bw_find_line(&router->lines[axis], way.at);
    bool lies_after = side % 2 != bw_holds_other_end(router, end);
    way.row = lies_after ? row + 1 : row - 1;
    way.step_row = lies_after ? row + 1 : row;
    way.end_lane = way.first_lane = bw_find_line(&router->lines[!axis], min);
    while ((sides_of(router, end) >> side & 1) && router->lines[!axis].at[way.end_lane] <= max)
        way.end_lane++;
    return way;
}

static size_t index_of(const bw_router *router, place at) {
    return at.row * router->planes[at.axis].stride + at.lane;
}

static double cost_to_end(const search *self, const approach *way, place at) {
    const bw_router *router = self->router;
    if (at.row != way->row || at.lane < way->first_lane || at.lane >= way->end_lane)
        return INFINITY;
    return router->planes[at.axis]
               .step_costs[index_of(router, (place){at.axis, way->step_row, at.lane})] +
           OFF_CENTRE_RATE * fabs(router->lines[!at.axis].at[at.lane] - way->middle);
}

static void start(const search *self) {
    for (int side = 0; side < 4; side++) {
        const approach *way = &self->approaches[0][side];
        for (place at = {side / 2, way->row, way->first_lane}; at.lane < way->end_lane; at.lane++) {
            double *cost = &self->router->planes[at.axis].costs[index_of(self->router, at)];
            *cost = bw_min(*cost, cost_to_end(self, way, at));
        }
    }
}

static void carry(double *to, const double *from, const double *step_costs, size_t stride) {
    for (size_t lane = 0; lane < stride; lane += 2)
        bw_pair_store(to + lane,
                      bw_pair_min(bw_pair_load(to + lane),
                                  bw_pair_load(from + lane) + bw_pair_load(step_costs + lane)));
}

/* Gives the least cost that a turn has lowered. */
static double sweep(const bw_router *router, int axis) {
    const bw_plane plane = router->planes[axis], other = router->planes[!axis];
    bw_pair least = {INFINITY, INFINITY};
    double bend = BEND * router->unit;
    for (size_t row = 0; row < plane.rows; row++) {
        double *costs = plane.costs + row * plane.stride;
        for (size_t lane = 0; lane < plane.lanes; lane += 2) {
            const double *across = other.costs + lane * other.stride + row;
            bw_pair known = bw_pair_load(costs + lane);
            bw_pair turned =
                (bw_pair){*across, lane + 1 < plane.lanes ? across[other.stride] : INFINITY} + bend;
            bw_pair cost = bw_pair_min(known, turned);
            least = bw_pair_min(
                least, bw_pair_where_equal(cost, known, (bw_pair){INFINITY, INFINITY}, cost));
            bw_pair_store(costs + lane, cost);
        }
        if (row > 0)
            carry(costs, costs - plane.stride, plane.step_costs + row * plane.stride, plane.stride);
    }
    for (size_t first = (plane.rows - 1) * plane.stride; first > 0; first -= plane.stride)
        carry(plane.costs + first - plane.stride, plane.costs + first, plane.step_costs + first,
              plane.stride);
    return bw_min(least[0], least[1]);
}

typedef struct arrival {
    double cost;
    place at;
    const approach *way;
} arrival;

/* Boxes that overlap may share a stretch of outline, where a route could end as it begins. */
static double cost_of_standing_still(const search *self, int side, place at) {
    for (int from = 2 * at.axis; from < 2 * at.axis + 2; from++) {
        const approach *start = &self->approaches[0][from];
        if (start->at == self->approaches[1][side].at && cost_to_end(self, start, at) < INFINITY)
            return 1e6 * bw_window_size(self->router);
    }
    return 0;
}

static bool find_better_arrival(const search *self, int axis, arrival *best) {
    double known = best->cost;
    for (int side = 2 * axis; side < 2 * axis + 2; side++) {
        const approach *way = &self->approaches[1][side];
        for (place at = {axis, way->row, way->first_lane}; at.lane < way->end_lane; at.lane++) {
            double cost = self->router->planes[axis].costs[index_of(self->router, at)] +
                          cost_to_end(self, way, at) + cost_of_standing_still(self, side, at);
            if (cost < best->cost)
                *best = (arrival){cost, at, way};
        }
    }
    return best->cost < known;
}

static void add_number(bw_router *router, double number) {
    BW_JOB_APPEND(&router->job, router->numbers, number);
}

static unsigned trouble_of(const bw_router *router, place at, size_t step_row) {
    return router->planes[at.axis].troubles[index_of(router, (place){at.axis, step_row, at.lane})];
}

/* Of the ways to come to a place, the cheapest: from the start, by a step, or by a turn. */
static arrival find_origin(const search *self, place at) {
    const bw_router *router = self->router;
    const bw_plane *plane = &router->planes[at.axis];
    place turned = {!at.axis, at.lane, at.row};
    arrival best = {router->planes[!at.axis].costs[index_of(router, turned)] + BEND * router->unit,
                    turned, NULL};
    for (size_t after = 0; after < 2; after++) {
        place from = {at.axis, at.row + 2 * after - 1, at.lane};
        double cost = from.row < plane->rows
                          ? plane->costs[index_of(router, from)] +
                                plane->step_costs[index_of(router, at) + after * plane->stride]
                          : INFINITY;
        if (cost <= best.cost)
            best = (arrival){cost, from, NULL};
    }
    for (int side = 2 * at.axis; side < 2 * at.axis + 2; side++) {
        double cost = cost_to_end(self, &self->approaches[0][side], at);
        if (cost <= best.cost)
            best = (arrival){cost, at, &self->approaches[0][side]};
    }
    return best;
}

/* Writes the route after all others, from its end to its start, and then turns it round. */
static bw_trouble trace_back(const search *self, arrival last, size_t first) {
    bw_router *router = self->router;
    router->numbers.count = first;
    place at = last.at;
    unsigned troubles = trouble_of(router, at, last.way->step_row);
    add_number(router, last.way->at);
    add_number(router, router->lines[!at.axis].at[at.lane]);
    arrival origin = find_origin(self, at);
    for (; !origin.way && bw_job_goes_on(&router->job, 8);
         at = origin.at, origin = find_origin(self, at)) {
        if (origin.at.axis == at.axis)
            troubles |= trouble_of(router, at, at.row > origin.at.row ? at.row : origin.at.row);
        else
            add_number(router, router->lines[at.axis].at[at.row]);
    }
    if (!origin.way || router->job.status != BW_OK)
        return BW_CLEAR;
    troubles |= trouble_of(router, at, origin.way->step_row);
    add_number(router, origin.way->at);
    for (double *a = router->numbers.at + first,
                *b = router->numbers.at + router->numbers.count - 1;
         a < b; a++, b--) {
        double number = *a;
        *a = *b;
        *b = number;
    }
    router->routes[router->link] =
        (bw_route){first, (uint32_t)(router->numbers.count - first - 2), at.axis, router->window};
    return troubles >= BW_BLOCKED ? BW_BLOCKED : (bw_trouble)troubles;
}

bw_trouble bw_search_grid(bw_router *router) {
    search self = {.router = router};
    for (int i = 0; i < 8; i++)
        self.approaches[i / 4][i % 4] = approach_to(router, i / 4, i % 4);
    start(&self);
    size_t first = router->numbers.count;
    arrival best = {.cost = INFINITY};
    bw_trouble trouble = BW_BLOCKED;
    for (int count = 1, idle = 0;
         bw_job_goes_on(&router->job, router->planes->rows * router->planes->lanes); count++) {
        double least = sweep(router, count % 2);
        idle = find_better_arrival(&self, count % 2, &best) ? 0 : idle + 1;
        if (idle == 0)
            trouble = trace_back(&self, best, first);
        if (count > 2 && least >= best.cost)
            break;
        if (count >= LEAST_SWEEPS && trouble == BW_CLEAR && idle >= PATIENCE)
            break;
    }
    return trouble;
}
