/* A scene from its loading to its end, as `run` and `view` share it: frames with replayed and
 * recorded input, reloads, going back in time, and the files that it leaves. */
#ifndef BW_HOST_SESSION_SESSION_H
#define BW_HOST_SESSION_SESSION_H

#include "base/input.h"
#include "host/options.h"

typedef struct bw_session bw_session;

/* Called with each file that a scene wants, also by a load that then fails. */
typedef void bw_file_watcher(void *user, const char *path);

/* Reads --input and --state and checks every file that is to be written, reporting any failure,
 * but loads nothing yet. `watch` is NULL except for a window, which a stuck call restarts. The
 * options must outlast the session, which is NULL on failure. */
boxwood_status bw_session_create(bw_session **session, const bw_options *options,
                                 bw_file_watcher *watch, void *user);
void bw_session_destroy(bw_session *session);

/* Starts the scene in a fresh runtime, with the keys that are held and the storage of the current
 * runtime, or else of --state. Only on success does it replace the current one. */
boxwood_status bw_session_load(bw_session *session);

/* NULL until a load has succeeded. Any load or frame may replace it. */
boxwood_runtime *bw_session_runtime(const bw_session *session);

/* Why the latest load or frame failed, which those calls leave to the caller to report. */
const char *bw_session_error(const bw_session *session);

/* Hands over a line for each thing to tell of since the last call, such as a mod that has failed.
 */
bool bw_session_take_notice(bw_session *session, char *notice, size_t size);

/* Live input for the next frame, which --record keeps. */
void bw_session_input(bw_session *session, const bw_input_event *event);

/* Sends the replayed input that is due, runs a frame, and restarts the scene if it asks. */
boxwood_status bw_session_frame(bw_session *session);

/* Frames are counted from the latest load, straight through restarts. */
typedef struct bw_position {
    int64_t frame; /* of the scene, or of the replay while there is one */
    int64_t goal;  /* of the replay; else the same */
    int64_t end;   /* the last that there is input for */
    bool is_replaying;
} bw_position;

bw_position bw_session_position(const bw_session *session);

/* A replay loads the files as they now are, and runs them through the input so far. It takes the
 * scene's place only once it has reached its goal; until then, neither run nor draw the scene. */

/* Aims a replay at a frame, which may lie ahead after an earlier one went back. The scene must have
 * loaded. A replay that is under way goes on, if it can. */
void bw_session_seek(bw_session *session, int64_t frame);

/* Works at the replay for about that long. A failure ends it. If the scene quits, the goal becomes
 * the frame before. */
boxwood_status bw_session_replay(bw_session *session, double seconds);

void bw_session_cancel_replay(bw_session *session);

/* The frames that were asked for: --frames, or else those of --input, or else 0. */
int64_t bw_session_length(const bw_session *session);

/* Whether --input still has frames to play. */
bool bw_session_plays_input(const bw_session *session);

/* Whether the scene has quit, or --frames were given and have run. */
bool bw_session_is_over(const bw_session *session);

/* Whether frames can wait for live input: the scene is at rest, and those asked for have run. */
bool bw_session_is_idle(const bw_session *session);

/* Saves what -o and --state ask for, all or none, and reports any failure. With --strict, a mod
 * that has failed since the latest load prevents it. */
boxwood_status bw_session_save_outputs(bw_session *session);

/* What `view` keeps even without its outputs: on a clean end --state, and on any end --record.
 * After an error, `play` keeps the storage of about a second before. Reports any failure. */
boxwood_status bw_session_finish(bw_session *session, bool clean);

#endif
