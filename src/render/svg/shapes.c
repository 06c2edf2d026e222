/* Boxes, circles, lines, slopes, polygons and paths. */
#include "render/common/crop.h"
#include "render/svg/markup.h"

static void open_shape(svg *out, const boxwood_mark *mark) {
    if (mark->kind == BOXWOOD_MARK_BOX) {
        bw_svg_open_element(out, "rect", mark);
        put_extent(out, &(boxwood_rect){mark->x1, mark->y1, mark->x2, mark->y2});
        if (mark->radius > 0)
            put_attribute(out, "rx", mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_CIRCLE) {
        bw_svg_open_element(out, "circle", mark);
        put_attribute(out, "cx", mark->x1);
        put_attribute(out, "cy", mark->y1);
        put_attribute(out, "r", mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_LINE) {
        bw_svg_open_element(out, "line", mark);
        put_attribute(out, "x1", mark->x1);
        put_attribute(out, "y1", mark->y1);
        put_attribute(out, "x2", mark->x2);
        put_attribute(out, "y2", mark->y2);
    } else {
        bw_fitted_mark unshifted = {.mark = *mark};
        bw_svg_open_element(out, bw_is_closed(mark) ? "polygon" : "polyline", mark);
        open_attribute(out, "points");
        for (size_t i = 0, count = bw_mark_corner_count(mark); i < count; i++) {
            bw_vertex corner = bw_mark_corner(&unshifted, i);
            put_pair(out, corner.x, corner.y);
            put_char(out, i + 1 < count ? ' ' : '"');
        }
    }
}

static void put_line_style(svg *out, const boxwood_line_style *line, double travelled) {
    static const char *const CAPS[] = {"", " stroke-linecap=\"round\"",
                                       " stroke-linecap=\"square\""};
    static const char *const JOINS[] = {"", " stroke-linejoin=\"round\"",
                                        " stroke-linejoin=\"bevel\""};
    put(out, CAPS[line->cap]);
    put(out, JOINS[line->join]);
    if (line->dash_count == 0)
        return;
    open_attribute(out, "stroke-dasharray");
    for (size_t i = 0; i < line->dash_count; i++) {
        put_number(out, line->dashes[i]);
        put_char(out, i + 1 < line->dash_count ? ' ' : '"');
    }
    if (bw_dash_phase(line, travelled) > 0)
        put_attribute(out, "stroke-dashoffset", bw_dash_phase(line, travelled));
}

static void put_paint(svg *out, const bw_fitted_mark *fitted, double travelled) {
    const boxwood_mark *mark = &fitted->mark;
    if (mark->stroke)
        put_line_style(out, &fitted->line, travelled);
    if (mark->kind != BOXWOOD_MARK_LINE || fitted->needs_cropping)
        put_fill(out, mark->fill);
    if (!mark->stroke)
        return;
    put_color(out, "stroke", "stroke-opacity", mark->stroke);
    if (mark->stroke_width != 1)
        put_attribute(out, "stroke-width", mark->stroke_width);
}

/* A cropped shape is one path, but for each stretch of a dashed one. */
typedef struct tracer {
    bw_cropper cropper;
    svg *out;
    const bw_fitted_mark *fitted;
    bool is_open;
} tracer;

static void end_path(const tracer *self) {
    if (self->is_open)
        put(self->out,
            bw_is_closed(&self->fitted->mark) && !self->cropper.makes_stretches ? "Z\"/>" : "\"/>");
}

static void put_vertex(void *user, bw_vertex vertex, bool first) {
    tracer *self = user;
    if (first && (!self->is_open || self->cropper.makes_stretches)) {
        end_path(self);
        put(self->out, "<path");
        put_paint(self->out, self->fitted, self->cropper.travelled);
        open_attribute(self->out, "d");
        self->is_open = true;
    }
    put_char(self->out, first ? 'M' : 'L');
    put_pair(self->out, vertex.x, vertex.y);
}

static void put_traced(svg *out, const bw_fitted_mark *fitted, boxwood_color fill,
                       boxwood_color stroke, void (*trace)(bw_cropper *, const bw_fitted_mark *)) {
    bw_fitted_mark painted = *fitted;
    painted.mark.fill = fill;
    painted.mark.stroke = stroke;
    tracer self = {{bw_grown_rect(out->view, stroke ? bw_stroke_reach(fitted) : 0), put_vertex,
                    &self, .makes_stretches = stroke && fitted->line.dash_count > 0},
                   out,
                   .fitted = &painted};
    if (fill || stroke)
        trace(&self.cropper, fitted);
    end_path(&self);
}

static void put_cropped(svg *out, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    bool is_group = mark->stroke || mark->name || mark->clip; /* a clip path may hold none */
    if (is_group) {
        bw_svg_open_element(out, "g", mark);
        put_char(out, '>');
    }
    put_traced(out, fitted, mark->fill, 0, bw_crop_outline);
    if (bw_can_stroke_cropped(fitted))
        put_traced(out, fitted, 0, mark->stroke, bw_crop_outline);
    else
        put_traced(out, fitted, mark->stroke, 0, bw_crop_stroke);
    put(out, is_group ? "</g>\n" : "\n");
}

void bw_svg_put_shape(svg *out, const bw_fitted_mark *fitted) {
    if (fitted->needs_cropping) {
        put_cropped(out, fitted);
        return;
    }
    open_shape(out, &fitted->mark);
    put_paint(out, fitted, 0);
    /* As a transform, the shift leaves the coordinates as the script gave them. */
    if (fitted->shift_x != 0 || fitted->shift_y != 0) {
        put(out, " transform=\"translate(");
        put_pair(out, fitted->shift_x, fitted->shift_y);
        put(out, ")\"");
    }
    put(out, "/>\n");
}
