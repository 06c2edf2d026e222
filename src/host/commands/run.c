/* boxwood run: runs a scene without a window and saves what was asked for. */
#include "host/commands/commands.h"
#include "host/report.h"
#include "host/session/progress.h"
#include "host/session/session.h"

static boxwood_status play(bw_session *session) {
    boxwood_status status = bw_session_load(session);
    int64_t length = bw_session_length(session);
    bw_progress_begin(length);
    for (int64_t frame = 0; status == BOXWOOD_OK && frame < length && !bw_session_is_over(session);
         frame++) {
        bw_progress_show(frame);
        status = bw_session_frame(session);
    }
    bw_progress_hide();
    return status == BOXWOOD_OK ? status : bw_report(status, "%s", bw_session_error(session));
}

boxwood_status bw_run_scene(const bw_options *options) {
    bw_session *session;
    boxwood_status status = bw_session_create(&session, options, NULL, NULL);
    if (status == BOXWOOD_OK)
        status = play(session);
    if (status == BOXWOOD_OK)
        status = bw_session_save_outputs(session);
    bw_session_destroy(session);
    return status;
}
