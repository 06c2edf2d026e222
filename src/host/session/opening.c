/* Whatever can be wrong with the files is found before the scene runs. */
#include "host/session/opening.h"

#include "host/report.h"
#include "host/session/state.h"
#include "platform/command/claim.h"
#include "platform/command/files.h"
#include "platform/command/staged_file.h"
#include "platform/paths.h"

#include <errno.h>

static bool is_an_output(const bw_options *options, const char *path) {
    for (size_t i = 0; i < options->output_count; i++)
        if (bw_is_same_file(path, options->outputs[i]))
            return true;
    return false;
}

static boxwood_status named_twice(const char *option, const char *path) {
    return bw_report(BOXWOOD_MISUSE, "'%s' is named twice: %s needs a file of its own", path,
                     option);
}

/* `other` is the other file that the session writes. */
static boxwood_status check_target(const bw_options *options, const char *option, const char *path,
                                   const char *other) {
    if (!path)
        return BOXWOOD_OK;
    if (bw_is_the_scene(path, options->scene) || bw_is_same_file(path, options->input) ||
        bw_is_same_file(path, other) || is_an_output(options, path))
        return named_twice(option, path);
    return bw_report_file("write", path, bw_staged_check(path));
}

static boxwood_status read_replay(const bw_options *options, bw_replay *replay) {
    const char *path = options->input;
    if (bw_is_regular_file(path) && is_an_output(options, path))
        return named_twice("--input", path);
    bw_bytes text = {0};
    bw_replay_error error;
    boxwood_status status = bw_report_file("read", path, bw_bytes_read_file(&text, path));
    if (status == BOXWOOD_OK && !bw_replay_parse(replay, text.at, text.length, &error))
        status = bw_report(BOXWOOD_FAILED, "%s:%zu: %s", path, error.line, error.cause);
    bw_bytes_release(&text);
    return status;
}

static boxwood_status read_state(const bw_options *options, bw_opened_files *files) {
    const bw_replay *replay = &files->input;
    bw_bytes *state = &files->state;
    const char *path = options->state;
    int error = path ? bw_bytes_read_file(state, path) : ENOENT;
    if (error == ENOENT) {
        files->state_is_of_input = options->input;
        if (replay->storage.length == 0)
            return BOXWOOD_OK;
        path = options->input;
        error = bw_bytes_append(state, replay->storage.at, replay->storage.length) ? 0 : ENOMEM;
    }
    return error ? bw_report_file("read", path, error) : bw_state_check(state, path, options);
}

boxwood_status bw_open_files(const bw_options *options, bw_opened_files *files) {
    boxwood_status status = check_target(options, "--state", options->state, options->record);
    if (status == BOXWOOD_OK)
        status = check_target(options, "--record", options->record, options->state);
    if (status == BOXWOOD_OK && options->state && !bw_claim_file(options->state))
        status = bw_report(
            BOXWOOD_FAILED,
            "'%s' is in use by another run: wait for that to end, or give --state another file",
            options->state);
    if (status == BOXWOOD_OK && options->input)
        status = read_replay(options, &files->input);
    return status == BOXWOOD_OK ? read_state(options, files) : status;
}
