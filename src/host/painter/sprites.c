/* Sharp, level sprites come from one texture of their whole file, so that SDL2 can batch them: on
 * whole pixels, it never samples a neighbour. The others get a texture of their own part. */
#include "host/painter/canvas.h"
#include "render/common/snapping.h"

#include <stdlib.h>

/* SDL2 blends only the four nearest pixels, which is too few for a smaller picture. */
static const double LEAST_SMOOTH_SCALE = 0.5;
/* In pixels. The software renderer makes a copy of all of a sprite that crosses an edge. */
static const double LONGEST_SOFTWARE_SIDE = 1024, LONGEST_SIDE = 16384;

static SDL_Texture *create_sheet(const bw_painter *painter, const boxwood_file *file,
                                 const bw_part_key *key) {
    const uint32_t *first = file->pixels + (size_t)key->y * file->width + key->x;
    if (!key->is_transposed)
        return bw_create_texture(painter, first, key->width, key->height, file->width);
    uint32_t *pixels = malloc((size_t)key->width * key->height * sizeof *pixels), *out = pixels;
    if (!pixels)
        return NULL;
    for (int x = 0; x < key->width; x++)
        for (int y = 0; y < key->height; y++)
            *out++ = first[(size_t)y * file->width + x];
    SDL_Texture *texture = bw_create_texture(painter, pixels, key->height, key->width, key->height);
    free(pixels);
    return texture;
}

/* A key's tint stands for whether the texture is smooth. */
static SDL_Texture *take_up_sheet(bw_painter *painter, const boxwood_file *file,
                                  const bw_part_key *key, boxwood_color tint) {
    bool is_latest = painter->sheet.texture && memcmp(key, &painter->sheet.key, sizeof *key) == 0;
    SDL_Texture *texture =
        is_latest ? painter->sheet.texture : bw_cache_find(&painter->sheets, key, sizeof *key);
    if (!texture && file->pixels) {
        texture = bw_cache_add(&painter->sheets, key, sizeof *key, create_sheet(painter, file, key),
                               bw_texture_cost(key->width, key->height));
        SDL_SetTextureScaleMode(texture, key->tint ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    }
    if (!is_latest || tint != painter->sheet.tint)
        bw_tint_texture(texture, tint);
    painter->sheet.key = *key;
    painter->sheet.tint = tint;
    return painter->sheet.texture = texture;
}

static bool suits_sdl(const bw_painter *painter, const boxwood_mark *mark) {
    const boxwood_image *image = mark->image;
    double width = mark->x2 - mark->x1, height = mark->y2 - mark->y1;
    double longest = painter->is_software ? LONGEST_SOFTWARE_SIDE : LONGEST_SIDE;
    return !image->cut && image->tile_width == 0 && width <= longest && height <= longest &&
           image->width <= painter->longest_texture && image->height <= painter->longest_texture &&
           !(image->smooth && (painter->is_software || width < LEAST_SMOOTH_SCALE * image->width ||
                               height < LEAST_SMOOTH_SCALE * image->height));
}

static void copy(bw_painter *painter, SDL_Texture *texture, const SDL_Rect *from,
                 const boxwood_mark *mark, double angle, int flips) {
    SDL_FRect to = {(float)mark->x1, (float)mark->y1, (float)(mark->x2 - mark->x1),
                    (float)(mark->y2 - mark->y1)};
    SDL_Rect clip;
    if (mark->clip && (!bw_shown_pixels(painter, &painter->shown, &clip) ||
                       SDL_RenderSetClipRect(painter->renderer, &clip) != 0))
        return;
    if (angle == 0 && flips == 0)
        SDL_RenderCopyF(painter->renderer, texture, from, &to);
    else
        SDL_RenderCopyExF(painter->renderer, texture, from, &to,
                          fmod(angle / BW_QUARTER_TURN, 4) * 90, NULL, flips);
    if (mark->clip)
        SDL_RenderSetClipRect(painter->renderer, NULL);
}

bool bw_copy_sprite(bw_painter *painter, const boxwood_mark *mark) {
    const boxwood_image *image = mark->image;
    const boxwood_file *file = image->file;
    int turns = bw_quarter_turns(mark->angle);
    /* The software renderer turns raggedly, and clips to whole pixels of the sprite. */
    if (!suits_sdl(painter, mark) || (painter->is_software && (turns < 0 || mark->clip)))
        return false;
    bw_part_key key = bw_key_of_part(image, image->smooth);
    if (!image->smooth && turns >= 0 &&
        SDL_max(file->width, file->height) <= painter->longest_texture)
        key = (bw_part_key){file->id, .width = file->width, .height = file->height};
    SDL_Rect from = {image->x - key.x, image->y - key.y, image->width, image->height};
    /* Quarter turns are flips, of the sheet or of its mirror image in the diagonal. */
    bool flips_x = image->flip_x, flips_y = image->flip_y;
    boxwood_mark swapped;
    if (turns % 2 == 1) {
        key.is_transposed = true;
        from = (SDL_Rect){from.y, from.x, from.h, from.w};
        flips_x = !image->flip_y;
        flips_y = image->flip_x;
        swapped = *mark;
        bw_swap_sides(&swapped);
        mark = &swapped;
    }
    int flips = (flips_x != (turns >= 2) ? SDL_FLIP_HORIZONTAL : 0) |
                (flips_y != (turns >= 2) ? SDL_FLIP_VERTICAL : 0);
    SDL_Texture *texture = take_up_sheet(painter, file, &key, mark->fill);
    if (texture)
        copy(painter, texture, &from, mark, turns < 0 ? mark->angle : 0, flips);
    return texture != NULL;
}
