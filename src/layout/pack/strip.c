/* Puts each box in the free rectangle where it ends soonest along the strip. */
#include "layout/pack/strip.h"

#include <math.h>

/* A box that is too large for its place by rounding alone is trimmed to it. */
static bool find_place(const bw_strip *strip, const bw_piece *piece, bw_rect *place) {
    const bw_free_space *space = &strip->space;
    int across = strip->across, along = !across;
    double best_end = INFINITY, best_side = INFINITY;
    for (int turned = 0; turned <= piece->may_turn; turned++) {
        bw_pair size = {piece->size[turned], piece->size[!turned]},
                needed = size - strip->tolerance;
        double length = size[along];
        for (const bw_rect *rect = space->rects; rect < space->rects + space->count; rect++) {
            bw_pair min = bw_pair_load(rect->min), max = bw_pair_load(rect->max);
            double end = rect->min[along] + length;
            if (!bw_pair_at_most(needed, max - min) || end > best_end ||
                (end == best_end && rect->min[across] >= best_side))
                continue;
            best_end = end;
            best_side = rect->min[across];
            *place = bw_rect_of_pairs(min, bw_pair_min(min + size, max));
        }
    }
    return best_end < INFINITY;
}

static void take(bw_strip *strip, const bw_rect *rect) {
    double gap = strip->options->gap;
    bw_rect with_gap =
        bw_rect_of_pairs(bw_pair_load(rect->min) - gap, bw_pair_load(rect->max) + gap);
    double *end = &with_gap.max[!strip->across];
    if (strip->step > 0)
        *end = bw_max(ceil(*end / strip->step) * strip->step, *end);
    bw_free_space_take(&strip->space, &with_gap);
}

bool bw_strip_fill(bw_strip *strip, const bw_piece *pieces, double width, double most_length,
                   double most_area, double extent[2]) {
    bw_rect region = {{0, 0}, {INFINITY, INFINITY}};
    region.max[strip->across] = width;
    bw_free_space_reset(&strip->space, &region);
    for (uint32_t i = 0; i < strip->options->obstacle_count; i++)
        take(strip, &strip->options->obstacles[i]);
    extent[BW_X] = extent[BW_Y] = 0;
    for (uint32_t i = 0; i < strip->count; i++) {
        bw_rect *place = &strip->placed[pieces[i].box];
        if (!bw_job_goes_on(&strip->job, strip->space.count) ||
            !find_place(strip, &pieces[i], place))
            return false;
        bw_pair_store(extent, bw_pair_max(bw_pair_load(extent), bw_pair_load(place->max)));
        if (extent[!strip->across] > most_length || extent[BW_X] * extent[BW_Y] > most_area)
            return false;
        take(strip, place);
    }
    return true;
}
