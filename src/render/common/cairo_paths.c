/* Each outline starts and runs as boxwood_line_style says, so that dashes agree with SVG's. */
#include "render/common/cairo_paths.h"

void bw_set_color(cairo_t *cairo, boxwood_color color) {
    cairo_set_source_rgba(cairo, (color >> 24) / 255.0, (color >> 16 & 0xFF) / 255.0,
                          (color >> 8 & 0xFF) / 255.0, bw_alpha(color) / 255.0);
}

bool bw_has_pixels(cairo_t *cairo) {
    return cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;
}

static void add_vertex(void *cairo, bw_vertex vertex, bool first) {
    (first ? cairo_move_to : cairo_line_to)(cairo, vertex.x, vertex.y);
}

bw_cropper bw_cairo_cropper(cairo_t *cairo, const boxwood_rect *view) {
    return (bw_cropper){.view = *view, .emit = add_vertex, .user = cairo};
}

static void add_box(cairo_t *cairo, const boxwood_rect *box, double radius) {
    if (radius == 0) {
        cairo_rectangle(cairo, box->left, box->top, box->right - box->left, box->bottom - box->top);
        return;
    }
    cairo_move_to(cairo, box->left + radius, box->top);
    for (int corner = -1; corner < 3; corner++) { /* clockwise from the top right */
        double x = corner < 1 ? box->right - radius : box->left + radius;
        double y = corner == 0 || corner == 1 ? box->bottom - radius : box->top + radius;
        cairo_arc(cairo, x, y, radius, corner * BW_QUARTER_TURN, (corner + 1) * BW_QUARTER_TURN);
    }
}

void bw_add_outline(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    boxwood_rect box = bw_fitted_bounds(fitted);
    if (fitted->needs_cropping) {
        bw_cropper cropper = bw_cairo_cropper(cairo, view);
        bw_crop_outline(&cropper, fitted);
    } else if (mark->kind == BOXWOOD_MARK_BOX) {
        add_box(cairo, &box, mark->radius);
    } else if (mark->kind == BOXWOOD_MARK_CIRCLE) {
        cairo_arc(cairo, mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y, mark->radius, 0,
                  4 * BW_QUARTER_TURN);
    } else {
        for (size_t i = 0, count = bw_mark_corner_count(mark); i < count; i++)
            add_vertex(cairo, bw_mark_corner(fitted, i), i == 0);
    }
    if (bw_is_closed(mark))
        cairo_close_path(cairo);
}
