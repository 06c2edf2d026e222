/* Paints a shaped line. Only the glyphs in view reach Cairo, so neither a long line nor a huge
 * font can overflow it. */
#include "base/text.h"
#include "render/common/cairo_paths.h"
#include "render/text/shaping.h"
#include "render/text/text.h"

#include <string.h>

/* Larger text is painted as cropped outlines, and larger emoji not at all. */
static const double LARGEST_SIZE = 4096, SMALLEST_SIZE = 0.01;
static const double LONGEST_WHOLE_RUN = 1e6; /* in pixels */
/* In font sizes: how far glyphs may reach from the baseline, and past their own widths. */
static const double ASCENT = 1.5, DESCENT = 0.75, OVERHANG = 0.75;

static uint32_t lacking;

uint32_t bw_take_lacking_character(void) {
    uint32_t character = lacking;
    lacking = 0;
    return character;
}

static bw_phrase phrase_of(const boxwood_mark *mark) {
    size_t length = strlen(mark->text);
    boxwood_span plain = {.length = length, .font_size = mark->font_size, .color = mark->fill};
    return (bw_phrase){mark->text, length, mark->spans ? *mark->spans : plain,
                       .direction = mark->direction};
}

double bw_text_width(const boxwood_mark *mark) {
    bw_phrase phrase = phrase_of(mark);
    return bw_shape(&phrase).width;
}

boxwood_rect bw_level_text_bounds(const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    double size = mark->font_size, width = bw_text_width(mark);
    return bw_moved_rect(
        (boxwood_rect){-OVERHANG * size, -ASCENT * size, width + OVERHANG * size, DESCENT * size},
        mark->x1 + fitted->shift_x - width * bw_share_before_anchor(mark->align),
        mark->y1 + fitted->shift_y);
}

typedef struct typist {
    cairo_t *cairo;
    const boxwood_rect *view;
    const char *text;
    bw_vertex anchor;
    double angle, scale; /* from the size at which the line was shaped to the picture's pixels */
    /* At that size, along the line from its anchor: the next glyph, and what can show. */
    double x, from, to;
} typist;

static cairo_matrix_t placing_at(const typist *pen, double x) {
    cairo_matrix_t placing;
    cairo_matrix_init_translate(&placing, pen->anchor.x, pen->anchor.y);
    cairo_matrix_rotate(&placing, pen->angle);
    cairo_matrix_scale(&placing, pen->scale, pen->scale);
    cairo_matrix_translate(&placing, x, 0);
    return placing;
}

static void paint_cropped(const typist *pen, const PangoGlyphItem *run, double x) {
    enum {
        FINENESS = 16 /* for Cairo's fixed point */
    };
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *tracer = cairo_create(surface);
    cairo_scale(tracer, FINENESS, FINENESS);
    cairo_set_tolerance(tracer, 0.01);
    bw_pango.pango_cairo_glyph_string_path(tracer, run->item->analysis.font, run->glyphs);
    cairo_path_t *path = cairo_copy_path_flat(tracer);
    cairo_matrix_t placing = placing_at(pen, x);
    bw_cropper cropper = bw_cairo_cropper(pen->cairo, pen->view);
    bw_vertex start = {0};
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        bw_vertex to = start;
        if (step->header.type != CAIRO_PATH_CLOSE_PATH) {
            to = (bw_vertex){step[1].point.x, step[1].point.y};
            cairo_matrix_transform_point(&placing, &to.x, &to.y);
        }
        if (step->header.type == CAIRO_PATH_MOVE_TO)
            bw_crop_move_to(&cropper, start = to);
        else
            bw_crop_line_to(&cropper, to);
    }
    cairo_fill(pen->cairo);
    cairo_path_destroy(path);
    cairo_destroy(tracer);
    cairo_surface_destroy(surface);
}

/* Cairo would paint an emoji opaque, on whole pixels, and on paper at 72 dots an inch. So each goes
 * through an image of its own. */
static void paint_emoji(cairo_t *cairo, const PangoGlyphItem *run, boxwood_color color) {
    const int above = BW_SHAPING_SIZE * 5 / 4, height = BW_SHAPING_SIZE * 7 / 4, side = 8;
    double x = 0;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        PangoGlyphString one = {1, run->glyphs->glyphs + i,
                                .log_clusters = run->glyphs->log_clusters + i};
        double width = (double)one.glyphs->geometry.width / PANGO_SCALE;
        cairo_surface_t *image = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32,
            (int)bw_clamp_between(width, BW_SHAPING_SIZE, 4 * BW_SHAPING_SIZE) + 2 * side, height);
        cairo_t *inner = cairo_create(image);
        bw_set_color(inner, color | 0xFF);
        cairo_move_to(inner, side, above);
        bw_pango.pango_cairo_show_glyph_string(inner, run->item->analysis.font, &one);
        cairo_destroy(inner);
        cairo_set_source_surface(cairo, image, x - side, -above);
        cairo_paint_with_alpha(cairo, bw_alpha(color) / 255.0);
        cairo_surface_destroy(image);
        x += width;
    }
}

/* Cairo would write right-to-left glyphs backwards, which readers of PDF take for loose letters. So
 * each cluster goes by itself, from the left. */
static void show_reversed(cairo_t *cairo, const char *text, const PangoGlyphItem *run) {
    int zeros[16] = {0}, end = run->item->length, count = run->glyphs->num_glyphs;
    const int *starts = run->glyphs->log_clusters;
    double x = 0;
    for (int at = 0; at < count;) {
        PangoGlyphString glyphs = {0, run->glyphs->glyphs + at, .log_clusters = zeros};
        PangoItem item = *run->item;
        int start = starts[at];
        cairo_move_to(cairo, x, 0);
        for (; at < count && starts[at] == start && glyphs.num_glyphs < 16;
             at++, glyphs.num_glyphs++)
            x += (double)run->glyphs->glyphs[at].geometry.width / PANGO_SCALE;
        item.offset += start;
        item.length = end - start;
        item.num_chars = 0;
        for (int i = 0; i < item.length; i++)
            item.num_chars += !bw_continues_character(text[item.offset + i]);
        item.analysis.level = 0;
        if (item.length > 0)
            bw_pango.pango_cairo_show_glyph_item(cairo, text,
                                                 &(PangoGlyphItem){&item, .glyphs = &glyphs});
        end = start;
    }
}

/* On an image, Cairo before 1.18 rounds each glyph to a whole pixel, which spaces letters
 * unevenly. Filled paths go exactly where they belong. Paper gets the text with its glyphs. */
static void paint_glyphs(const typist *pen, PangoGlyphItem *run, double x, bool is_whole,
                         boxwood_color color) {
    cairo_t *cairo = pen->cairo;
    bw_set_color(cairo, color);
    if (pen->scale * BW_SHAPING_SIZE > LARGEST_SIZE) {
        paint_cropped(pen, run, x);
        return;
    }
    cairo_matrix_t before, placing = placing_at(pen, x);
    cairo_get_matrix(cairo, &before);
    cairo_transform(cairo, &placing);
    if (run->glyphs->glyphs->attr.is_color) {
        paint_emoji(cairo, run, color);
    } else if (is_whole && run->item->analysis.level % 2 == 1) {
        show_reversed(cairo, pen->text, run);
    } else if (is_whole) {
        bw_pango.pango_cairo_show_glyph_item(cairo, pen->text, run);
    } else {
        bw_pango.pango_cairo_glyph_string_path(cairo, run->item->analysis.font, run->glyphs);
        cairo_fill(cairo);
    }
    cairo_new_path(cairo);
    cairo_set_matrix(cairo, &before);
}

static boxwood_color color_at(const boxwood_span *span, size_t byte) {
    for (; byte >= span->length && span->next; span = span->next)
        byte -= span->length;
    return span->color;
}

static void paint_run(typist *pen, PangoGlyphItem *run, const boxwood_span *spans) {
    PangoGlyphString shown = {0};
    double start = pen->x, shown_start = start;
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        PangoGlyphInfo *glyph = &run->glyphs->glyphs[i];
        double x = pen->x;
        pen->x += (double)glyph->geometry.width / PANGO_SCALE;
        if (pen->x < pen->from || x > pen->to)
            continue;
        if (!shown.glyphs) {
            shown = (PangoGlyphString){0, glyph, .log_clusters = run->glyphs->log_clusters + i};
            shown_start = x;
        }
        shown.num_glyphs = (int)(glyph - shown.glyphs) + 1;
        if (!lacking && glyph->glyph != PANGO_GLYPH_INVALID_INPUT &&
            (glyph->glyph & PANGO_GLYPH_UNKNOWN_FLAG))
            lacking = glyph->glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
    }
    if (!shown.glyphs || !run->item->analysis.font)
        return;
    boxwood_color color = color_at(spans, (size_t)run->item->offset);
    if (!bw_has_pixels(pen->cairo) && (pen->x - start) * pen->scale < LONGEST_WHOLE_RUN)
        paint_glyphs(pen, run, start, true, color);
    else
        paint_glyphs(pen, &(PangoGlyphItem){run->item, .glyphs = &shown}, shown_start, false,
                     color);
}

const char *bw_paint_text(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    bw_vertex anchor = {mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y};
    boxwood_rect level = bw_turned_bounds(view, -mark->angle, anchor);
    level = bw_grown_rect(bw_moved_rect(level, -anchor.x, -anchor.y), 2 * ASCENT * mark->font_size);
    if (mark->font_size < SMALLEST_SIZE || !*mark->text || level.top > 0 || level.bottom < 0)
        return NULL;
    bw_phrase phrase = phrase_of(mark);
    bw_shaped shaped = bw_shape(&phrase);
    if (!shaped.layout)
        return bw_start_pango() ? bw_start_pango() : "out of memory";
    double scale = shaped.unit * PANGO_SCALE;
    typist pen = {cairo,
                  view,
                  bw_pango.pango_layout_get_text(shaped.layout),
                  anchor,
                  mark->angle,
                  scale,
                  -shaped.width * bw_share_before_anchor(mark->align) / scale,
                  level.left / scale,
                  level.right / scale};
    for (const GSList *runs = shaped.line->runs; runs && pen.x <= pen.to; runs = runs->next)
        paint_run(&pen, runs->data, &phrase.first);
    return NULL;
}
