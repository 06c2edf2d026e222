/* What makes a field quick to read. The ways that have one first stop begin in a fan of triangles
 * about that stop. A quadtree, which is refined where it is asked, lists the few that may hold a
 * point, so that finding a way takes no scan. */
#ifndef BW_WORLD_NAVIGATION_PATCHES_H
#define BW_WORLD_NAVIGATION_PATCHES_H

#include "world/navigation/search.h"

typedef struct bw_patch {
    bw_stored_pair apex;
    /* A point is in it if its offset from the apex has products with these of at most 0, 0 and 1.
     */
    bw_stored_pair sides[3];
    double distance; /* from the apex to the goal */
    uint32_t stop;
} bw_patch;

typedef struct bw_patch_node {
    uint32_t first; /* of its four children, or in a leaf of its entries in the lists */
    uint32_t count : 29, visits : 2, has_children : 1;
} bw_patch_node;

/* Start it zeroed. */
typedef struct bw_patches {
    BW_ARRAY(bw_patch) all;
    BW_ARRAY(bw_rect) bounds;      /* of each */
    BW_ARRAY(bw_patch_node) nodes; /* none until they are made */
    BW_ARRAY(uint32_t) lists;
    /* The tree's square, and its smallest cells to a unit. The outermost hold all beyond too. */
    bw_stored_pair corner;
    double scale;
    double frontier; /* the search's, when they were made */
} bw_patches;

/* For the ends, and the bends that are settled. Makes none if there would be too many. */
void bw_make_patches(bw_patches *patches, bw_way_search *search);

/* What bw_find_way gives, or else an infinite distance: then that has to be asked. */
bw_way bw_look_up_way(bw_patches *patches, bw_way_search *search, bw_pair from);

void bw_release_patches(bw_patches *patches, const bw_context *context);

#endif
