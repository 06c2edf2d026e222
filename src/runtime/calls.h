/* The two crossings: from the embedder into Lua, and from C into a script's code. */
#ifndef BW_RUNTIME_CALLS_H
#define BW_RUNTIME_CALLS_H

#include "runtime/state.h"

/* Runs `job` with `data` as its one argument, and turns an error into the runtime's report. */
boxwood_status bw_protect(boxwood_runtime *runtime, lua_CFunction job, void *data);

/* Refuses a call of the embedder's. The message must be a constant. */
static inline boxwood_status bw_misuse(boxwood_runtime *runtime, const char *message) {
    runtime->error = message;
    return BOXWOOD_MISUSE;
}

#endif
