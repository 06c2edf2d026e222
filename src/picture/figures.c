/* Finds and sorts what is to be drawn. */
#include "picture/figures.h"

#include "base/sort.h"

bool bw_find_nearby(bw_picture *picture, const bw_rect *window, double scale,
                    bool with_hidden_bodies) {
    bw_scene *scene = picture->scene;
    const bw_entity_list *nearby = &picture->nearby;
    bw_status status = bw_find_entities(&scene->places, window, scale, &picture->nearby);
    picture->figures.count = 0;
    if (status != BW_OK)
        picture->status = status;
    if (!BW_PICTURE_RESERVE(picture, figures, nearby->count))
        return true;
    bool is_in_order = true;
    for (size_t i = 0; i < nearby->count; i++) {
        if (i + BW_FIGURES_AHEAD < nearby->count) {
            __builtin_prefetch(&nearby->at[i + BW_FIGURES_AHEAD]->serial);
            __builtin_prefetch(&nearby->at[i + BW_FIGURES_AHEAD]->art);
            bw_prefetch_style(&nearby->at[i + BW_FIGURES_AHEAD]->style);
        }
        bw_entity *entity = nearby->at[i];
        if (!entity->style.visible && !(with_hidden_bodies && entity->body != BW_NO_ID))
            continue;
        bw_figure *figure = &picture->figures.at[picture->figures.count++];
        *figure = bw_figure_of_entity(entity, scene->world);
        if (entity->body != BW_NO_ID && !entity->style.screen)
            bw_take_slope(figure, bw_world_slope(scene->world, entity->body));
        is_in_order &= figure == picture->figures.at || !bw_lies_behind(figure, figure - 1);
    }
    return is_in_order;
}

static bool precedes(void *user, const bw_figure *first, const bw_figure *second) {
    (void)user;
    return bw_lies_behind(first, second);
}

BW_DEFINE_SORT(sort_figures, bw_figure, precedes)

static void add_backdrops(bw_picture *picture, const bw_rect *window) {
    bw_scene *scene = picture->scene;
    for (size_t i = 0; i < scene->backdrops.count; i++) {
        bw_entity *entity = &scene->backdrops.at[i].entity;
        const bw_art *art = entity->art.art;
        bw_figure figure = bw_figure_of_entity(entity, scene->world);
        bw_rect extent = bw_art_extent(&entity->art, figure.shape);
        figure.order++;
        if ((art->repeats[BW_X] || art->repeats[BW_Y] || bw_has_parallax(art) ||
             bw_rect_intersects(&extent, window)) &&
            BW_PICTURE_RESERVE(picture, figures, picture->figures.count + 1))
            picture->figures.at[picture->figures.count++] = figure;
    }
}

void bw_list_figures(bw_picture *picture, const bw_rect *window, double scale) {
    bool is_in_order = bw_find_nearby(picture, window, scale, false);
    size_t entity_count = picture->figures.count;
    add_backdrops(picture, window);
    size_t count = picture->figures.count + picture->strokes.count;
    if (is_in_order && count == entity_count)
        return;
    if (count == 0 || !BW_PICTURE_RESERVE(picture, figures, count + count / 2))
        return;
    bw_figure *figures = picture->figures.at;
    for (size_t i = 0; i < picture->strokes.count; i++)
        figures[picture->figures.count++] = bw_figure_of_stroke(picture, i);
    sort_figures(NULL, NULL, figures, count, figures + count);
}
