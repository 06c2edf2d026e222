/* Prepares text and gathers its lines. */
#include "picture/prose.h"

#include <string.h>

enum {
    PIECE = 4096,      /* bytes of an unbroken line that are measured at once */
    FIRST_GUESS = 1024 /* bytes of a paragraph; doubled while they make less than a line */
};

/* Lets a width that was measured fit again, after the rounding of a box's edges. */
static const double slack = 1e-4;

static size_t tidy(char *text, bool keeps_soft_hyphens) {
    char *out = text;
    for (const char *in = text; *in; in++)
        if (!keeps_soft_hyphens && strncmp(in, BW_SOFT_HYPHEN, 2) == 0)
            in++;
        else if (in[0] != '\r' || in[1] != '\n')
            *out++ = *in == '\r' ? '\n' : *in == '\t' ? ' ' : *in;
    *out = '\0';
    return (size_t)(out - text);
}

static void add_run(bw_picture *picture, const char *bytes, const bw_run *run,
                    const bw_look *look) {
    bw_prose *prose = &picture->prose;
    boxwood_span span = run->span;
    span.font_size = run->has_size ? bw_pixel_size(span.font_size * look->scale) : look->font_size;
    span.color = run->has_color ? bw_faded(span.color, look->opacity) : look->text_color;
    if (span.font_size == 0)
        return;
    char *end = prose->text.at + prose->text.count;
    bw_clean_text((bw_text){bytes, span.length}, end);
    size_t length = tidy(end, picture->lay_out_text != NULL);
    if (length == 0)
        return;
    prose->text.count += length;
    prose->runs.at[prose->runs.count++] = (bw_prose_run){span, prose->text.count};
    prose->largest_size = bw_max(span.font_size, prose->largest_size);
}

void bw_take_up_label(bw_picture *picture, const bw_style *style, const bw_look *look) {
    bw_prose *prose = &picture->prose;
    const bw_run *runs =
        style->rich ? style->rich->runs : &(bw_run){.span.length = style->label.length};
    size_t count = style->rich ? style->rich->run_count : 1;
    prose->text.count = prose->runs.count = prose->lines.count = 0;
    prose->largest_size = 0;
    if (BW_PICTURE_RESERVE(picture, prose.text, bw_room_to_clean(style->label)) &&
        BW_PICTURE_RESERVE(picture, prose.runs, count) &&
        BW_PICTURE_RESERVE(picture, prose.slice, count)) {
        const char *bytes = style->label.bytes;
        for (size_t i = 0; i < count; bytes += runs[i++].span.length)
            add_run(picture, bytes, &runs[i], look);
    }
    if (prose->runs.count == 0)
        prose->largest_size = runs->has_size ? runs->span.font_size * look->scale : look->font_size;
}

/* The run that holds that byte, or else the last. */
static const bw_prose_run *run_at(const bw_prose *prose, size_t byte) {
    size_t low = 0, high = prose->runs.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (prose->runs.at[middle].end <= byte)
            low = middle + 1;
        else
            high = middle;
    }
    return &prose->runs.at[low];
}

boxwood_span *bw_slice_spans(bw_picture *picture, size_t start, size_t end) {
    boxwood_span *span = picture->prose.slice.at;
    for (const bw_prose_run *run = run_at(&picture->prose, start);; start = run++->end, span++) {
        *span = run->span;
        span->length = (run->end < end ? run->end : end) - start;
        span->next = run->end < end ? span + 1 : NULL;
        if (!span->next)
            return picture->prose.slice.at;
    }
}

static double largest_size(const bw_prose *prose, size_t start, size_t end) {
    if (prose->runs.count <= 1)
        return prose->largest_size;
    const bw_prose_run *run = run_at(prose, start);
    double largest = run->span.font_size;
    while (run->end < end)
        largest = bw_max((++run)->span.font_size, largest);
    return largest;
}

static bool is_soft_hyphen(const bw_prose *prose, size_t at) {
    return strncmp(prose->text.at + at, BW_SOFT_HYPHEN, 2) == 0;
}

size_t bw_copy_shown(const bw_picture *picture, size_t start, size_t end, char *out) {
    size_t length = 0;
    for (size_t at = start; at < end; at++)
        if (is_soft_hyphen(&picture->prose, at))
            at++;
        else
            out[length++] = picture->prose.text.at[at];
    return length;
}

static size_t paragraph_end(const bw_prose *prose, size_t start) {
    return start == prose->text.count ? start : start + strcspn(prose->text.at + start, "\n");
}

static bool add_line(bw_picture *picture, bw_text_line line) {
    bw_prose *prose = &picture->prose;
    if (!BW_PICTURE_RESERVE(picture, prose.lines, prose->lines.count + 1))
        return false;
    line.size = largest_size(prose, line.start, line.end);
    prose->lines.at[prose->lines.count++] = line;
    return true;
}

double bw_split_lines(bw_picture *picture) {
    bw_prose *prose = &picture->prose;
    double height = 0;
    prose->lines.count = 0;
    for (size_t start = 0, end; start <= prose->text.count; start = end + 1) {
        end = paragraph_end(prose, start);
        if (!add_line(picture, (bw_text_line){start, end, .direction = BOXWOOD_EITHER_DIRECTION}))
            break;
        height += BW_LINE_HEIGHT * prose->lines.at[prose->lines.count - 1].size;
    }
    return height;
}

typedef struct request {
    boxwood_paragraph paragraph; /* first, so that the request can be found from it */
    bw_picture *picture;
    size_t at, end;
    bw_text_line first;
    bool wants_all; /* as the picture's lines, and not the first alone */
} request;

/* A careless host must not take us past the text, or into the middle of a character. */
static bool take_line(const boxwood_paragraph *paragraph, const boxwood_line *given) {
    request *asked = (request *)paragraph;
    const bw_prose *prose = &asked->picture->prose;
    if (asked->at == asked->end)
        return false;
    size_t room = asked->end - asked->at;
    size_t end = asked->at + (given->length > 0 && given->length < room ? given->length : room);
    while (bw_continues_character(prose->text.at[end]))
        end++;
    bw_text_line line = {asked->at, end, end, bw_clamp(given->width, 0, 1e100),
                         .direction = given->direction == BOXWOOD_RIGHT_TO_LEFT
                                          ? BOXWOOD_RIGHT_TO_LEFT
                                          : BOXWOOD_LEFT_TO_RIGHT};
    if (!isinf(paragraph->width)) {
        while (line.end > line.start && prose->text.at[line.end - 1] == ' ')
            line.end--;
        bool is_broken = end < asked->end && end >= line.start + 2;
        line.ending = is_broken && is_soft_hyphen(prose, end - 2) ? "-" : NULL;
    }
    if (asked->first.next == 0)
        asked->first = line;
    asked->at = end;
    return asked->wants_all && add_line(asked->picture, line) && end < asked->end;
}

static void ask(bw_picture *picture, request *asked) {
    asked->picture = picture;
    asked->paragraph.take_line = take_line;
    if (bw_should_stop(picture->scene->context))
        picture->status = BW_STOPPED;
    if (picture->status == BW_OK && picture->lay_out_text)
        picture->lay_out_text(picture->user, &asked->paragraph);
    else if (picture->status == BW_OK)
        bw_lay_out_plainly(picture, &asked->paragraph);
    if (asked->first.next == 0)
        take_line(&asked->paragraph, &(boxwood_line){0});
}

/* For at most that many bytes from the start of `rest`. */
static request request_for(bw_picture *picture, const bw_text_line *rest, size_t most,
                           double width) {
    const char *text = picture->prose.text.at;
    size_t start = rest->start, end = rest->end - start > most ? start + most : rest->end;
    while (bw_continues_character(text[end]))
        end--;
    return (request){{text + start, end - start, bw_slice_spans(picture, start, end),
                      bw_max(width + slack, 0), .direction = rest->direction},
                     .at = start,
                     .end = end};
}

bw_text_line bw_measure_piece(bw_picture *picture, bw_text_line line) {
    size_t most = PIECE;
    if (line.end - line.start > PIECE) /* no letter joins or kerns with a space */
        while (most > PIECE / 2 && picture->prose.text.at[line.start + most] != ' ')
            most--;
    request asked = request_for(picture, &line, most, INFINITY);
    ask(picture, &asked);
    asked.first.size = line.size;
    return asked.first;
}

double bw_measure_line(bw_picture *picture, bw_text_line line) {
    double width = 0;
    while (line.start < line.end) {
        bw_text_line piece = bw_measure_piece(picture, line);
        width += piece.width;
        line.start = piece.end;
    }
    return width;
}

/* Adds one or more lines from the start of `rest`. Of those that a part of it makes, the last may
 * have been longer, and so is not used. */
static void add_next_lines(bw_picture *picture, const bw_text_line *rest, double width) {
    size_t before = picture->prose.lines.count, *count = &picture->prose.lines.count;
    for (size_t guess = FIRST_GUESS; *count == before && picture->status == BW_OK; guess *= 2) {
        request asked = request_for(picture, rest, guess, width);
        asked.wants_all = true;
        ask(picture, &asked);
        bool must_keep = *count == before + 1 && guess >= BOXWOOD_LONGEST_PARAGRAPH;
        if (asked.end<rest->end && * count> before && !must_keep)
            --*count;
    }
}

double bw_wrap_lines(bw_picture *picture, double width, double height) {
    bw_prose *prose = &picture->prose;
    bw_text_line rest = {.end = paragraph_end(prose, 0), .direction = BOXWOOD_EITHER_DIRECTION};
    double used = 0;
    prose->lines.count = 0;
    for (size_t taken = 0; rest.start < prose->text.count && picture->status == BW_OK;) {
        if (taken > 0 &&
            used + BW_LINE_HEIGHT * run_at(prose, rest.start)->span.font_size > height + slack)
            break;
        if (rest.start == rest.end)
            add_line(picture, (bw_text_line){rest.start, rest.end, .next = rest.end});
        else
            add_next_lines(picture, &rest, width);
        for (; taken < prose->lines.count; taken++) {
            const bw_text_line *line = &prose->lines.at[taken];
            if (taken > 0 && used + BW_LINE_HEIGHT * line->size > height + slack) {
                prose->lines.count = taken;
                return used;
            }
            used += BW_LINE_HEIGHT * line->size;
            rest.start = line->next;
            rest.direction = line->direction;
        }
        if (rest.start == rest.end && rest.end < prose->text.count)
            rest = (bw_text_line){rest.end + 1, paragraph_end(prose, rest.end + 1),
                                  .direction = BOXWOOD_EITHER_DIRECTION};
    }
    return used;
}

static double measure_ellipsis(bw_picture *picture, boxwood_span span) {
    /* It is measured where the text begins, as a request counts bytes there. */
    char *text = picture->prose.text.at, kept[sizeof BW_ELLIPSIS];
    span.length = sizeof kept - 1;
    request asked = {{text, span.length, &span, .width = INFINITY}, .end = span.length};
    memcpy(kept, text, sizeof kept);
    memcpy(text, BW_ELLIPSIS, sizeof kept);
    ask(picture, &asked);
    memcpy(text, kept, sizeof kept);
    return asked.first.width;
}

bool bw_cut_line_short(bw_picture *picture, bw_text_line *line, double width) {
    bw_text_line rest = *line;
    rest.end = paragraph_end(&picture->prose, line->start);
    width -= measure_ellipsis(picture,
                              run_at(&picture->prose, line->end - (line->end > line->start))->span);
    line->ending = BW_ELLIPSIS;
    line->end = line->start;
    if (width < 0 || rest.start == rest.end)
        return width >= 0;
    size_t guess = 2 * (line->next - line->start) + FIRST_GUESS;
    request asked =
        request_for(picture, &rest,
                    guess < BOXWOOD_LONGEST_PARAGRAPH ? guess : BOXWOOD_LONGEST_PARAGRAPH, width);
    asked.paragraph.within_words = true;
    ask(picture, &asked);
    if (asked.first.width <= width + slack)
        line->end = asked.first.end;
    return true;
}
