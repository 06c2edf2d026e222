/* Turns each figure in view into marks. They are laid out in the picture's own pixels and only then
 * magnified, so that every surface has the same line breaks. */
#include "geometry/crossing.h"
#include "picture/figures.h"
#include "picture/marks.h"
#include "picture/outlines.h"
#include "picture/overlay.h"
#include "picture/tiles.h"

#include <float.h>

/* Renderers count in fixed point, so shapes are cut off this many pixels outside the picture. */
static const double overhang = 1e5;
/* Cutting bends a slope and stretches an image, so those are only kept finite. */
static const double uncut_overhang = 1e100;
/* Of a level's objects that are only shapes. */
static const double outline_pixels = 2;
static const boxwood_color shadow_color = 0x000000FF;

typedef struct painter {
    bw_picture *picture;
    const bw_view *view;
    const bw_lens *lens;
    bw_rect pixels, area; /* what shows, in the picture's pixels and in the figures' coordinates */
    const boxwood_rect *clip; /* of every figure, or NULL */
    const bw_figure *figure;
    bw_look look;
} painter;

static bool shows(const painter *p, const bw_rect *pixels, double reach) {
    bw_rect near = bw_inflated(&p->pixels, reach);
    return bw_rect_intersects(pixels, &near);
}

static void fill_in(const painter *p, boxwood_mark *mark, const double a[2], const double b[2]) {
    mark->x1 = a[BW_X];
    mark->y1 = a[BW_Y];
    mark->x2 = b[BW_X];
    mark->y2 = b[BW_Y];
    mark->radius = p->look.radius;
    mark->stroke_width = p->look.stroke_width;
    mark->fill = p->look.fill;
    mark->stroke = p->look.stroke;
}

static boxwood_mark *mark_shape(const painter *p, boxwood_mark_kind kind, const double a[2],
                                const double b[2]) {
    boxwood_mark *mark = bw_add_mark(p->picture, kind);
    fill_in(p, mark, a, b);
    return mark;
}

/* Most sprites need nothing of their own, and so share the script's. */
static const boxwood_image *store_image(const painter *p, const boxwood_mark *cut) {
    const boxwood_image *given = &p->figure->style->sprite->image;
    if (!cut && given->tile_width == 0)
        return given;
    struct {
        boxwood_image image;
        boxwood_mark cut;
    } *own = bw_store(p->picture, sizeof *own);
    if (!own)
        return given;
    own->image = *given;
    double scale = p->view->scale * p->lens->power;
    own->image.tile_width = bw_min(given->tile_width * scale, uncut_overhang);
    own->image.tile_height = bw_min(given->tile_height * scale, uncut_overhang);
    if (cut) {
        own->cut = *cut;
        own->image.cut = &own->cut;
        bw_project_mark(&own->cut, p->lens);
    }
    return &own->image;
}

/* Puts the figure's image in place of its latest mark, which follows as the outline if it has one.
 * A box with square corners does not cut its image, which so can turn whole. */
static void lay_image_under(const painter *p, boxwood_mark *mark, const bw_rect *bounds) {
    const bw_sprite *sprite = p->figure->style->sprite;
    bool needs_cut = mark->kind != BOXWOOD_MARK_BOX || mark->radius > 0;
    const boxwood_image *image = store_image(p, needs_cut ? mark : NULL);
    boxwood_mark outline;
    if (p->look.stroke)
        outline = *mark;
    mark->kind = BOXWOOD_MARK_IMAGE;
    fill_in(p, mark, bounds->min, bounds->max);
    mark->radius = mark->stroke_width = mark->stroke = 0;
    mark->fill = bw_faded(sprite->tint, p->look.opacity);
    mark->angle = sprite->angle;
    mark->image = image;
    if (p->look.stroke)
        *bw_add_mark(p->picture, outline.kind) = outline;
}

static void finish_area(const painter *p, boxwood_mark *mark, const bw_rect *bounds) {
    if (p->look.line) {
        boxwood_join join =
            mark->kind == BOXWOOD_MARK_SLOPE ? BOXWOOD_JOIN_ROUND : BOXWOOD_JOIN_MITER;
        mark->line_style = bw_store_line_style(p->picture, &p->look, join, 0);
    }
    if (p->figure->style->sprite)
        lay_image_under(p, mark, bounds);
}

static void paint_text(const painter *p) {
    if (!p->figure->style->label.bytes)
        return;
    bw_anchor anchor = bw_find_anchor(p->figure->shape, p->view);
    bw_mark_text(p->picture, p->figure, &p->look, &anchor, &p->pixels);
}

static void paint_label(const painter *p, const bw_rect *box) {
    if (p->figure->style->label.bytes)
        bw_mark_label(p->picture, p->figure->style, &p->look, box);
}

static void cut_off(const painter *p, bw_rect *box, double reach) {
    bw_rect limit = bw_inflated(&p->pixels, reach);
    *box = bw_rect_intersection(box, &limit);
}

static void paint_box(painter *p, bw_rect box) {
    const bw_style *style = p->figure->style;
    double reach = p->look.stroke_width / 2;
    if (style->sprite && style->sprite->angle != 0)
        reach += bw_sprite_overhang(style, p->figure->shape) * p->view->scale;
    if (!shows(p, &box, reach))
        return;
    bool sloped = bw_is_sloped(p->figure);
    cut_off(p, &box,
            (sloped || style->sprite ? uncut_overhang : overhang) + p->look.stroke_width +
                p->look.radius);
    for (int axis = BW_X; axis <= BW_Y; axis++)
        p->look.radius = bw_min(p->look.radius, (box.max[axis] - box.min[axis]) / 2);
    boxwood_mark *mark = mark_shape(p, BOXWOOD_MARK_BOX, box.min, box.max);
    if (sloped)
        bw_make_slope(mark, p->figure);
    finish_area(p, mark, &box);
    paint_label(p, &box);
}

static void paint_disc(const painter *p, const double center[2]) {
    bw_rect bounds =
        bw_inflated(&(bw_rect){{center[0], center[1]}, {center[0], center[1]}}, p->look.radius);
    if (shows(p, &bounds, p->look.stroke_width / 2))
        finish_area(p, mark_shape(p, BOXWOOD_MARK_CIRCLE, center, center), &bounds);
}

static void paint_circle(painter *p, bw_rect bounds) {
    if (!shows(p, &bounds, p->look.stroke_width / 2))
        return;
    cut_off(p, &bounds, uncut_overhang);
    p->look.radius = bw_min(p->figure->shape->circle.radius * p->view->scale, uncut_overhang);
    paint_disc(p, bw_point_of_pair(bw_middle(&bounds)).at);
    paint_label(p, &bounds);
}

static void paint_polygon(const painter *p, bw_rect bounds) {
    if (!shows(p, &bounds, 2 * p->look.stroke_width))
        return;
    cut_off(p, &bounds, uncut_overhang);
    bw_trace_outline(p->picture, p->figure->shape, p->view, p->look.radius);
    boxwood_mark *mark = mark_shape(p, BOXWOOD_MARK_POLYGON, bounds.min, bounds.max);
    mark->radius = 0;
    bw_store_corners(p->picture, mark);
    finish_area(p, mark, &bounds);
    paint_label(p, &bounds);
}

static void paint_path(painter *p, const bw_rect *bounds) {
    if (shows(p, bounds, 2 * p->look.stroke_width + p->look.head_length)) {
        bw_trace_outline(p->picture, p->figure->shape, p->view, p->look.radius);
        bw_mark_path(p->picture, &p->look, 0);
    }
    p->look.radius = 0; /* of its corners, which a label need not clear */
    paint_text(p);
}

/* The pixels where the line's part near the picture begins and ends, and how far along it that is.
 */
static bool clip_line(const painter *p, bw_line line, double ends[2][2], double *skipped) {
    double reach = line.kind == BW_SEGMENT ? overhang : p->look.stroke_width;
    bw_rect near = bw_inflated(&p->area, reach / p->view->scale);
    bw_box window = bw_box_of_rect(&near);
    line.dims = 2;
    line.origin[BW_Z] = line.direction[BW_Z] = line.end[BW_Z] = 0;
    if (line.direction[BW_X] == 0 && line.direction[BW_Y] == 0) /* seen end on */
        line.kind = BW_SEGMENT;
    bw_crossing crossing;
    if (!bw_box_cross(&window, &line, &crossing))
        return false;
    for (int end = 0; end < 2; end++)
        for (int axis = BW_X; axis <= BW_Y; axis++) {
            double t = end ? crossing.exit : crossing.enter;
            double at = line.origin[axis] + t * line.direction[axis];
            at = bw_min(bw_max(at, near.min[axis]), near.max[axis]);
            ends[end][axis] = bw_to_pixels(p->view, axis, at);
        }
    *skipped = crossing.enter * hypot(line.direction[BW_X], line.direction[BW_Y]) * p->view->scale;
    return isfinite(ends[0][BW_X] + ends[0][BW_Y] + ends[1][BW_X] + ends[1][BW_Y]);
}

static void mark_line(const painter *p, double ends[2][2], double skipped) {
    bw_picture *picture = p->picture;
    const bw_line_look *line = p->look.line;
    if (!line || !(line->arrows[0] || line->arrows[1])) {
        mark_shape(p, BOXWOOD_MARK_LINE, ends[0], ends[1])->line_style =
            bw_store_line_style(picture, &p->look, BOXWOOD_JOIN_MITER, skipped);
    } else if (BW_PICTURE_RESERVE(picture, corners, 2)) {
        memcpy(picture->corners.at, ends, 2 * sizeof *ends);
        picture->corners.count = 2;
        bw_mark_path(picture, &p->look, skipped);
    }
}

static void paint_line(const painter *p, const bw_rect *bounds) {
    const bw_line *line = &p->figure->shape->line;
    double ends[2][2], skipped;
    if ((line->kind != BW_SEGMENT ||
         shows(p, bounds, p->look.stroke_width + p->look.head_length)) &&
        clip_line(p, *line, ends, &skipped))
        mark_line(p, ends, skipped);
    paint_text(p);
}

static bw_rect rect_in_pixels(const bw_view *view, const bw_rect *rect) {
    bw_rect pixels;
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        pixels.min[axis] = bw_to_pixels(view, axis, rect->min[axis]);
        pixels.max[axis] = bw_to_pixels(view, axis, rect->max[axis]);
    }
    return pixels;
}

/* False if nothing within it shows. */
static bool set_clip(const painter *p, const bw_rect *clip) {
    p->picture->lens = p->lens;
    p->picture->clip = p->clip;
    if (!clip)
        return true;
    bw_rect pixels = rect_in_pixels(p->view, clip);
    if (!bw_rect_overlaps(&pixels, &p->pixels))
        return false;
    cut_off(p, &pixels, overhang);
    p->picture->clip = bw_store_clip(p->picture, &pixels);
    return true;
}

/* For a text object of a level, which has a frame of its own. */
static void paint_lettering(const painter *p, const bw_style *style, const bw_lettering *frame) {
    bw_look look;
    bw_choose_look(&look, &(bw_figure){p->figure->shape, .style = style}, p->view->scale,
                   p->picture->drawing.background);
    bw_pair middle = bw_art_corner(p->figure->art, p->figure->shape) + bw_pair_load(frame->middle);
    bw_pair half = bw_pair_load(frame->size) / 2.0;
    bw_rect box = bw_rect_of_pairs(middle - half, middle + half);
    box = rect_in_pixels(p->view, &box);
    if (!bw_is_given(style, BW_FIELD_ALIGN))
        look.align = BOXWOOD_ALIGN_LEFT;
    if (bw_pair_is_finite(bw_pair_load(box.max) - bw_pair_load(box.min)))
        bw_mark_lettering(p->picture, style, &look, frame, &box);
}

/* `labelled` is the style whose label goes in the frame that the figure's art gives, or NULL. */
static void paint(painter *p, const bw_figure *figure, const bw_style *labelled) {
    bw_picture *picture = p->picture;
    if (!set_clip(p, figure->clip))
        return;
    p->figure = figure;
    bw_choose_look(&p->look, figure, p->view->scale, picture->drawing.background);
    size_t first = picture->marks.count;
    bw_rect bounds = bw_front_bounds(figure->shape);
    bounds = rect_in_pixels(p->view, &bounds);
    switch (figure->shape->kind) {
    case BW_SHAPE_BOX:
        paint_box(p, bounds);
        break;
    case BW_SHAPE_POINT:
        if (!figure->is_text)
            paint_disc(p, bounds.min);
        paint_text(p);
        break;
    case BW_SHAPE_LINE:
        paint_line(p, &bounds);
        break;
    case BW_SHAPE_CIRCLE:
        paint_circle(p, bounds);
        break;
    case BW_SHAPE_POLYGON:
        paint_polygon(p, bounds);
        break;
    case BW_SHAPE_PATH:
        paint_path(p, &bounds);
        break;
    }
    if (labelled)
        paint_lettering(p, labelled, bw_tile_of(figure->art)->lettering);
    if (figure->style->name.bytes && picture->marks.count > first)
        picture->marks.at[first].name = bw_store_text(picture, figure->style->name);
    if (p->lens->power != 1 || p->lens->offset[BW_X] != 0 || p->lens->offset[BW_Y] != 0)
        for (size_t i = first; i < picture->marks.count; i++)
            bw_project_mark(&picture->marks.at[i], p->lens);
}

/* So that an editor's outline shows on any art. */
static void paint_shadow(const painter *p, bw_figure figure) {
    bw_style style = *figure.style;
    style.fill = 0;
    style.stroke = shadow_color;
    style.label = style.name = (bw_text){0};
    figure.style = &style;
    bw_lens shifted = *p->lens;
    bw_pair_store(shifted.offset, bw_pair_load(shifted.offset) + shifted.power);
    painter lower = *p;
    lower.lens = &shifted;
    paint(&lower, &figure, NULL);
    p->picture->lens = p->lens;
}

/* What an entity shows beside its tiles: an outline, a label, or the fill that replaces them. */
static void paint_over_art(painter *p, bw_figure figure, bool is_named) {
    const bw_tile *tile = bw_tile_of(figure.art);
    const bw_style *given = figure.style;
    bool shows_art = bw_shows_art(figure.art, given);
    bool is_plain = (shows_art || given->sprite) && bw_has_plain_stroke(figure.art, given);
    if (is_plain && shows_art && !tile->stroke && !tile->fill && !given->label.bytes)
        return;
    bw_style style = *given;
    figure.style = &style;
    if (shows_art) {
        style.fill = tile->fill;
        style.given |= 1U << BW_FIELD_FILL;
    }
    if (is_plain) {
        style.stroke = tile->stroke;
        style.stroke_width = outline_pixels / p->view->scale;
        style.given |= 1U << BW_FIELD_STROKE | 1U << BW_FIELD_STROKE_WIDTH;
    }
    if (is_plain && tile->stroke)
        paint_shadow(p, figure);
    bool is_lettered = tile->lettering && given->label.bytes;
    if (is_lettered)
        style.label = (bw_text){0};
    if (is_named)
        style.name = (bw_text){0};
    paint(p, &figure, is_lettered ? given : NULL);
}

/* Returns how many of the figures it has painted. */
__attribute__((noinline)) static size_t paint_art(painter *p, const bw_figure *figures,
                                                  size_t count) {
    bw_picture *picture = p->picture;
    size_t first = picture->marks.count;
    set_clip(p, NULL);
    count = bw_mark_tiles(picture, figures, count, p->view, &p->area);
    bool has_named = count == 1 && figures->style->name.bytes && picture->marks.count > first;
    if (has_named)
        picture->marks.at[first].name = bw_store_text(picture, figures->style->name);
    for (size_t i = 0; i < count; i++)
        paint_over_art(p, figures[i], has_named);
    return count;
}

/* A page that has other proportions than the paper must not show what lies beside it. */
static void keep_to_page(painter *p) {
    bw_rect page = rect_in_pixels(p->view, &p->picture->page), roomy = bw_inflated(&page, 1);
    if (bw_rect_contains(&roomy, &p->pixels) || !set_clip(p, &p->picture->page))
        return;
    p->clip = p->picture->clip;
    p->pixels = page;
}

static painter scene_painter(bw_picture *picture, const bw_framing *framing,
                             const double surface[2]) {
    const bw_view *view = &framing->view;
    painter p = {picture, view, .lens = &framing->scene_lens};
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        p.pixels.min[axis] = bw_unproject(p.lens, axis, 0);
        p.pixels.max[axis] = bw_unproject(p.lens, axis, surface[axis]);
        double before = p.pixels.min[axis] / view->scale;
        double after = (p.pixels.max[axis] - view->size[axis]) / view->scale;
        p.area.min[axis] = bw_max(view->window.min[axis] + before, -DBL_MAX);
        p.area.max[axis] = bw_min(view->window.max[axis] + after, DBL_MAX);
        p.area.max[axis] = bw_max(p.area.max[axis], p.area.min[axis]);
    }
    return p;
}

/* Flattened, as calls for each figure would slow a frame of plain boxes. */
__attribute__((flatten)) static void compose(bw_picture *picture, const bw_framing *framing,
                                             const boxwood_viewport *viewport) {
    const double *size = framing->view.size;
    bw_view screen = {.window = {{0, 0}, {size[BW_X], size[BW_Y]}}, .scale = 1};
    painter fixed = {picture, &screen, &framing->screen_lens, screen.window, .area = screen.window};
    painter moving =
        scene_painter(picture, framing, (double[2]){viewport->width, viewport->height});
    picture->drawing = (boxwood_drawing){
        .width = viewport->width,
        .height = viewport->height,
        .background = picture->scene->setup.background,
        .area = bw_public_rect(&moving.area),
        .picture = bw_project_rect(moving.lens, &(boxwood_rect){0, 0, size[BW_X], size[BW_Y]})};
    const bw_paper *paper = picture->scene->setup.paper;
    if (paper) {
        picture->drawing.paper_width = paper->millimetres[BW_X];
        picture->drawing.paper_height = paper->millimetres[BW_Y];
    }
    picture->marks.count = 0;
    picture->is_animated = false;
    bw_arena_empty(picture->scene->context, &picture->stored);
    if (picture->has_page)
        keep_to_page(&moving);
    bw_list_figures(picture, &moving.area, framing->view.scale);
    size_t count = picture->figures.count;
    for (size_t i = 0; i < count; i++) {
        if (i + BW_FIGURES_AHEAD < count) {
            __builtin_prefetch(picture->figures.at[i + BW_FIGURES_AHEAD].shape);
            bw_prefetch_style(picture->figures.at[i + BW_FIGURES_AHEAD].style);
        }
        const bw_figure *figure = &picture->figures.at[i];
        painter *p = figure->style->screen ? &fixed : &moving;
        if (figure->art)
            i += paint_art(p, figure, count - i) - 1;
        else
            paint(p, figure, NULL);
    }
    if (viewport->show_bodies)
        bw_mark_bodies(picture, framing, &moving.area);
    bw_text title = picture->scene->setup.title;
    picture->drawing.title = title.bytes ? bw_store_text(picture, title) : NULL;
    picture->drawing.mark_count = picture->marks.count;
}

void bw_compose_viewport(bw_picture *picture, const boxwood_viewport *viewport) {
    picture->framing = bw_frame(picture, viewport, &picture->framing);
    picture->shows_parallax = true;
    compose(picture, &picture->framing, viewport);
}

void bw_compose_picture(bw_picture *picture, double scale) {
    bw_framing own = {
        .view = bw_find_view(picture, true), .scene_lens.power = scale, .screen_lens.power = scale};
    const double *size =
        picture->scene->setup.size; /* a picture of all the content has no viewpoint */
    picture->shows_parallax = bw_chosen_camera(picture) || (size[BW_X] > 0 && size[BW_Y] > 0);
    compose(picture, &own,
            &(boxwood_viewport){.width = bw_max(round(own.view.size[BW_X] * scale), 1),
                                .height = bw_max(round(own.view.size[BW_Y] * scale), 1)});
}
