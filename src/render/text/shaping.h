/* One unbroken line as glyphs. Measuring and painting both start here, so they always agree. */
#ifndef BW_RENDER_TEXT_SHAPING_H
#define BW_RENDER_TEXT_SHAPING_H

#include "render/text/pango.h"

typedef struct bw_phrase {
    const char *text;
    size_t length;
    boxwood_span first; /* it and those after it may go on past the text */
    boxwood_direction direction;
    bool ends_in_hyphen; /* its last byte stands for one */
} bw_phrase;

/* It lasts until the next is shaped. */
typedef struct bw_shaped {
    PangoLayout *layout; /* NULL if it could not be made */
    const PangoLayoutLine *line;
    double unit; /* of Pango's, in those of the font sizes */
    double width;
    boxwood_direction direction;
} bw_shaped;

bw_shaped bw_shape(const bw_phrase *phrase);

#endif
