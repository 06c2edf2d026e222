/* The window's life: opening, the loop that paces frames and paints them, and the end. */
#include "host/window/window.h"

#include "host/report.h"
#include "host/window/viewer.h"
#include "platform/command/signals.h"
#include "platform/paths.h"

#include <math.h>
#include <stdio.h>

/* In seconds. */
static const double STEP = 1.0 / BOXWOOD_FRAMES_PER_SECOND;
static const double LONGEST_CATCH_UP = 0.1; /* beyond it, the scene slows down instead */

static void update_title(bw_viewer *viewer, const boxwood_drawing *drawing) {
    const char *state = !drawing ? " (error)" : viewer->paused ? " (paused)" : "";
    char title[1024];
    const char *untitled = viewer->options->id ? viewer->options->id : bw_viewer_file_name(viewer);
    const char *name = drawing && drawing->title ? drawing->title : untitled;
    size_t length = SDL_utf8strlcpy(title, name, sizeof title / 2);
    snprintf(title + length, sizeof title - length, "%s%s", state,
             viewer->options->is_for_players ? "" : " - Boxwood");
    bw_screen_set_title(&viewer->screen, title);
}

/* Draws the scene, and paints the window if anything in it has changed. */
static void refresh(bw_viewer *viewer) {
    bw_screen *screen = &viewer->screen;
    double started = bw_now();
    bw_screen_measure(screen);
    const boxwood_drawing *drawing = bw_viewer_draw(viewer);
    viewer->moving = drawing && bw_kept_frame_replace(&viewer->kept, drawing);
    if (!bw_viewer_is_replaying(viewer))
        update_title(viewer, drawing);
    if (viewer->moving || viewer->must_present) {
        if (drawing)
            bw_painter_draw(screen->painter, drawing);
        else
            bw_kept_frame_paint(&viewer->kept, screen->painter);
        bw_paint_overlays(viewer);
        bw_painter_end_frame(screen->painter);
        bw_note_time(&viewer->draw_time, started);
        SDL_RenderPresent(screen->renderer);
    }
    viewer->must_draw = viewer->must_present = false;
}

static bool is_over(const bw_viewer *viewer) {
    const bw_options *options = viewer->options;
    return viewer->closed || bw_is_asked_to_stop() ||
           (viewer->failure == BOXWOOD_OK ? bw_session_is_over(viewer->session)
                                          : options->is_for_players && options->has_frames);
}

/* A scene at rest may still draw by the clock, so its picture has to hold still too. */
static bool wants_frames(const bw_viewer *viewer) {
    return bw_viewer_activity(viewer) && !viewer->paused &&
           (viewer->moving || !bw_session_is_idle(viewer->session));
}

static void run_due_frames(bw_viewer *viewer) {
    double started = bw_now();
    if (started < viewer->next_frame)
        return;
    viewer->next_frame = fmax(viewer->next_frame, started - LONGEST_CATCH_UP);
    /* Being a little late earns no second frame, or a 60 Hz display would get two and none. */
    do {
        bw_viewer_run_frame(viewer);
        viewer->next_frame += STEP;
    } while (viewer->next_frame + STEP / 2 < started && bw_now() - started < 2 * STEP);
}

static void wait_for_events(bw_viewer *viewer) {
    bool running = wants_frames(viewer);
    double until = bw_viewer_is_replaying(viewer) ? 0 : viewer->watch.next_poll;
    if (running)
        until = fmin(until, viewer->next_frame);
    SDL_Event event;
    int waiting = SDL_WaitEventTimeout(&event, (int)ceil(fmax(until - bw_now(), 0) * 1000));
    if (!running) /* time spent at rest is not caught up */
        viewer->next_frame = fmax(viewer->next_frame, bw_now());
    for (; waiting; waiting = SDL_PollEvent(&event))
        bw_handle_event(viewer, &event);
}

/* Only while the scene asks for it, or an input method would take keys for itself. */
static void allow_typing(const bw_viewer *viewer) {
    const boxwood_activity *activity = bw_viewer_activity(viewer);
    bool is_wanted = activity && activity->wants_typing;
    if (is_wanted != (bool)SDL_IsTextInputActive())
        (is_wanted ? SDL_StartTextInput : SDL_StopTextInput)();
}

static void run_loop(bw_viewer *viewer) {
    while (!is_over(viewer)) {
        bw_viewer_update_notice(viewer);
        if (viewer->must_draw || viewer->must_present)
            refresh(viewer);
        bw_viewer_sound(viewer);
        fflush(stdout);
        allow_typing(viewer);
        wait_for_events(viewer);
        if (bw_watch_poll(&viewer->watch, bw_now()))
            (viewer->resumes && bw_session_runtime(viewer->session) ? bw_resume
                                                                    : bw_viewer_reload)(viewer);
        if (bw_viewer_is_replaying(viewer))
            bw_work_on_replay(viewer);
        if (!viewer->paused) {
            bw_send_size(viewer);
            bw_send_pointer_move(viewer);
        }
        if (wants_frames(viewer))
            run_due_frames(viewer);
    }
}

/* Only a file can be mended by saving it. A player, who may have no terminal, gets to read the
 * error too. */
static bool can_be_mended(const char *scene) {
    return !bw_is_standard_stream(scene) && bw_is_regular_file(scene);
}

static boxwood_status finish(bw_viewer *viewer) {
    bw_session_cancel_replay(viewer->session);
    boxwood_status status = viewer->failure;
    if (status == BOXWOOD_OK)
        status = bw_session_save_outputs(viewer->session);
    /* A slip in the latest save does not cost the storage of the scene that ran before it. */
    boxwood_status finished = bw_session_finish(viewer->session, !viewer->scene_failed);
    return status == BOXWOOD_OK ? finished : status;
}

static boxwood_status show(bw_viewer *viewer) {
    bw_viewer_reload(viewer);
    if (viewer->failure == BOXWOOD_OK || can_be_mended(viewer->options->scene)) {
        bw_catch_stop_signals();
        if (!viewer->options->is_for_players)
            bw_viewer_notify(viewer, "F1 lists the window's keys");
        SDL_ShowWindow(viewer->screen.window);
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* without it there are just no pads */
        viewer->next_frame = bw_now();
        run_loop(viewer);
    }
    return finish(viewer);
}

static boxwood_status open_and_show(const bw_options *options) {
    bw_viewer viewer = {
        .options = options, .viewport = BOXWOOD_VIEWPORT_INIT, .resumes = options->resume};
    boxwood_status status =
        bw_session_create(&viewer.session, options, bw_viewer_watch_file, &viewer);
    if (status == BOXWOOD_OK)
        status = bw_screen_open(&viewer.screen, options->scene);
    if (status == BOXWOOD_OK)
        status = show(&viewer);
    bw_session_destroy(viewer.session);
    bw_speaker_close(&viewer.speaker);
    bw_screen_close(&viewer.screen);
    bw_kept_frame_release(&viewer.kept);
    bw_watch_clear(&viewer.watch);
    return status;
}

/* A player's storage is a state file in their data folder. */
boxwood_status bw_window_show(const bw_options *options) {
    if (!options->is_for_players || options->state)
        return open_and_show(options);
    char *folder = SDL_GetPrefPath("boxwood", "storage"), path[FILENAME_MAX];
    if (!folder)
        return bw_report(BOXWOOD_FAILED,
                         "found no folder for storage (%s); name a file with --state",
                         SDL_GetError());
    snprintf(path, sizeof path, "%s%s.json", folder, options->id);
    SDL_free(folder);
    bw_options with_state = *options;
    with_state.state = path;
    return open_and_show(&with_state);
}
