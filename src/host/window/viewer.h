/* The state of the window, shared by its loop, input, tools and overlays. */
#ifndef BW_HOST_WINDOW_VIEWER_H
#define BW_HOST_WINDOW_VIEWER_H

#include "host/window/gamepads.h"
#include "host/window/kept_frame.h"
#include "host/window/keyboard.h"
#include "host/window/screen.h"
#include "host/window/speaker.h"
#include "host/window/watch.h"
#include "platform/clocks.h"

/* As scenes number them. */
enum {
    BW_BUTTON_LEFT = 1,
    BW_BUTTON_RIGHT = 2,
    BW_BUTTON_MIDDLE = 3
};

typedef struct bw_pointer {
    double x, y; /* in pixels */
    bool moved;  /* on the picture, since the scene was last told */
    bool inside, panning;
    bool held[BW_BUTTON_MIDDLE + 1];
} bw_pointer;

typedef struct bw_timeline {
    int64_t goal;
    double began, next_repaint; /* of the replay */
    bool is_resuming, is_dragged, has_failed;
} bw_timeline;

/* Times are in seconds. */
typedef struct bw_viewer {
    const bw_options *options;
    bw_session *session;
    bw_watch watch;
    bw_screen screen;
    bw_speaker speaker;
    bw_keyboard keyboard;
    bw_pointer pointer;
    bw_gamepads gamepads;
    bw_timeline timeline;
    double told_size[2]; /* to the scene since it was loaded, or 0 */

    boxwood_viewport viewport;
    boxwood_rect area;    /* what the window last showed of the scene */
    boxwood_rect picture; /* where in the window the scene's picture lay */
    bw_kept_frame kept;
    bool fitted;       /* the window has been sized for the scene */
    bool must_draw;    /* the scene may look different */
    bool must_present; /* the window needs painting, even if the scene looks the same */
    bool moving;       /* the latest frame changed the picture */

    boxwood_status failure; /* BOXWOOD_OK unless an error is showing */
    char error[4096];
    bool scene_failed; /* the error arose in the current scene, not in one meant to replace it */

    bool resumes; /* on saving */
    bool paused, closed, show_help;
    bool is_shifted; /* the key of the tool in use */
    double next_frame;
    double frame_time, draw_time;
    char notice[512];
    double notice_ends;
} bw_viewer;

/* viewer.c, which calls none of the others */
const char *bw_viewer_file_name(const bw_viewer *viewer);
void bw_viewer_reload(bw_viewer *viewer);
/* The two halves of a reload or a replay: before it, and after it with its result. */
void bw_viewer_watch_afresh(bw_viewer *viewer);
void bw_viewer_adopt(bw_viewer *viewer, boxwood_status status);
bool bw_viewer_is_replaying(const bw_viewer *viewer);
/* What the scene is doing and asks for, or NULL unless it can run. */
const boxwood_activity *bw_viewer_activity(const bw_viewer *viewer);
void bw_viewer_run_frame(bw_viewer *viewer);
/* Brings what is heard into line with the scene, the pause, and any error or replay. */
void bw_viewer_sound(bw_viewer *viewer);
/* NULL if that fails, or while an error or a replay is showing. */
const boxwood_drawing *bw_viewer_draw(bw_viewer *viewer);
/* Smooths the time since `started` into the average, so that the figure can be read. */
void bw_note_time(double *average, double started);
/* Shows a line of text for a few seconds. */
__attribute__((format(printf, 2, 3))) void bw_viewer_notify(bw_viewer *viewer, const char *format,
                                                            ...);
/* Shows the mods that have just failed, or ends a notice whose time is up. */
void bw_viewer_update_notice(bw_viewer *viewer);
bw_file_watcher bw_viewer_watch_file;
void bw_send_pointer(bw_viewer *viewer, boxwood_pointer_action action, int button);
void bw_pointer_in_scene(const bw_viewer *viewer, double *x, double *y);
/* Tells the scene if the pointer has moved on its picture. */
void bw_send_pointer_move(bw_viewer *viewer);
/* The same if the window's size has changed, and the scene has asked for that. */
void bw_send_size(bw_viewer *viewer);

/* timeline.c */
void bw_go_to_frame(bw_viewer *viewer, int64_t frame); /* and pause there */
void bw_resume(bw_viewer *viewer);
void bw_work_on_replay(bw_viewer *viewer);
void bw_cancel_replay(bw_viewer *viewer);
bool bw_points_at_timeline(const bw_viewer *viewer);
int64_t bw_frame_at_pointer(const bw_viewer *viewer);
void bw_paint_timeline(const bw_viewer *viewer);

/* input.c */
void bw_handle_event(bw_viewer *viewer, const SDL_Event *event);

/* tools.c */
typedef struct bw_tool {
    const char *label, *purpose;
    void (*use)(bw_viewer *viewer); /* NULL for a tool of the pointer */
    SDL_Keycode key;
    bool repeats; /* while its key is held */
} bw_tool;

/* The last has no label. */
extern const bw_tool bw_tools[];

/* overlays.c */
void bw_paint_overlays(bw_viewer *viewer);

#endif
