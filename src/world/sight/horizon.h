/* The nearest edge in each direction from an eye. Directions are taken a quarter of the circle at a
 * time, as on the faces of a cube map. There a direction is a slope from -1 to 1, and the inverse
 * of an edge's depth, its nearness, is linear in that slope. Level and upright sight lines have the
 * slope 0, and so keep their precision at any distance. */
#ifndef BW_WORLD_SIGHT_HORIZON_H
#define BW_WORLD_SIGHT_HORIZON_H

#include "base/arrays.h"
#include "geometry/plane.h"

enum {
    BW_FACES = 4 /* clockwise, from the one that looks along x */
};

/* From its slope to that of the next shade, the nearness is level + tilt * slope. */
typedef struct bw_shade {
    double from, level, tilt;
    uint32_t tag; /* the owner's name for the edge */
} bw_shade;

/* Start it zeroed, but for the context. */
typedef struct bw_horizon {
    const bw_context *context;
    BW_ARRAY(bw_shade) shades; /* the last only ends the one before it */
    BW_ARRAY(bw_shade) spare;
    bool is_out_of_memory;
} bw_horizon;

/* A vector as a face sees it: x is ahead, and y to the clockwise side. */
static inline bw_pair bw_seen_from(int face, bw_pair vector) {
    bw_pair turned = face & 1 ? bw_left_of(vector) : vector;
    return face & 2 ? -turned : turned;
}

static inline bw_pair bw_turned_back(int face, bw_pair vector) {
    return bw_seen_from(-face & 3, vector);
}

/* The one face that a vector other than zero lies in. */
static inline bool bw_is_in_face(bw_pair seen) {
    return -seen[BW_X] <= seen[BW_Y] && seen[BW_Y] < seen[BW_X];
}

/* Opens it between two slopes, as far as that nearness. False when out of memory. */
bool bw_horizon_open(bw_horizon *horizon, double from, double to, double nearness);
void bw_horizon_release(bw_horizon *horizon);

/* Puts in whatever of an edge, as the face sees it, is nearer than what is there. One that runs
 * anticlockwise is passed over. */
void bw_horizon_add_edge(bw_horizon *horizon, bw_pair from, bw_pair to, uint32_t tag);

/* The position of the shade that holds a slope which the horizon covers. */
static inline size_t bw_horizon_find(const bw_horizon *horizon, double slope) {
    const bw_shade *shade = horizon->shades.at;
    for (size_t count = horizon->shades.count - 1; count > 1; count -= count / 2)
        shade += shade[count / 2].from <= slope ? count / 2 : 0;
    return (size_t)(shade - horizon->shades.at);
}

/* Whether any of that shade, with both of its ends, would be in sight. */
bool bw_horizon_shows(const bw_horizon *horizon, bw_shade shade, double to);

/* For a point in the face. */
static inline bool bw_horizon_shows_point(const bw_horizon *horizon, bw_pair seen) {
    double slope = seen[BW_Y] / seen[BW_X];
    const bw_shade *shades = horizon->shades.at, *shade = &shades[bw_horizon_find(horizon, slope)];
    return slope >= shades->from && slope <= shades[horizon->shades.count - 1].from &&
           shade->level * seen[BW_X] + shade->tilt * seen[BW_Y] <= 1 + 8 * DBL_EPSILON;
}

#endif
