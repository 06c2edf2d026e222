/* The files that -o and --state ask for. Each function reports its own failure. */
#ifndef BW_HOST_SESSION_OUTPUTS_H
#define BW_HOST_SESSION_OUTPUTS_H

#include "host/options.h"

typedef struct bw_outputs {
    struct bw_output *list; /* `count` of them, and then the state */
    size_t count;
    double scale;
} bw_outputs;

/* Call it before the script runs. It checks the paths, and for `-o -` sends whatever else is
 * printed to standard error. Release the outputs whether or not it succeeds. */
boxwood_status bw_outputs_prepare(bw_outputs *outputs, const bw_options *options);

/* Replaces no file until all are written, but saves the state even if an output fails. Draws each
 * page once, and only if there is a picture; and once more if a PNG has a scale of its own. */
boxwood_status bw_outputs_save(bw_outputs *outputs, boxwood_runtime *runtime);

/* The state alone, unless that call has saved it or failed on it. */
boxwood_status bw_outputs_save_state(bw_outputs *outputs, boxwood_runtime *runtime);

void bw_outputs_release(bw_outputs *outputs);

/* Names the first character painted since the last call that shows as a placeholder, if any. */
void bw_report_lacking_character(void);

#endif
