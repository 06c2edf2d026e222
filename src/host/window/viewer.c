/* Loads, runs and draws the scene for the window, and holds on to any error that it raises. */
#include "host/window/viewer.h"

#include "host/report.h"
#include "platform/paths.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static const double NOTICE_SECONDS = 4, MOD_NOTICE_SECONDS = 12;

const char *bw_viewer_file_name(const bw_viewer *viewer) {
    return bw_file_name(bw_scene_name(viewer->options));
}

void bw_viewer_notify(bw_viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
    viewer->notice_ends = bw_now() + NOTICE_SECONDS;
    viewer->must_present = true;
}

void bw_viewer_update_notice(bw_viewer *viewer) {
    if (bw_session_take_notice(viewer->session, viewer->notice, sizeof viewer->notice)) {
        viewer->notice_ends = bw_now() + MOD_NOTICE_SECONDS;
        viewer->must_present = true;
    } else if (viewer->notice[0] && bw_now() >= viewer->notice_ends) {
        viewer->notice[0] = '\0';
        viewer->must_present = true;
    }
}

void bw_viewer_watch_file(void *user, const char *path) {
    bw_viewer *viewer = user;
    if (!viewer->options->is_for_players && !bw_watch_add(&viewer->watch, path))
        bw_report(BOXWOOD_LIMIT, "cannot watch '%s': out of memory", path);
}

static void fail(bw_viewer *viewer, boxwood_status status, const char *message) {
    viewer->failure = bw_report(status, "%s", message);
    snprintf(viewer->error, sizeof viewer->error, "%s", message);
    viewer->must_present = true;
}

static void fail_in_scene(bw_viewer *viewer, boxwood_status status, const char *message) {
    viewer->scene_failed = true;
    fail(viewer, status, message);
}

static bool check_drawing(bw_viewer *viewer, boxwood_status status) {
    if (status != BOXWOOD_OK)
        fail_in_scene(viewer, status, boxwood_error(bw_session_runtime(viewer->session)));
    return status == BOXWOOD_OK;
}

static void fit_window(bw_viewer *viewer) {
    const boxwood_drawing *drawing;
    viewer->fitted =
        check_drawing(viewer, boxwood_draw(bw_session_runtime(viewer->session), &drawing));
    if (viewer->fitted)
        bw_screen_fit(&viewer->screen, drawing->width, drawing->height);
}

void bw_viewer_sound(bw_viewer *viewer) {
    bw_speaker_hold(&viewer->speaker, viewer->paused);
    if (bw_viewer_activity(viewer))
        bw_speaker_follow(&viewer->speaker, bw_session_runtime(viewer->session));
    else
        bw_speaker_stop(&viewer->speaker);
}

void bw_viewer_watch_afresh(bw_viewer *viewer) {
    viewer->notice[0] = '\0';
    bw_watch_clear(&viewer->watch);
    if (!bw_is_standard_stream(viewer->options->scene))
        bw_viewer_watch_file(viewer, viewer->options->scene);
}

void bw_viewer_adopt(bw_viewer *viewer, boxwood_status status) {
    bw_speaker_stop(&viewer->speaker);
    if (status != BOXWOOD_OK) {
        fail(viewer, status, bw_session_error(viewer->session));
        return;
    }
    viewer->failure = BOXWOOD_OK;
    viewer->scene_failed = false;
    viewer->viewport.keep_framing = false;
    viewer->pointer.moved = true;
    viewer->told_size[0] = 0;
    viewer->must_present = viewer->moving = true;
    if (!viewer->fitted)
        fit_window(viewer);
    viewer->next_frame = bw_now();
}

void bw_viewer_reload(bw_viewer *viewer) {
    viewer->timeline = (bw_timeline){0};
    bw_viewer_watch_afresh(viewer);
    bw_viewer_adopt(viewer, bw_session_load(viewer->session));
}

bool bw_viewer_is_replaying(const bw_viewer *viewer) {
    return bw_session_position(viewer->session).is_replaying;
}

const boxwood_activity *bw_viewer_activity(const bw_viewer *viewer) {
    return viewer->failure != BOXWOOD_OK || bw_viewer_is_replaying(viewer)
               ? NULL
               : boxwood_get_activity(bw_session_runtime(viewer->session));
}

void bw_pointer_in_scene(const bw_viewer *viewer, double *x, double *y) {
    const boxwood_rect *area = &viewer->area;
    *x = area->left + viewer->pointer.x * ((area->right - area->left) / viewer->viewport.width);
    *y = area->top + viewer->pointer.y * ((area->bottom - area->top) / viewer->viewport.height);
}

void bw_send_pointer(bw_viewer *viewer, boxwood_pointer_action action, int button) {
    double x, y;
    bw_pointer_in_scene(viewer, &x, &y);
    if (!isfinite(x) || !isfinite(y))
        return;
    bw_session_input(viewer->session,
                     &(bw_input_event){BW_INPUT_POINTER, .pointer = {action, button, x, y}});
    /* A frame that is yet to be drawn may have moved the camera, so this may need correcting. */
    viewer->pointer.moved = viewer->must_draw;
}

void bw_send_pointer_move(bw_viewer *viewer) {
    const bw_pointer *pointer = &viewer->pointer;
    bool present =
        pointer->inside || pointer->held[BW_BUTTON_LEFT] || pointer->held[BW_BUTTON_RIGHT];
    if (pointer->moved && present && !pointer->panning && bw_viewer_activity(viewer))
        bw_send_pointer(viewer, BOXWOOD_POINTER_MOVE, 0);
}

/* A recording that is playing brings its own sizes. */
void bw_send_size(bw_viewer *viewer) {
    const boxwood_activity *activity = bw_viewer_activity(viewer);
    const bw_screen *screen = &viewer->screen;
    double size[] = {round(screen->width / screen->density),
                     round(screen->height / screen->density)};
    if (!activity || !activity->is_resizable || bw_session_plays_input(viewer->session) ||
        (size[0] == viewer->told_size[0] && size[1] == viewer->told_size[1]))
        return;
    SDL_memcpy(viewer->told_size, size, sizeof size);
    bw_session_input(viewer->session,
                     &(bw_input_event){BW_INPUT_RESIZE, .amount = {size[0], size[1]}});
}

void bw_note_time(double *average, double started) {
    double taken = bw_now() - started;
    *average = *average > 0 ? *average + (taken - *average) / 10 : taken;
}

void bw_viewer_run_frame(bw_viewer *viewer) {
    if (!bw_viewer_activity(viewer) || bw_session_is_over(viewer->session))
        return;
    bw_send_size(viewer);
    bw_send_pointer_move(viewer);
    double started = bw_now();
    boxwood_status status = bw_session_frame(viewer->session);
    bw_note_time(&viewer->frame_time, started);
    viewer->must_draw = true;
    viewer->must_present |= viewer->viewport.show_bodies;
    if (status != BOXWOOD_OK) {
        fail_in_scene(viewer, status, bw_session_error(viewer->session));
    } else if (bw_viewer_activity(viewer)->frame == 0) { /* it has restarted */
        viewer->viewport.keep_framing = false;
        viewer->told_size[0] = 0;
        bw_speaker_stop(&viewer->speaker);
    }
    bw_viewer_sound(viewer);
}

/* A camera that only travels does not count: the runtime takes the pointer along with it. One that
 * zooms does, as it may resize the picture. */
static bool shifts_pointer(const bw_viewer *viewer, const boxwood_drawing *drawing) {
    static const double ROUNDING = 1e-6;
    const boxwood_rect *was = &viewer->picture, *is = &drawing->picture;
    double width = drawing->area.right - drawing->area.left;
    return !viewer->viewport.keep_framing || is->left != was->left || is->top != was->top ||
           is->right != was->right || is->bottom != was->bottom ||
           fabs(viewer->area.right - viewer->area.left - width) > width * ROUNDING;
}

const boxwood_drawing *bw_viewer_draw(bw_viewer *viewer) {
    if (!bw_viewer_activity(viewer))
        return NULL;
    viewer->viewport.width = viewer->screen.width;
    viewer->viewport.height = viewer->screen.height;
    const boxwood_drawing *drawing;
    boxwood_runtime *runtime = bw_session_runtime(viewer->session);
    if (!check_drawing(viewer, boxwood_draw_in(runtime, &viewer->viewport, &drawing)))
        return NULL;
    viewer->pointer.moved |= shifts_pointer(viewer, drawing);
    viewer->viewport.keep_framing = true;
    viewer->area = drawing->area;
    viewer->picture = drawing->picture;
    return drawing;
}
