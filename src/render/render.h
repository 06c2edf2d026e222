/* Writes a drawing as a picture. The same drawing always gives the same bytes. */
#ifndef BW_RENDER_RENDER_H
#define BW_RENDER_RENDER_H

#include "boxwood.h"

enum {
    BW_MAX_PICTURE_SIDE = 16384
};

/* Returns NULL, or why it failed. Neither side of the drawing may exceed BW_MAX_PICTURE_SIDE. */
typedef const char *bw_renderer(const boxwood_drawing *drawing, boxwood_writer *write, void *user);

bw_renderer bw_render_svg, bw_render_png, bw_render_pdf;

#endif
