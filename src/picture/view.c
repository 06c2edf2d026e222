/* The view: from the camera, from scene:setup, or fitted to the content. */
#include "picture/view.h"

#include "picture/figures.h"
#include "picture/outlines.h"

#include <float.h>

static const double margin = 16;
static const double largest_fitted_side = 8192;
static const double empty_size[2] = {640, 480};
static const double farthest = DBL_MAX / 4; /* keeps the view's size finite */

static bw_rect extent_of(bw_picture *picture, const bw_figure *figure) {
    bw_look look;
    bw_choose_look(&look, figure, 1, 0);
    bw_rect bounds = bw_front_bounds(figure->shape);
    bw_form form = bw_shape_form(figure->shape);
    bool is_dot = form == BW_DOT && !figure->is_text;
    /* The margin has room for outlines and points of the usual sizes. */
    double reach = look.stroke_width / 2 + (is_dot ? look.radius : 0);
    if (look.line && (look.line->arrows[0] || look.line->arrows[1]))
        reach = look.head_length / 2;
    if (figure->style->sprite)
        reach += bw_sprite_overhang(figure->style, figure->shape);
    bw_rect extent = bw_inflated(&bounds, reach > margin / 2 ? reach : 0);
    if (figure->art) {
        bw_rect art = bw_art_extent(figure->art, figure->shape);
        extent = bw_rect_union(&extent, &art);
    }
    if (form == BW_AREA || !figure->style->label.bytes)
        return extent;
    bw_anchor anchor = bw_find_anchor(figure->shape, &(bw_view){.scale = 1});
    bw_rect text = bw_place_text(picture, figure, &look, &anchor);
    return bw_rect_union(&extent, &text);
}

static void include(bw_picture *picture, bw_rect *content, bw_figure figure) {
    if (!figure.style->visible || figure.style->screen)
        return;
    bw_rect extent = extent_of(picture, &figure);
    if (figure.clip)
        extent = bw_rect_intersection(&extent, figure.clip);
    if (bw_pair_at_most(bw_pair_load(extent.min), bw_pair_load(extent.max)))
        *content = bw_rect_union(&extent, content);
}

static bw_rect find_content(bw_picture *picture, bool with_strokes) {
    const bw_scene *scene = picture->scene;
    bw_rect content = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t slot = 0; slot < scene->roster.count; slot++) {
        bw_entity *entity = scene->roster.at[slot].entity;
        if (entity)
            include(picture, &content, bw_figure_of_entity(entity, scene->world));
    }
    for (size_t i = 0; i < scene->backdrops.count; i++)
        include(picture, &content,
                bw_figure_of_entity(&scene->backdrops.at[i].entity, scene->world));
    for (size_t i = 0; with_strokes && i < picture->strokes.count; i++)
        include(picture, &content, bw_figure_of_stroke(picture, i));
    return content;
}

static double span(const bw_rect *rect, int axis) {
    return rect->max[axis] - rect->min[axis];
}

static bw_rect default_camera(bw_picture *picture, const bw_setup *setup, bool with_strokes) {
    bw_rect camera = {{0, 0}, {setup->size[BW_X], setup->size[BW_Y]}};
    if (setup->size[BW_X] > 0 && setup->size[BW_Y] > 0)
        return camera;
    bw_rect content = find_content(picture, with_strokes);
    bool empty = content.min[BW_X] > content.max[BW_X];
    /* Content that will be scaled down needs a wider margin for the same pixels. */
    double longest = bw_min(bw_max(span(&content, BW_X), span(&content, BW_Y)), farthest);
    double border = margin * bw_max(longest / largest_fitted_side, 1);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        if (setup->size[axis] > 0)
            continue;
        camera.min[axis] = empty ? 0 : floor(bw_capped(content.min[axis], farthest) - border);
        camera.max[axis] =
            empty ? empty_size[axis] : ceil(bw_capped(content.max[axis], farthest) + border);
    }
    return camera;
}

static double scale_for(const bw_setup *setup, const bw_rect *camera) {
    bool sized = setup->size[BW_X] > 0 || setup->size[BW_Y] > 0;
    double scale = sized ? DBL_MAX : 1;
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        double room = setup->size[axis] > 0 ? setup->size[axis] : largest_fitted_side;
        scale = bw_min(room / span(camera, axis), scale);
    }
    return scale;
}

const bw_rect *bw_chosen_camera(const bw_picture *picture) {
    const bw_scene *scene = picture->scene;
    return picture->has_page         ? &picture->page
           : scene->setup.has_camera ? &scene->setup.camera
           : scene->pages.count > 0  ? scene->pages.at
                                     : NULL;
}

double bw_camera_scale(bw_picture *picture) {
    const bw_rect *camera = bw_chosen_camera(picture);
    return camera ? scale_for(&picture->scene->setup, camera) : 1;
}

bw_view bw_find_view(bw_picture *picture, bool with_strokes) {
    static const double rounding = 1e-6;
    const bw_setup *setup = &picture->scene->setup;
    bw_view view;
    const bw_rect *camera = bw_chosen_camera(picture);
    view.camera = camera ? *camera : default_camera(picture, setup, with_strokes);
    view.scale = scale_for(setup, &view.camera);
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        double pixels = span(&view.camera, axis) * view.scale;
        view.size[axis] =
            setup->size[axis] > 0 ? setup->size[axis] : bw_max(ceil(pixels - rounding), 1);
        double spare = bw_min((view.size[axis] - pixels) / view.scale / 2, farthest);
        view.window.min[axis] = view.camera.min[axis] - spare;
        view.window.max[axis] = view.camera.max[axis] + spare;
    }
    return view;
}

static bool still_fits(const bw_framing *last, const bw_setup *setup) {
    return last->fitted && last->given_size[BW_X] == setup->size[BW_X] &&
           last->given_size[BW_Y] == setup->size[BW_Y];
}

bw_framing bw_frame(bw_picture *picture, const boxwood_viewport *viewport, const bw_framing *last) {
    const bw_setup *setup = &picture->scene->setup;
    bool keep = viewport->keep_framing && !bw_chosen_camera(picture) && still_fits(last, setup);
    bw_framing framing = {.known = true,
                          .fitted = !bw_chosen_camera(picture),
                          .given_size = {setup->size[BW_X], setup->size[BW_Y]},
                          .view = keep ? last->view : bw_find_view(picture, true)};
    const double *size = framing.view.size;
    double surface[2] = {viewport->width, viewport->height};
    double pan[2] = {viewport->pan_x, viewport->pan_y};
    double power = bw_min(surface[BW_X] / size[BW_X], surface[BW_Y] / size[BW_Y]);
    framing.screen_lens.power = power;
    framing.scene_lens.power = power * viewport->zoom;
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        /* A margin of whole pixels keeps edges sharp. */
        double border = floor(bw_max(surface[axis] - size[axis] * power, 0) / 2);
        double middle = surface[axis] / 2;
        framing.screen_lens.offset[axis] = border;
        framing.scene_lens.offset[axis] = middle + (border - middle) * viewport->zoom + pan[axis];
    }
    return framing;
}
