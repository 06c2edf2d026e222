/* The painter's state, which its three ways of painting share. */
#ifndef BW_HOST_PAINTER_CANVAS_H
#define BW_HOST_PAINTER_CANVAS_H

#include "host/painter/painter.h"
#include "render/common/cache.h"
#include "render/images/images.h"

struct bw_painter {
    SDL_Renderer *renderer;
    bool is_software;
    int longest_texture;
    SDL_BlendMode blending;
    boxwood_rect view;
    boxwood_rect shown;      /* the view within the clip of the mark in hand */
    bw_cache stamps, sheets; /* of textures */
    /* The latest of the sheets, which most sprites share with the one before. */
    struct {
        bw_part_key key;
        SDL_Texture *texture;
        boxwood_color tint;
    } sheet;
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

static inline void bw_fill_rect(bw_painter *painter, const boxwood_rect *rect,
                                boxwood_color color) {
    SDL_Rect pixels;
    if (!bw_alpha(color) || !bw_shown_pixels(painter, rect, &pixels))
        return;
    /* Software is quicker without blending; elsewhere a change of mode would end the batch. */
    bool copies = painter->is_software && bw_alpha(color) == 0xFF;
    SDL_BlendMode blending = copies ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND;
    if (blending != painter->blending)
        SDL_SetRenderDrawBlendMode(painter->renderer, painter->blending = blending);
    SDL_SetRenderDrawColor(painter->renderer, color >> 24, color >> 16 & 0xFF, color >> 8 & 0xFF,
                           bw_alpha(color));
    SDL_RenderFillRectF(painter->renderer, &(SDL_FRect){(float)pixels.x, (float)pixels.y,
                                                        (float)pixels.w, (float)pixels.h});
}

static inline void bw_tint_texture(SDL_Texture *texture, boxwood_color tint) {
    SDL_SetTextureColorMod(texture, tint >> 24, tint >> 16 & 0xFF, tint >> 8 & 0xFF);
    SDL_SetTextureAlphaMod(texture, bw_alpha(tint));
}

/* From 0xAARRGGBB, not premultiplied, which SDL2's software renderer cannot blend. */
static inline SDL_Texture *bw_create_texture(const bw_painter *painter, const uint32_t *pixels,
                                             int width, int height, int row_length) {
    SDL_Texture *texture = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture) {
        SDL_UpdateTexture(texture, NULL, pixels, row_length * (int)sizeof *pixels);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    }
    return texture;
}

static inline size_t bw_texture_cost(int width, int height) {
    enum {
        EXTRAS = 2048 /* a guess at the bytes that SDL2 and the driver add to each */
    };
    return (size_t)width * height * sizeof(uint32_t) + EXTRAS;
}

/* Any mark, through textures that Cairo paints. */
void bw_stamp_mark(bw_painter *painter, const bw_fitted_mark *fitted);

/* A snapped image mark, straight from its file's pixels. False if SDL2 would not get it right. */
bool bw_copy_sprite(bw_painter *painter, const boxwood_mark *mark);

#endif
