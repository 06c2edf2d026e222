/* Writes down what a movement does, then commits or undoes it. */
#include "world/motion/mover.h"

#include <string.h>

bw_motion bw_motion_begin(bw_world *world, const bw_filter *filter) {
    bw_answers *answers = &world->scratch.answers;
    if (world->busy++ == 0) {
        answers->first_asker = answers->last_asker + 1;
        answers->count = 0;
    }
    return (bw_motion){
        .world = world, .filter = filter, .journal_base = world->scratch.journal.count};
}

void bw_motion_write(bw_motion *motion, const bw_entry *entry) {
    if (!BW_APPEND(&motion->world->context, motion->world->scratch.journal, *entry))
        bw_motion_note(motion, BW_NO_MEMORY);
}

static void undo(const bw_motion *motion) {
    bw_world *world = motion->world;
    for (size_t i = world->scratch.journal.count; i-- > motion->journal_base;) {
        const bw_entry *entry = &world->scratch.journal.at[i];
        if (entry->kind == BW_ENTRY_LANDING && bw_is_still_at(world, entry->id, &entry->to))
            bw_place_body(world, entry->id, &entry->from);
    }
}

bool bw_commit_contact(bw_world *world, const bw_entry *entry, uint32_t *last) {
    return bw_append_contact(world, entry->id, &entry->contact, last) &&
           (!(bw_body_of(world, entry->id)->flags & BW_REPORTS) ||
            bw_queue_event(world, BW_EVENT_HIT, entry->id, &entry->contact));
}

/* An actor may be trapped and freed many times between two looks at the events. One will do. */
static bool has_news_of_trap(const bw_world *world, bw_id id) {
    size_t place = bw_details_of(world, id)->trap_event;
    const bw_event *event = place >= world->events_taken && place < world->events.count
                                ? &world->events.at[place]
                                : NULL;
    return event && event->kind == BW_EVENT_CRUSH && event->item == id &&
           event->contact.normal[BW_X] == 0 && event->contact.normal[BW_Y] == 0;
}

bool bw_commit_mark(bw_world *world, const bw_entry *entry) {
    bw_body *body = bw_body_of(world, entry->id);
    if (entry->kind == BW_ENTRY_RELEASE)
        body->flags &= ~BW_CRUSHED;
    if (entry->kind != BW_ENTRY_CRUSH || body->kind != BW_ACTOR) /* a filter may have changed it */
        return true;
    body->flags |= BW_CRUSHED;
    bw_details *details = bw_details_of(world, entry->id);
    const double *normal = entry->contact.normal;
    int axis = details->crush_axis = fabs(normal[BW_Y]) > fabs(normal[BW_X]);
    details->crush_sign = (int8_t)((normal[axis] > 0) - (normal[axis] < 0));
    if (has_news_of_trap(world, entry->id))
        return true;
    bool is_queued = bw_queue_event(world, BW_EVENT_CRUSH, entry->id, &entry->contact);
    details->trap_event = (uint32_t)world->events.count - 1;
    return is_queued;
}

static bw_status commit(const bw_motion *motion) {
    bw_world *world = motion->world;
    uint32_t last_contact = 0; /* only the body that the call names has contacts */
    bool done = true;
    for (size_t i = motion->journal_base; done && i < world->scratch.journal.count; i++) {
        const bw_entry *entry = &world->scratch.journal.at[i];
        if (bw_is_removed(world, entry->id))
            continue;
        if (entry->kind == BW_ENTRY_LEG)
            done = bw_sense(world, entry->id, &entry->from, &entry->to) == BW_OK;
        else if (entry->kind == BW_ENTRY_CONTACT)
            done = bw_commit_contact(world, entry, &last_contact);
        else
            done = bw_commit_mark(world, entry);
    }
    return done ? BW_OK : BW_NO_MEMORY;
}

bw_status bw_motion_end(bw_motion *motion, bool keep) {
    if (keep && bw_motion_goes_on(motion))
        motion->status = commit(motion);
    else
        undo(motion);
    motion->world->scratch.journal.count = motion->journal_base;
    motion->world->busy--;
    return motion->status;
}

void bw_mover_begin(bw_mover *mover, bw_motion *motion, const bw_mover *cause, bw_id id) {
    bw_world *world = motion->world;
    const bw_body *body = bw_body_of(world, id);
    mover->motion = motion;
    mover->cause = cause;
    mover->id = id;
    mover->mask = body->kind == BW_TRIGGER ? 0 : body->mask;
    mover->response = cause || body->response == BW_SOFT ? BW_SLIDE : body->response;
    mover->filtered = (body->flags & BW_FILTERED) || (!cause && motion->filter->given);
    mover->pushes = body->flags & BW_PUSHES;
    mover->superseded = body->flags & BW_REMOVED;
    mover->disturbed = 0;
    mover->depth = cause ? cause->depth + 1 : 0;
    mover->nudge = cause ? 0 : bw_traits_of(world, id)->nudge;
    mover->bounciness = bw_traits_of(world, id)->bounciness;
    mover->imposed[BW_X] = mover->imposed[BW_Y] = 0;
    memcpy(mover->size, body->size, sizeof mover->size);
    mover->start = mover->rect = *bw_index_rect(world->index, id);
    mover->serial = ++world->scratch.answers.last_asker;
    mover->has_answers = mover->leaves_shapes = mover->ignores_shapes = false;
    mover->last_contact = mover->first_leg = mover->last_leg = 0;
    mover->contact_count = 0;
}

void bw_mover_go(bw_mover *mover, const bw_rect *to) {
    bw_motion *motion = mover->motion;
    bw_scratch *scratch = &motion->world->scratch;
    if (motion->world->trigger_count > 0) {
        size_t place = scratch->journal.count;
        bw_motion_write(motion, &(bw_entry){BW_ENTRY_LEG, mover->id, .time = motion->now,
                                            .from = mover->rect, .to = *to});
        if (scratch->journal.count > place)
            mover->last_leg = *(mover->last_leg ? &scratch->journal.at[mover->last_leg - 1].link
                                                : &mover->first_leg) = place + 1;
    }
    mover->rect = *to;
}

void bw_mover_touch(bw_mover *mover, bw_id other, const double normal[2], bw_response response) {
    bw_motion *motion = mover->motion;
    const bw_scratch *scratch = &motion->world->scratch;
    if (mover->cause)
        return;
    if (motion->step && response != BW_BOUNCE) /* bw_rebound does that */
        bw_deflect(mover, normal, response, NULL);
    for (size_t link = mover->last_contact; link; link = scratch->journal.at[link - 1].link) {
        const bw_contact *contact = &scratch->journal.at[link - 1].contact;
        if (contact->other == other && contact->normal[BW_X] == normal[BW_X] &&
            contact->normal[BW_Y] == normal[BW_Y])
            return;
    }
    if (mover->contact_count == BW_MOST_CONTACTS)
        return;
    mover->contact_count++;
    bw_motion_write(motion,
                    &(bw_entry){BW_ENTRY_CONTACT, mover->id, mover->last_contact, motion->now,
                                .contact = {other, {normal[BW_X], normal[BW_Y]}},
                                .response = response});
    if (bw_motion_goes_on(motion))
        mover->last_contact = scratch->journal.count;
}

void bw_mover_land(bw_mover *mover) {
    bw_motion *motion = mover->motion;
    mover->superseded = !bw_is_still_at(motion->world, mover->id, &mover->start);
    if (mover->superseded) {
        mover->rect = *bw_index_rect(motion->world->index, mover->id);
        bw_mover_go(mover, &mover->rect); /* so that it ends in the triggers that it is in */
        return;
    }
    if (bw_rect_equals(&mover->start, &mover->rect))
        return;
    bw_motion_write(
        motion, &(bw_entry){BW_ENTRY_LANDING, mover->id, .from = mover->start, .to = mover->rect});
    if (bw_motion_goes_on(motion))
        bw_place_body(motion->world, mover->id, &mover->rect);
    mover->start = mover->rect;
}
