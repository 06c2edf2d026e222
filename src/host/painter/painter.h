/* Paints marks with an SDL2 renderer, in its output's pixels, to look like the saved picture. */
#ifndef BW_HOST_PAINTER_PAINTER_H
#define BW_HOST_PAINTER_PAINTER_H

#include "boxwood.h"

#include <SDL.h>

typedef struct bw_painter bw_painter;

/* NULL when out of memory. The renderer must outlive the painter. */
bw_painter *bw_painter_create(SDL_Renderer *renderer);
void bw_painter_destroy(bw_painter *painter);

/* Clears, then paints every mark. A background that is not opaque lies over white. */
void bw_painter_draw(bw_painter *painter, const boxwood_drawing *drawing);

/* For the window's own overlays. */
void bw_painter_mark(bw_painter *painter, const boxwood_mark *mark);

/* Flushes, and lets go of textures that have long been unused. Call it before SDL_RenderPresent. */
void bw_painter_end_frame(bw_painter *painter);

#endif
