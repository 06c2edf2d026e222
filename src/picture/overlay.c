/* The outlines of bodies and their contacts. Widths and lengths ignore the zoom. */
#include "picture/overlay.h"

#include "picture/look.h"
#include "picture/marks.h"
#include "picture/outlines.h"
#include "world/movement.h"

static const boxwood_color kind_colors[] = {[BW_SOLID] = 0x06B6D4FF,
                                            [BW_ACTOR] = 0x22C55EFF,
                                            [BW_TRIGGER] = 0xD946EFFF,
                                            [BW_ONE_WAY] = 0xF59E0BFF};
static const boxwood_color contact_color = 0xEF4444FF;
static const double normal_length = 10; /* in widths of an outline */
static const double farthest = 1e100;

static double on_surface(const bw_framing *framing, int axis, double coordinate) {
    double pixel = bw_to_pixels(&framing->view, axis, coordinate);
    return bw_capped(bw_project(&framing->scene_lens, axis, pixel), farthest);
}

static double outline_width(const bw_framing *framing) {
    return bw_max(round(framing->screen_lens.power), 1);
}

/* Turns the mark of a body's bounds into that of its shape. */
static void take_shape(bw_picture *picture, const bw_framing *framing, const bw_shape *shape,
                       boxwood_mark *mark) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
    case BW_SHAPE_BOX:
        break;
    case BW_SHAPE_LINE:
        mark->kind = BOXWOOD_MARK_LINE;
        mark->x1 = on_surface(framing, BW_X, shape->line.origin[BW_X]);
        mark->y1 = on_surface(framing, BW_Y, shape->line.origin[BW_Y]);
        mark->x2 = on_surface(framing, BW_X, shape->line.end[BW_X]);
        mark->y2 = on_surface(framing, BW_Y, shape->line.end[BW_Y]);
        break;
    case BW_SHAPE_CIRCLE:
        mark->kind = BOXWOOD_MARK_CIRCLE;
        mark->radius = (mark->x2 - mark->x1) / 2;
        mark->x1 = mark->x2 = on_surface(framing, BW_X, shape->circle.center[BW_X]);
        mark->y1 = mark->y2 = on_surface(framing, BW_Y, shape->circle.center[BW_Y]);
        break;
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        mark->kind = shape->kind == BW_SHAPE_PATH ? BOXWOOD_MARK_PATH : BOXWOOD_MARK_POLYGON;
        picture->lens = &framing->scene_lens;
        bw_trace_outline(picture, shape, &framing->view, 0);
        boxwood_mark in_pixels = {0};
        bw_store_corners(picture, &in_pixels);
        mark->points = in_pixels.points;
        mark->point_count = in_pixels.point_count;
        break;
    }
}

static void mark_outline(bw_picture *picture, const bw_framing *framing, bw_world *world,
                         bw_id id) {
    const bw_rect *rect = bw_index_rect(bw_world_index(world), id);
    bw_body_settings body = bw_world_settings(world, id);
    boxwood_mark mark = {.kind = BOXWOOD_MARK_BOX,
                         .x1 = on_surface(framing, BW_X, rect->min[BW_X]),
                         .y1 = on_surface(framing, BW_Y, rect->min[BW_Y]),
                         .x2 = on_surface(framing, BW_X, rect->max[BW_X]),
                         .y2 = on_surface(framing, BW_Y, rect->max[BW_Y]),
                         .stroke_width = outline_width(framing),
                         .stroke = kind_colors[body.kind]};
    bw_figure figure = {0};
    bw_take_slope(&figure, body.traits.slope);
    if (bw_is_sloped(&figure))
        bw_make_slope(&mark, &figure);
    bw_shape shape = bw_world_shape(world, id);
    take_shape(picture, framing, &shape, &mark);
    *bw_add_mark(picture, mark.kind) = mark;
}

/* The body's side that faces the other, or else the middle of the span that they share. */
static double touching_at(const bw_rect *own, const bw_rect *other, int axis, double normal) {
    if (normal != 0)
        return normal > 0 ? own->min[axis] : own->max[axis];
    double middle =
        bw_max(own->min[axis], other->min[axis]) / 2 + bw_min(own->max[axis], other->max[axis]) / 2;
    return bw_max(bw_min(middle, own->max[axis]), own->min[axis]);
}

static void mark_contacts(bw_picture *picture, const bw_framing *framing, bw_world *world,
                          bw_id id) {
    const bw_index *index = bw_world_index(world);
    double width = outline_width(framing);
    const bw_contact *contact;
    for (size_t i = 0; (contact = bw_world_contact(world, id, i)); i++) {
        const bw_rect *own = bw_index_rect(index, id),
                      *other = bw_index_rect(index, contact->other);
        bw_shape shape = bw_world_shape(world, id);
        double at[2];
        for (int axis = BW_X; axis <= BW_Y; axis++) {
            double normal = contact->normal[axis];
            at[axis] = on_surface(framing, axis,
                                  shape.kind == BW_SHAPE_CIRCLE
                                      ? shape.circle.center[axis] - normal * shape.circle.radius
                                      : touching_at(own, other, axis, normal));
        }
        *bw_add_mark(picture, BOXWOOD_MARK_LINE) =
            (boxwood_mark){.kind = BOXWOOD_MARK_LINE,
                           .x1 = at[BW_X],
                           .y1 = at[BW_Y],
                           .x2 = at[BW_X] + contact->normal[BW_X] * normal_length * width,
                           .y2 = at[BW_Y] + contact->normal[BW_Y] * normal_length * width,
                           .stroke_width = 2 * width,
                           .stroke = contact_color};
    }
}

void bw_mark_bodies(bw_picture *picture, const bw_framing *framing, const bw_rect *area) {
    bw_world *world = picture->scene->world;
    bw_id_list *found = &picture->scene->places.ids;
    bw_status status = bw_index_query(bw_world_index(world), area, found);
    if (status != BW_OK) {
        picture->status = status;
        return;
    }
    for (size_t i = 0; i < found->count; i++)
        mark_outline(picture, framing, world, found->ids[i]);
    for (size_t i = 0; i < found->count; i++)
        mark_contacts(picture, framing, world, found->ids[i]);
}
