/* Finding entities by place: bodies through the world's index, the rest through the scene's. */
#include "bindings/world.h"
#include "runtime/drawing/look.h"
#include "runtime/scene/bodies.h"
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

/* Fills scene->ids and makes room for them after the `count` entities found so far. */
static void search(lua_State *L, bw_index *index, const bw_rect *window, size_t count) {
    bw_scene *scene = bw_scene_of(L);
    bw_check_status(L, bw_index_query(index, window, &scene->ids));
    reserve_entities(L, &scene->nearby, &scene->nearby_capacity, count + scene->ids.count);
}

static size_t add_shelved(lua_State *L, bw_shelf *shelf, const bw_rect *window, size_t count) {
    bw_scene *scene = bw_scene_of(L);
    search(L, shelf->index, window, count);
    for (size_t i = 0; i < scene->ids.count; i++) {
        bw_entity *entity = shelf->entities[scene->ids.ids[i]];
        /* One that a script put in the world itself is found there. */
        bool is_body = bw_refresh_shape(L, bw_push_entity(L, entity));
        lua_pop(L, 1);
        if (entity->style.visible && (!is_body || entity->style.screen))
            scene->nearby[count++] = entity;
    }
    return count;
}

static size_t add_bodies(lua_State *L, const bw_rect *window, size_t count) {
    bw_scene *scene = bw_scene_of(L);
    bw_index *index = bw_world_index(scene->world);
    search(L, index, window, count);
    int world = bw_push_kept(L, BW_KEPT_WORLD);
    for (size_t i = 0; i < scene->ids.count; i++) {
        bw_push_item(L, world, scene->ids.ids[i]);
        bw_entity *entity = bw_to_entity(L, -1);
        lua_pop(L, 1);
        if (!entity || !entity->serial || !entity->style.visible || entity->style.screen)
            continue;
        entity->shape.kind = BW_SHAPE_BOX;
        entity->shape.box = bw_box_of_rect(bw_index_rect(index, scene->ids.ids[i]));
        scene->nearby[count++] = entity;
    }
    lua_pop(L, 1);
    return count;
}

size_t bw_find_nearby(lua_State *L, const bw_rect *window, double scale) {
    bw_scene *scene = bw_scene_of(L);
    double pixels = scene->pixel_reach + 2 * BW_POINT_PIXELS;
    bw_rect wider = bw_inflated(window, scene->reach + pixels / scale);
    size_t count = add_shelved(L, &scene->bounded, &wider, 0);
    count = add_shelved(L, &scene->unbounded, &BW_EVERYWHERE, count);
    return add_bodies(L, &wider, count);
}
