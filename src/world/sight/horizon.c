/* The shades are a sorted array. Most edges are hidden, and cost a search and no writing. */
#include "world/sight/horizon.h"

#include <string.h>

bool bw_horizon_open(bw_horizon *horizon, double from, double to, double nearness) {
    horizon->shades.count = 0;
    horizon->is_out_of_memory = !BW_MAKE_ROOM(horizon->context, horizon->shades, 2);
    if (horizon->is_out_of_memory)
        return false;
    horizon->shades.at[horizon->shades.count++] = (bw_shade){from, nearness, 0, 0};
    horizon->shades.at[horizon->shades.count++] = (bw_shade){to, 0, 0, 0};
    return true;
}

void bw_horizon_release(bw_horizon *horizon) {
    BW_RELEASE(horizon->context, horizon->shades.at, horizon->shades.capacity);
    BW_RELEASE(horizon->context, horizon->spare.at, horizon->spare.capacity);
}

static double lead_over(const bw_shade *old, const bw_shade *shade, double slope) {
    return (shade->level - old->level) + (shade->tilt - old->tilt) * slope;
}

/* Narrows the two slopes to where the shade is nearer than the old one. False if it nowhere is. */
BW_INLINE bool find_gain(const bw_shade *old, const bw_shade *shade, double *from, double *to) {
    double left = *from = bw_max(*from, old->from), right = *to = bw_min(*to, old[1].from);
    double first = lead_over(old, shade, left), last = lead_over(old, shade, right);
    if (!(first > 0 || last > 0))
        return false;
    if (first < 0 || last < 0)
        *(first < 0 ? from : to) =
            bw_clamp((old->level - shade->level) / (shade->tilt - old->tilt), left, right);
    return *from < *to;
}

/* Replaces the shades from `first` on, as far as `to`. */
static void splice(bw_horizon *horizon, size_t first, const bw_shade *shade, double to) {
    size_t count = horizon->shades.count;
    if (!BW_MAKE_ROOM(horizon->context, horizon->spare, 3 * count) ||
        !BW_MAKE_ROOM(horizon->context, horizon->shades, 2 * count)) {
        horizon->is_out_of_memory = true;
        return;
    }
    bw_shade *shades = horizon->shades.at, *old = shades + first, *out = horizon->spare.at;
    for (bool ends_in_new = false; old->from < to; old++) {
        double left = shade->from, right = to;
        bool gains = find_gain(old, shade, &left, &right);
        if (!gains || left > old->from)
            *out++ = *old;
        if (gains && (left > old->from || !ends_in_new))
            *out++ = (bw_shade){left, shade->level, shade->tilt, shade->tag};
        ends_in_new = gains && right == old[1].from;
        if (gains && !ends_in_new)
            *out++ = (bw_shade){right, old->level, old->tilt, old->tag};
    }
    size_t added = (size_t)(out - horizon->spare.at), rest = (size_t)(shades + count - old);
    memmove(shades + first + added, old, rest * sizeof *old);
    for (size_t i = 0; i < added; i++)
        shades[first + i] = horizon->spare.at[i];
    horizon->shades.count = first + added + rest;
}

static void add_shade(bw_horizon *horizon, bw_shade shade, double to) {
    const bw_shade *shades = horizon->shades.at;
    shade.from = bw_max(shade.from, shades->from);
    to = bw_min(to, shades[horizon->shades.count - 1].from);
    if (!(shade.from < to))
        return;
    for (size_t at = bw_horizon_find(horizon, shade.from); shades[at].from < to; at++)
        if (find_gain(&shades[at], &shade, &(double){shade.from}, &(double){to})) {
            splice(horizon, at, &shade, to);
            return;
        }
}

void bw_horizon_add_edge(bw_horizon *horizon, bw_pair from, bw_pair to, uint32_t tag) {
    bw_pair along = to - from;
    double area = bw_cross(from, along);
    if (area > 0 && (from[BW_X] > 0 || to[BW_X] > 0))
        add_shade(horizon,
                  (bw_shade){from[BW_X] > 0 ? from[BW_Y] / from[BW_X] : -1, along[BW_Y] / area,
                             -along[BW_X] / area, tag},
                  to[BW_X] > 0 ? to[BW_Y] / to[BW_X] : 1);
}

bool bw_horizon_shows(const bw_horizon *horizon, bw_shade shade, double to) {
    const bw_shade *shades = horizon->shades.at, *end = shades + horizon->shades.count - 1;
    double from = bw_max(shade.from, shades->from);
    to = bw_min(to, end->from);
    if (!(from <= to))
        return false;
    for (const bw_shade *old = shades + bw_horizon_find(horizon, from);
         old < end && old->from <= to; old++)
        if (lead_over(old, &shade, bw_max(from, old->from)) >= 0 ||
            lead_over(old, &shade, bw_min(to, old[1].from)) >= 0)
            return true;
    return false;
}
