/* Going back in time and resuming, and the bar along the window's bottom edge that shows both. */
#include "host/report.h"
#include "host/window/viewer.h"

#include <inttypes.h>
#include <math.h>

/* In seconds. A repaint may wait for the display, so a replay makes few. */
static const double SLICE = 0.03, REPAINT_INTERVAL = 0.25;
static const boxwood_color TRACK = 0x1E232BE6, PLAYED = 0x3B82F6FF, KNOB = 0xFFD479FF;

/* In the window's units. */
enum {
    BAR_HEIGHT = 7,
    GRIP_HEIGHT = 16,
    KNOB_WIDTH = 6
};

static void seek(bw_viewer *viewer, int64_t frame) {
    if (!bw_viewer_is_replaying(viewer)) {
        viewer->timeline.began = bw_now();
        viewer->timeline.next_repaint = bw_now() + REPAINT_INTERVAL;
    }
    bw_session_seek(viewer->session, frame);
    viewer->timeline.goal = bw_session_position(viewer->session).goal;
}

void bw_go_to_frame(bw_viewer *viewer, int64_t frame) {
    if (!bw_session_runtime(viewer->session))
        return;
    viewer->paused = viewer->must_present = true;
    if (frame != bw_session_position(viewer->session).goal)
        seek(viewer, frame);
}

void bw_resume(bw_viewer *viewer) {
    int64_t goal = viewer->timeline.has_failed ? viewer->timeline.goal
                                               : bw_session_position(viewer->session).goal;
    bw_session_cancel_replay(viewer->session);
    bw_viewer_watch_afresh(viewer);
    seek(viewer, goal);
    viewer->timeline.is_resuming = true;
}

void bw_cancel_replay(bw_viewer *viewer) {
    bw_session_cancel_replay(viewer->session);
    bw_viewer_notify(viewer,
                     viewer->timeline.is_resuming
                         ? "Cancelled. This is still the old code; F5 starts the new code afresh"
                         : "Cancelled");
    viewer->timeline = (bw_timeline){0};
    viewer->next_frame = bw_now();
}

void bw_work_on_replay(bw_viewer *viewer) {
    bw_timeline *timeline = &viewer->timeline;
    boxwood_status status = bw_session_replay(viewer->session, SLICE);
    bw_position position = bw_session_position(viewer->session);
    if (position.is_replaying) {
        if (bw_now() >= timeline->next_repaint) {
            timeline->next_repaint = bw_now() + REPAINT_INTERVAL;
            viewer->must_present = true;
        }
        return;
    }
    if (status == BOXWOOD_OK && timeline->is_resuming)
        bw_report(BOXWOOD_OK, "resumed at frame %" PRId64 " in %.2f s", position.frame,
                  bw_now() - timeline->began);
    viewer->paused |= status == BOXWOOD_OK && position.frame < timeline->goal; /* it would quit */
    timeline->is_resuming = false;
    timeline->has_failed = status != BOXWOOD_OK;
    bw_viewer_adopt(viewer, status);
}

static bool shows(const bw_viewer *viewer) {
    return bw_session_position(viewer->session).end > 0 &&
           (viewer->paused || viewer->failure != BOXWOOD_OK || bw_viewer_is_replaying(viewer));
}

bool bw_points_at_timeline(const bw_viewer *viewer) {
    return shows(viewer) && viewer->pointer.inside &&
           viewer->pointer.y >= viewer->screen.height - GRIP_HEIGHT * viewer->screen.density;
}

int64_t bw_frame_at_pointer(const bw_viewer *viewer) {
    double share = viewer->pointer.x / fmax(viewer->screen.width - 1, 1);
    return (int64_t)round(fmin(fmax(share, 0), 1) *
                          fmin((double)bw_session_position(viewer->session).end, 1e15));
}

static void paint_strip(const bw_screen *screen, double left, double right, double height,
                        boxwood_color color) {
    bw_painter_mark(screen->painter,
                    &(boxwood_mark){BOXWOOD_MARK_BOX, .x1 = left,
                                    .y1 = screen->height - height * screen->density, .x2 = right,
                                    .y2 = screen->height, .fill = color});
}

void bw_paint_timeline(const bw_viewer *viewer) {
    if (!shows(viewer))
        return;
    const bw_screen *screen = &viewer->screen;
    bw_position position = bw_session_position(viewer->session);
    double knob = KNOB_WIDTH * screen->density,
           step = (screen->width - knob) / (double)position.end;
    paint_strip(screen, 0, screen->width, BAR_HEIGHT, TRACK);
    paint_strip(screen, 0, (double)position.frame * step, BAR_HEIGHT, PLAYED);
    paint_strip(screen, (double)position.goal * step, (double)position.goal * step + knob,
                GRIP_HEIGHT, KNOB);
}
