/* The window, as the rest of the host sees it. */
#ifndef BW_HOST_WINDOW_WINDOW_H
#define BW_HOST_WINDOW_WINDOW_H

#include "host/outputs.h"

/* Takes the reason and the scene. */
#define BW_NO_WINDOW_FORMAT                                                                        \
    "cannot open a window: %s\nTo save a picture instead: boxwood run %s -o picture.png"

/* Shows the scene until it or the user ends it, then saves what was asked for. Reports failures. */
boxwood_status bw_window_show(const bw_options *options, bw_outputs *outputs);

#endif
