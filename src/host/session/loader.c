/* The runtime's callbacks, then one start of a scene, then the restarts that may follow it. */
#include "host/session/loader.h"

#include "host/report.h"
#include "host/session/progress.h"
#include "host/session/state.h"
#include "platform/command/signals.h"
#include "platform/paths.h"
#include "render/images/images.h"
#include "render/render.h"
#include "render/text/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_RESTARTS = 100 /* in a row, without a frame between */
};

boxwood_status bw_loader_fail(bw_loader *loader, boxwood_status status, const char *reason) {
    bw_bytes_release(&loader->error);
    bw_bytes_append(&loader->error, reason, strlen(reason));
    return status;
}

const char *bw_loader_error(const bw_loader *loader) {
    return loader->error.at ? loader->error.at : "out of memory";
}

static boxwood_status cannot(bw_loader *loader, const char *action, int error) {
    char reason[128];
    snprintf(reason, sizeof reason, "cannot %s: %s", action, strerror(error));
    return bw_loader_fail(loader, error == ENOMEM ? BOXWOOD_LIMIT : BOXWOOD_FAILED, reason);
}

static boxwood_status check(bw_loader *loader, boxwood_status status,
                            const boxwood_runtime *runtime) {
    if (status == BOXWOOD_OK)
        return status;
    int print_error = loader->print_error;
    loader->print_error = 0;
    return print_error ? cannot(loader, "write to standard output", print_error)
                       : bw_loader_fail(loader, status, boxwood_error(runtime));
}

static bool print(void *user, const char *bytes, size_t length) {
    if (((bw_loader *)user)->mode == BW_REPLAYING_SAME_CODE)
        return true;
    bw_progress_hide();
    if (fwrite(bytes, 1, length, stdout) == length)
        return true;
    ((bw_loader *)user)->print_error = errno;
    return false;
}

static void warn(void *user, const char *message) {
    if (((bw_loader *)user)->mode == BW_REPLAYING_SAME_CODE)
        return;
    bw_progress_hide();
    bw_report(BOXWOOD_OK, "warning: %s", message);
}

static void drop_hint(void *user, const char *message) {
    (void)user, (void)message;
}

static void file_wanted(void *user, const char *path) {
    bw_loader *loader = user;
    if (!bw_loader_is_viewing(loader))
        return;
    loader->watch(loader->watcher, path);
    bw_bytes_add_string_once(&loader->handover.wanted, path);
    bw_note_source(&loader->sources, path);
}

static void add_notice(bw_loader *loader, const char *report) {
    if (loader->notice.length > 0)
        bw_bytes_append(&loader->notice, "\n", 1);
    bw_bytes_append(&loader->notice, report, strcspn(report, "\n"));
}

void bw_loader_notify(bw_loader *loader, const char *report) {
    bw_report(BOXWOOD_OK, "%s", report);
    add_notice(loader, report);
}

static void note_failed_mod(bw_loader *loader, boxwood_status status, const char *report) {
    if (loader->mod_failure != BOXWOOD_LIMIT)
        loader->mod_failure = status == BOXWOOD_LIMIT ? status : BOXWOOD_FAILED;
    add_notice(loader, report);
}

static void mod_failed(void *user, const char *mod, boxwood_status status, const char *report) {
    (void)mod;
    bw_progress_hide();
    bw_report(BOXWOOD_FAILED, "%s", report);
    note_failed_mod(user, status, report);
}

static void stuck(void *user, const char *mod) {
    const bw_loader *loader = user;
    bw_give_up(loader->options, &loader->handover, mod);
}

/* No Lua chunk opens with a bracket. What is skipped is white space, byte order marks and, as
 * strchr also finds the terminator, the NULs of UTF-16. */
static bool looks_like_json(const char *bytes, size_t length) {
    size_t at = 0;
    while (at < length && strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", bytes[at]))
        at++;
    return at < length && (bytes[at] == '{' || bytes[at] == '[');
}

static boxwood_status load_standard_input(bw_loader *loader, boxwood_runtime *runtime) {
    bw_bytes *text = &loader->handover.piped;
    int error = text->at ? 0 : bw_bytes_read(text, stdin);
    if (error)
        return cannot(loader, "read standard input", error);
    if (text->length == 0) /* most likely the command before us in a pipeline failed */
        return bw_loader_fail(loader, BOXWOOD_FAILED, "standard input is empty");
    const char *name = looks_like_json(text->at, text->length) ? "stdin.json" : "stdin";
    return check(loader, boxwood_load_text(runtime, name, text->at, text->length), runtime);
}

static size_t count_json_outputs(const bw_options *options) {
    size_t count = 0;
    for (size_t i = 0; i < options->output_count; i++)
        count += bw_is_standard_stream(options->outputs[i]) ||
                 bw_path_ends_with(options->outputs[i], ".json");
    return count;
}

static boxwood_runtime *create_runtime(bw_loader *loader) {
    boxwood_options settings = BOXWOOD_OPTIONS_INIT;
    settings.user = loader;
    settings.print = print;
    settings.warn = warn;
    settings.hint = loader->options->is_for_players ? drop_hint : NULL;
    settings.lay_out_text = bw_lay_out_text;
    settings.decode_image = bw_decode_image;
    settings.file_wanted = file_wanted;
    settings.args = loader->options->script_args;
    settings.arg_count = loader->options->script_arg_count;
    settings.trust = loader->options->trust;
    settings.time_limit = loader->options->time_limit;
    settings.memory_limit = loader->options->memory_limit;
    settings.mod_failed = mod_failed;
    settings.stuck = stuck;
    settings.seed = loader->seed;
    settings.timer_signal = loader->options->is_guest ? 0 : bw_timer_signal();
    settings.reload_without_failed_mods = loader->options->mod_folder_count > 0;
    settings.mod_settings = loader->options->mod_settings;
    settings.largest_picture = BW_MAX_PICTURE_SIDE;
    settings.time_mods = bw_loader_is_viewing(loader);
    settings.name_flags = !loader->options->is_guest;
    size_t saved_count = count_json_outputs(loader->options);
    settings.level_art =
        loader->watch || saved_count == 0 || saved_count < loader->options->output_count;
    settings.level_exact = saved_count == 0;
    return boxwood_create(&settings);
}

boxwood_status bw_send_input(boxwood_runtime *runtime, const bw_input_event *event) {
    switch (event->kind) {
    case BW_INPUT_KEY:
        return boxwood_send_key(runtime, event->key.name, event->key.down);
    case BW_INPUT_POINTER:
        return boxwood_send_pointer(runtime, event->pointer.action, event->pointer.x,
                                    event->pointer.y, event->pointer.button);
    case BW_INPUT_AXIS:
        return boxwood_send_axis(runtime, event->axis.pad, BW_AXIS_NAMES[event->axis.index],
                                 event->axis.value);
    case BW_INPUT_WHEEL:
        return boxwood_send_wheel(runtime, event->amount.x, event->amount.y);
    case BW_INPUT_TEXT:
        return boxwood_send_text(runtime, event->text);
    case BW_INPUT_RESIZE:
        return boxwood_send_size(runtime, event->amount.x, event->amount.y);
    }
    return BOXWOOD_MISUSE;
}

static boxwood_status carry_over(boxwood_runtime *runtime, const bw_bytes *state,
                                 const bw_event_list *held) {
    boxwood_status status = BOXWOOD_OK;
    if (state->length > 0)
        status = boxwood_read_state(runtime, "storage", state->at, state->length);
    for (size_t i = 0; i < held->count && status == BOXWOOD_OK; i++)
        status = bw_send_input(runtime, &held->at[i].input);
    return status;
}

static boxwood_status load_mods(bw_loader *loader, boxwood_runtime *runtime) {
    const bw_bytes *lists[] = {&loader->handover.stuck, &loader->left_out};
    const char **skipped = calloc(lists[0]->length + lists[1]->length + 1, sizeof *skipped);
    if (!skipped)
        return cannot(loader, "load mods", ENOMEM);
    size_t count = 0;
    for (size_t i = 0; i < 2; i++)
        for (const char *name = NULL; (name = bw_bytes_next_string(lists[i], name));)
            skipped[count++] = name;
    boxwood_status status = boxwood_load_mods(runtime, loader->options->mod_folders, skipped);
    free(skipped);
    return check(loader, status, runtime);
}

/* On failure `*runtime` is NULL. */
static boxwood_status start(bw_loader *loader, const bw_bytes *state, const bw_event_list *held,
                            boxwood_runtime **runtime) {
    const char *scene = loader->options->scene;
    boxwood_runtime *fresh = create_runtime(loader);
    boxwood_status status = fresh ? check(loader, carry_over(fresh, state, held), fresh)
                                  : cannot(loader, "start Lua", ENOMEM);
    if (status == BOXWOOD_OK)
        status = bw_is_standard_stream(scene)
                     ? load_standard_input(loader, fresh)
                     : check(loader, boxwood_load_file(fresh, scene), fresh);
    if (status == BOXWOOD_OK && loader->options->mod_folder_count > 0)
        status = load_mods(loader, fresh);
    if (status == BOXWOOD_OK)
        status = check(loader, boxwood_start(fresh), fresh);
    if (status == BOXWOOD_OK)
        loader->wants_saving |= boxwood_get_activity(fresh)->wants_saving;
    else
        boxwood_destroy(fresh);
    *runtime = status == BOXWOOD_OK ? fresh : NULL;
    return status;
}

static boxwood_status leave_out_restarter(bw_loader *loader, const char *mod) {
    if (!mod)
        return bw_loader_fail(loader, BOXWOOD_LIMIT,
                              "the scene calls scene:restart() every time that it loads");
    char report[256];
    snprintf(report, sizeof report,
             "mod %s is switched off: it calls scene:restart() every time that it loads", mod);
    mod_failed(loader, mod, BOXWOOD_FAILED, report);
    return bw_bytes_append(&loader->left_out, mod, strlen(mod) + 1)
               ? BOXWOOD_OK
               : cannot(loader, "load mods", ENOMEM);
}

/* Replaces the runtime with a fresh one that has its storage, for as long as it asks for that. A
 * mod that never stops asking is left out, and the scene starts from `origin` again. */
static boxwood_status follow_restarts(bw_loader *loader, const bw_bytes *origin,
                                      const bw_event_list *held, boxwood_runtime **runtime) {
    for (int count = 0; boxwood_get_activity(*runtime)->wish == BOXWOOD_WISH_RESTART;) {
        bw_bytes state = {0};
        boxwood_runtime *fresh = NULL;
        bool is_endless = ++count % (MOST_RESTARTS + 1) == 0;
        boxwood_status status =
            is_endless ? leave_out_restarter(loader, boxwood_get_activity(*runtime)->wishing_mod)
                       : check(loader, bw_state_copy(&state, *runtime), *runtime);
        if (status == BOXWOOD_OK)
            status = start(loader, is_endless ? origin : &state, held, &fresh);
        bw_bytes_release(&state);
        if (status != BOXWOOD_OK)
            return status;
        boxwood_destroy(*runtime);
        *runtime = fresh;
    }
    return BOXWOOD_OK;
}

void bw_loader_survive_stuck_calls(bw_loader *loader, bw_bytes *state) {
    loader->was_stuck = bw_allow_restart(&loader->handover);
    if (!loader->was_stuck)
        return;
    bw_bytes_release(state);
    *state = loader->handover.state;
    loader->handover.state = (bw_bytes){0};
}

/* Tells of what was stuck. That is a failure if it was the scene script, which is then not to be
 * run until something is saved. */
static boxwood_status tell_of_stuck(bw_loader *loader) {
    const bw_handover *handover = &loader->handover;
    boxwood_status status = BOXWOOD_OK;
    for (const char *name = NULL; (name = bw_bytes_next_string(&handover->stuck, name));) {
        bw_bytes message = {0};
        bw_describe_stuck(loader->options, name[0] ? name : NULL, &message);
        const char *report = message.at ? message.at : name;
        if (name[0])
            note_failed_mod(loader, BOXWOOD_LIMIT, report);
        else
            status = bw_loader_fail(loader, BOXWOOD_LIMIT, report);
        bw_bytes_release(&message);
    }
    for (const char *path = NULL; (path = bw_bytes_next_string(&handover->wanted, path));)
        loader->watch(loader->watcher, path);
    return status;
}

/* A mod that was stuck stays out only until a reload that may have mended it. A replay's
 * storage is never handed over. */
static boxwood_status begin_watched_load(bw_loader *loader, const bw_bytes *state) {
    bw_handover *handover = &loader->handover;
    bw_sources_release(&loader->sources);
    bw_note_source(&loader->sources, loader->options->scene);
    if (loader->mode == BW_REPLAYING_SAME_CODE)
        return BOXWOOD_OK;
    if (loader->mode == BW_LIVE) {
        bw_bytes_release(&handover->state);
        bw_bytes_append(&handover->state, state->at, state->length);
    }
    if (loader->was_stuck) {
        loader->was_stuck = false;
        return tell_of_stuck(loader);
    }
    bw_bytes_release(&handover->stuck);
    bw_bytes_release(&handover->wanted);
    return BOXWOOD_OK;
}

boxwood_status bw_loader_load(bw_loader *loader, const bw_bytes *state, const bw_event_list *held,
                              boxwood_runtime **runtime) {
    *runtime = NULL;
    loader->mod_failure = BOXWOOD_OK;
    bw_bytes_release(&loader->left_out);
    boxwood_status status = loader->watch ? begin_watched_load(loader, state) : BOXWOOD_OK;
    if (status == BOXWOOD_OK)
        status = start(loader, state, held, runtime);
    if (status == BOXWOOD_OK)
        status = follow_restarts(loader, state, held, runtime);
    if (status != BOXWOOD_OK) {
        boxwood_destroy(*runtime);
        *runtime = NULL;
    }
    return status;
}

boxwood_status bw_loader_run_frame(bw_loader *loader, const bw_event_list *held,
                                   boxwood_runtime **runtime) {
    if (loader->watch && loader->mode == BW_LIVE)
        bw_handover_note_storage(&loader->handover, *runtime);
    boxwood_status status = check(loader, boxwood_run_frame(*runtime), *runtime);
    if (status == BOXWOOD_OK && loader->options->draw)
        status = check(loader, boxwood_draw(*runtime, &(const boxwood_drawing *){0}), *runtime);
    if (status != BOXWOOD_OK)
        return status;
    const boxwood_activity *activity = boxwood_get_activity(*runtime);
    loader->wants_saving |= activity->wants_saving;
    if (activity->wish != BOXWOOD_WISH_RESTART)
        return status;
    bw_bytes origin = {0};
    status = check(loader, bw_state_copy(&origin, *runtime), *runtime);
    if (status == BOXWOOD_OK)
        status = follow_restarts(loader, &origin, held, runtime);
    bw_bytes_release(&origin);
    return status;
}

void bw_loader_release(bw_loader *loader) {
    bw_handover_release(&loader->handover);
    bw_bytes_release(&loader->error);
    bw_bytes_release(&loader->left_out);
    bw_bytes_release(&loader->notice);
    bw_sources_release(&loader->sources);
}
