/* The files of --input, --state and --record. Each function reports its own failure. */
#ifndef BW_HOST_SESSION_SESSION_FILES_H
#define BW_HOST_SESSION_SESSION_FILES_H

#include "host/options.h"
#include "host/session/replay.h"

/* Reads --input and checks all three. `state` gets the storage to begin with: that of --state if
 * the file exists, or else that of the recording, if it has any. */
boxwood_status bw_open_session_files(const bw_options *options, bw_replay *replay, bw_bytes *state);

boxwood_status bw_save_state(const char *path, boxwood_runtime *runtime);
boxwood_status bw_save_recording(const char *path, const bw_replay *recording);

#endif
