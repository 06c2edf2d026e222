/* Textures that Cairo has painted, within a fixed budget of memory. Each is a mask, white with the
 * coverage as its alpha, so it serves every colour and needs no premultiplied blending, which
 * SDL2's software renderer lacks. */
#ifndef BW_HOST_WINDOW_TEXTURE_CACHE_H
#define BW_HOST_WINDOW_TEXTURE_CACHE_H

#include "render/paint.h"

#include <SDL.h>

typedef struct bw_texture_cache bw_texture_cache;

/* NULL when out of memory. */
bw_texture_cache *bw_texture_cache_create(SDL_Renderer *renderer, bw_font *font);
void bw_texture_cache_destroy(bw_texture_cache *cache);

/* The mask of a mark that has either a fill or a stroke, in the texture's own pixels and with no
 * shift or clip. It lasts until the next call; NULL if it could not be made. */
SDL_Texture *bw_texture_for(bw_texture_cache *cache, const bw_fitted_mark *fitted, int width,
                            int height);

/* Ends a frame, and lets go of what has long been unused. */
void bw_texture_cache_age(bw_texture_cache *cache);

#endif
