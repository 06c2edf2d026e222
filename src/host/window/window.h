/* The window, as the rest of the host sees it. */
#ifndef BW_HOST_WINDOW_WINDOW_H
#define BW_HOST_WINDOW_WINDOW_H

#include "host/options.h"

/* Shows the scene until it or the user ends it, then saves what was asked for. Reports failures. */
boxwood_status bw_window_show(const bw_options *options);

#endif
