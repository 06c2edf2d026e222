/* Breaks lines at spaces and hyphens, for a game that can at most measure a string. */
#include "picture/prose.h"

static const double estimated_width = 0.6; /* of a character, in font sizes */

enum {
    FIRST_GUESS = 32 /* bytes; most labels are measured once */
};

/* The text is the picture's own, so it can be ended for a moment. */
static double measure_in(const bw_picture *picture, char *text, size_t length, double font_size) {
    double width = 0;
    if (picture->measure_text) {
        char next = text[length];
        text[length] = '\0';
        width = picture->measure_text(picture->user, text, font_size);
        text[length] = next;
        return width;
    }
    for (size_t i = 0; i < length; i++)
        width += !bw_continues_character(text[i]);
    return width * estimated_width * font_size;
}

static double measure(const bw_picture *picture, const boxwood_paragraph *paragraph, size_t start,
                      size_t end) {
    double width = 0;
    size_t at = 0;
    for (const boxwood_span *span = paragraph->spans; at < end; span = span->next) {
        size_t from = at > start ? at : start;
        at += span->length;
        if (at > from)
            width += measure_in(picture, (char *)paragraph->text + from,
                                (at < end ? at : end) - from, span->font_size);
    }
    return width;
}

static size_t character_start(const boxwood_paragraph *paragraph, size_t at) {
    while (at < paragraph->length && bw_continues_character(paragraph->text[at]))
        at++;
    return at < paragraph->length ? at : paragraph->length;
}

/* Where the characters that fit end. The guess doubles and then halves, so the cost follows the
 * answer and not the length of the text. */
static size_t longest_fit(const bw_picture *picture, const boxwood_paragraph *paragraph,
                          size_t start) {
    size_t fits = start, too_long = SIZE_MAX;
    while (fits < paragraph->length) {
        size_t step = too_long == SIZE_MAX ? fits - start + FIRST_GUESS : (too_long - fits + 1) / 2;
        size_t guess = character_start(paragraph, fits + step);
        if (guess >= too_long)
            guess = character_start(paragraph, fits + 1);
        if (guess >= too_long)
            break;
        *(measure(picture, paragraph, start, guess) <= paragraph->width ? &fits : &too_long) =
            guess;
    }
    return fits;
}

static size_t find_break(const bw_picture *picture, const boxwood_paragraph *paragraph,
                         size_t start) {
    const char *text = paragraph->text;
    size_t fits = longest_fit(picture, paragraph, start);
    for (size_t at = fits; at > start && fits < paragraph->length && !paragraph->within_words; at--)
        if (text[at] == ' ' || (text[at - 1] == '-' && at > start + 1))
            return at;
    return fits > start ? fits : character_start(paragraph, start + 1);
}

void bw_lay_out_plainly(const bw_picture *picture, const boxwood_paragraph *paragraph) {
    bool wraps = !isinf(paragraph->width);
    for (size_t start = 0, next;; start = next) {
        size_t end = next = wraps ? find_break(picture, paragraph, start) : paragraph->length;
        while (next < paragraph->length && paragraph->text[next] == ' ')
            next++;
        while (wraps && end > start && paragraph->text[end - 1] == ' ')
            end--;
        boxwood_line line = {next - start, .width = measure(picture, paragraph, start, end)};
        if (!paragraph->take_line(paragraph, &line))
            return;
    }
}
