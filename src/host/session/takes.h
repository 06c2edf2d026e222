/* What session.c and rewind.c share. A take is a run of the scene from one load on. Its frames are
 * counted and recorded straight through any restarts, which a replay brings about again by itself.
 */
#ifndef BW_HOST_SESSION_TAKES_H
#define BW_HOST_SESSION_TAKES_H

#include "host/session/checkpoints.h"
#include "host/session/loader.h"
#include "host/session/opening.h"
#include "host/session/outputs.h"
#include "host/session/session.h"

typedef struct bw_take {
    boxwood_runtime *runtime;
    int64_t frame;      /* how many it has run */
    bw_event_list held; /* the keys and axes that the scene has been told are held */
    size_t next_event;  /* of --input; for a replay, of the history */
} bw_take;

/* A second take, which is on its way to the goal. */
typedef struct bw_rewind {
    bool is_under_way;
    int64_t goal;
    bw_take take;
    bw_comparison comparison;
    boxwood_status mod_failure; /* of the first take */
} bw_rewind;

struct bw_session {
    const bw_options *options;
    bw_outputs outputs;
    bw_loader loader;
    bw_opened_files files; /* its state is the storage that the take began with */
    bw_take take;
    bw_event_list pending;   /* live input for the next frame */
    bw_event_list held_live; /* under the user's fingers, which outlast a take */
    bool lost_input;         /* in this take, for lack of memory */

    /* The rest is for `view`. After a step back, the history reaches past the take's frame. */
    bw_replay history;
    bw_checkpoints checkpoints;
    bool has_stale_code; /* the files have been loaded since, but have not replaced the take */
    bw_rewind rewind;
};

void bw_take_release(bw_take *take);

/* False if the runtime refuses it. */
bool bw_take_send(bw_session *session, bw_take *take, const bw_input_event *event);

/* Adds what is held after that frame: by --input, and by the user. */
void bw_gather_held(bw_session *session, int64_t frame, bw_event_list *held);

#endif
