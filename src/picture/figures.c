/* Finds and sorts what is to be drawn. */
#include "picture/figures.h"

#include "base/sort.h"

bool bw_find_nearby(bw_picture *picture, const bw_rect *window, double scale) {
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
            __builtin_prefetch(&nearby->at[i + BW_FIGURES_AHEAD]->body);
            bw_prefetch_style(&nearby->at[i + BW_FIGURES_AHEAD]->style);
        }
        bw_entity *entity = nearby->at[i];
        if (!entity->style.visible)
            continue;
        bw_figure *figure = &picture->figures.at[picture->figures.count++];
        *figure = (bw_figure){bw_entity_shape(entity, scene->world), &entity->style,
                              .order = entity->serial};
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

void bw_list_figures(bw_picture *picture, const bw_rect *window, double scale) {
    if (bw_find_nearby(picture, window, scale) && picture->strokes.count == 0)
        return;
    size_t count = picture->figures.count + picture->strokes.count;
    if (count == 0 || !BW_PICTURE_RESERVE(picture, figures, count + count / 2))
        return;
    bw_figure *figures = picture->figures.at;
    for (size_t i = 0; i < picture->strokes.count; i++)
        figures[picture->figures.count++] = bw_figure_of_stroke(picture, i);
    sort_figures(NULL, NULL, figures, count, figures + count);
}
