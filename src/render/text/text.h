/* Lays out and paints text with Pango. Metrics are unhinted, so that widths are in proportion to
 * the font size and the same in every format. Fonts and recent lines are kept for the process. */
#ifndef BW_RENDER_TEXT_TEXT_H
#define BW_RENDER_TEXT_TEXT_H

#include "render/common/fitting.h"

#include <cairo.h>

/* Fits boxwood_options. */
void bw_lay_out_text(void *user, const boxwood_paragraph *paragraph);

/* The length of a text mark's line, and how far it may reach before it is turned. */
double bw_text_width(const boxwood_mark *mark);
boxwood_rect bw_level_text_bounds(const bw_fitted_mark *fitted);

/* Returns NULL, or why it failed. */
const char *bw_paint_text(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view);

/* The first character painted since the last call that no font has, or 0. */
uint32_t bw_take_lacking_character(void);

/* Copies valid UTF-8, with stand-ins of the same size for the characters that Cairo rejects. */
void bw_copy_for_cairo(const char *text, size_t length, char *copy);

#endif
