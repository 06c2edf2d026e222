/* boxwood run: runs a scene without a window and saves what was asked for. */
#include "host/commands.h"
#include "host/outputs.h"
#include "host/progress.h"
#include "host/report.h"
#include "host/session.h"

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

static boxwood_status run_scene(const bw_options *options, bw_outputs *outputs) {
    bw_session *session;
    boxwood_status status = bw_session_create(&session, options, NULL, NULL);
    if (status == BOXWOOD_OK)
        status = play(session);
    if (status == BOXWOOD_OK)
        status = bw_session_strict_status(session);
    if (status == BOXWOOD_OK)
        status = bw_outputs_save(outputs, bw_session_runtime(session));
    if (status == BOXWOOD_OK)
        status = bw_session_finish(session, true);
    bw_session_destroy(session);
    return status;
}

static boxwood_status run(const bw_options *options) {
    if (options->record)
        return bw_report(BOXWOOD_MISUSE, "--record needs a window: use it with 'boxwood view'");
    bw_outputs outputs;
    boxwood_status status = bw_outputs_prepare(&outputs, options);
    if (status == BOXWOOD_OK)
        status = run_scene(options, &outputs);
    bw_outputs_release(&outputs);
    return status;
}

boxwood_status bw_with_options(int count, char **arguments,
                               boxwood_status (*use)(const bw_options *options)) {
    bw_options options;
    boxwood_status status = bw_options_parse(&options, count, arguments);
    if (status == BOXWOOD_OK)
        status = options.help ? bw_help_command(0, NULL) : use(&options);
    bw_options_release(&options);
    return status;
}

boxwood_status bw_run_command(int count, char **arguments) {
    return bw_with_options(count, arguments, run);
}
