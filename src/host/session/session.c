/* Loads a take and runs its frames, with live input and that of --input. */
#include "host/report.h"
#include "host/session/state.h"
#include "host/session/takes.h"
#include "platform/command/staged_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

boxwood_status bw_session_create(bw_session **session, const bw_options *options,
                                 bw_file_watcher *watch, void *user) {
    bw_session *self = *session = calloc(1, sizeof *self);
    if (!self)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    boxwood_status status = bw_outputs_prepare(&self->outputs, options);
    if (status == BOXWOOD_OK)
        status = bw_open_files(options, &self->files);
    if (status != BOXWOOD_OK) {
        bw_session_destroy(self);
        *session = NULL;
        return status;
    }
    self->options = options;
    self->loader = (bw_loader){.options = options,
                               .seed = options->has_seed ? options->seed : self->files.input.seed,
                               .watch = watch,
                               .watcher = user};
    if (watch)
        bw_loader_survive_stuck_calls(&self->loader, &self->files.state);
    return BOXWOOD_OK;
}

void bw_take_release(bw_take *take) {
    boxwood_destroy(take->runtime);
    free(take->held.at);
    *take = (bw_take){0};
}

void bw_session_destroy(bw_session *session) {
    if (!session)
        return;
    bw_session_cancel_replay(session);
    bw_take_release(&session->take);
    bw_outputs_release(&session->outputs);
    bw_loader_release(&session->loader);
    bw_bytes_release(&session->files.state);
    bw_replay_release(&session->files.input);
    bw_replay_release(&session->history);
    bw_checkpoints_release(&session->checkpoints);
    free(session->pending.at);
    free(session->held_live.at);
    free(session);
}

boxwood_runtime *bw_session_runtime(const bw_session *session) {
    return session->take.runtime;
}

const char *bw_session_error(const bw_session *session) {
    return bw_loader_error(&session->loader);
}

bool bw_session_take_notice(bw_session *session, char *notice, size_t size) {
    bw_bytes *lines = &session->loader.notice;
    if (lines->length == 0)
        return false;
    snprintf(notice, size, "%s", lines->at);
    bw_bytes_release(lines);
    return true;
}

bool bw_take_send(bw_session *session, bw_take *take, const bw_input_event *event) {
    boxwood_status status = bw_send_input(take->runtime, event);
    session->lost_input |=
        status == BOXWOOD_OK ? !bw_note_held(&take->held, event) : status != BOXWOOD_MISUSE;
    return status == BOXWOOD_OK;
}

static void record(bw_session *session, const bw_input_event *event) {
    if (bw_loader_is_viewing(&session->loader))
        session->lost_input |= !bw_event_list_add(&session->history.events,
                                                  &(bw_replay_event){session->take.frame, *event});
}

/* What the runtime refuses as misuse never happened, for the history too. */
static void send_and_record(bw_session *session, const bw_input_event *event) {
    if (bw_take_send(session, &session->take, event))
        record(session, event);
}

/* A pad reports many times a frame, and only an axis's last value counts. */
void bw_session_input(bw_session *session, const bw_input_event *event) {
    bw_replay_event *same =
        event->kind == BW_INPUT_AXIS ? bw_find_held(&session->pending, event) : NULL;
    if (same)
        same->input = *event;
    else
        session->lost_input |= !bw_event_list_add(&session->pending, &(bw_replay_event){0, *event});
    session->lost_input |= !bw_note_held(&session->held_live, event);
}

void bw_gather_held(bw_session *session, int64_t frame, bw_event_list *held) {
    const bw_event_list *given = &session->files.input.events;
    for (size_t i = 0; i < given->count && given->at[i].frame <= frame; i++)
        session->lost_input |= !bw_note_held(held, &given->at[i].input);
    for (size_t i = 0; i < session->held_live.count; i++)
        session->lost_input |= !bw_note_held(held, &session->held_live.at[i].input);
}

/* For scene:save(). A game in the window goes on if it fails, as its next save may not. */
static boxwood_status save_if_asked(bw_session *session) {
    const char *path = session->options->state;
    bool is_asked = session->loader.wants_saving && path;
    session->loader.wants_saving = false;
    if (!is_asked)
        return BOXWOOD_OK;
    bw_bytes state = {0};
    boxwood_status status = bw_state_copy(&state, session->take.runtime);
    int error = status == BOXWOOD_OK ? bw_staged_save(path, state.at, state.length) : 0;
    bw_bytes_release(&state);
    session->loader.handover.next_copy = 0; /* or an error could bring back older storage */
    if (status == BOXWOOD_OK && !error)
        return status;
    char report[1024];
    snprintf(report, sizeof report, "cannot write '%s': %s", path,
             error ? strerror(error) : boxwood_error(session->take.runtime));
    if (!session->loader.watch)
        return bw_loader_fail(&session->loader, error ? BOXWOOD_FAILED : status, report);
    bw_loader_notify(&session->loader, report);
    return BOXWOOD_OK;
}

static boxwood_status after_frame(bw_session *session) {
    if (bw_loader_is_viewing(&session->loader))
        bw_checkpoints_note(&session->checkpoints, session->take.runtime, session->take.frame);
    return save_if_asked(session);
}

/* False if the next take begins with the same storage as this one. --input plays from its start
 * again, and a value that cannot be stored must not block the very reload that would mend it. */
static bool copy_storage(const bw_session *session, bw_bytes *state) {
    boxwood_runtime *runtime = session->take.runtime;
    if (!runtime || session->files.state_is_of_input)
        return false;
    if (bw_state_copy(state, runtime) == BOXWOOD_OK)
        return true;
    bw_report(BOXWOOD_FAILED, "%s\nReloading with the storage as it was before.",
              boxwood_error(runtime));
    return false;
}

boxwood_status bw_session_load(bw_session *session) {
    bw_session_cancel_replay(session);
    bw_bytes state = {0};
    bw_take fresh = {.next_event = bw_count_events_to(&session->files.input.events, 0)};
    session->lost_input = session->loader.wants_saving = false;
    session->has_stale_code = true;
    bw_gather_held(session, 0, &fresh.held);
    bool carries_storage = copy_storage(session, &state);
    boxwood_status status =
        bw_loader_load(&session->loader, carries_storage ? &state : &session->files.state,
                       &fresh.held, &fresh.runtime);
    if (status != BOXWOOD_OK) {
        bw_bytes_release(&state);
        bw_take_release(&fresh);
        return status;
    }
    if (carries_storage) {
        bw_bytes_release(&session->files.state);
        session->files.state = state;
    }
    bw_take_release(&session->take);
    bw_replay_release(&session->history);
    bw_checkpoints_release(&session->checkpoints);
    session->take = fresh;
    session->pending.count = 0;
    session->has_stale_code = false;
    for (size_t i = 0; i < fresh.held.count; i++)
        record(session, &fresh.held.at[i].input);
    return after_frame(session);
}

boxwood_status bw_session_frame(bw_session *session) {
    const bw_event_list *given = &session->files.input.events;
    bw_take *take = &session->take;
    bw_loader *loader = &session->loader;
    if (!take->runtime)
        return bw_loader_fail(loader, BOXWOOD_MISUSE, "no scene has loaded");
    /* To play on from an earlier frame is to give up what came after it. */
    session->history.events.count = bw_count_events_to(&session->history.events, take->frame);
    /* A frame that fails counts too, so that its recording fails in the same way. */
    session->history.end = ++take->frame;
    for (size_t i = 0; i < session->pending.count; i++)
        send_and_record(session, &session->pending.at[i].input);
    session->pending.count = 0;
    while (take->next_event < given->count && given->at[take->next_event].frame <= take->frame)
        send_and_record(session, &given->at[take->next_event++].input);
    if (session->lost_input)
        return bw_loader_fail(loader, BOXWOOD_LIMIT, "out of memory for input");
    boxwood_status status = bw_loader_run_frame(loader, &take->held, &take->runtime);
    return status == BOXWOOD_OK ? after_frame(session) : status;
}

int64_t bw_session_length(const bw_session *session) {
    return session->options->has_frames ? session->options->frames : session->files.input.end;
}

bool bw_session_plays_input(const bw_session *session) {
    return session->take.frame < session->files.input.end;
}

bool bw_session_is_over(const bw_session *session) {
    const bw_options *options = session->options;
    const bw_take *take = &session->take;
    return take->runtime && (boxwood_get_activity(take->runtime)->wish == BOXWOOD_WISH_QUIT ||
                             (options->has_frames && take->frame >= options->frames));
}

bool bw_session_is_idle(const bw_session *session) {
    const bw_take *take = &session->take;
    return !take->runtime ||
           (take->frame >= bw_session_length(session) && session->pending.count == 0 &&
            boxwood_get_activity(take->runtime)->at_rest);
}

boxwood_status bw_session_save_outputs(bw_session *session) {
    if (session->options->strict && session->loader.mod_failure != BOXWOOD_OK)
        return session->loader.mod_failure;
    return bw_outputs_save(&session->outputs, session->take.runtime);
}

static boxwood_status save_recording(const bw_session *session, const char *path) {
    const bw_bytes *state = &session->files.state;
    bw_replay recording = {session->loader.seed, session->take.frame,
                           .events = session->history.events};
    bw_bytes text = {0};
    bool is_made = (state->length == 0 || bw_state_is_blank(state) ||
                    !bw_bytes_decode(&recording.storage, state->at, state->length)) &&
                   bw_replay_format(&recording, &text);
    int error = is_made ? bw_staged_save(path, text.at, text.length) : ENOMEM;
    bw_bytes_release(&recording.storage);
    bw_bytes_release(&text);
    return bw_report_file("write", path, error);
}

boxwood_status bw_session_finish(bw_session *session, bool clean) {
    const bw_options *options = session->options;
    const bw_bytes *intact = &session->loader.handover.state;
    boxwood_status recorded = BOXWOOD_OK, stored = BOXWOOD_OK;
    if (session->take.runtime && options->record)
        recorded = save_recording(session, options->record);
    if (session->take.runtime && clean)
        stored = bw_outputs_save_state(&session->outputs, session->take.runtime);
    else if (options->is_for_players && intact->length > 0)
        stored = bw_report_file("write", options->state,
                                bw_staged_save(options->state, intact->at, intact->length));
    return stored != BOXWOOD_OK ? stored : recorded;
}
