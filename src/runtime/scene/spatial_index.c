/* Indexes entities by their bounds. Those that have none go in an index that is always searched. */
#include "runtime/scene/spatial_index.h"

#include "runtime/drawing/look.h"
#include "runtime/state.h"

#include <math.h>

void bw_open_entity_indexes(lua_State *L) {
    bw_scene *scene = bw_scene_of(L);
    scene->bounded.rects = bw_index_create(&bw_runtime(L)->context);
    scene->unbounded.rects = bw_index_create(&bw_runtime(L)->context);
    if (!scene->bounded.rects || !scene->unbounded.rects)
        bw_check_status(L, BW_NO_MEMORY);
}

static void release_index(const bw_context *context, bw_entity_index *index) {
    bw_index_destroy(index->rects);
    bw_release(context, (void *)index->entities, index->capacity, sizeof(bw_entity *));
}

void bw_release_entity_indexes(const bw_context *context, bw_scene *scene) {
    release_index(context, &scene->bounded);
    release_index(context, &scene->unbounded);
}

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

void bw_index_entity(lua_State *L, bw_entity *entity, const bw_shape *shape,
                     const bw_style *style) {
    bw_scene *scene = bw_scene_of(L);
    bw_rect bounds = bw_front_bounds(shape);
    if (shape->kind == BW_SHAPE_POINT)
        bounds = bw_inflated(&bounds, style->radius);
    bw_entity_index *index = &scene->bounded;
    if (!is_bounded(shape, style, &bounds)) {
        index = &scene->unbounded;
        bounds = (bw_rect){{0, 0}, {0, 0}};
    }
    bw_note_reach(scene, shape, style);
    if (index == entity->indexed_in) {
        bw_index_set(index->rects, entity->id, &bounds);
        return;
    }
    bw_id id;
    reserve_entities(L, &index->entities, &index->capacity, index->ids_used + 1);
    bw_check_status(L, bw_index_add(index->rects, &bounds, &id));
    if (id >= index->ids_used)
        index->ids_used = (size_t)id + 1;
    bw_unindex_entity(entity);
    index->entities[id] = entity;
    entity->indexed_in = index;
    entity->id = id;
}

void bw_unindex_entity(bw_entity *entity) {
    if (entity->indexed_in)
        bw_index_remove(entity->indexed_in->rects, entity->id);
    entity->indexed_in = NULL;
}
