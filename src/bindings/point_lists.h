/* Lists of points that the core fills, and the polygons and paths made of them. */
#ifndef BW_BINDINGS_POINT_LISTS_H
#define BW_BINDINGS_POINT_LISTS_H

#include "bindings/values.h"

typedef struct bw_held_points {
    bw_context context;
    bw_point_list points;
} bw_held_points;

/* Pushes an empty list, which the collector frees if an error comes before it is released. */
bw_held_points *bw_push_held_points(lua_State *L, const bw_context *context);
void bw_release_held_points(bw_held_points *held);

/* Raises if there are too many. */
void bw_push_outline_of(lua_State *L, const bw_stored_pair *points, size_t count, bool closed);

#endif
