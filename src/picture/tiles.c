/* The stamps in view are gathered first, as the editor's order cuts across entities. */
#include "picture/tiles.h"

#include "base/sort.h"
#include "picture/look.h"
#include "picture/marks.h"

/* Where cells would be smaller, one stands in for its neighbours too. */
static const double least_cell_pixels = 2;
/* Entities that lie on one line of cells may differ by rounding. */
static const double order_steps_a_unit = 64;
static const double time_rounding = 1e-7;

typedef struct gathering {
    bw_picture *picture;
    const bw_art *art;
    const bw_rect *area;
    double scale; /* pixels of the surface a unit */
} gathering;

/* The cells of one axis that may show: from `first`, every `stride`th one, short of `end`. */
typedef struct cell_range {
    double first, end, stride;
} cell_range;

static cell_range range_in_view(const gathering *g, const bw_art_share *share, int axis,
                                double corner) {
    const bw_art *art = g->art;
    double step = art->step[axis];
    if (share->span[axis] <= 1 && !art->repeats[axis])
        return (cell_range){0, share->span[axis], 1};
    cell_range range = {ceil((g->area->min[axis] - art->extent.max[axis] - corner) / step),
                        floor((g->area->max[axis] - art->extent.min[axis] - corner) / step) + 1,
                        bw_max(ceil(least_cell_pixels / (step * g->scale)), 1)};
    range.first =
        floor(range.first / range.stride) * range.stride; /* so that it does not shimmer */
    double least = art->repeats[axis] ? -INT32_MAX : 0;
    double most = art->repeats[axis] ? INT32_MAX : share->span[axis];
    return (cell_range){bw_clamp(range.first, least, most), bw_clamp(range.end, least, most),
                        bw_min(range.stride, UINT32_MAX)};
}

static void gather_cell(const gathering *g, const bw_tile *tile, bw_placed_stamp placed) {
    bw_picture *picture = g->picture;
    if (!BW_PICTURE_RESERVE(picture, stamps, picture->stamps.count + tile->stamp_count))
        return;
    double time = tile->period > 0 ? fmod(picture->time + time_rounding, tile->period) : 0;
    picture->is_animated |= tile->period > 0;
    for (placed.stamp = tile->stamps; placed.stamp < tile->stamps + tile->stamp_count;
         placed.stamp++)
        if (time >= placed.stamp->from && time < placed.stamp->until)
            picture->stamps.at[picture->stamps.count++] = placed;
}

static void gather(const gathering *g, const bw_figure *figure) {
    const bw_art_share *share = figure->art;
    const bw_art *art = g->art;
    bw_pair corner = bw_art_corner(share, figure->shape);
    if (g->picture->shows_parallax && !figure->style->screen)
        corner += bw_pair_load(art->slip) * (bw_middle(g->area) - bw_pair_load(art->still_at));
    cell_range across = range_in_view(g, share, BW_X, corner[BW_X]);
    cell_range down = range_in_view(g, share, BW_Y, corner[BW_Y]);
    bool is_block = art->cells != NULL;
    const bw_tile *only = bw_tile_of(share);
    for (int64_t row = (int64_t)down.first; row < (int64_t)down.end && g->picture->status == BW_OK;
         row += (int64_t)down.stride)
        for (int64_t column = (int64_t)across.first; column < (int64_t)across.end;
             column += (int64_t)across.stride)
            gather_cell(
                g,
                is_block ? &art->tiles[art->cells[share->first + row * share->span[BW_X] + column]]
                         : only,
                (bw_placed_stamp){
                    .style = figure->style,
                    .corner = {corner[BW_X] + (double)column * art->step[BW_X],
                               corner[BW_Y] + (double)row * art->step[BW_Y]},
                    .stretch = {(float)bw_min(across.stride, across.end - (double)column),
                                (float)bw_min(down.stride, down.end - (double)row)}});
}

static bool precedes(void *user, const bw_placed_stamp *a, const bw_placed_stamp *b) {
    const bw_art *art = user;
    if (a->stamp->depth != b->stamp->depth)
        return a->stamp->depth < b->stamp->depth;
    bw_pair apart = (bw_pair_load(b->corner) - bw_pair_load(a->corner)) * order_steps_a_unit;
    double lines = bw_dot(apart, bw_pair_load(art->order[0]));
    return fabs(lines) > 1 ? lines > 0 : bw_dot(apart, bw_pair_load(art->order[1])) > 1;
}

BW_DEFINE_SORT(sort_stamps, bw_placed_stamp, precedes)

static void mark_stamps(const gathering *g, const bw_view *view) {
    bw_picture *picture = g->picture;
    bw_pair start = bw_pair_load(view->window.min), offset = bw_pair_load(picture->lens->offset);
    for (size_t i = 0; i < picture->stamps.count; i++) {
        const bw_placed_stamp *placed = &picture->stamps.at[i];
        const bw_stamp *stamp = placed->stamp;
        bw_pair corner = bw_pair_load(placed->corner) - start;
        bw_pair stretch = {placed->stretch[BW_X], placed->stretch[BW_Y]};
        bw_pair min = (corner + bw_pair_load(stamp->box.min) * stretch) * g->scale + offset;
        bw_pair max = (corner + bw_pair_load(stamp->box.max) * stretch) * g->scale + offset;
        if (!bw_pair_is_finite(max - min))
            continue;
        boxwood_mark *mark =
            bw_add_mark(picture, stamp->image.file ? BOXWOOD_MARK_IMAGE : BOXWOOD_MARK_BOX);
        mark->x1 = min[BW_X];
        mark->y1 = min[BW_Y];
        mark->x2 = max[BW_X];
        mark->y2 = max[BW_Y];
        mark->fill = bw_faded(stamp->tint, placed->style->opacity);
        mark->angle = stamp->angle;
        mark->image = stamp->image.file ? &stamp->image : NULL;
    }
}

static bool is_of_one_layer(const bw_figure *first, const bw_figure *other) {
    return other->art && other->art->art == first->art->art && first->art->art->cells &&
           other->style->z == first->style->z && other->style->screen == first->style->screen;
}

size_t bw_mark_tiles(bw_picture *picture, const bw_figure *figures, size_t count,
                     const bw_view *view, const bw_rect *area) {
    gathering g = {picture, figures->art->art, area, view->scale * picture->lens->power};
    size_t taken = 0;
    picture->stamps.count = 0;
    do {
        if (bw_shows_art(figures[taken].art, figures[taken].style))
            gather(&g, &figures[taken]);
    } while (++taken < count && is_of_one_layer(figures, &figures[taken]));
    size_t found = picture->stamps.count;
    if (g.art->overlaps && found > 1 && BW_PICTURE_RESERVE(picture, stamps, found + found / 2))
        sort_stamps(NULL, (void *)g.art, picture->stamps.at, found, picture->stamps.at + found);
    mark_stamps(&g, view);
    return taken;
}
