/* Finding what is near a place, at a cost that follows what is found. Both functions fill the
 * picture's `figures`. `scale` is in pixels a unit. */
#ifndef BW_PICTURE_FIGURES_H
#define BW_PICTURE_FIGURES_H

#include "picture/look.h"

/* The visible entities that may show in `window`, in no order and with their shapes up to date.
 * Returns whether they already run from back to front. */
bool bw_find_nearby(bw_picture *picture, const bw_rect *window, double scale,
                    bool with_hidden_bodies);

/* Those, the backdrops and the pen's strokes, from back to front. */
void bw_list_figures(bw_picture *picture, const bw_rect *window, double scale);

/* Orders are even, which leaves room for backdrops. */
static inline bw_figure bw_figure_of_entity(bw_entity *entity, bw_world *world) {
    const bw_art_share *art = entity->art.art ? &entity->art : NULL;
    uint64_t place = entity->serial + (art ? (uint64_t)bw_tile_of(art)->places_later : 0);
    return (bw_figure){bw_entity_shape(entity, world), &entity->style, 2 * place, .art = art};
}

/* Strokes lie over entities of the same z. */
static inline bw_figure bw_figure_of_stroke(const bw_picture *picture, size_t index) {
    const bw_stroke *stroke = &picture->strokes.at[index];
    return (bw_figure){&stroke->shape, &stroke->style, UINT64_MAX / 2 + index,
                       .clip = stroke->is_clipped ? &stroke->clip : NULL,
                       .is_text = stroke->is_text};
}

enum {
    BW_FIGURES_AHEAD = 8
};

/* Entities lie scattered over the heap, so loops ask for them BW_FIGURES_AHEAD early. */
static inline void bw_prefetch_style(const bw_style *style) {
    __builtin_prefetch(style);
    __builtin_prefetch(&style->opacity);
    __builtin_prefetch(style + 1);
}

#endif
