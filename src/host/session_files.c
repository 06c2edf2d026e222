/* Whatever can be wrong with these files is found before the scene runs. */
#define _XOPEN_SOURCE 700
#include "host/session_files.h"

#include "host/report.h"
#include "host/staged_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static boxwood_status check_error(const char *action, const char *path, int error) {
    return error ? bw_report(BOXWOOD_FAILED, "cannot %s '%s': %s", action, path, strerror(error))
                 : BOXWOOD_OK;
}

static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return other && (strcmp(path, other) == 0 ||
                     (stat(path, &first) == 0 && stat(other, &second) == 0 &&
                      first.st_dev == second.st_dev && first.st_ino == second.st_ino));
}

static bool is_an_output(const bw_options *options, const char *path) {
    for (size_t i = 0; i < options->output_count; i++)
        if (is_same_file(path, options->outputs[i]))
            return true;
    return false;
}

/* `other` is the other file that the session writes. */
static boxwood_status check_target(const bw_options *options, const char *option, const char *path,
                                   const char *other) {
    if (!path)
        return BOXWOOD_OK;
    if (is_same_file(path, options->scene) || is_same_file(path, options->input) ||
        is_same_file(path, other) || is_an_output(options, path))
        return bw_report(BOXWOOD_MISUSE, "'%s' is named twice: %s needs a file of its own", path,
                         option);
    return check_error("write", path, bw_staged_check(path));
}

static boxwood_status read_replay(const char *path, bw_replay *replay) {
    bw_bytes text = {0};
    bw_replay_error error;
    boxwood_status status = check_error("read", path, bw_bytes_read_file(&text, path));
    if (status == BOXWOOD_OK && !bw_replay_parse(replay, text.at, text.length, &error))
        status = bw_report(BOXWOOD_FAILED, "%s:%zu: %s", path, error.line, error.cause);
    bw_bytes_release(&text);
    return status;
}

static boxwood_status check_state(const char *name, const bw_bytes *state) {
    boxwood_runtime *trial = boxwood_create(NULL);
    boxwood_status status =
        trial ? boxwood_read_state(trial, name, state->at, state->length) : BOXWOOD_LIMIT;
    if (status != BOXWOOD_OK)
        bw_report(status, "%s", boxwood_error(trial));
    boxwood_destroy(trial);
    return status;
}

static boxwood_status read_state(const bw_options *options, const bw_replay *replay,
                                 bw_bytes *state) {
    const char *path = options->state;
    int error = path ? bw_bytes_read_file(state, path) : ENOENT;
    if (error == ENOENT) {
        if (replay->storage.length == 0)
            return BOXWOOD_OK;
        path = options->input;
        error = bw_bytes_append(state, replay->storage.at, replay->storage.length) ? 0 : ENOMEM;
    }
    return error ? check_error("read", path, error) : check_state(path, state);
}

boxwood_status bw_open_session_files(const bw_options *options, bw_replay *replay,
                                     bw_bytes *state) {
    boxwood_status status = check_target(options, "--state", options->state, options->record);
    if (status == BOXWOOD_OK)
        status = check_target(options, "--record", options->record, options->state);
    if (status == BOXWOOD_OK && options->input)
        status = read_replay(options->input, replay);
    return status == BOXWOOD_OK ? read_state(options, replay, state) : status;
}

bool bw_is_blank_state(const bw_bytes *state) {
    bw_bytes blank = {0};
    boxwood_runtime *empty = boxwood_create(NULL);
    bool is_blank = empty && boxwood_load_text(empty, "empty", "", 0) == BOXWOOD_OK &&
                    boxwood_write_state(empty, bw_bytes_append, &blank) == BOXWOOD_OK &&
                    blank.length == state->length && memcmp(blank.at, state->at, blank.length) == 0;
    boxwood_destroy(empty);
    bw_bytes_release(&blank);
    return is_blank;
}

static boxwood_status save(const char *path, const bw_bytes *text) {
    bw_staged_file file = {0};
    int error = bw_staged_open(&file, path);
    if (!error) {
        bw_staged_write(&file, text->at, text->length);
        error = bw_staged_close(&file);
    }
    if (!error)
        error = bw_staged_commit(&file);
    bw_staged_discard(&file);
    return check_error("write", path, error);
}

boxwood_status bw_save_state(const char *path, boxwood_runtime *runtime) {
    bw_bytes text = {0};
    boxwood_status status = boxwood_write_state(runtime, bw_bytes_append, &text);
    status = status == BOXWOOD_OK
                 ? save(path, &text)
                 : bw_report(status, "cannot write '%s': %s", path, boxwood_error(runtime));
    bw_bytes_release(&text);
    return status;
}

boxwood_status bw_save_recording(const char *path, const bw_replay *recording) {
    bw_bytes text = {0};
    boxwood_status status =
        bw_replay_format(recording, &text) ? save(path, &text) : check_error("write", path, ENOMEM);
    bw_bytes_release(&text);
    return status;
}
