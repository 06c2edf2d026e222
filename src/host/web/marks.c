/* Turns marks into calls on the page's canvas, snapped and fitted as they are for a PNG. */
#include "host/web/page.h"
#include "render/common/crop.h"
#include "render/common/digest.h"
#include "render/common/snapping.h"

FROM_PAGE(takeView)
void page_take_view(const char *title, double left, double top, double right, double bottom);
FROM_PAGE(clear) void page_clear(boxwood_color background);
FROM_PAGE(fillBox)
void page_fill_box(double left, double top, double right, double bottom, boxwood_color color);
FROM_PAGE(beginPath) void page_begin_path(void);
FROM_PAGE(addCorner) void page_add_corner(double x, double y, bool first);
FROM_PAGE(addBox)
void page_add_box(double left, double top, double right, double bottom, double radius);
FROM_PAGE(addCircle) void page_add_circle(double x, double y, double radius);
FROM_PAGE(closePath) void page_close_path(void);
FROM_PAGE(fillPath) void page_fill_path(boxwood_color color);
FROM_PAGE(strokePath)
void page_stroke_path(boxwood_color color, double width, boxwood_cap cap, boxwood_join join,
                      const double *dashes, size_t dash_count, double dash_phase);
FROM_PAGE(clipToPath) void page_clip_to_path(void);
FROM_PAGE(endClip) void page_end_clip(void);
FROM_PAGE(paintText)
void page_paint_text(double x, double y, double angle, double share_before,
                     boxwood_direction direction);
FROM_PAGE(chooseImage)
void page_choose_image(double key, int x, int y, int width, int height, boxwood_color tint,
                       bool smooth);
FROM_PAGE(paintImage)
void page_paint_image(double left, double top, double right, double bottom, double angle,
                      bool flip_x, bool flip_y, double tile_width, double tile_height);

FOR_PAGE boxwood_status bw_web_draw(boxwood_runtime *runtime, double width, double height,
                                    bool keep_framing, bool must_paint);

static void add_corner(void *unused, bw_vertex corner, bool first) {
    (void)unused;
    page_add_corner(corner.x, corner.y, first);
}

static void trace(const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    boxwood_rect box = bw_fitted_bounds(fitted);
    page_begin_path();
    if (fitted->needs_cropping)
        bw_crop_outline(&(bw_cropper){*view, .emit = add_corner}, fitted);
    else if (mark->kind == BOXWOOD_MARK_BOX)
        page_add_box(box.left, box.top, box.right, box.bottom, mark->radius);
    else if (mark->kind == BOXWOOD_MARK_CIRCLE)
        page_add_circle(mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y, mark->radius);
    else
        for (size_t i = 0, count = bw_mark_corner_count(mark); i < count; i++)
            add_corner(NULL, bw_mark_corner(fitted, i), i == 0);
    if (bw_is_closed(mark))
        page_close_path();
}

static void paint_shape(const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_mark *mark = &fitted->mark;
    const boxwood_line_style *line = &fitted->line;
    if (mark->fill && bw_is_square_box(mark)) {
        boxwood_rect bounds = bw_fitted_bounds(fitted), box = bw_rect_within(&bounds, view);
        page_fill_box(box.left, box.top, box.right, box.bottom, mark->fill);
    } else if (mark->fill) {
        trace(fitted, view);
        page_fill_path(mark->fill);
    }
    if (!mark->stroke)
        return;
    boxwood_rect near = bw_grown_rect(*view, bw_stroke_reach(fitted));
    trace(fitted, &near);
    page_stroke_path(mark->stroke, mark->stroke_width, line->cap, line->join, line->dashes,
                     line->dash_count, bw_dash_phase(line, 0));
}

static void paint_text(const boxwood_mark *mark) {
    boxwood_span plain = {
        .length = strlen(mark->text), .font_size = mark->font_size, .color = mark->fill};
    bw_pass_spans(mark->text, mark->spans ? mark->spans : &plain);
    page_paint_text(mark->x1, mark->y1, mark->angle, bw_share_before_anchor(mark->align),
                    mark->direction);
}

static void paint_image(const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_image *image = fitted->mark.image;
    boxwood_rect box = bw_fitted_bounds(fitted);
    bw_fitted_mark cut;
    bool is_cut = bw_fit_cut(fitted, &cut);
    if (is_cut) {
        trace(&cut, view);
        page_clip_to_path();
    }
    page_choose_image(bw_file_key(image->file), image->x, image->y, image->width, image->height,
                      fitted->mark.fill, image->smooth);
    page_paint_image(box.left, box.top, box.right, box.bottom, fitted->mark.angle, image->flip_x,
                     image->flip_y, image->tile_width, image->tile_height);
    if (is_cut)
        page_end_clip();
}

static const char *fit_and_paint(void *view, const boxwood_mark *mark) {
    bw_fitted_mark fitted;
    if (!bw_fit_mark(mark, view, &fitted))
        return NULL;
    if (mark->clip) {
        boxwood_rect clip = bw_rect_within(mark->clip, view);
        page_begin_path();
        page_add_box(clip.left, clip.top, clip.right, clip.bottom, 0);
        page_clip_to_path();
    }
    if (mark->kind == BOXWOOD_MARK_TEXT)
        paint_text(&fitted.mark);
    else if (mark->kind == BOXWOOD_MARK_IMAGE)
        paint_image(&fitted, view);
    else
        paint_shape(&fitted, view);
    if (mark->clip)
        page_end_clip();
    return NULL;
}

/* A picture that is as it was is painted only if it must be. */
boxwood_status bw_web_draw(boxwood_runtime *runtime, double width, double height, bool keep_framing,
                           bool must_paint) {
    static uint64_t painted;
    boxwood_viewport viewport = BOXWOOD_VIEWPORT_INIT;
    viewport.width = width;
    viewport.height = height;
    viewport.keep_framing = keep_framing;
    const boxwood_drawing *drawing;
    boxwood_status status = boxwood_draw_in(runtime, &viewport, &drawing);
    if (status != BOXWOOD_OK)
        return status;
    const boxwood_rect *area = &drawing->area;
    page_take_view(drawing->title, area->left, area->top, area->right, area->bottom);
    uint64_t digest = bw_digest_drawing(drawing);
    if (digest == painted && !must_paint)
        return status;
    painted = digest;
    page_clear(drawing->background);
    boxwood_rect view = {0, 0, width, height};
    for (size_t i = 0; i < drawing->mark_count; i++)
        bw_paint_snapped(boxwood_drawing_mark(drawing, i), fit_and_paint, &view);
    return status;
}
