/* What the window shows over the scene: hover, status, errors, notices and the list of keys. */
#include "host/window/panel.h"
#include "host/window/viewer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const boxwood_color PLATE = 0x1E232BE6, ERROR_PLATE = 0x7A1616F2;
static const boxwood_color BRIGHT = 0xFFFFFFFF, DIM = 0xD0D5DDFF;

/* To the decimal place that one pixel can tell, and at least two. */
static double rounded(const bw_viewer *viewer, double value) {
    double pixel = (viewer->area.right - viewer->area.left) / viewer->screen.width;
    double scale = pow(10, fmin(fmax(ceil(-log10(pixel)), 2), 12));
    return fabs(value) < 1e15 ? round(value * scale) / scale + 0.0 : value;
}

static void add_pair(bw_panel *panel, const bw_viewer *viewer, const char *label, double x,
                     double y) {
    char text[64];
    snprintf(text, sizeof text, "%.15g, %.15g", rounded(viewer, x), rounded(viewer, y));
    bw_panel_add(panel, label, text, DIM);
}

/* The labels point into `lines`. */
static void add_details(bw_panel *panel, char *lines) {
    for (char *tab, *end; (tab = strchr(lines, '\t')) && (end = strchr(tab, '\n'));
         lines = end + 1) {
        *tab = *end = '\0';
        bw_panel_add(panel, lines, tab + 1, DIM);
    }
}

/* Nameless entities, such as a game's scenery, are described only to someone who is inspecting. */
static void paint_hover(bw_viewer *viewer) {
    const bw_pointer *pointer = &viewer->pointer;
    if (!pointer->inside || pointer->panning || pointer->held[BW_BUTTON_LEFT])
        return;
    double x, y;
    bw_pointer_in_scene(viewer, &x, &y);
    boxwood_runtime *runtime = bw_session_runtime(viewer->session);
    bool inspects = viewer->paused || viewer->viewport.show_bodies;
    const boxwood_entity *entity = (inspects ? boxwood_pick_body : boxwood_pick)(runtime, x, y);
    bool named = entity && entity->name;
    if (!named && !inspects)
        return;
    bw_panel panel = {.screen = &viewer->screen};
    if (named)
        bw_panel_add(&panel, "name", entity->name, BRIGHT);
    if (entity) {
        boxwood_rect box = entity->bounds;
        add_pair(&panel, viewer, "at", box.left, box.top);
        if (box.right > box.left || box.bottom > box.top)
            add_pair(&panel, viewer, "size", box.right - box.left, box.bottom - box.top);
    }
    const char *details = entity && inspects ? boxwood_entity_details(runtime, entity->id) : NULL;
    char lines[8192];
    SDL_strlcpy(lines, details ? details : "", sizeof lines);
    add_details(&panel, lines);
    add_pair(&panel, viewer, "pointer", x, y);
    bw_panel_paint_beside(&panel, pointer->x, pointer->y, PLATE);
}

static void add_mods(bw_panel *panel, boxwood_runtime *runtime) {
    const boxwood_mod *mod;
    for (size_t i = 0; (mod = boxwood_get_mod(runtime, i)); i++) {
        char text[64];
        snprintf(text, sizeof text, "%.2f ms, %.0f KB", mod->frame_seconds * 1000,
                 (double)mod->bytes / 1024);
        bw_panel_add(panel, mod->name, mod->fault ? "off" : text, DIM);
    }
}

static void paint_status(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    char text[64];
    snprintf(text, sizeof text, "%" PRId64 "%s",
             boxwood_get_activity(bw_session_runtime(viewer->session))->frame,
             viewer->paused ? ", paused" : "");
    bw_panel_add(&panel, "frame", text, BRIGHT);
    if (viewer->viewport.show_bodies) {
        snprintf(text, sizeof text, "%.2f ms", viewer->frame_time * 1000);
        bw_panel_add(&panel, "update", text, DIM);
        snprintf(text, sizeof text, "%.2f ms", viewer->draw_time * 1000);
        bw_panel_add(&panel, "draw", text, DIM);
        add_mods(&panel, bw_session_runtime(viewer->session));
    }
    bw_panel_paint(&panel, 1, 0, PLATE);
}

static void paint_frame_at_pointer(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    int64_t frame = bw_frame_at_pointer(viewer);
    char text[64];
    snprintf(text, sizeof text, "%" PRId64 ", at %.2f s", frame,
             (double)frame / BOXWOOD_FRAMES_PER_SECOND);
    bw_panel_add(&panel, "go to frame", text, BRIGHT);
    bw_panel_paint_beside(&panel, viewer->pointer.x, viewer->pointer.y, PLATE);
}

static void paint_progress(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    bw_position position = bw_session_position(viewer->session);
    char text[96];
    snprintf(text, sizeof text, "frame %" PRId64 " of %" PRId64 "; Escape cancels", position.frame,
             position.goal);
    bw_panel_add(&panel, "replaying", text, BRIGHT);
    bw_panel_paint(&panel, 1, 0, PLATE);
}

static void paint_error(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    bw_panel_add(&panel, NULL, viewer->error, BRIGHT);
    if (!viewer->options->is_for_players)
        bw_panel_add(&panel, NULL, "\nSave a fix to go on, or press F5 to start again.", DIM);
    bw_panel_paint(&panel, 0, 0, ERROR_PLATE);
}

static void paint_notice(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    bw_panel_add(&panel, NULL, viewer->notice, BRIGHT);
    bw_panel_paint(&panel, 0, 1, PLATE);
}

static void paint_help(bw_viewer *viewer) {
    bw_panel panel = {.screen = &viewer->screen};
    for (const bw_tool *tool = bw_tools; tool->label; tool++)
        bw_panel_add(&panel, tool->label, tool->purpose, BRIGHT);
    bw_panel_paint(&panel, 0.5, 0.5, PLATE);
}

void bw_paint_overlays(bw_viewer *viewer) {
    bool is_on_timeline = viewer->timeline.is_dragged || bw_points_at_timeline(viewer);
    if (bw_viewer_is_replaying(viewer))
        paint_progress(viewer);
    else if (viewer->failure != BOXWOOD_OK)
        paint_error(viewer);
    else if (viewer->paused || viewer->viewport.show_bodies)
        paint_status(viewer);
    bw_paint_timeline(viewer);
    if (is_on_timeline)
        paint_frame_at_pointer(viewer);
    else if (bw_viewer_activity(viewer) && !viewer->options->is_for_players)
        paint_hover(viewer);
    if (viewer->notice[0])
        paint_notice(viewer);
    if (viewer->show_help)
        paint_help(viewer);
}
