/* The SVG being written, and its smallest pieces. */
#ifndef BW_RENDER_SVG_MARKUP_H
#define BW_RENDER_SVG_MARKUP_H

#include "render/common/cache.h"
#include "render/common/fitting.h"
#include "render/svg/ids.h"

#include <stdio.h>
#include <string.h>

typedef struct svg {
    boxwood_writer *write;
    void *user;
    const char *failure;
    boxwood_rect view;
    bw_ids *ids;
    bw_cache defined;  /* the ids of images, tints and fonts */
    boxwood_rect clip; /* the latest, which the lines of one label share */
    bw_id clip_id;
    size_t used;
    char buffer[16384];
} svg;

static inline void flush(svg *out) {
    if (!out->failure && !out->write(out->user, out->buffer, out->used))
        out->failure = "the writer failed";
    out->used = 0;
}

static inline void put_char(svg *out, char c) {
    if (out->used == sizeof out->buffer)
        flush(out);
    out->buffer[out->used++] = c;
}

static inline void put(svg *out, const char *markup) {
    for (; *markup; markup++)
        put_char(out, *markup);
}

/* Up to the NUL, or at most that many bytes. */
static inline void put_escaped(svg *out, const char *text, size_t most) {
    static const char *const ENTITIES['>' + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",   ['"'] = "&quot;",
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
    };
    for (; most > 0 && *text; text++, most--) {
        unsigned char c = *text;
        if (c <= '>' && ENTITIES[c])
            put(out, ENTITIES[c]);
        else
            put_char(out, *text);
    }
}

static inline void put_whole(svg *out, uint64_t number) {
    if (number >= 10)
        put_whole(out, number / 10);
    put_char(out, (char)('0' + number % 10));
}

/* To a thousandth, without trailing zeros, in any locale. */
static inline void put_number(svg *out, double number) {
    if (fabs(number) >= 1e15) {
        char digits[sizeof "-1" + 308];
        snprintf(digits, sizeof digits, "%.0f", number);
        put(out, digits);
        return;
    }
    uint64_t thousandths = (uint64_t)llround(fabs(number) * 1000);
    if (number < 0 && thousandths > 0)
        put_char(out, '-');
    put_whole(out, thousandths / 1000);
    unsigned fraction = thousandths % 1000;
    if (fraction > 0)
        put_char(out, '.');
    for (; fraction > 0; fraction = fraction % 100 * 10)
        put_char(out, (char)('0' + fraction / 100));
}

static inline void put_pair(svg *out, double x, double y) {
    put_number(out, x);
    put_char(out, ' ');
    put_number(out, y);
}

static inline void open_attribute(svg *out, const char *name) {
    put_char(out, ' ');
    put(out, name);
    put(out, "=\"");
}

static inline void put_attribute(svg *out, const char *name, double number) {
    open_attribute(out, name);
    put_number(out, number);
    put_char(out, '"');
}

/* Opacity stands apart because SVG 1.1 has no #rrggbbaa. */
static inline void put_color(svg *out, const char *name, const char *opacity_name,
                             boxwood_color color) {
    open_attribute(out, name);
    put_char(out, '#');
    for (int shift = 28; shift >= 8; shift -= 4)
        put_char(out, "0123456789abcdef"[color >> shift & 0xF]);
    put_char(out, '"');
    if (bw_alpha(color) != 0xFF)
        put_attribute(out, opacity_name, bw_alpha(color) / 255.0);
}

static inline void put_fill(svg *out, boxwood_color color) {
    if (bw_alpha(color))
        put_color(out, "fill", "fill-opacity", color);
    else
        put(out, " fill=\"none\"");
}

static inline void put_extent(svg *out, const boxwood_rect *rect) {
    put_attribute(out, "x", rect->left);
    put_attribute(out, "y", rect->top);
    put_attribute(out, "width", rect->right - rect->left);
    put_attribute(out, "height", rect->bottom - rect->top);
}

static inline void put_id(svg *out, bw_id id) {
    put(out, id.stem);
    if (id.number > 0) {
        put_char(out, '-');
        put_whole(out, id.number);
    }
}

static inline void put_own_id(svg *out, bw_id id) {
    open_attribute(out, "id");
    put_id(out, id);
    put_char(out, '"');
}

static inline void put_reference(svg *out, const char *name, bw_id id) {
    open_attribute(out, name);
    put(out, "url(#");
    put_id(out, id);
    put(out, ")\"");
}

/* markup.c */

/* Writes the start of a tag, with the mark's name and clip. */
void bw_svg_open_element(svg *out, const char *tag, const boxwood_mark *mark);

/* Sets the id of what has this key. Returns true if it is new, and so must now be written. */
bool bw_svg_define(svg *out, const char *stem, const void *key, size_t key_size, bw_id *id);

/* Writes a whole file in base 64. Fits boxwood_writer, with the SVG for `user`. */
bool bw_svg_put_file(void *user, const char *bytes, size_t length);

/* shapes.c, text.c and images.c */
void bw_svg_put_shape(svg *out, const bw_fitted_mark *fitted);
void bw_svg_put_text(svg *out, const boxwood_mark *mark);
void bw_svg_put_image(svg *out, const bw_fitted_mark *fitted);

#endif
