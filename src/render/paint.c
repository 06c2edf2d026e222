/* Fills and strokes shapes, and passes text and images on. */
#include "render/paint.h"

#include "render/common/cairo_paths.h"
#include "render/common/snapping.h"
#include "render/images/images.h"
#include "render/text/text.h"

static void set_pen(cairo_t *cairo, const bw_fitted_mark *fitted, double travelled) {
    static const cairo_line_cap_t CAPS[] = {CAIRO_LINE_CAP_BUTT, CAIRO_LINE_CAP_ROUND,
                                            CAIRO_LINE_CAP_SQUARE};
    static const cairo_line_join_t JOINS[] = {CAIRO_LINE_JOIN_MITER, CAIRO_LINE_JOIN_ROUND,
                                              CAIRO_LINE_JOIN_BEVEL};
    const boxwood_line_style *line = &fitted->line;
    cairo_set_line_width(cairo, fitted->mark.stroke_width);
    cairo_set_line_cap(cairo, CAPS[line->cap]);
    cairo_set_line_join(cairo, JOINS[line->join]);
    cairo_set_miter_limit(cairo, BW_MITER_LIMIT);
    cairo_set_dash(cairo, line->dashes, (int)line->dash_count, bw_dash_phase(line, travelled));
}

typedef struct dasher {
    bw_cropper cropper;
    cairo_t *cairo;
    const bw_fitted_mark *fitted;
} dasher;

static void add_to_stretch(void *user, bw_vertex vertex, bool first) {
    const dasher *self = user;
    if (first) {
        cairo_stroke(self->cairo);
        set_pen(self->cairo, self->fitted, self->cropper.travelled);
    }
    cairo_line_to(self->cairo, vertex.x, vertex.y);
}

static void stroke_shape(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    bw_set_color(cairo, fitted->mark.stroke);
    if (fitted->needs_cropping && !bw_can_stroke_cropped(fitted)) {
        bw_cropper cropper = bw_cairo_cropper(cairo, view);
        bw_crop_stroke(&cropper, fitted);
        cairo_fill(cairo);
        return;
    }
    boxwood_rect near = bw_grown_rect(*view, bw_stroke_reach(fitted));
    set_pen(cairo, fitted, 0);
    if (fitted->needs_cropping && fitted->line.dash_count > 0) {
        dasher self = {{near, add_to_stretch, &self, .makes_stretches = true}, cairo, fitted};
        bw_crop_outline(&self.cropper, fitted);
    } else {
        bw_add_outline(cairo, fitted, &near);
    }
    cairo_stroke(cairo);
}

static void paint_shape(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    if (fitted->mark.fill) {
        bw_add_outline(cairo, fitted, view);
        bw_set_color(cairo, fitted->mark.fill);
        cairo_fill(cairo);
    }
    if (fitted->mark.stroke)
        stroke_shape(cairo, fitted, view);
}

const char *bw_paint_mark(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    if (mark->clip) {
        boxwood_rect clip = bw_rect_within(mark->clip, view);
        cairo_save(cairo);
        cairo_rectangle(cairo, clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top);
        cairo_clip(cairo);
    }
    const char *failure = NULL;
    if (mark->kind == BOXWOOD_MARK_TEXT)
        failure = bw_paint_text(cairo, fitted, view);
    else if (mark->kind == BOXWOOD_MARK_IMAGE)
        failure = bw_paint_image(cairo, fitted, view);
    else
        paint_shape(cairo, fitted, view);
    if (mark->clip)
        cairo_restore(cairo);
    return failure ? failure : bw_cairo_failure(cairo_status(cairo));
}

typedef struct surface {
    cairo_t *cairo;
    boxwood_rect view;
} surface;

static const char *fit_and_paint(void *user, const boxwood_mark *mark) {
    const surface *on = user;
    bw_fitted_mark fitted;
    return bw_fit_mark(mark, bw_has_pixels(on->cairo) ? &on->view : NULL, &fitted)
               ? bw_paint_mark(on->cairo, &fitted, &on->view)
               : NULL;
}

const char *bw_paint_drawing(cairo_t *cairo, const boxwood_drawing *drawing) {
    surface on = {cairo, {0, 0, drawing->width, drawing->height}};
    bw_set_color(cairo, drawing->background);
    cairo_paint(cairo);
    const char *failure = bw_cairo_failure(cairo_status(cairo));
    if (!failure && !bw_has_pixels(cairo))
        return bw_take_seamless_marks(drawing, fit_and_paint, &on);
    for (size_t i = 0; i < drawing->mark_count && !failure; i++)
        failure = bw_paint_snapped(boxwood_drawing_mark(drawing, i), fit_and_paint, &on);
    return failure;
}
