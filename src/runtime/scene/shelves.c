/* Indexing the entities that have no body, so that they can be found by place. */
#include "runtime/drawing/look.h"
#include "runtime/state.h"

#include <math.h>

static void reserve_entities(lua_State *L, bw_entity ***list, size_t *capacity, size_t needed) {
    if (needed > *capacity &&
        !bw_grow(&bw_runtime(L)->context, (void *)list, capacity, needed, sizeof(bw_entity *)))
        bw_check_status(L, BW_NO_MEMORY);
}

void bw_note_reach(bw_scene *scene, const bw_shape *shape, const bw_style *style) {
    if (style->screen)
        return;
    double reach = style->stroke_width / 2;
    if (shape->kind != BW_SHAPE_BOX && style->label.bytes) {
        /* No byte of text is wider than this many font sizes, nor a line higher. */
        double font_sizes = 1.5 * ((double)style->label.length + 1);
        if (bw_is_given(style, BW_FIELD_FONT_SIZE))
            reach += font_sizes * style->font_size;
        else
            scene->pixel_reach = bw_max(scene->pixel_reach, font_sizes * BW_FONT_PIXELS);
    }
    scene->reach = bw_max(scene->reach, reach);
}

static bool is_bounded(const bw_shape *shape, const bw_style *style, const bw_rect *bounds) {
    return !style->screen && (shape->kind != BW_SHAPE_LINE || shape->line.kind == BW_SEGMENT) &&
           isfinite(bounds->max[BW_X] - bounds->min[BW_X]) &&
           isfinite(bounds->max[BW_Y] - bounds->min[BW_Y]);
}

void bw_shelve(lua_State *L, bw_entity *entity, const bw_shape *shape, const bw_style *style) {
    bw_scene *scene = bw_scene_of(L);
    bw_rect bounds = bw_front_bounds(shape);
    if (shape->kind == BW_SHAPE_POINT)
        bounds = bw_inflated(&bounds, style->radius);
    bw_shelf *shelf = &scene->bounded;
    if (!is_bounded(shape, style, &bounds)) {
        shelf = &scene->unbounded;
        bounds = (bw_rect){{0, 0}, {0, 0}};
    }
    bw_note_reach(scene, shape, style);
    if (shelf == entity->shelf) {
        bw_index_set(shelf->index, entity->id, &bounds);
        return;
    }
    bw_id id;
    reserve_entities(L, &shelf->entities, &shelf->capacity, shelf->ids_used + 1);
    bw_check_status(L, bw_index_add(shelf->index, &bounds, &id));
    if (id >= shelf->ids_used)
        shelf->ids_used = (size_t)id + 1;
    bw_unshelve(entity);
    shelf->entities[id] = entity;
    entity->shelf = shelf;
    entity->id = id;
}

void bw_unshelve(bw_entity *entity) {
    if (entity->shelf)
        bw_index_remove(entity->shelf->index, entity->id);
    entity->shelf = NULL;
}
