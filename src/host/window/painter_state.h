/* What the painter's files share. */
#ifndef BW_HOST_WINDOW_PAINTER_STATE_H
#define BW_HOST_WINDOW_PAINTER_STATE_H

#include "host/window/painter.h"
#include "host/window/texture_cache.h"

struct bw_painter {
    SDL_Renderer *renderer;
    bw_font *font;
    bw_texture_cache *textures;
    bool is_software;
    SDL_BlendMode blending;
    boxwood_rect view;
    boxwood_rect shown; /* the view within the clip of the mark in hand */
};

/* The nearest whole pixels to the part of `rect` that shows. False if there are none. */
static inline bool bw_shown_pixels(const bw_painter *painter, const boxwood_rect *rect,
                                   SDL_Rect *pixels) {
    const boxwood_rect *shown = &painter->shown;
    /* None is negative, so the cast rounds down. */
    // NOLINTBEGIN(bugprone-incorrect-roundings)
    pixels->x = (int)(bw_clamp_between(rect->left, shown->left, shown->right) + 0.5);
    pixels->y = (int)(bw_clamp_between(rect->top, shown->top, shown->bottom) + 0.5);
    pixels->w = (int)(bw_clamp_between(rect->right, shown->left, shown->right) + 0.5) - pixels->x;
    pixels->h = (int)(bw_clamp_between(rect->bottom, shown->top, shown->bottom) + 0.5) - pixels->y;
    // NOLINTEND(bugprone-incorrect-roundings)
    return pixels->w > 0 && pixels->h > 0;
}

/* painter.c */
void bw_painter_fill(bw_painter *painter, const boxwood_rect *rect, boxwood_color color);

/* painter_masks.c: text, and shapes with edges that are neither level nor upright. */
void bw_painter_stamp(bw_painter *painter, const bw_fitted_mark *fitted);

#endif
