/* Plays a scene's sounds. Without SDL2_mixer or a device, it does nothing. */
#ifndef BW_HOST_WINDOW_SPEAKER_H
#define BW_HOST_WINDOW_SPEAKER_H

#include "boxwood.h"
#include "render/common/cache.h"

/* Start it zeroed. */
typedef struct bw_speaker {
    uint64_t voices[BOXWOOD_MOST_VOICES]; /* by channel, the id of what it plays, or 0 */
    uint64_t newest;                      /* the last voice that has been dealt with */
    int64_t first_heard_frame;            /* of earlier voices, only loops start */
    bw_cache chunks;                      /* decoded sounds, by their file's id */
    bool is_tried, is_open, is_held, is_following;
} bw_speaker;

/* Starts and stops sounds to match the runtime's voices. Call it after each frame that should be
 * heard. Of the voices that a replay has left, it starts only the loops. */
void bw_speaker_follow(bw_speaker *speaker, boxwood_runtime *runtime);

/* Stops every sound. Call it before following another runtime. */
void bw_speaker_stop(bw_speaker *speaker);

/* While it is held, sounds keep their place and none starts. */
void bw_speaker_hold(bw_speaker *speaker, bool is_held);

void bw_speaker_close(bw_speaker *speaker);

#endif
