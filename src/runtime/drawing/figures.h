/* Finding what is near a place, at a cost that follows what is found. Both functions fill the
 * runtime's marks.figures and return how many there are. `scale` is in pixels a unit. */
#ifndef BW_RUNTIME_DRAWING_FIGURES_H
#define BW_RUNTIME_DRAWING_FIGURES_H

#include "runtime/drawing/look.h"
#include "runtime/scene/scene.h"

/* The visible entities that may show in `window`, in no order and with their shapes up to date. */
size_t bw_find_nearby(lua_State *L, const bw_rect *window, double scale);

/* Those and the pen's strokes, from back to front. */
size_t bw_list_figures(lua_State *L, const bw_rect *window, double scale);

static inline void bw_take_slope(bw_figure *figure, const bw_body_settings *body) {
    for (int end = 0; end < 2; end++)
        figure->dip[end] = 1 - body->traits.slope[end];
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
