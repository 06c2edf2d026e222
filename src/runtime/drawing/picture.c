/* Sorts what is in view and turns each figure into marks. */
#include "runtime/drawing/picture.h"

#include "geometry/crossing.h"
#include "runtime/drawing/labels.h"
#include "runtime/drawing/view.h"
#include "runtime/state.h"

#include <stdlib.h>

/* Renderers count in fixed point, so shapes are cut off this many pixels outside the picture. */
static const double overhang = 1e5;

typedef struct painter {
    lua_State *L;
    const bw_view *view;
    bw_rect picture;
    const bw_figure *figure;
    bw_look look;
} painter;

static bw_rect in_pixels(const bw_view *view, const bw_rect *rect) {
    bw_rect pixels;
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        pixels.min[axis] = bw_to_pixels(view, axis, rect->min[axis]);
        pixels.max[axis] = bw_to_pixels(view, axis, rect->max[axis]);
    }
    return pixels;
}

static bool shows(const painter *p, const bw_rect *pixels, double reach) {
    bw_rect near = bw_inflated(&p->picture, reach);
    return bw_rect_intersects(pixels, &near);
}

static void mark_shape(const painter *p, boxwood_mark_kind kind, const double a[2],
                       const double b[2]) {
    bw_add_mark(p->L, &(boxwood_mark){.kind = kind,
                                      .x1 = a[BW_X],
                                      .y1 = a[BW_Y],
                                      .x2 = b[BW_X],
                                      .y2 = b[BW_Y],
                                      .radius = p->look.radius,
                                      .stroke_width = p->look.stroke_width,
                                      .fill = p->look.fill,
                                      .stroke = p->look.stroke});
}

static void paint_text(const painter *p, const double anchor[2]) {
    if (!p->figure->style->label.bytes)
        return;
    bw_rect place = bw_place_text(p->L, p->figure, &p->look, anchor);
    if (shows(p, &place, 0))
        bw_mark_text(p->L, p->figure->style->label, &p->look, &place);
}

static void paint_box(painter *p, bw_rect box) {
    if (!shows(p, &box, p->look.stroke_width / 2))
        return;
    bw_rect limit = bw_inflated(&p->picture, overhang + p->look.stroke_width + p->look.radius);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        box.min[axis] = bw_max(box.min[axis], limit.min[axis]);
        box.max[axis] = bw_min(box.max[axis], limit.max[axis]);
        p->look.radius = bw_min(p->look.radius, (box.max[axis] - box.min[axis]) / 2);
    }
    mark_shape(p, BOXWOOD_MARK_BOX, box.min, box.max);
    if (p->figure->style->label.bytes)
        bw_mark_label(p->L, p->figure->style, &p->look, &box);
}

static void paint_point(const painter *p, const bw_rect *spot) {
    if (!p->figure->is_text && shows(p, spot, p->look.radius + p->look.stroke_width / 2))
        mark_shape(p, BOXWOOD_MARK_CIRCLE, spot->min, spot->min);
    paint_text(p, spot->min);
}

/* The pixels where the line's part near the picture begins and ends. */
static bool clip_line(const painter *p, bw_line line, double ends[2][2]) {
    double reach = line.kind == BW_SEGMENT ? overhang : p->look.stroke_width;
    bw_rect near = bw_inflated(&p->view->window, reach / p->view->scale);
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
    return isfinite(ends[0][BW_X] + ends[0][BW_Y] + ends[1][BW_X] + ends[1][BW_Y]);
}

static void paint_line(const painter *p, const bw_rect *bounds) {
    const bw_line *line = &p->figure->shape->line;
    double ends[2][2];
    if ((line->kind != BW_SEGMENT || shows(p, bounds, p->look.stroke_width)) &&
        clip_line(p, *line, ends))
        mark_shape(p, BOXWOOD_MARK_LINE, ends[0], ends[1]);
    paint_text(p, (double[2]){bounds->min[BW_X] / 2 + bounds->max[BW_X] / 2,
                              bounds->min[BW_Y] / 2 + bounds->max[BW_Y] / 2});
}

static void paint(lua_State *L, const bw_view *view, const bw_figure *figure) {
    bw_marks *marks = &bw_runtime(L)->marks;
    painter p = {L,
                 view,
                 {{0, 0}, {view->size[BW_X], view->size[BW_Y]}},
                 figure,
                 bw_look_of(figure, view->scale, marks->drawing.background)};
    size_t first = marks->drawing.mark_count;
    bw_rect bounds = bw_front_bounds(figure->shape);
    bounds = in_pixels(view, &bounds);
    if (figure->shape->kind == BW_SHAPE_BOX)
        paint_box(&p, bounds);
    else if (figure->shape->kind == BW_SHAPE_POINT)
        paint_point(&p, &bounds);
    else
        paint_line(&p, &bounds);
    if (figure->style->name.bytes && marks->drawing.mark_count > first)
        marks->marks[first].name = bw_store_text(L, figure->style->name, "");
}

static void sort_figures(bw_figure *figures, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (bw_compare_figures(&figures[i - 1], &figures[i]) > 0) {
            qsort(figures, count, sizeof *figures, bw_compare_figures);
            return;
        }
}

static size_t list_figures(lua_State *L, const bw_view *view) {
    boxwood_runtime *runtime = bw_runtime(L);
    bw_marks *marks = &runtime->marks;
    size_t count = bw_find_nearby(L, &view->window, view->scale);
    BW_MUST_RESERVE(L, marks->figures, marks->figure_capacity, count + runtime->pen.count);
    for (size_t i = 0; i < count; i++) {
        const bw_entity *entity = runtime->scene.nearby[i];
        marks->figures[i] = (bw_figure){&entity->shape, &entity->style, entity->serial, false};
    }
    for (size_t i = 0; i < runtime->pen.count; i++)
        marks->figures[count++] = bw_figure_of_stroke(&runtime->pen, i);
    sort_figures(marks->figures, count);
    return count;
}

void bw_compose_picture(lua_State *L) {
    bw_marks *marks = &bw_runtime(L)->marks;
    bw_view view = bw_find_view(L, true), screen = view;
    screen.window = (bw_rect){{0, 0}, {view.size[BW_X], view.size[BW_Y]}};
    screen.scale = 1;
    marks->drawing = (boxwood_drawing){.width = view.size[BW_X],
                                       .height = view.size[BW_Y],
                                       .background = bw_scene_of(L)->setup.background};
    marks->text_length = 0;
    size_t count = list_figures(L, &view);
    for (size_t i = 0; i < count; i++)
        paint(L, marks->figures[i].style->screen ? &screen : &view, &marks->figures[i]);
    bw_text title;
    title.bytes = lua_tolstring(L, bw_push_kept(L, BW_KEPT_TITLE), &title.length);
    bw_finish_marks(marks, title.bytes ? bw_store_text(L, title, "") : 0);
    lua_pop(L, 1);
}
