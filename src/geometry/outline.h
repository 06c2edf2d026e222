/* The points of a polygon or path, with what is worked out from them once. It is one block without
 * pointers, in memory that its owner provides, and never changes once it is finished. */
#ifndef BW_GEOMETRY_OUTLINE_H
#define BW_GEOMETRY_OUTLINE_H

#include "base/arrays.h"
#include "geometry/shapes.h"

#include <stddef.h>
#include <stdint.h>

enum {
    BW_MOST_POINTS = 100000,
    BW_SHORT_STRETCH = 4 /* so few edges are not in the tree: their bounds are quick to find */
};

/* A polygon that was scaled or moved may have been flattened by that, down to a single point, and a
 * path may be a single point too. */
typedef struct bw_outline {
    bw_rect bounds;
    double center[2]; /* of a polygon's area, or else of the bounds */
    double area;
    uint32_t count;
    int winding; /* 1 if clockwise on screen, -1 if anticlockwise, 0 without an inside */
    bool closed, convex;
    double points[][2]; /* then the tree, and then for a path how far along each point is */
} bw_outline;

/* The bytes for up to `count` points. */
size_t bw_outline_size(size_t count, bool closed);

/* Takes a block whose `count` (at least 1), `closed` and `points` are set, drops each point that
 * repeats the one before, and fills in the rest, in O(count). False when a number or the size is
 * not finite. It does not look for crossings: see self_crossing.h. */
bool bw_finish_outline(bw_outline *outline);

/* A single point counts as one edge of no length. */
static inline uint32_t bw_edge_count(uint32_t points, bool closed) {
    return closed || points == 1 ? points : points - 1;
}

/* The bounds of stretches of consecutive edges. Entry 1 is for them all; entry 2k is for the first
 * half of those of entry k, rounded down, and 2k + 1 for the rest. */
static inline const bw_rect *bw_outline_tree(const bw_outline *outline) {
    return (const bw_rect *)(outline->points + outline->count);
}

double bw_path_length(const bw_outline *path);

/* The place that far along, or the nearer end, in O(log count). At a corner the direction is that
 * of the leg that begins there. It is zero for a single point. */
bw_pair bw_path_at(const bw_outline *path, double distance, bw_pair *direction);

/* The points of an outline that is being found. Start it zeroed. */
typedef BW_ARRAY(bw_stored_pair) bw_point_list;

#endif
