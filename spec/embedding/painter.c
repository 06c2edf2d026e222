/* A game without libraries for text or images. It prints each page of scene.lua as Lua.
 * Usage: painter TEXT SCALE    TEXT is what it gives for text: nothing, measure, layout or careless
 */
#include "boxwood.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    size_t longest, total; /* of the paragraphs, in bytes */
} tally;

static double measure(void *user, const char *text, double font_size) {
    (void)user;
    return (double)strlen(text) * font_size / 2;
}

/* Each byte is as wide as half the first span's size, and a line may end after any. */
static void lay_out(void *user, const boxwood_paragraph *paragraph) {
    tally *seen = user;
    seen->total += paragraph->length;
    seen->longest = paragraph->length > seen->longest ? paragraph->length : seen->longest;
    double each = paragraph->spans->font_size / 2, fit = paragraph->width / each;
    boxwood_line line = {0};
    for (size_t left = paragraph->length;; left -= line.length) {
        line.length = fit >= (double)left ? left : fit >= 1 ? (size_t)fit : 1;
        line.width = (double)line.length * each;
        if (!paragraph->take_line(paragraph, &line))
            return;
    }
}

static void lay_out_carelessly(void *user, const boxwood_paragraph *paragraph) {
    (void)user;
    for (size_t length = 1; length < 1000; length *= 10)
        paragraph->take_line(paragraph, &(boxwood_line){length, -1, BOXWOOD_EITHER_DIRECTION});
}

static void print_numbers(const char *key, const double *numbers, size_t count) {
    printf("%s={", key);
    for (size_t i = 0; i < count; i++)
        printf("%.17g,", numbers[i]);
    printf("},");
}

static void print_mark(const boxwood_mark *mark) {
    static const char *const kinds[] = {"box",   "circle",  "line", "text",
                                        "slope", "polygon", "path", "image"};
    printf("{kind='%s',fill='%08x',stroke='%08x',radius=%.17g,angle=%.17g,", kinds[mark->kind],
           mark->fill, mark->stroke, mark->radius, mark->angle);
    print_numbers("at", (const double[]){mark->x1, mark->y1, mark->x2, mark->y2}, 4);
    print_numbers("points", mark->points, 2 * (size_t)mark->point_count);
    const boxwood_rect *clip = mark->clip;
    if (clip)
        print_numbers("clip", (const double[]){clip->left, clip->top, clip->right, clip->bottom},
                      4);
    if (mark->line_style) {
        print_numbers("dashes", mark->line_style->dashes, mark->line_style->dash_count);
        printf("dash_offset=%.17g,", mark->line_style->dash_offset);
    }
    const char *text = mark->text;
    if (text)
        printf("text=[[%s]],", text);
    for (const boxwood_span *span = mark->spans; text && span; span = span->next) {
        printf("[[%.*s|%g|%08x|%d%d|%s]],", (int)span->length, text, span->font_size, span->color,
               span->bold, span->italic, span->family ? span->family : "");
        text += span->length;
    }
    const boxwood_image *image = mark->image;
    if (image)
        printf("part={%d,%d,%d,%d},tile=%.17g,has_pixels=%s,cut=", image->x, image->y, image->width,
               image->height, image->tile_width, image->file->pixels ? "true" : "false");
    if (image && image->cut)
        print_mark(image->cut);
    printf("%s},", image && !image->cut ? "nil" : "");
}

int main(int count, char **words) {
    if (count != 3)
        return 2;
    tally seen = {0};
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.user = &seen;
    options.measure_text = strcmp(words[1], "measure") == 0 ? measure : NULL;
    options.lay_out_text = strcmp(words[1], "layout") == 0     ? lay_out
                           : strcmp(words[1], "careless") == 0 ? lay_out_carelessly
                                                               : NULL;
    boxwood_runtime *runtime = boxwood_create(&options);
    boxwood_status status = boxwood_load_file(runtime, "scene.lua");
    const boxwood_drawing *drawing;
    for (size_t page = 0; status == BOXWOOD_OK; page++) {
        status = boxwood_draw_page(runtime, page, strtod(words[2], NULL), &drawing);
        if (status != BOXWOOD_OK)
            break;
        printf("{longest=%zu,total=%zu,", seen.longest, seen.total);
        print_numbers("size", (const double[]){drawing->width, drawing->height}, 2);
        print_numbers("paper", (const double[]){drawing->paper_width, drawing->paper_height}, 2);
        for (size_t i = 0; i < drawing->mark_count; i++)
            print_mark(boxwood_drawing_mark(drawing, i));
        printf("},");
    }
    if (status != BOXWOOD_MISUSE)
        fprintf(stderr, "%s\n", boxwood_error(runtime));
    boxwood_destroy(runtime);
}
