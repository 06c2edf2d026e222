/* The lines that one link's route may follow, and the cost of each step along them. */
#include "layout/route/router.h"

#include <string.h>

/* In units. */
static const double CROSSING = 60;

/* For each step, in sizes of the window: more than any way round. */
static const double THROUGH_A_BOX = 2000;

/* For each unit of length. */
static const double SHORT_END_RATE = 3, CROWDING_RATE = 40;

enum {
    MOST_SLOTS = 1024
};

/* Of the lines that are offered within one slot, the first is taken. */
typedef struct sieve {
    bw_router *router;
    int axis;
    double slots_per_unit;
    bool is_taken[MOST_SLOTS + 1];
} sieve;

static void add_line(bw_router *router, int axis, double at) {
    BW_JOB_APPEND(&router->job, router->lines[axis], at);
}

static sieve sieve_of(bw_router *router, int axis, size_t slots) {
    double size = router->window.max[axis] - router->window.min[axis];
    return (sieve){router, axis, .slots_per_unit = bw_min((double)slots, MOST_SLOTS) / size};
}

static void offer_lines_beside(sieve *self, double min, double max, double distance) {
    const bw_rect *window = &self->router->window;
    for (int side = 0; side < 2; side++) {
        double at = side ? max + distance : min - distance;
        if (at <= window->min[self->axis] || at >= window->max[self->axis])
            continue;
        bool *is_taken =
            &self->is_taken[(size_t)((at - window->min[self->axis]) * self->slots_per_unit)];
        if (!*is_taken)
            add_line(self->router, self->axis, at);
        *is_taken = true;
    }
}

/* Whether a box is no obstacle, as it holds an end of the link in hand. */
static bool is_group(const bw_router *router, const bw_rect *box) {
    return bw_rect_contains(box, bw_end_box(router, router->link, 0)) ||
           bw_rect_contains(box, bw_end_box(router, router->link, 1));
}

static void add_lines_of_ends(bw_router *router, int axis) {
    const bw_rect *ends[] = {bw_end_box(router, router->link, 0),
                             bw_end_box(router, router->link, 1)};
    double length = bw_end_length(router);
    for (int end = 0; end < 2; end++) {
        double min = ends[end]->min[axis], max = ends[end]->max[axis],
               room = bw_corner_room(router, ends[end], axis);
        double lines[] = {min - length,         min, min + room,   (min + max) / 2,
                          max - room,           max, max + length, min + (max - min) / 4,
                          max - (max - min) / 4};
        for (size_t i = 0; i < sizeof lines / sizeof *lines; i++)
            add_line(router, axis, lines[i]);
        if (bw_holds_other_end(router, end)) {
            add_line(router, axis, (min + ends[!end]->min[axis]) / 2);
            add_line(router, axis, (max + ends[!end]->max[axis]) / 2);
        }
    }
    /* The middle of the space between them, or of the stretch on which they face each other. */
    add_line(router, axis,
             (bw_max(ends[0]->min[axis], ends[1]->min[axis]) +
              bw_min(ends[0]->max[axis], ends[1]->max[axis])) /
                 2);
    const bw_route *route = &router->routes[router->link];
    for (uint32_t leg = 1; leg <= route->legs; leg++)
        if (bw_axis_of_leg(route, leg) != axis)
            add_line(router, axis, router->numbers.at[route->first + leg]);
}

/* What lies in the window. */
typedef struct surroundings {
    const bw_rect **boxes;
    size_t box_count, leg_counts[2];
    struct near_leg {
        double at, min, max;
    } * legs[2]; /* by the axis that they run along */
} surroundings;

static void add_lines_beside(bw_router *router, const surroundings *near, int axis, size_t slots,
                             double share) {
    sieve lines = sieve_of(router, axis, slots);
    for (size_t i = 0; i < near->box_count; i++) {
        const bw_rect *box = near->boxes[i];
        offer_lines_beside(&lines, box->min[axis], box->max[axis], router->diagram.gap * share);
        if (is_group(router, box))
            offer_lines_beside(&lines, box->max[axis], box->min[axis], router->diagram.gap * share);
    }
    for (const struct near_leg *leg = near->legs[!axis];
         leg < near->legs[!axis] + near->leg_counts[!axis]; leg++)
        offer_lines_beside(&lines, leg->at, leg->at, router->diagram.spacing * share);
}

static bool is_lower(void *unused, const double *a, const double *b) {
    (void)unused;
    return *a < *b;
}
BW_DEFINE_SORT(sort_numbers, double, is_lower) // NOLINT(misc-no-recursion)

static bool sort_lines(bw_router *router, bw_numbers *lines) {
    if (!bw_job_note(&router->job, BW_MAKE_ROOM(router->job.context, *lines, lines->count)
                                       ? BW_OK
                                       : BW_NO_MEMORY))
        return false;
    sort_numbers(NULL, NULL, lines->at, lines->count, lines->at + lines->count);
    size_t kept = 1;
    for (size_t i = 1; i < lines->count; i++)
        if (lines->at[i] != lines->at[kept - 1])
            lines->at[kept++] = lines->at[i];
    lines->count = kept;
    return true;
}

size_t bw_find_line(const bw_numbers *lines, double at) {
    const double *first = lines->at;
    for (size_t count = lines->count; count > 1; count -= count / 2)
        first += first[count / 2 - 1] < at ? count / 2 : 0;
    return (size_t)(first - lines->at) + (*first < at);
}

static size_t find_line_above(const bw_numbers *lines, double at) {
    size_t line = bw_find_line(lines, at);
    return line + (line < lines->count && lines->at[line] == at);
}

/* Each step costs a little more than its length, so that no sum can swallow it. */
static bool make_planes(bw_router *router) {
    size_t size = (router->lines[BW_X].count + 1) * (router->lines[BW_Y].count + 1);
    if (!BW_RESERVE(router->job.context, router->memory.at, router->memory.capacity, 5 * size))
        return bw_job_note(&router->job, BW_NO_MEMORY);
    for (size_t axis = 0; axis < 2; axis++) {
        const bw_numbers *lines = &router->lines[axis];
        double *block = router->memory.at + 2 * axis * size;
        size_t lanes = router->lines[!axis].count;
        bw_plane plane = {
            block,        block + size, (uint8_t *)(router->memory.at + 4 * size) + axis * size,
            lines->count, lanes,        lanes + lanes % 2};
        memset(plane.troubles, BW_CLEAR, size);
        for (size_t row = 0; row < plane.rows; row++) {
            double cost = row > 0
                              ? lines->at[row] - lines->at[row - 1] + 1e-6 * bw_window_size(router)
                              : INFINITY;
            for (size_t place = row * plane.stride; place < (row + 1) * plane.stride; place += 2) {
                bw_pair_store(plane.step_costs + place, (bw_pair){cost, cost});
                bw_pair_store(plane.costs + place, (bw_pair){INFINITY, INFINITY});
            }
        }
        router->planes[axis] = plane;
    }
    router->work += size;
    return bw_job_goes_on(&router->job, size);
}

/* Raises the cost of the steps along the axis that enter `along`, in lanes within `across`. Those
 * at its limits count only if they are blocked. */
static void charge(bw_router *router, int axis, bw_span along, bw_span across, double rate,
                   bw_trouble trouble) {
    const bw_plane *plane = &router->planes[axis];
    const bw_numbers *lines = &router->lines[axis], *lanes = &router->lines[!axis];
    size_t first = (trouble == BW_BLOCKED ? bw_find_line : find_line_above)(lanes, across.left),
           end = first;
    while (end < lanes->count && (lanes->at[end] < across.right ||
                                  (trouble == BW_BLOCKED && lanes->at[end] == across.right)))
        end++;
    size_t row = first < end ? find_line_above(lines, along.left) : plane->rows;
    for (row += row == 0; row < plane->rows && lines->at[row - 1] < along.right; row++) {
        double cost = rate * (bw_min(lines->at[row], along.right) -
                              bw_max(lines->at[row - 1], along.left) + router->unit / 4);
        cost += trouble == BW_BLOCKED ? THROUGH_A_BOX * bw_window_size(router) : 0;
        for (size_t place = row * plane->stride + first; place < row * plane->stride + end;
             place++) {
            plane->step_costs[place] += plane->troubles[place] < BW_BLOCKED ? cost : 0;
            plane->troubles[place] |= (uint8_t)trouble;
        }
    }
    bw_job_goes_on(&router->job, (end - first) * 8);
}

static bw_span span_of(const bw_rect *box, int axis, double margin) {
    return (bw_span){box->min[axis] - margin, box->max[axis] + margin};
}

/* For what runs along the axis: it is dear to cross, and far dearer to run beside. */
static void charge_for_line(bw_router *router, int axis, struct near_leg line, double clearance) {
    const bw_plane *across = &router->planes[!axis];
    double distance = clearance * (1 - 1e-6);
    bw_span along = {line.min - distance, line.max + distance};
    charge(router, axis, along, (bw_span){line.at - distance, line.at + distance}, CROWDING_RATE,
           BW_CROWDED);
    charge(router, axis, along, (bw_span){line.at - distance / 3, line.at + distance / 3},
           4 * CROWDING_RATE, BW_CROWDED);
    size_t row = bw_find_line(&router->lines[!axis], line.at);
    for (size_t lane = bw_find_line(&router->lines[axis], line.min);
         row < across->rows && lane < across->lanes && router->lines[axis].at[lane] <= line.max;
         lane++)
        across->step_costs[row * across->stride + lane] += CROSSING * router->unit;
}

/* Only a leg that comes straight to an end may be this near it. */
static void charge_beside_end(bw_router *router, int axis, const bw_rect *box, double distance,
                              double rate, bw_trouble trouble) {
    distance *= 1 - 1e-6;
    bw_span along = span_of(box, axis, distance);
    charge(router, axis, along, (bw_span){box->min[!axis] - distance, box->min[!axis]}, rate,
           trouble);
    charge(router, axis, along, (bw_span){box->max[!axis], box->max[!axis] + distance}, rate,
           trouble);
}

static void charge_for_box(bw_router *router, int axis, const bw_rect *box) {
    double gap = router->diagram.gap;
    bool is_end = false;
    for (int end = 0; end < 2; end++)
        is_end |= bw_rect_equals(box, bw_end_box(router, router->link, end)) &&
                  !bw_holds_other_end(router, end);
    if (is_end) {
        charge_beside_end(router, axis, box, gap, CROWDING_RATE, BW_CROWDED);
        charge_beside_end(router, axis, box, bw_end_length(router), SHORT_END_RATE, BW_CLEAR);
    } else if (is_group(router, box)) {
        charge_for_line(router, axis,
                        (struct near_leg){box->min[!axis], box->min[axis], box->max[axis]}, gap);
        charge_for_line(router, axis,
                        (struct near_leg){box->max[!axis], box->min[axis], box->max[axis]}, gap);
        return;
    } else {
        charge(router, axis, span_of(box, axis, gap * (1 - 1e-6)),
               span_of(box, !axis, gap * (1 - 1e-6)), CROWDING_RATE, BW_CROWDED);
    }
    charge(router, axis, span_of(box, axis, 0), span_of(box, !axis, 0), CROWDING_RATE, BW_BLOCKED);
}

static bool look_around(bw_router *router, surroundings *near) {
    const bw_diagram *diagram = &router->diagram;
    bw_rect reach = bw_inflated(&router->window, bw_end_length(router));
    size_t leg_count = 0;
    for (const bw_route *route = router->routes; route < router->routes + diagram->link_count;
         route++)
        leg_count += bw_rect_intersects(&route->bounds, &reach) ? route->legs : 0;
    *near = (surroundings){BW_JOB_ARRAY(&router->job, const bw_rect *, diagram->box_count),
                           .legs = {BW_JOB_ARRAY(&router->job, struct near_leg, leg_count),
                                    BW_JOB_ARRAY(&router->job, struct near_leg, leg_count)}};
    if (!near->boxes || !near->legs[BW_X] || !near->legs[BW_Y])
        return false;
    for (const bw_rect *box = diagram->boxes; box < diagram->boxes + diagram->box_count; box++)
        if (bw_rect_intersects(box, &reach))
            near->boxes[near->box_count++] = box;
    for (uint32_t link = 0; link < diagram->link_count; link++) {
        const bw_route *route = &router->routes[link];
        for (uint32_t i = 1;
             link != router->link && i <= route->legs && bw_rect_intersects(&route->bounds, &reach);
             i++) {
            const double *number = router->numbers.at + route->first + i;
            struct near_leg leg = {*number, bw_min(number[-1], number[1]),
                                   bw_max(number[-1], number[1])};
            int axis = bw_axis_of_leg(route, i);
            if (leg.at >= reach.min[!axis] && leg.at <= reach.max[!axis] &&
                leg.max >= reach.min[axis] && leg.min <= reach.max[axis])
                near->legs[axis][near->leg_counts[axis]++] = leg;
        }
    }
    return bw_job_goes_on(&router->job, diagram->box_count + diagram->link_count + leg_count);
}

static bool lay_grid(bw_router *router, size_t most_lines, bool squeezes) {
    surroundings near;
    if (!look_around(router, &near))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        router->lines[axis].count = 0;
        add_line(router, axis, router->window.min[axis]);
        add_line(router, axis, router->window.max[axis]);
        add_lines_of_ends(router, axis);
        add_lines_beside(router, &near, axis, most_lines, 1);
        if (squeezes) {
            add_lines_beside(router, &near, axis, most_lines / 2, 0.5);
            add_lines_beside(router, &near, axis, most_lines / 4, 0.05);
        }
        if (!sort_lines(router, &router->lines[axis]))
            return false;
    }
    if (!make_planes(router))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < near.box_count && router->job.status == BW_OK; i++)
            charge_for_box(router, axis, near.boxes[i]);
        for (size_t i = 0; i < near.leg_counts[axis] && router->job.status == BW_OK; i++)
            charge_for_line(router, axis, near.legs[axis][i], router->diagram.spacing);
    }
    return router->job.status == BW_OK;
}

bool bw_lay_grid(bw_router *router, size_t most_lines, bool squeezes) {
    const struct bw_job_block *mark = router->job.latest;
    bool is_laid = lay_grid(router, most_lines, squeezes);
    bw_job_unwind(&router->job, mark);
    return is_laid;
}
