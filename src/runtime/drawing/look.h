/* What a shape and its style come to once the defaults are filled in. */
#ifndef BW_RUNTIME_DRAWING_LOOK_H
#define BW_RUNTIME_DRAWING_LOOK_H

#include "bindings/values.h"
#include "runtime/scene/style.h"

#include <math.h>

/* Default sizes are in pixels, so that they suit any camera. */
enum {
    BW_FONT_PIXELS = 14,
    BW_POINT_PIXELS = 4
};

#define BW_EVERYWHERE ((bw_rect){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

/* One thing to draw: an entity, or a stroke of the pen. */
typedef struct bw_figure {
    const bw_shape *shape;
    const bw_style *style;
    uint64_t order; /* among figures of one z */
    bool is_text;   /* just the label, hanging from a point */
} bw_figure;

/* Sizes are in pixels, and opacity is in the colours. */
typedef struct bw_look {
    boxwood_color fill, stroke, text_color;
    double stroke_width, radius, font_size;
    boxwood_align align;
} bw_look;

bw_look bw_look_of(const bw_figure *figure, double scale, boxwood_color background);

/* For qsort: from back to front. */
int bw_compare_figures(const void *a, const void *b);

/* The bounds as seen from the front; of a line or ray, those of the points that define it. */
bw_rect bw_front_bounds(const bw_shape *shape);

static inline bw_rect bw_inflated(const bw_rect *rect, double margin) {
    return (bw_rect){{rect->min[BW_X] - margin, rect->min[BW_Y] - margin},
                     {rect->max[BW_X] + margin, rect->max[BW_Y] + margin}};
}

#endif
