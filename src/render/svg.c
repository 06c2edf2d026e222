/* SVG, written directly so that names stay ids and text stays text. */
#include "render/crop.h"
#include "render/render.h"
#include "render/svg_ids.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct svg {
    boxwood_writer *write;
    void *user;
    bool failed;
    boxwood_rect view;
    bw_ids *ids;
    boxwood_rect clip; /* the latest, which the lines of one label share */
    bw_id clip_id;
    size_t used;
    char buffer[16384];
} svg;

static void flush(svg *out) {
    out->failed = out->failed || !out->write(out->user, out->buffer, out->used);
    out->used = 0;
}

static void put_char(svg *out, char c) {
    if (out->used == sizeof out->buffer)
        flush(out);
    out->buffer[out->used++] = c;
}

static void put(svg *out, const char *markup) {
    for (; *markup; markup++)
        put_char(out, *markup);
}

static void put_escaped(svg *out, const char *text) {
    static const char *const ENTITIES['>' + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;",   ['>'] = "&gt;",   ['"'] = "&quot;",
        ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
    };
    for (; *text; text++) {
        unsigned char c = *text;
        if (c <= '>' && ENTITIES[c])
            put(out, ENTITIES[c]);
        else
            put_char(out, *text);
    }
}

static void put_whole(svg *out, uint64_t number) {
    if (number >= 10)
        put_whole(out, number / 10);
    put_char(out, (char)('0' + number % 10));
}

/* To a thousandth, without trailing zeros, in any locale. */
static void put_number(svg *out, double number) {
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

static void put_pair(svg *out, double x, double y) {
    put_number(out, x);
    put_char(out, ' ');
    put_number(out, y);
}

static void open_attribute(svg *out, const char *name) {
    put_char(out, ' ');
    put(out, name);
    put(out, "=\"");
}

static void put_attribute(svg *out, const char *name, double number) {
    open_attribute(out, name);
    put_number(out, number);
    put_char(out, '"');
}

/* Opacity stands apart because SVG 1.1 has no #rrggbbaa. */
static void put_color(svg *out, const char *name, const char *opacity_name, boxwood_color color) {
    open_attribute(out, name);
    put_char(out, '#');
    for (int shift = 28; shift >= 8; shift -= 4)
        put_char(out, "0123456789abcdef"[color >> shift & 0xF]);
    put_char(out, '"');
    if (bw_alpha(color) != 0xFF)
        put_attribute(out, opacity_name, bw_alpha(color) / 255.0);
}

static void put_fill(svg *out, boxwood_color color) {
    if (bw_alpha(color))
        put_color(out, "fill", "fill-opacity", color);
    else
        put(out, " fill=\"none\"");
}

static void put_extent(svg *out, const boxwood_rect *rect) {
    put_attribute(out, "x", rect->left);
    put_attribute(out, "y", rect->top);
    put_attribute(out, "width", rect->right - rect->left);
    put_attribute(out, "height", rect->bottom - rect->top);
}

static void put_id(svg *out, bw_id id) {
    put(out, id.stem);
    if (id.number > 0) {
        put_char(out, '-');
        put_whole(out, id.number);
    }
}

static void put_name(svg *out, const char *name) {
    bw_id id = bw_ids_for_name(out->ids, name);
    open_attribute(out, "id");
    put_id(out, id);
    if (id.number > 0 || strcmp(id.stem, name) != 0) {
        put(out, "\" data-name=\"");
        put_escaped(out, name);
    }
    put_char(out, '"');
}

static void define_clip(svg *out, const boxwood_rect *wanted) {
    boxwood_rect clip = bw_rect_within(wanted, &out->view);
    if (out->clip_id.stem && clip.left == out->clip.left && clip.top == out->clip.top &&
        clip.right == out->clip.right && clip.bottom == out->clip.bottom)
        return;
    out->clip = clip;
    out->clip_id = bw_ids_for_clip(out->ids);
    put(out, "<clipPath id=\"");
    put_id(out, out->clip_id);
    put(out, "\"><rect");
    put_extent(out, &clip);
    put(out, "/></clipPath>\n");
}

static void open_element(svg *out, const char *tag, const boxwood_mark *mark) {
    if (mark->clip)
        define_clip(out, mark->clip);
    put_char(out, '<');
    put(out, tag);
    if (mark->name)
        put_name(out, mark->name);
    if (mark->clip) {
        put(out, " clip-path=\"url(#");
        put_id(out, out->clip_id);
        put(out, ")\"");
    }
}

static void put_text(svg *out, const boxwood_mark *mark) {
    open_element(out, "text", mark);
    put_attribute(out, "x", mark->x1);
    put_attribute(out, "y", mark->y1);
    put_attribute(out, "font-size", mark->font_size);
    if (mark->align != BOXWOOD_ALIGN_LEFT)
        put(out, mark->align == BOXWOOD_ALIGN_CENTER ? " text-anchor=\"middle\""
                                                     : " text-anchor=\"end\"");
    put_fill(out, mark->fill);
    /* Browsers do not inherit this from the root. */
    if (strpbrk(mark->text, " \t"))
        put(out, " xml:space=\"preserve\"");
    put_char(out, '>');
    put_escaped(out, mark->text);
    put(out, "</text>\n");
}

static void open_slope(svg *out, const boxwood_mark *mark) {
    bw_vertex corners[4];
    bw_slope_corners(&(bw_fitted_mark){.mark = *mark}, corners);
    open_element(out, "polygon", mark);
    open_attribute(out, "points");
    for (int i = 0; i < 4; i++) {
        put_pair(out, corners[i].x, corners[i].y);
        put_char(out, i < 3 ? ' ' : '"');
    }
    if (mark->stroke)
        put(out, " stroke-linejoin=\"round\"");
}

static void open_shape(svg *out, const boxwood_mark *mark) {
    if (mark->kind == BOXWOOD_MARK_BOX) {
        open_element(out, "rect", mark);
        put_extent(out, &(boxwood_rect){mark->x1, mark->y1, mark->x2, mark->y2});
        if (mark->radius > 0)
            put_attribute(out, "rx", mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_CIRCLE) {
        open_element(out, "circle", mark);
        put_attribute(out, "cx", mark->x1);
        put_attribute(out, "cy", mark->y1);
        put_attribute(out, "r", mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_SLOPE) {
        open_slope(out, mark);
    } else {
        open_element(out, "line", mark);
        put_attribute(out, "x1", mark->x1);
        put_attribute(out, "y1", mark->y1);
        put_attribute(out, "x2", mark->x2);
        put_attribute(out, "y2", mark->y2);
    }
}

static void put_shape(svg *out, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    open_shape(out, mark);
    if (mark->kind != BOXWOOD_MARK_LINE)
        put_fill(out, mark->fill);
    if (mark->stroke) {
        put_color(out, "stroke", "stroke-opacity", mark->stroke);
        if (mark->stroke_width != 1)
            put_attribute(out, "stroke-width", mark->stroke_width);
    }
    /* As a transform, the shift leaves the coordinates as the script gave them. */
    if (fitted->shift_x != 0 || fitted->shift_y != 0) {
        put(out, " transform=\"translate(");
        put_pair(out, fitted->shift_x, fitted->shift_y);
        put(out, ")\"");
    }
    put(out, "/>\n");
}

static void put_vertex(void *out, bw_vertex vertex, bool first) {
    put_char(out, first ? 'M' : 'L');
    put_pair(out, vertex.x, vertex.y);
}

static void put_area(svg *out, const bw_fitted_mark *fitted, boxwood_color color,
                     void (*trace)(bw_cropper *, const bw_fitted_mark *)) {
    if (!color)
        return;
    put(out, "<path d=\"");
    trace(&(bw_cropper){.view = out->view, .emit = put_vertex, .user = out}, fitted);
    put_char(out, '"');
    put_fill(out, color);
    put(out, "/>");
}

static void put_cropped(svg *out, const bw_fitted_mark *fitted) {
    open_element(out, "g", &fitted->mark);
    put_char(out, '>');
    put_area(out, fitted, fitted->mark.fill, bw_crop_fill);
    put_area(out, fitted, fitted->mark.stroke, bw_crop_stroke);
    put(out, "</g>\n");
}

static void put_mark(svg *out, const boxwood_mark *mark) {
    bw_fitted_mark fitted;
    if (!bw_fit_mark(mark, &out->view, &fitted))
        return;
    if (mark->kind == BOXWOOD_MARK_TEXT)
        put_text(out, &fitted.mark);
    else if (fitted.needs_cropping)
        put_cropped(out, &fitted);
    else
        put_shape(out, &fitted);
}

static void put_opening(svg *out, const boxwood_drawing *drawing) {
    put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    put_attribute(out, "width", drawing->width);
    put_attribute(out, "height", drawing->height);
    put(out, " viewBox=\"0 0 ");
    put_pair(out, drawing->width, drawing->height);
    put(out, "\" font-family=\"" BW_FONT_FAMILY "\">\n");
    if (drawing->title) {
        put(out, "<title>");
        put_escaped(out, drawing->title);
        put(out, "</title>\n");
    }
    if (bw_alpha(drawing->background)) {
        put(out, "<rect width=\"100%\" height=\"100%\"");
        put_fill(out, drawing->background);
        put(out, "/>\n");
    }
}

const char *bw_render_svg(const boxwood_drawing *drawing, boxwood_writer *write, void *user) {
    svg out = {.write = write,
               .user = user,
               .view = {0, 0, drawing->width, drawing->height},
               .ids = bw_ids_create(drawing)};
    if (!out.ids)
        return "out of memory";
    put_opening(&out, drawing);
    for (size_t i = 0; i < drawing->mark_count && !out.failed; i++)
        put_mark(&out, boxwood_drawing_mark(drawing, i));
    put(&out, "</svg>\n");
    flush(&out);
    bw_ids_destroy(out.ids);
    return out.failed ? "the writer failed" : NULL;
}
