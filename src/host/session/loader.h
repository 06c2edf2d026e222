/* Loads a scene into runtimes that are wired to the terminal and to real text and images, and loads
 * it again whenever it asks for a restart. */
#ifndef BW_HOST_SESSION_LOADER_H
#define BW_HOST_SESSION_LOADER_H

#include "host/session/last_resort.h"
#include "host/session/replay.h"
#include "host/session/sources.h"

typedef enum bw_loading {
    BW_LIVE,
    BW_REPLAYING_NEW_CODE,
    BW_REPLAYING_SAME_CODE /* which has printed it all before */
} bw_loading;

/* What every load of a scene shares. Runtimes point back at it, so it must outlast them. */
typedef struct bw_loader {
    const bw_options *options;
    int64_t seed;
    void (*watch)(void *watcher, const char *path); /* NULL without a window */
    void *watcher;
    bw_handover handover;
    bw_sources sources; /* of the latest load, in `view` */
    bw_loading mode;
    bool was_stuck;    /* and nothing has been loaded since */
    bool wants_saving; /* since the caller last cleared it */
    int print_error;
    bw_bytes error;
    boxwood_status mod_failure; /* the gravest */
    bw_bytes left_out;          /* a list of the mods that restart the scene without end */
    bw_bytes notice;            /* lines that the window has yet to show */
} bw_loader;

/* Whether the window has tools, and so needs the files and the input to be kept track of. */
static inline bool bw_loader_is_viewing(const bw_loader *loader) {
    return loader->watch && !loader->options->is_for_players;
}

/* From now on, a stuck call restarts the program. If this process is such a restart, `state`
 * becomes the one that was handed over. */
void bw_loader_survive_stuck_calls(bw_loader *loader, bw_bytes *state);

/* Loads the scene with that state, unless it is empty, and those keys and axes held, and fires its
 * start event. On failure `*runtime` is NULL. */
boxwood_status bw_loader_load(bw_loader *loader, const bw_bytes *state, const bw_event_list *held,
                              boxwood_runtime **runtime);

/* Replaces the runtime if the scene restarts in this frame. */
boxwood_status bw_loader_run_frame(bw_loader *loader, const bw_event_list *held,
                                   boxwood_runtime **runtime);

boxwood_status bw_send_input(boxwood_runtime *runtime, const bw_input_event *event);

/* Reports it, and adds its first line to the notice. */
void bw_loader_notify(bw_loader *loader, const char *report);

/* Keeps the reason for bw_loader_error, and returns `status`. */
boxwood_status bw_loader_fail(bw_loader *loader, boxwood_status status, const char *reason);

/* The caller decides where to show it. */
const char *bw_loader_error(const bw_loader *loader);

void bw_loader_release(bw_loader *loader);

#endif
