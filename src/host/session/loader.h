/* Loads a scene into runtimes that are wired to the terminal and to real text and images, and loads
 * it again whenever it asks for a restart. */
#ifndef BW_HOST_SESSION_LOADER_H
#define BW_HOST_SESSION_LOADER_H

#include "host/session/last_resort.h"
#include "host/session/replay.h"

/* What every load of a scene shares. Runtimes point back at it, so it must outlast them. */
typedef struct bw_loader {
    const bw_options *options;
    int64_t seed;
    void (*watch)(void *watcher, const char *path); /* NULL except for `view` */
    void *watcher;
    bw_handover handover;
    bool resuming; /* after a stuck call, and nothing has been loaded yet */
    int print_error;
    bw_bytes error;
    boxwood_status mod_failure; /* the gravest */
    bw_bytes left_out;          /* a list of the mods that restart the scene without end */
    bw_bytes mod_notice;        /* a line for each failure that has not been shown */
} bw_loader;

/* From now on, a stuck call restarts the program. If this process is such a restart, `state`
 * becomes the one that was handed over. */
void bw_loader_survive_stuck_calls(bw_loader *loader, bw_bytes *state);

/* Loads the scene with that state, unless it is empty, and those keys held, and fires its start
 * event. On failure `*runtime` is NULL. */
boxwood_status bw_loader_load(bw_loader *loader, const bw_bytes *state, const bw_event_list *held,
                              boxwood_runtime **runtime);

/* Replaces the runtime if the scene restarts in this frame. */
boxwood_status bw_loader_run_frame(bw_loader *loader, const bw_event_list *held,
                                   boxwood_runtime **runtime);

boxwood_status bw_send_input(boxwood_runtime *runtime, const bw_input_event *event);

/* Keeps the reason for bw_loader_error, and returns `status`. */
boxwood_status bw_loader_fail(bw_loader *loader, boxwood_status status, const char *reason);

/* The caller decides where to show it. */
const char *bw_loader_error(const bw_loader *loader);

void bw_loader_release(bw_loader *loader);

#endif
