/* Marks as Cairo paths. */
#include "render/paint.h"

#include "render/cairo_cropper.h"
#include "render/snapping.h"

static const double QUARTER_TURN = 1.57079632679489661923;

static void set_color(cairo_t *cairo, boxwood_color color) {
    cairo_set_source_rgba(cairo, (color >> 24) / 255.0, (color >> 16 & 0xFF) / 255.0,
                          (color >> 8 & 0xFF) / 255.0, bw_alpha(color) / 255.0);
}

static void add_box(cairo_t *cairo, const boxwood_rect *box, double radius) {
    if (radius == 0) {
        cairo_rectangle(cairo, box->left, box->top, box->right - box->left, box->bottom - box->top);
        return;
    }
    cairo_new_sub_path(cairo);
    for (int corner = 0; corner < 4; corner++) { /* clockwise from the bottom right */
        double x = corner == 0 || corner == 3 ? box->right - radius : box->left + radius;
        double y = corner < 2 ? box->bottom - radius : box->top + radius;
        cairo_arc(cairo, x, y, radius, corner * QUARTER_TURN, (corner + 1) * QUARTER_TURN);
    }
    cairo_close_path(cairo);
}

static void add_slope(cairo_t *cairo, const bw_fitted_mark *fitted) {
    bw_vertex corners[4];
    bw_slope_corners(fitted, corners);
    for (int i = 0; i < 4; i++)
        bw_add_cairo_vertex(cairo, corners[i], i == 0);
    cairo_close_path(cairo);
}

static void add_shape(cairo_t *cairo, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    boxwood_rect ends = {mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y,
                         mark->x2 + fitted->shift_x, mark->y2 + fitted->shift_y};
    if (mark->kind == BOXWOOD_MARK_BOX) {
        add_box(cairo, &ends, mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_CIRCLE) {
        cairo_arc(cairo, ends.left, ends.top, mark->radius, 0, 4 * QUARTER_TURN);
        cairo_close_path(cairo);
    } else if (mark->kind == BOXWOOD_MARK_SLOPE) {
        add_slope(cairo, fitted);
    } else {
        cairo_move_to(cairo, ends.left, ends.top);
        cairo_line_to(cairo, ends.right, ends.bottom);
    }
}

static void paint_shape(cairo_t *cairo, const bw_fitted_mark *fitted) {
    add_shape(cairo, fitted);
    if (fitted->mark.fill) {
        set_color(cairo, fitted->mark.fill);
        cairo_fill_preserve(cairo);
    }
    if (fitted->mark.stroke) {
        set_color(cairo, fitted->mark.stroke);
        cairo_set_line_width(cairo, fitted->mark.stroke_width);
        bool sloped = fitted->mark.kind == BOXWOOD_MARK_SLOPE;
        cairo_set_line_join(cairo, sloped ? CAIRO_LINE_JOIN_ROUND : CAIRO_LINE_JOIN_MITER);
        cairo_stroke(cairo);
    }
}

static void paint_cropped(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    bw_cropper cropper = bw_cairo_cropper(cairo, view);
    if (fitted->mark.fill) {
        bw_crop_fill(&cropper, fitted);
        set_color(cairo, fitted->mark.fill);
        cairo_fill(cairo);
    }
    if (fitted->mark.stroke) {
        bw_crop_stroke(&cropper, fitted);
        set_color(cairo, fitted->mark.stroke);
        cairo_fill(cairo);
    }
}

cairo_status_t bw_paint_mark(cairo_t *cairo, bw_font *font, const bw_fitted_mark *fitted,
                             const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    cairo_new_path(cairo);
    if (mark->clip) {
        boxwood_rect clip = bw_rect_within(mark->clip, view);
        cairo_save(cairo);
        add_box(cairo, &clip, 0);
        cairo_clip(cairo);
    }
    bool painted = true;
    if (mark->kind == BOXWOOD_MARK_TEXT) {
        set_color(cairo, mark->fill);
        painted = bw_font_paint(font, cairo, mark, view);
    } else if (fitted->needs_cropping) {
        paint_cropped(cairo, fitted, view);
    } else {
        paint_shape(cairo, fitted);
    }
    if (mark->clip)
        cairo_restore(cairo);
    return painted ? cairo_status(cairo) : CAIRO_STATUS_NO_MEMORY;
}

static cairo_status_t fit_and_paint(cairo_t *cairo, bw_font *font, const boxwood_mark *mark,
                                    const boxwood_rect *view, bool has_pixels) {
    bw_fitted_mark fitted;
    return bw_fit_mark(mark, has_pixels ? view : NULL, &fitted)
               ? bw_paint_mark(cairo, font, &fitted, view)
               : CAIRO_STATUS_SUCCESS;
}

static cairo_status_t paint_on_pixels(cairo_t *cairo, bw_font *font, const boxwood_mark *mark,
                                      const boxwood_rect *view) {
    boxwood_mark snapped = *mark;
    bw_snap_mark(&snapped);
    if (bw_is_square_box(mark) && mark->fill && mark->stroke) {
        /* The fill must not follow its outline's half-pixel shift. */
        boxwood_mark inside = snapped;
        inside.stroke = snapped.fill = 0;
        cairo_status_t status = fit_and_paint(cairo, font, &inside, view, true);
        if (status != CAIRO_STATUS_SUCCESS)
            return status;
    }
    return fit_and_paint(cairo, font, &snapped, view, true);
}

cairo_status_t bw_paint_drawing(cairo_surface_t *surface, const boxwood_drawing *drawing) {
    cairo_t *cairo = cairo_create(surface);
    bw_font font = {0};
    boxwood_rect view = {0, 0, drawing->width, drawing->height};
    set_color(cairo, drawing->background);
    cairo_paint(cairo);
    cairo_status_t status = cairo_status(cairo);
    bool has_pixels = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE;
    for (size_t i = 0; i < drawing->mark_count && status == CAIRO_STATUS_SUCCESS; i++) {
        const boxwood_mark *mark = boxwood_drawing_mark(drawing, i);
        status = has_pixels ? paint_on_pixels(cairo, &font, mark, &view)
                            : fit_and_paint(cairo, &font, mark, &view, false);
    }
    bw_font_release(&font);
    cairo_destroy(cairo);
    return status;
}
