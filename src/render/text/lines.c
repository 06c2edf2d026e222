/* Pango says where a paragraph may break. Each line is then measured by itself, just as it will be
 * painted, so text that was measured to fit always does. */
#include "base/text.h"
#include "render/text/shaping.h"
#include "render/text/text.h"

#include <stdlib.h>

static const char SOFT_HYPHEN[] = "\xC2\xAD";
/* In font sizes: a line may come out this much narrower than it was within its paragraph. */
static const double LEEWAY = 0.25, FIRST_RETREAT = 0.01;

/* The place before a byte of the paragraph. */
typedef struct place {
    double x; /* along the unbroken text */
    bool ends_word, ends_character;
} place;

/* NULL when out of memory. */
static place *find_places(const bw_phrase *whole, const bw_shaped *shaped) {
    place *places = calloc(whole->length + 1, sizeof *places);
    if (!places)
        return NULL;
    for (const GSList *runs = shaped->line->runs; runs; runs = runs->next) {
        const PangoGlyphItem *run = runs->data;
        for (int i = 0; i < run->glyphs->num_glyphs; i++)
            places[run->item->offset + run->glyphs->log_clusters[i] + 1].x +=
                run->glyphs->glyphs[i].geometry.width * shaped->unit;
    }
    const PangoLogAttr *rules = bw_pango.pango_layout_get_log_attrs_readonly(shaped->layout, NULL);
    for (size_t at = 1; at <= whole->length; at++) {
        places[at].x += places[at - 1].x;
        if (at < whole->length && bw_continues_character(whole->text[at]))
            continue;
        rules++;
        places[at].ends_word = rules->is_line_break;
        places[at].ends_character = rules->is_cursor_position;
    }
    return places;
}

static size_t without_spaces(const char *text, size_t length) {
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return length;
}

static double width_of_line(bw_phrase rest, size_t length, bool may_hyphenate) {
    rest.ends_in_hyphen = may_hyphenate && length < rest.length && length >= 2 &&
                          memcmp(rest.text + length - 2, SOFT_HYPHEN, 2) == 0;
    rest.length = without_spaces(rest.text, length) - rest.ends_in_hyphen;
    return bw_shape(&rest).width;
}

/* The last break that seems to fit, or else the end of the first character. Spaces stay on the
 * line before a break. */
static size_t choose_break(const bw_phrase *rest, const place *places, double room,
                           bool within_words) {
    size_t word = 0, character = 0;
    for (size_t at = 1; at <= rest->length; at++) {
        if (character > 0 && rest->text[at - 1] != ' ' && places[at].x - places->x > room)
            break;
        word = places[at].ends_word ? at : word;
        character = places[at].ends_character ? at : character;
    }
    return word > 0 && !within_words ? word : character > 0 ? character : rest->length;
}

static boxwood_line fit_line(const boxwood_paragraph *paragraph, const bw_phrase *rest,
                             const place *places) {
    double size = rest->first.font_size, room = paragraph->width + LEEWAY * size;
    double retreat = FIRST_RETREAT * size;
    for (;;) {
        size_t length = choose_break(rest, places, room, paragraph->within_words);
        double width = width_of_line(*rest, length, !paragraph->within_words);
        if (width <= paragraph->width || !(room > 0 && retreat > 0))
            return (boxwood_line){length, width, rest->direction};
        room = fmin(room, places[without_spaces(rest->text, length)].x - places->x) - retreat;
        retreat *= 2;
    }
}

static void skip(bw_phrase *rest, size_t length) {
    rest->text += length;
    rest->length -= length;
    while (length >= rest->first.length && rest->first.next) {
        length -= rest->first.length;
        rest->first = *rest->first.next;
    }
    rest->first.length -= length;
}

void bw_lay_out_text(void *user, const boxwood_paragraph *paragraph) {
    (void)user;
    bw_phrase rest = {paragraph->text, paragraph->length, *paragraph->spans,
                      .direction = paragraph->direction};
    bw_shaped shaped = bw_shape(&rest);
    rest.direction = shaped.direction;
    place *places =
        shaped.layout && shaped.width > paragraph->width ? find_places(&rest, &shaped) : NULL;
    if (!places) {
        bool has_spaces = !isinf(paragraph->width) && rest.text[rest.length - 1] == ' ';
        double width = has_spaces ? width_of_line(rest, rest.length, false) : shaped.width;
        paragraph->take_line(paragraph, &(boxwood_line){rest.length, width, rest.direction});
    }
    while (places && rest.length > 0) {
        boxwood_line line = fit_line(paragraph, &rest, places + (rest.text - paragraph->text));
        if (!paragraph->take_line(paragraph, &line))
            break;
        skip(&rest, line.length);
    }
    free(places);
}
