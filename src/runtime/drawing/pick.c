/* Picking: a box by its area, a point by its dot, a line by its width and a little more. */
#include "runtime/drawing/pick.h"

#include "runtime/drawing/view.h"
#include "runtime/state.h"

static const double line_slack_pixels = 3;

static double distance_to_line(const bw_line *line, const double at[2]) {
    double x = at[BW_X] - line->origin[BW_X], y = at[BW_Y] - line->origin[BW_Y];
    double length = hypot(line->direction[BW_X], line->direction[BW_Y]);
    if (length == 0)
        return hypot(x, y);
    double unit_x = line->direction[BW_X] / length, unit_y = line->direction[BW_Y] / length;
    double along = x * unit_x + y * unit_y;
    if (line->kind != BW_LINE)
        along = bw_max(along, 0);
    if (line->kind == BW_SEGMENT)
        along = bw_min(along, length);
    return hypot(x - along * unit_x, y - along * unit_y);
}

static bool covers(const bw_figure *figure, const double at[2], double scale) {
    const bw_shape *shape = figure->shape;
    if (shape->kind == BW_SHAPE_BOX) {
        bw_rect box = bw_rect_of_box(&shape->box);
        return bw_rect_intersects(&box, &(bw_rect){{at[BW_X], at[BW_Y]}, {at[BW_X], at[BW_Y]}});
    }
    bw_look look = bw_look_of(figure, scale, 0);
    if (shape->kind == BW_SHAPE_LINE)
        return distance_to_line(&shape->line, at) * scale <=
               look.stroke_width / 2 + line_slack_pixels;
    double distance = hypot(at[BW_X] - shape->point.at[BW_X], at[BW_Y] - shape->point.at[BW_Y]);
    return distance * scale <= look.radius + look.stroke_width / 2;
}

const bw_entity *bw_pick(lua_State *L, const double at[2]) {
    double scale = bw_camera_scale(L), pixel[2] = {NAN, NAN};
    size_t count = bw_find_nearby(L, &(bw_rect){{at[BW_X], at[BW_Y]}, {at[BW_X], at[BW_Y]}}, scale);
    const bw_entity *picked = NULL;
    bw_figure front = {0};
    for (size_t i = 0; i < count; i++) {
        const bw_entity *entity = bw_scene_of(L)->nearby[i];
        bw_figure figure = {&entity->shape, &entity->style, entity->serial, false};
        bool screen = entity->style.screen;
        if (screen && isnan(pixel[BW_X])) { /* a fitted view is costly, so only when needed */
            bw_view view = bw_find_view(L, false);
            for (int axis = BW_X; axis <= BW_Y; axis++)
                pixel[axis] = bw_to_pixels(&view, axis, at[axis]);
        }
        if (covers(&figure, screen ? pixel : at, screen ? 1 : scale) &&
            (!picked || bw_compare_figures(&figure, &front) > 0)) {
            picked = entity;
            front = figure;
        }
    }
    return picked;
}
