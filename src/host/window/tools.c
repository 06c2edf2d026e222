/* What the function keys do. */
#include "host/bytes.h"
#include "host/report.h"
#include "host/session/outputs.h"
#include "host/window/viewer.h"
#include "platform/command/files.h"
#include "platform/command/staged_file.h"
#include "render/render.h"

#include <errno.h>
#include <string.h>

static void toggle_help(bw_viewer *viewer) {
    viewer->show_help = !viewer->show_help;
    viewer->notice[0] = '\0';
}

static void toggle_bodies(bw_viewer *viewer) {
    viewer->viewport.show_bodies = !viewer->viewport.show_bodies;
}

static void reset_view(bw_viewer *viewer) {
    viewer->viewport.zoom = 1;
    viewer->viewport.pan_x = viewer->viewport.pan_y = 0;
    viewer->viewport.keep_framing = false;
}

static void toggle_pause(bw_viewer *viewer) {
    viewer->paused = !viewer->paused;
}

static void step(bw_viewer *viewer) {
    viewer->paused = true;
    bw_position position = bw_session_position(viewer->session);
    if (viewer->is_shifted && position.goal < position.end)
        bw_go_to_frame(viewer, position.goal + 1);
    else
        bw_viewer_run_frame(viewer);
}

static void toggle_resuming(bw_viewer *viewer) {
    viewer->resumes = !viewer->resumes;
    bw_viewer_notify(viewer, viewer->resumes ? "Saving now carries on from the same frame"
                                             : "Saving now starts afresh");
}

static void go_back(bw_viewer *viewer) {
    int64_t frame = bw_session_position(viewer->session).goal;
    bw_go_to_frame(viewer,
                   SDL_max(frame - (viewer->is_shifted ? 1 : BOXWOOD_FRAMES_PER_SECOND), 0));
}

/* Creates the first free one of NAME-1.png, NAME-2.png and so on. Returns 0 or an errno value. */
static int claim_picture_name(const char *scene, char *path, size_t size) {
    const char *dot = strrchr(scene, '.');
    int stem = (int)(dot && dot != scene ? (size_t)(dot - scene) : strlen(scene));
    for (unsigned number = 1;; number++) {
        snprintf(path, size, "%.*s-%u.png", stem, scene, number);
        FILE *file = fopen(path, "wbx");
        if (file) {
            fclose(file);
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
}

/* Fills the file, or removes it and returns why. */
static const char *write_picture(const char *path, const boxwood_drawing *drawing) {
    bw_bytes png = {0};
    const char *failure = bw_render_png(drawing, bw_bytes_append, &png);
    int error = failure ? 0 : bw_staged_save(path, png.at, png.length);
    bw_bytes_release(&png);
    if (error || failure)
        remove(path);
    return error ? strerror(error) : failure;
}

static void save_picture(bw_viewer *viewer) {
    const boxwood_drawing *drawing = bw_viewer_draw(viewer);
    if (!drawing) {
        bw_viewer_notify(viewer, "No picture is saved during an error or a replay");
        return;
    }
    char path[300], folder[4096];
    int error = claim_picture_name(bw_viewer_file_name(viewer), path, sizeof path);
    const char *failure = error ? strerror(error) : write_picture(path, drawing);
    if (failure)
        bw_viewer_notify(viewer, "cannot write '%s': %s", path, failure);
    else
        bw_viewer_notify(viewer, "saved %s/%s", bw_working_folder(folder, sizeof folder), path);
    bw_report(BOXWOOD_OK, "%s", viewer->notice);
    if (!failure)
        bw_report_lacking_character();
}

const bw_tool bw_tools[] = {
    {"F1", "Show or hide these keys", toggle_help, SDLK_F1, false},
    {"F2", "Save a picture", save_picture, SDLK_F2, false},
    {"F3", "Bodies, contacts, frame time and mods", toggle_bodies, SDLK_F3, false},
    {"F4", "Reset the view", reset_view, SDLK_F4, false},
    {"F5", "Reload", bw_viewer_reload, SDLK_F5, false},
    {"F6", "Pause and show the timeline, or go on", toggle_pause, SDLK_F6, false},
    {"F7", "Step one frame; with Shift, as recorded", step, SDLK_F7, true},
    {"F8", "Resume on saving, or start afresh", toggle_resuming, SDLK_F8, false},
    {"F9", "Back one second; with Shift, one frame", go_back, SDLK_F9, true},
    {.label = "Wheel", .purpose = "Zoom; with Ctrl if the scene takes it"},
    {.label = "Middle drag", .purpose = "Pan"},
    {0},
};
