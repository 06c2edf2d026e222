/* The functions of boxwood.h that draw. */
#include "runtime/api/entry.h"
#include "runtime/scene/costs.h"

#include <math.h>
#include <string.h>

typedef struct order {
    const boxwood_viewport *viewport; /* or NULL for the scene's own picture, at `scale` */
    double scale;
    size_t page; /* from 1, or 0 */
} order;

static int compose(lua_State *L) {
    const order *wanted = lua_touserdata(L, 1);
    bw_picture *picture = bw_runtime(L)->picture;
    bw_frames *frames = bw_frames_of(L);
    picture->time = bw_scene_time(frames);
    if (wanted->viewport)
        bw_compose_viewport(picture, wanted->viewport);
    else
        bw_compose_picture(picture, wanted->scale);
    frames->draws_time |= picture->is_animated;
    bw_check_picture(L);
    return 0;
}

/* Without mods there is nobody to blame, and a large picture may take its time. */
static int draw(lua_State *L) {
    order *wanted = lua_touserdata(L, 1);
    bw_picture *picture = bw_runtime(L)->picture;
    picture->has_page = wanted->page > 0;
    if (picture->has_page)
        picture->page = picture->scene->pages.at[wanted->page - 1];
    bw_emit_draw(L, wanted->page);
    if (bw_limits_of(L)->owner_count == 1)
        return compose(L);
    bw_work_for_all(L, compose, wanted, "the picture", bw_suspect_of_picture);
    return 0;
}

static bool is_between(double value, double least, double most) {
    return value >= least && value <= most;
}

/* Copies as much as the caller's version has. Returns what is wrong with it, or NULL. */
static const char *read_viewport(const boxwood_viewport *given, boxwood_viewport *viewport) {
    if (!given || given->size < offsetof(boxwood_viewport, zoom))
        return "a viewport must start from BOXWOOD_VIEWPORT_INIT";
    memcpy(viewport, given, given->size < sizeof *given ? given->size : sizeof *given);
    if (!is_between(viewport->width, 1, 1e9) || !is_between(viewport->height, 1, 1e9))
        return "a viewport's width and height must be from 1 to 1e9";
    if (!is_between(viewport->zoom, 1e-12, 1e12))
        return "a viewport's zoom must be from 1e-12 to 1e12";
    if (!is_between(viewport->pan_x, -1e30, 1e30) || !is_between(viewport->pan_y, -1e30, 1e30))
        return "a viewport's pan must be from -1e30 to 1e30";
    viewport->width = ceil(viewport->width);
    viewport->height = ceil(viewport->height);
    return NULL;
}

static boxwood_status draw_unless(const char *problem, boxwood_runtime *runtime, order wanted,
                                  const boxwood_drawing **drawing) {
    if (drawing)
        *drawing = NULL;
    if (runtime->stage < BW_STAGE_LOADED || !drawing)
        return bw_misuse(runtime, "drawing needs a loaded scene and a place for the result");
    if (problem)
        return bw_misuse(runtime, problem);
    boxwood_status status = bw_protect(runtime, draw, &wanted);
    if (!runtime->limits.busy)
        runtime->picture.has_page = false;
    if (status == BOXWOOD_OK)
        *drawing = &runtime->picture.drawing;
    else if (!runtime->limits.busy) /* a handler may have failed in the middle of the draw event */
        bw_end_draw(runtime->L);
    return status;
}

boxwood_status boxwood_draw(boxwood_runtime *runtime, const boxwood_drawing **drawing) {
    return draw_unless(NULL, runtime, (order){.scale = 1}, drawing);
}

size_t boxwood_page_count(const boxwood_runtime *runtime) {
    return runtime->L ? runtime->scene.pages.count : 0;
}

boxwood_status boxwood_draw_page(boxwood_runtime *runtime, size_t index, double scale,
                                 const boxwood_drawing **drawing) {
    size_t count = boxwood_page_count(runtime);
    const char *problem = index > 0 && index >= count     ? "the scene has no such page"
                          : !is_between(scale, 1e-6, 1e6) ? "a scale must be from 1e-6 to 1e6"
                                                          : NULL;
    return draw_unless(problem, runtime, (order){NULL, scale, count > 0 ? index + 1 : 0}, drawing);
}

boxwood_status boxwood_draw_in(boxwood_runtime *runtime, const boxwood_viewport *viewport,
                               const boxwood_drawing **drawing) {
    boxwood_viewport own = BOXWOOD_VIEWPORT_INIT;
    return draw_unless(read_viewport(viewport, &own), runtime, (order){.viewport = &own}, drawing);
}
