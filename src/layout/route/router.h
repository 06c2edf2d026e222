/* Each link in turn takes the cheapest way past the boxes and the routes so far (search.c), on a
 * grid of the lines that matter near it (grid.c). All legs are then slid sideways to where a person
 * would draw them, which changes no crossing (spread.c). While work allows, each link is then taken
 * out and routed again.
 *
 * A route's cost is its length, and a price for each bend and crossing. Coming too near something,
 * or passing through a box, costs far more but is never ruled out, so every link gets a route. */
#ifndef BW_LAYOUT_ROUTE_ROUTER_H
#define BW_LAYOUT_ROUTE_ROUTER_H

#include "layout/job.h"
#include "layout/route.h"

#include <math.h>

/* A route of n legs is n + 2 numbers, for the two axes in turn. Leg i, from 1, lies at number i and
 * runs from number i - 1 to number i + 1. */
typedef struct bw_route {
    size_t first;
    uint32_t legs; /* 0 until it is found */
    int axis;      /* along which the first leg runs */
    bw_rect bounds;
} bw_route;

typedef BW_ARRAY(double) bw_numbers;

typedef enum bw_trouble {
    BW_CLEAR,
    BW_CROWDED,
    BW_BLOCKED
} bw_trouble;

/* A plane holds what goes along one axis. It has a row for each line across that axis, and in the
 * row a place for each lane. A step leads to a row from the one before it. */
typedef struct bw_plane {
    double *step_costs, *costs;
    uint8_t *troubles; /* of the steps */
    size_t rows, lanes, stride;
} bw_plane;

typedef struct bw_router {
    bw_job job;
    bw_diagram diagram; /* with a gap and spacing that rounding cannot swallow */
    bw_route *routes;
    bw_numbers numbers;
    bw_rect bounds; /* of the boxes */
    double unit;    /* of prices: 1 at the default gap and spacing */
    size_t work;    /* in places of grids */

    /* The link in hand, and its grid. */
    uint32_t link;
    bw_rect window;
    bw_numbers lines[2], memory;
    bw_plane planes[2];
} bw_router;

static inline int bw_axis_of_leg(const bw_route *route, uint32_t leg) {
    return (int)((unsigned)route->axis + leg + 1) % 2;
}

/* The least length of a first or last leg, which has room for an arrowhead. */
static inline double bw_end_length(const bw_router *router) {
    return router->diagram.gap + router->diagram.spacing;
}

static inline double bw_window_size(const bw_router *router) {
    bw_pair size = bw_pair_load(router->window.max) - bw_pair_load(router->window.min);
    return size[BW_X] + size[BW_Y];
}

/* How near to a corner a route may end. */
static inline double bw_corner_room(const bw_router *router, const bw_rect *box, int axis) {
    return bw_min(router->diagram.spacing, (box->max[axis] - box->min[axis]) / 4);
}

static inline const bw_rect *bw_end_box(const bw_router *router, uint32_t link, int end) {
    return &router->diagram.boxes[router->diagram.links[link].boxes[end]];
}

/* Whether that end of the link in hand is a group that holds the other. */
static inline bool bw_holds_other_end(const bw_router *router, int end) {
    const bw_rect *own = bw_end_box(router, router->link, end),
                  *other = bw_end_box(router, router->link, !end);
    return bw_rect_contains(own, other) && !bw_rect_equals(own, other);
}

/* grid.c */

/* Lays the grid over the window, with about that many lines on each axis at most. `squeezes` adds
 * lines for where there is less room than the gap or the spacing. False on failure. */
bool bw_lay_grid(bw_router *router, size_t most_lines, bool squeezes);

/* The first line that is not below the coordinate. */
size_t bw_find_line(const bw_numbers *lines, double at);

/* search.c: replaces the route of the link in hand with the cheapest on the grid. */
bw_trouble bw_search_grid(bw_router *router);

/* spread.c: slides the legs that lie across that axis, until none moves by more than `tolerance`.
 */
void bw_spread_legs(bw_router *router, int axis, double tolerance);

#endif
