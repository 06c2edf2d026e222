/* What follows from an entity's shape and style alone. */
#include "scene/entity.h"

#include "geometry/box.h"

/* No byte of text is wider than this many font sizes, nor a line higher. */
static const double most_font_sizes_a_byte = 1.5;

double bw_sprite_overhang(const bw_style *style, const bw_shape *shape) {
    if (!style->sprite || style->sprite->angle == 0 || !bw_as_box(shape))
        return 0;
    const bw_box *box = &shape->box;
    double width = box->max[BW_X] - box->min[BW_X], height = box->max[BW_Y] - box->min[BW_Y];
    return (hypot(width, height) - bw_min(width, height)) / 2;
}

static double overhang_of(const bw_entity *entity) {
    const bw_style *style = &entity->style;
    /* Mitres and arrowheads reach two widths from the line, and the latter a little more. */
    bool is_pointed = style->line || entity->shape.kind == BW_SHAPE_POLYGON;
    return (is_pointed ? 2 * style->stroke_width + BW_HEAD_EXTRA / 2.0 : style->stroke_width / 2) +
           bw_sprite_overhang(style, &entity->shape);
}

bool bw_find_painted_bounds(const bw_entity *entity, bw_painted_bounds *bounds) {
    const bw_style *style = &entity->style;
    bw_form form = bw_shape_form(&entity->shape);
    double units = overhang_of(entity) + (form == BW_DOT ? style->radius : 0);
    bounds->pixels = 2 * BW_POINT_PIXELS; /* room for the default dot and outline */
    if (form != BW_AREA && style->label.bytes) {
        double font_sizes = most_font_sizes_a_byte * ((double)style->label.length + 1);
        if (style->rich)
            units += font_sizes * style->rich->largest_size;
        if (bw_is_given(style, BW_FIELD_FONT_SIZE))
            units += font_sizes * style->font_size;
        else
            bounds->pixels += font_sizes * BW_FONT_PIXELS;
    }
    bw_rect rect = bw_front_bounds(&entity->shape);
    if (entity->art.art) {
        bw_rect extent = bw_art_extent(&entity->art, &entity->shape);
        for (int axis = BW_X; axis <= BW_Y; axis++)
            units = bw_max(units, bw_max(rect.min[axis] - extent.min[axis],
                                         extent.max[axis] - rect.max[axis]));
    }
    bounds->units = units;
    bounds->rect = bw_inflated(&rect, units);
    return !style->screen && !(entity->art.art && bw_has_parallax(entity->art.art)) &&
           bw_shape_is_bounded(&entity->shape) && bw_rect_is_valid(&bounds->rect);
}

bool bw_suits_body(const bw_shape *shape) {
    return !bw_as_point(shape) && bw_shape_is_bounded(shape) && bw_shape_dims(shape) == 2;
}
