/* Writes drawings as pictures. The same drawing always gives the same bytes. */
#ifndef BW_RENDER_RENDER_H
#define BW_RENDER_RENDER_H

#include "boxwood.h"

enum {
    BW_MAX_PICTURE_SIDE = 16384
};

/* Returns NULL, or why it failed. Neither side of the drawing may exceed BW_MAX_PICTURE_SIDE. */
typedef const char *bw_renderer(const boxwood_drawing *drawing, boxwood_writer *write, void *user);

bw_renderer bw_render_svg, bw_render_png;

/* A PDF is NULL until it has a page. These two return NULL, or why they failed. */
typedef struct bw_pdf bw_pdf;
const char *bw_pdf_add_page(bw_pdf **pdf, const boxwood_drawing *drawing);
const char *bw_pdf_write(bw_pdf *pdf, boxwood_writer *write, void *user);
void bw_pdf_destroy(bw_pdf *pdf);

#endif
