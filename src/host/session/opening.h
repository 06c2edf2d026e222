/* The files of --input, --state and --record, as a session finds them. */
#ifndef BW_HOST_SESSION_OPENING_H
#define BW_HOST_SESSION_OPENING_H

#include "host/options.h"
#include "host/session/replay.h"

typedef struct bw_opened_files {
    bw_replay input;
    bw_bytes state; /* that of --state if the file exists, or else that of --input, if any */
    bool state_is_of_input;
} bw_opened_files;

/* Reads them, checks those that are to be written, and reports any failure. Start `files` zeroed,
 * and release its members whether or not this succeeds. */
boxwood_status bw_open_files(const bw_options *options, bw_opened_files *files);

#endif
