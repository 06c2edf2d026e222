/* What a shape and its style come to once the defaults are filled in. */
#ifndef BW_PICTURE_LOOK_H
#define BW_PICTURE_LOOK_H

#include "picture/view.h"

static inline bool bw_is_sloped(const bw_figure *figure) {
    return figure->dip[0] != 0 || figure->dip[1] != 0;
}

/* Sizes are in pixels, and opacity is in the colours. */
typedef struct bw_look {
    boxwood_color fill, stroke, text_color;
    double stroke_width, radius, font_size;
    double scale, opacity;    /* for the sizes and colours in a Stroke, Text or Image */
    const bw_line_look *line; /* or NULL */
    double head_length;       /* of an arrow, if there is a `line` */
    boxwood_align align;
} bw_look;

/* Renderers count in fixed point. */
static inline double bw_pixel_size(double size) {
    return bw_min(size, 1e6);
}

static inline boxwood_color bw_faded(boxwood_color color, double opacity) {
    if (opacity == 1)
        return color;
    return (color & ~0xFFU) | (boxwood_color)lround((color & 0xFF) * opacity);
}

void bw_choose_look(bw_look *look, const bw_figure *figure, double scale, boxwood_color background);

static inline bool bw_lies_behind(const bw_figure *first, const bw_figure *second) {
    if (first->style->z != second->style->z)
        return first->style->z < second->style->z;
    if (first->style->screen != second->style->screen)
        return second->style->screen;
    return first->order < second->order;
}

static inline void bw_take_slope(bw_figure *figure, const double slope[2]) {
    for (int end = 0; end < 2; end++)
        figure->dip[end] = 1 - slope[end];
}

/* Turns the figure's box mark into a slope. */
void bw_make_slope(boxwood_mark *mark, const bw_figure *figure);

#endif
