/* Connectors of level and upright legs between boxes. */
#ifndef BW_LAYOUT_ROUTE_H
#define BW_LAYOUT_ROUTE_H

#include "geometry/outline.h"

#include <stdint.h>

/* Side 2 * axis is the left or top, and the one after it is the right or bottom. */
enum {
    BW_ANY_SIDE = 15
};

typedef struct bw_connection {
    uint32_t boxes[2];
    unsigned sides[2];  /* a bit for each that the end may be on */
    size_t point_count; /* of its route, once that is found */
} bw_connection;

typedef struct bw_diagram {
    const bw_rect *boxes;
    bw_connection *links;
    uint32_t box_count, link_count;
    double gap, spacing;
} bw_diagram;

/* Appends the points of each route in turn. */
bw_status bw_layout_route(const bw_context *context, const bw_diagram *diagram,
                          bw_point_list *points);

#endif
