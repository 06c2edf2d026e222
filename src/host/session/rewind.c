/* Replays the history into a second take. A scene has Lua closures and coroutines, which cannot be
 * copied, so every replay starts from the load. */
#include "host/session/takes.h"
#include "platform/clocks.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    LAST_BUTTON = 3
};

bw_position bw_session_position(const bw_session *session) {
    const bw_rewind *rewind = &session->rewind;
    int64_t played = session->history.end, given = session->files.input.end;
    return (bw_position){rewind->is_under_way ? rewind->take.frame : session->take.frame,
                         rewind->is_under_way ? rewind->goal : session->take.frame,
                         played > given ? played : given, rewind->is_under_way};
}

static void drop_take(bw_rewind *rewind) {
    bw_take_release(&rewind->take);
    bw_checkpoints_release(&rewind->comparison.own);
}

static void end_replay(bw_session *session) {
    drop_take(&session->rewind);
    session->rewind = (bw_rewind){0};
    session->loader.mode = BW_LIVE;
    session->loader.wants_saving = false;
}

void bw_session_cancel_replay(bw_session *session) {
    if (!session->rewind.is_under_way)
        return;
    session->loader.mod_failure = session->rewind.mod_failure;
    end_replay(session);
}

/* Past what has been played, there is --input. */
static void extend_history(bw_session *session, int64_t end) {
    const bw_event_list *given = &session->files.input.events;
    bw_replay *history = &session->history;
    for (size_t i = bw_count_events_to(given, history->end);
         i < given->count && given->at[i].frame <= end; i++)
        session->lost_input |= !bw_event_list_add(&history->events, &given->at[i]);
    history->end = end;
}

void bw_session_seek(bw_session *session, int64_t frame) {
    bw_rewind *rewind = &session->rewind;
    int64_t end = bw_session_position(session).end;
    if (!rewind->is_under_way)
        *rewind = (bw_rewind){true, .mod_failure = session->loader.mod_failure};
    rewind->goal = frame < 0 ? 0 : frame > end ? end : frame;
    if (rewind->goal > session->history.end)
        extend_history(session, rewind->goal);
    if (rewind->take.frame > rewind->goal)
        drop_take(rewind);
}

static boxwood_status load(bw_session *session) {
    bw_rewind *rewind = &session->rewind;
    bw_take *take = &rewind->take;
    const bw_event_list *events = &session->history.events;
    session->has_stale_code |= bw_sources_have_changed(&session->loader.sources);
    session->loader.mode = session->has_stale_code ? BW_REPLAYING_NEW_CODE : BW_REPLAYING_SAME_CODE;
    rewind->comparison = (bw_comparison){session->has_stale_code ? NULL : &session->checkpoints,
                                         .careful_from = rewind->comparison.careful_from};
    for (; take->next_event < events->count && events->at[take->next_event].frame == 0;
         take->next_event++)
        session->lost_input |= !bw_note_held(&take->held, &events->at[take->next_event].input);
    return bw_loader_load(&session->loader, &session->files.state, &take->held, &take->runtime);
}

static boxwood_status run_frame(bw_session *session, bw_take *take) {
    const bw_event_list *events = &session->history.events;
    take->frame++;
    while (take->next_event < events->count && events->at[take->next_event].frame <= take->frame)
        bw_take_send(session, take, &events->at[take->next_event++].input);
    return bw_loader_run_frame(&session->loader, &take->held, &take->runtime);
}

/* If frames were passed over to save time, the replay starts again to look at each of those. */
static void tell_of_difference(bw_session *session) {
    bw_rewind *rewind = &session->rewind;
    bw_comparison *comparison = &rewind->comparison;
    if (comparison->has_passed_over && comparison->careful_from == 0) {
        comparison->careful_from = comparison->last_same + 1;
        drop_take(rewind);
        return;
    }
    char report[256];
    snprintf(report, sizeof report,
             "the same code and input gave a different state in frame %" PRId64
             ": does the scene read the clock, use next, or change something in draw?",
             rewind->take.frame);
    bw_loader_notify(&session->loader, report);
}

static void stop_short_of_quit(bw_session *session) {
    bw_rewind *rewind = &session->rewind;
    char report[128];
    snprintf(report, sizeof report,
             "the scene quits in frame %" PRId64 ", so the replay stops before it",
             rewind->take.frame);
    bw_loader_notify(&session->loader, report);
    bw_session_seek(session, rewind->take.frame - 1);
}

static boxwood_status advance(bw_session *session) {
    bw_rewind *rewind = &session->rewind;
    bw_take *take = &rewind->take;
    boxwood_status status = take->runtime ? run_frame(session, take) : load(session);
    if (status == BOXWOOD_OK && session->lost_input)
        status = bw_loader_fail(&session->loader, BOXWOOD_LIMIT, "out of memory for input");
    if (status != BOXWOOD_OK)
        return status;
    if (take->frame > 0 && boxwood_get_activity(take->runtime)->wish == BOXWOOD_WISH_QUIT)
        stop_short_of_quit(session);
    else if (bw_replay_differs(&rewind->comparison, take->runtime, take->frame, rewind->goal))
        tell_of_difference(session);
    return status;
}

static void release_buttons(bw_session *session, size_t event_count) {
    bw_input_event pointer = {0};
    bool is_down[LAST_BUTTON + 1] = {false};
    for (size_t i = 0; i < event_count; i++) {
        const bw_input_event *event = &session->history.events.at[i].input;
        pointer = event->kind == BW_INPUT_POINTER ? *event : pointer;
        if (event->kind == BW_INPUT_POINTER && event->pointer.button <= LAST_BUTTON)
            is_down[event->pointer.button] = event->pointer.action == BOXWOOD_POINTER_DOWN;
    }
    pointer.pointer.action = BOXWOOD_POINTER_UP;
    for (pointer.pointer.button = 1; pointer.pointer.button <= LAST_BUTTON;
         pointer.pointer.button++)
        if (is_down[pointer.pointer.button])
            bw_session_input(session, &pointer);
}

/* The scene believes in what was held back then. The next frame tells it what is held now. */
static void catch_up_with_hands(bw_session *session) {
    const bw_take *take = &session->take;
    bw_event_list *now = &session->pending;
    now->count = 0;
    bw_gather_held(session, take->frame, now);
    for (size_t i = 0; i < take->held.count; i++) {
        bw_replay_event released = take->held.at[i];
        if (released.input.kind == BW_INPUT_KEY)
            released.input.key.down = false;
        else
            released.input.axis.value = 0;
        if (!bw_find_held(now, &released.input))
            session->lost_input |= !bw_event_list_add(now, &released);
    }
    if (!bw_session_plays_input(session))
        release_buttons(session, bw_count_events_to(&session->history.events, take->frame));
}

static void take_over(bw_session *session) {
    bw_rewind *rewind = &session->rewind;
    bw_take_release(&session->take);
    session->take = rewind->take;
    session->take.next_event =
        bw_count_events_to(&session->files.input.events, session->take.frame);
    rewind->take = (bw_take){0};
    if (!rewind->comparison.earlier) {
        bw_checkpoints_release(&session->checkpoints);
        session->checkpoints = rewind->comparison.own;
        rewind->comparison.own = (bw_checkpoints){0};
    }
    session->has_stale_code = false;
    end_replay(session);
    catch_up_with_hands(session);
}

boxwood_status bw_session_replay(bw_session *session, double seconds) {
    bw_rewind *rewind = &session->rewind;
    double deadline = bw_now() + seconds;
    while (!rewind->take.runtime || rewind->take.frame < rewind->goal) {
        if (bw_now() > deadline)
            return BOXWOOD_OK;
        boxwood_status status = advance(session);
        if (status == BOXWOOD_OK)
            continue;
        char place[96];
        int length = snprintf(place, sizeof place,
                              "\nThe replay stopped in frame %" PRId64 " of %" PRId64 ".",
                              rewind->take.frame, rewind->goal);
        if (rewind->take.frame > 0)
            bw_bytes_append(&session->loader.error, place, length);
        bw_session_cancel_replay(session);
        return status;
    }
    take_over(session);
    return BOXWOOD_OK;
}
