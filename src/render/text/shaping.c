/* Lines are kept by their text and faces, whatever their size and colour. */
#include "render/text/shaping.h"

#include "base/text.h"
#include "render/common/cache.h"
#include "render/common/digest.h"
#include "render/text/text.h"

#include <stdlib.h>

/* In bytes; the last two are guesses at what Pango holds. */
enum {
    BUDGET = 32 << 20,
    COST_OF_A_LINE = 800,
    COST_OF_A_BYTE = 40
};

void bw_copy_for_cairo(const char *text, size_t length, char *copy) {
    for (size_t at = 0, size; at < length; at += size) {
        uint32_t code;
        size = bw_read_utf8(text + at, length - at, &code);
        if ((code >= 0xFDD0 && code <= 0xFDEF) || (code & 0xFFFE) == 0xFFFE)
            code = size == 3 ? 0xFFFD : 0x10FFFD;
        bw_write_utf8(code < ' ' ? ' ' : code, copy + at);
    }
}

#define EACH_SPAN(span, start, phrase)                                                             \
    for (const boxwood_span *(span) = &(phrase)->first; (span) && (start) < (phrase)->length;      \
         (start) += (span)->length, (span) = (span)->next)

static double largest_size(const bw_phrase *phrase) {
    double largest = 0;
    size_t start = 0;
    EACH_SPAN(span, start, phrase) {
        largest = fmax(largest, span->font_size);
    }
    return largest;
}

static int size_in_units(const boxwood_span *span, double unit) {
    return (int)bw_clamp_between(round(span->font_size / unit), 1, BW_SHAPING_SIZE * PANGO_SCALE);
}

static uint64_t digest_styles(const bw_phrase *phrase, double unit) {
    uint64_t digest = 0;
    size_t start = 0;
    EACH_SPAN(span, start, phrase) {
        digest =
            bw_digest_word(bw_digest_face(digest, span), start << 32 | size_in_units(span, unit));
    }
    return digest;
}

static void add_style(PangoAttrList *list, const boxwood_span *span, size_t start, double unit) {
    char own[BW_FILE_FAMILY_SIZE];
    if (span->font)
        bw_open_font_file(span->font, own);
    const char *family = span->font ? own : span->family;
    int size = size_in_units(span, unit);
    PangoAttribute *attributes[] = {
        family ? bw_pango.pango_attr_family_new(family) : NULL,
        span->bold ? bw_pango.pango_attr_weight_new(PANGO_WEIGHT_BOLD) : NULL,
        span->italic ? bw_pango.pango_attr_style_new(PANGO_STYLE_ITALIC) : NULL,
        size < BW_SHAPING_SIZE * PANGO_SCALE ? bw_pango.pango_attr_size_new_absolute(size) : NULL,
        /* Any colour of its own makes the span a run of its own. */
        start > 0 ? bw_pango.pango_attr_foreground_new((guint16)start, 0, 0) : NULL};
    for (size_t i = 0; i < sizeof attributes / sizeof(PangoAttribute *); i++)
        if (attributes[i]) {
            attributes[i]->start_index = (guint)start;
            attributes[i]->end_index = (guint)(start + span->length);
            bw_pango.pango_attr_list_insert(list, attributes[i]);
        }
}

static PangoLayout *lay_out(const bw_phrase *phrase, const char *text, double unit,
                            boxwood_direction direction) {
    PangoAttrList *styles = bw_pango.pango_attr_list_new();
    size_t start = 0;
    EACH_SPAN(span, start, phrase) {
        add_style(styles, span, start, unit);
    }
    PangoLayout *layout = bw_pango.pango_layout_new(bw_pango_context(direction));
    bw_pango.pango_layout_set_single_paragraph_mode(layout, TRUE);
    bw_pango.pango_layout_set_auto_dir(layout, direction == BOXWOOD_EITHER_DIRECTION);
    bw_pango.pango_layout_set_text(layout, text, (int)phrase->length);
    bw_pango.pango_layout_set_attributes(layout, styles);
    bw_pango.pango_attr_list_unref(styles);
    return layout;
}

static void release_layout(void *layout) {
    bw_pango.g_object_unref(layout);
}

static PangoLayout *find_layout(const bw_phrase *phrase, double unit, boxwood_direction direction) {
    static bw_cache layouts = {BUDGET, .release = release_layout};
    uint64_t styles = bw_digest_word(digest_styles(phrase, unit), direction);
    size_t size = sizeof styles + phrase->length;
    char *key = malloc(size);
    if (!key)
        return NULL;
    memcpy(key, &styles, sizeof styles);
    bw_copy_for_cairo(phrase->text, phrase->length - phrase->ends_in_hyphen, key + sizeof styles);
    if (phrase->ends_in_hyphen)
        key[size - 1] = '-';
    PangoLayout *layout = bw_cache_find(&layouts, key, size);
    if (!layout)
        layout =
            bw_cache_add(&layouts, key, size, lay_out(phrase, key + sizeof styles, unit, direction),
                         COST_OF_A_LINE + COST_OF_A_BYTE * phrase->length);
    free(key);
    return layout;
}

static bw_shaped shape_towards(const bw_phrase *phrase, boxwood_direction direction) {
    bw_shaped shaped = {.unit = largest_size(phrase) / (BW_SHAPING_SIZE * PANGO_SCALE)};
    if (shaped.unit == 0 || bw_start_pango() ||
        !(shaped.layout = find_layout(phrase, shaped.unit, direction)))
        return shaped;
    shaped.line = bw_pango.pango_layout_get_line_readonly(shaped.layout, 0);
    shaped.direction = shaped.line->resolved_dir == PANGO_DIRECTION_RTL ? BOXWOOD_RIGHT_TO_LEFT
                                                                        : BOXWOOD_LEFT_TO_RIGHT;
    int64_t width = 0; /* Pango's own sum is an int */
    for (const GSList *runs = shaped.line->runs; runs; runs = runs->next) {
        const PangoGlyphString *glyphs = ((const PangoGlyphItem *)runs->data)->glyphs;
        for (int i = 0; i < glyphs->num_glyphs; i++)
            width += glyphs->glyphs[i].geometry.width;
    }
    shaped.width = (double)width * shaped.unit;
    return shaped;
}

/* Most lines run the way of their own letters, and so are shaped only once. */
bw_shaped bw_shape(const bw_phrase *phrase) {
    bw_shaped shaped = shape_towards(phrase, BOXWOOD_EITHER_DIRECTION);
    return phrase->direction == BOXWOOD_EITHER_DIRECTION || phrase->direction == shaped.direction
               ? shaped
               : shape_towards(phrase, phrase->direction);
}
