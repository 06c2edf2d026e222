/* Digests of a scene at some of its frames, which tell where a replay has parted from the run. Both
 * take one only as often as a small share of their time allows. */
#ifndef BW_HOST_SESSION_CHECKPOINTS_H
#define BW_HOST_SESSION_CHECKPOINTS_H

#include "boxwood.h"

/* Start it zeroed. */
typedef struct bw_checkpoints {
    struct bw_checkpoint *at; /* by rising frame */
    size_t count, capacity;
    double began, spent; /* in seconds */
} bw_checkpoints;

/* Call it after each frame. It forgets those from that frame on. */
void bw_checkpoints_note(bw_checkpoints *list, boxwood_runtime *runtime, int64_t frame);
void bw_checkpoints_release(bw_checkpoints *list);

/* Start it zeroed but for `earlier`, and perhaps `careful_from`. */
typedef struct bw_comparison {
    const bw_checkpoints *earlier; /* NULL if there is nothing, or nothing more, to compare with */
    size_t next;
    int64_t careful_from; /* if above 0, none is passed over from this frame on */
    int64_t last_same;    /* the latest frame that agreed */
    bool has_passed_over; /* since then */
    bw_checkpoints own;
} bw_comparison;

/* Call it after each frame of a replay to `goal`. True for the first frame that is seen to differ.
 */
bool bw_replay_differs(bw_comparison *comparison, boxwood_runtime *runtime, int64_t frame,
                       int64_t goal);

#endif
