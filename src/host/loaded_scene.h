/* Runtimes that are wired to the terminal and to real font metrics, with a scene started in each.
 */
#ifndef BW_HOST_LOADED_SCENE_H
#define BW_HOST_LOADED_SCENE_H

#include "host/last_resort.h"
#include "host/replay.h"
#include "host/session.h"
#include "render/font.h"

/* What every load of a scene shares. Runtimes point back at it, so it must outlast them. */
typedef struct bw_loader {
    const bw_options *options;
    int64_t seed;
    bw_file_watcher *watch;
    void *watcher;
    bw_font font;
    bw_handover handover;
    int print_error;
    bw_bytes error;
    boxwood_status mod_failure; /* the gravest */
    bw_bytes mod_notice;        /* a line for each failure that has not been shown */
} bw_loader;

/* Loads the scene with that state, unless it is empty, and those keys held, and fires its start
 * event. On failure `*runtime` is NULL. */
boxwood_status bw_loader_start(bw_loader *loader, const bw_bytes *state, const bw_event_list *held,
                               boxwood_runtime **runtime);

/* For a process that has just been restarted: tells of what was stuck. That is a failure if it was
 * the scene script, which is then not to be run until something is saved. */
boxwood_status bw_loader_resume(bw_loader *loader);

/* Each keeps the reason for a failure, for bw_loader_error, and returns `status`. */
boxwood_status bw_loader_fail(bw_loader *loader, boxwood_status status, const char *reason);
boxwood_status bw_loader_check(bw_loader *loader, boxwood_status status,
                               const boxwood_runtime *runtime);

/* The caller decides where to show it. */
const char *bw_loader_error(const bw_loader *loader);

void bw_loader_release(bw_loader *loader);

#endif
