/* A state is a scene's storage as text, in the format of a state file. */
#ifndef BW_HOST_SESSION_STATE_H
#define BW_HOST_SESSION_STATE_H

#include "host/bytes.h"
#include "host/options.h"

/* Replaces `state` with the runtime's, or fails and leaves it as it was. */
boxwood_status bw_state_copy(bw_bytes *state, boxwood_runtime *runtime);

/* Reports a state that cannot be read within the options' limits, under that name. */
boxwood_status bw_state_check(const bw_bytes *state, const char *name, const bw_options *options);

/* Whether it is that of an empty storage. */
bool bw_state_is_blank(const bw_bytes *state);

#endif
