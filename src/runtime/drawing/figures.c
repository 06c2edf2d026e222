/* Finds and sorts what is to be drawn: bodies through the world's index, the rest through the
 * scene's own. */
#include "runtime/drawing/figures.h"

#include "bindings/world.h"
#include "runtime/state.h"

#include <string.h>

static const bw_rect everywhere = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

/* Fills scene->ids and returns room for as many figures after the `count` found so far. */
static bw_figure *search(lua_State *L, bw_index *index, const bw_rect *window, size_t count) {
    bw_marks *marks = &bw_runtime(L)->marks;
    bw_id_list *found = &bw_scene_of(L)->ids;
    bw_check_status(L, bw_index_query(index, window, found));
    BW_MUST_RESERVE(L, marks->figures, marks->figure_capacity, count + found->count);
    return marks->figures;
}

static void set_figure(bw_figure *figure, const bw_entity *entity) {
    *figure = (bw_figure){&entity->shape, &entity->style, .order = entity->serial};
}

static void follow_body(bw_entity *entity, const bw_index *index, bw_id id) {
    entity->shape.kind = BW_SHAPE_BOX;
    entity->shape.box = bw_box_of_rect(bw_index_rect(index, id));
}

static size_t add_bodiless(lua_State *L, int world, const bw_entity_index *index,
                           const bw_rect *window, size_t count) {
    const bw_scene *scene = bw_scene_of(L);
    const bw_index *bodies = bw_world_index(scene->world);
    bool has_bodies = bw_index_count(bodies) > 0;
    bw_figure *figures = search(L, index->rects, window, count);
    for (size_t i = 0; i < scene->ids.count; i++) {
        if (i + BW_FIGURES_AHEAD < scene->ids.count)
            bw_prefetch_style(&index->entities[scene->ids.ids[i + BW_FIGURES_AHEAD]]->style);
        bw_entity *entity = index->entities[scene->ids.ids[i]];
        /* One that a script put in the world itself is found there. */
        bw_id body = has_bodies ? bw_find_item_at(L, world, entity) : BW_NO_ID;
        if (body != BW_NO_ID)
            follow_body(entity, bodies, body);
        if (entity->style.visible && (body == BW_NO_ID || entity->style.screen))
            set_figure(&figures[count++], entity);
    }
    return count;
}

/* The world may hold any value, but only an entity of the scene has itself in the roster. */
static bw_entity *entity_on_top(lua_State *L, const bw_scene *scene) {
    bw_entity *entity = lua_touserdata(L, -1);
    if (!entity || lua_rawlen(L, -1) != sizeof *entity)
        return NULL;
    bool listed =
        entity->slot < scene->roster_count && scene->roster[entity->slot].entity == entity;
    return listed ? entity : NULL;
}

static size_t add_bodies(lua_State *L, int world, const bw_rect *window, size_t count) {
    const bw_scene *scene = bw_scene_of(L);
    bw_index *index = bw_world_index(scene->world);
    bw_figure *figures = search(L, index, window, count);
    bw_push_items(L, world);
    for (size_t i = 0; i < scene->ids.count; i++) {
        bw_id id = scene->ids.ids[i];
        lua_rawgeti(L, world + 1, (lua_Integer)id + 1);
        bw_entity *entity = entity_on_top(L, scene);
        lua_pop(L, 1);
        if (!entity || !entity->style.visible || entity->style.screen)
            continue;
        follow_body(entity, index, id);
        bw_body_settings body = bw_world_settings(scene->world, id);
        set_figure(&figures[count], entity);
        bw_take_slope(&figures[count++], &body);
    }
    lua_pop(L, 1);
    return count;
}

size_t bw_find_nearby(lua_State *L, const bw_rect *window, double scale) {
    const bw_scene *scene = bw_scene_of(L);
    double pixels = scene->pixel_reach + 2 * BW_POINT_PIXELS;
    bw_rect wider = bw_inflated(window, scene->reach + pixels / scale);
    int world = bw_push_kept(L, BW_KEPT_WORLD);
    size_t count = add_bodiless(L, world, &scene->bounded, &wider, 0);
    count = add_bodies(L, world, &wider, count);
    count = add_bodiless(L, world, &scene->unbounded, &everywhere, count);
    lua_pop(L, 1);
    return count;
}

static size_t end_of_run(const bw_figure *figures, size_t start, size_t count) {
    size_t end = start + (start < count);
    while (end < count && bw_lies_behind(&figures[end - 1], &figures[end]))
        end++;
    return end;
}

static void merge(bw_figure *figures, size_t middle, size_t end, bw_figure *spare) {
    memcpy(spare, figures, middle * sizeof *figures);
    for (size_t left = 0, right = middle, out = 0; left < middle; out++) {
        bool from_right = right < end && bw_lies_behind(&figures[right], &spare[left]);
        figures[out] = from_right ? figures[right++] : spare[left++];
    }
}

/* Each index gives its entities in the order added, so there are usually few runs to merge. */
static void sort(lua_State *L, bw_marks *marks, size_t count) {
    while (end_of_run(marks->figures, 0, count) < count) {
        BW_MUST_RESERVE(L, marks->figures, marks->figure_capacity, 2 * count);
        bw_figure *figures = marks->figures;
        for (size_t start = 0, end; start < count; start = end) {
            size_t middle = end_of_run(figures, start, count);
            end = end_of_run(figures, middle, count);
            merge(figures + start, middle - start, end - start, figures + count);
        }
    }
}

size_t bw_list_figures(lua_State *L, const bw_rect *window, double scale) {
    bw_marks *marks = &bw_runtime(L)->marks;
    const bw_pen *pen = &bw_runtime(L)->pen;
    size_t count = bw_find_nearby(L, window, scale);
    BW_MUST_RESERVE(L, marks->figures, marks->figure_capacity, count + pen->count);
    for (size_t i = 0; i < pen->count; i++)
        marks->figures[count++] = bw_figure_of_stroke(pen, i);
    sort(L, marks, count);
    return count;
}
