/* What becomes of a call that is stuck in C, where no hook reaches it. `run` ends; `view` replaces
 * itself with a new process, and hands that what it needs to go on. */
#ifndef BW_HOST_SESSION_LAST_RESORT_H
#define BW_HOST_SESSION_LAST_RESORT_H

#include "host/bytes.h"
#include "host/options.h"

#include <time.h>

/* A list is strings in a row, each with its NUL. */
typedef struct bw_handover {
    bw_bytes state;   /* a recent copy of the storage */
    bw_bytes piped;   /* standard input, which can be read only once */
    bw_bytes wanted;  /* a list of the files to watch */
    bw_bytes stuck;   /* a list of the mods that were stuck; the scene script is "" */
    time_t next_copy; /* of the storage */
} bw_handover;

/* From now on, a stuck call restarts the program. Returns whether this process is such a restart,
 * and then fills the handover, which must be empty. */
bool bw_allow_restart(bw_handover *handover);

/* Safe in a signal handler. `mod` is NULL for the scene script. */
_Noreturn void bw_give_up(const bw_options *options, const bw_handover *handover, const char *mod);

/* Appends the message that bw_give_up printed, without a line break. */
void bw_describe_stuck(const bw_options *options, const char *mod, bw_bytes *message);

/* Storage cannot be read once a call is stuck, so call this for each frame. It takes a copy every
 * second, or more rarely if that is slow. */
void bw_handover_note_storage(bw_handover *handover, boxwood_runtime *runtime);

void bw_handover_release(bw_handover *handover);

#endif
