/* Measures and paints one line of text with Cairo. Metrics are unhinted, so that widths are in
 * proportion to the font size and the same in every format. */
#ifndef BW_RENDER_FONT_H
#define BW_RENDER_FONT_H

#include "boxwood.h"

#include <cairo.h>

/* Start it zeroed. The font is looked up on first use, so scenes without text never wait for it. */
typedef struct bw_font {
    cairo_t *reference; /* a context with the font set at a fixed size */
} bw_font;

void bw_font_release(bw_font *font);

double bw_font_measure(bw_font *font, const char *text, double font_size);

/* The first character of the text that the font has no glyph for, or NULL. */
const char *bw_font_find_lacking(bw_font *font, const char *text);

/* Paints a text mark with the current source. Returns false when out of memory. */
bool bw_font_paint(bw_font *font, cairo_t *cairo, const boxwood_mark *mark,
                   const boxwood_rect *view);

/* A copy to free, without the characters that Cairo rejects; NULL when out of memory. */
char *bw_text_for_cairo(const char *text);

#endif
