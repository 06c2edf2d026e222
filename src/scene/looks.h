/* What a stroke, an image and a styled text say beyond a plain colour or string. Lengths are in
 * scene units. Whoever owns a style keeps these alive, and never changes them. */
#ifndef BW_SCENE_LOOKS_H
#define BW_SCENE_LOOKS_H

#include "base/text.h"
#include "boxwood.h"

typedef struct bw_line_look {
    boxwood_line_style style;
    boxwood_color color;
    bool has_color, has_join;
    bool arrows[2]; /* at the start and at the end */
    double dashes[];
} bw_line_look;

typedef struct bw_sprite {
    boxwood_image image;
    double angle;
    boxwood_color tint;
} bw_sprite;

/* A stretch of text in one style. What it does not give comes from the entity. */
typedef struct bw_run {
    boxwood_span span; /* `next` is not used */
    bool has_font, has_size, has_color, has_bold, has_italic;
} bw_run;

typedef enum bw_valign {
    BW_TOP,
    BW_MIDDLE,
    BW_BOTTOM,
    BW_USUAL_VALIGN
} bw_valign;

typedef struct bw_rich_text {
    bw_text text; /* of all runs, one after the other */
    double angle;
    double largest_size; /* that a run gives, or 0 */
    bw_valign valign;
    int depth; /* of the texts nested in it */
    size_t run_count;
    bw_run runs[];
} bw_rich_text;

#endif
