/* Picking: a box by its area, a point by its dot, a line by its width and a little more. */
#include "picture/figures.h"

static const double line_slack_pixels = 3;
static const double grab_pixels = 10; /* a dot this near can be dragged, however small */

static bool is_above_floor(const bw_figure *figure, const double at[2]) {
    bw_rect box = bw_front_bounds(figure->shape);
    double width = box.max[BW_X] - box.min[BW_X], height = box.max[BW_Y] - box.min[BW_Y];
    double along = width > 0 ? (at[BW_X] - box.min[BW_X]) / width : figure->dip[1] < figure->dip[0];
    double dip = figure->dip[0] + (figure->dip[1] - figure->dip[0]) * along;
    return at[BW_Y] - box.min[BW_Y] < dip * height;
}

static bool covers(const bw_figure *figure, const double at[2], double scale, double least_radius) {
    double distance = bw_front_distance(figure->shape, at);
    bw_look look;
    switch (bw_shape_form(figure->shape)) {
    case BW_AREA:
        return distance == 0 && !is_above_floor(figure, at);
    case BW_STROKE:
        bw_choose_look(&look, figure, scale, 0);
        return distance * scale <= look.stroke_width / 2 + line_slack_pixels;
    case BW_DOT:
        bw_choose_look(&look, figure, scale, 0);
        return distance * scale <= bw_max(look.radius + look.stroke_width / 2, least_radius);
    }
    __builtin_unreachable();
}

/* Where a point of the scene lies among what is fixed to the screen. */
static void find_on_screen(bw_picture *picture, const double at[2], const bw_framing *framing,
                           double pixel[2]) {
    bw_view view = framing ? framing->view : bw_find_view(picture, false);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        pixel[axis] = bw_to_pixels(&view, axis, at[axis]);
        if (framing)
            pixel[axis] = bw_unproject(&framing->screen_lens, axis,
                                       bw_project(&framing->scene_lens, axis, pixel[axis]));
    }
}

/* Not for a stroke of the pen. */
static bw_entity *entity_of_figure(const bw_figure *figure) {
    return (bw_entity *)((char *)figure->shape - offsetof(bw_entity, shape));
}

typedef enum purpose {
    TO_PICK,
    TO_DRAG,
    TO_INSPECT
} purpose;

/* An inspector's user wants what blocks or moves, then a trigger, and last the decoration. */
static int interest_in(const bw_picture *picture, const bw_figure *figure) {
    bw_id body = entity_of_figure(figure)->body;
    return body == BW_NO_ID
               ? 0
               : 1 + (bw_world_settings(picture->scene->world, body).kind != BW_TRIGGER);
}

static bool is_better(const bw_picture *picture, const bw_figure *figure, const bw_figure *best,
                      purpose aim) {
    int gain = aim == TO_INSPECT ? interest_in(picture, figure) - interest_in(picture, best) : 0;
    return gain != 0 ? gain > 0 : bw_lies_behind(best, figure);
}

static bw_entity *pick(bw_picture *picture, const double at[2], const bw_framing *framing,
                       purpose aim) {
    double scale = framing ? framing->view.scale : bw_camera_scale(picture), pixel[2] = {NAN, NAN};
    double least_radius = aim == TO_DRAG ? grab_pixels : 0;
    bw_rect near = bw_rect_of_pairs(bw_pair_load(at) - least_radius / scale,
                                    bw_pair_load(at) + least_radius / scale);
    bw_find_nearby(picture, &near, scale, aim == TO_INSPECT);
    const bw_figure *front = NULL;
    for (size_t i = 0; i < picture->figures.count; i++) {
        const bw_figure *figure = &picture->figures.at[i];
        if (aim == TO_DRAG && !figure->style->draggable)
            continue;
        bool screen = figure->style->screen;
        if (screen && isnan(pixel[BW_X])) /* a fitted view is costly, so only when needed */
            find_on_screen(picture, at, framing, pixel);
        if (covers(figure, screen ? pixel : at, screen ? 1 : scale, least_radius) &&
            (!front || is_better(picture, figure, front, aim)))
            front = figure;
    }
    return front ? entity_of_figure(front) : NULL;
}

bw_entity *bw_pick_draggable(bw_picture *picture, const double at[2]) {
    return pick(picture, at, NULL, TO_DRAG);
}

bw_entity *bw_pick(bw_picture *picture, const double at[2], const bw_framing *framing) {
    return pick(picture, at, framing, TO_PICK);
}

bw_entity *bw_pick_body(bw_picture *picture, const double at[2], const bw_framing *framing) {
    return pick(picture, at, framing, TO_INSPECT);
}
