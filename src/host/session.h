/* A scene from its loading to its end, as `run` and `view` share it: the one frame loop, with
 * replayed and recorded input, restarts and reloads. Only the failures of mods are printed here. */
#ifndef BW_HOST_SESSION_H
#define BW_HOST_SESSION_H

#include "host/options.h"

typedef struct bw_session bw_session;

/* Called with each file that a scene wants, also by a load that then fails. */
typedef void bw_file_watcher(void *user, const char *path);

/* Reads --input and --state and checks that --record can be written, reporting any failure, but
 * loads nothing yet. `watch` is NULL except for `view`, which a stuck call restarts. The options
 * must outlast the session, which is NULL on failure. */
boxwood_status bw_session_create(bw_session **session, const bw_options *options,
                                 bw_file_watcher *watch, void *user);
void bw_session_destroy(bw_session *session);

/* Loads and starts the scene in a fresh runtime, with the storage of the current one or else of
 * --state, and tells it of the keys that are held. Only on success does that replace the current.
 */
boxwood_status bw_session_load(bw_session *session);

/* NULL until a load has succeeded. Any load or frame may replace it. */
boxwood_runtime *bw_session_runtime(const bw_session *session);

/* Why the latest load or frame failed. */
const char *bw_session_error(const bw_session *session);

/* With --strict, how the mods have failed since the latest load. Otherwise BOXWOOD_OK. */
boxwood_status bw_session_strict_status(const bw_session *session);

/* Hands over a line for each mod that has failed since the last call, if any has. */
bool bw_session_take_notice(bw_session *session, char *notice, size_t size);

/* Live input for the next frame, which --record keeps. */
void bw_session_key(bw_session *session, const char *key, bool down);
void bw_session_pointer(bw_session *session, boxwood_pointer_action action, double x, double y,
                        int button);

/* Sends the replayed input that is due, runs a frame, and restarts the scene if it asks. */
boxwood_status bw_session_frame(bw_session *session);

/* The frames that were asked for: --frames, or else those of --input, or else 0. */
int64_t bw_session_length(const bw_session *session);

/* Whether the scene has quit, or --frames were given and have run. */
bool bw_session_is_over(const bw_session *session);

/* Whether frames can wait for live input: the scene is at rest, and no replay or count is running.
 */
bool bw_session_is_idle(const bw_session *session);

/* On a clean end, writes --state; on any end, --record. Reports any failure. */
boxwood_status bw_session_finish(bw_session *session, bool clean);

#endif
