/* boxwood view: shows a scene in a window, in a build that has one. */
#include "host/commands.h"
#include "host/report.h"
#include "host/window/window.h"

static boxwood_status view(const bw_options *options) {
#ifdef BW_HAS_WINDOW
    bw_outputs outputs;
    boxwood_status status = bw_outputs_prepare(&outputs, options);
    if (status == BOXWOOD_OK)
        status = bw_window_show(options, &outputs);
    bw_outputs_release(&outputs);
    return status;
#else
    return bw_report(BOXWOOD_FAILED, BW_NO_WINDOW_FORMAT,
                     "this boxwood was built without SDL2, which 'make view' installs",
                     options->scene);
#endif
}

boxwood_status bw_view_command(int count, char **arguments) {
    return bw_with_options(count, arguments, view);
}
