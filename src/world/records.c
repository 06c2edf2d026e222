/* The pooled records: details, contacts and events. A contact or event holds the bodies that it
 * names, so that their ids outlast removal. */
#include "world/state.h"

#include <math.h>
#include <string.h>

const bw_body_settings bw_default_body = {
    .layer = 1,
    .mask = UINT32_MAX,
    .traits = {.gravity_scale = 1,
               .max_fall = INFINITY,
               .slope = {1, 1},
               .bounciness = 1,
               .max_slope = -1},
};

uint32_t bw_take_details(bw_world *world) {
    uint32_t details = BW_TAKE(&world->context, world->details);
    if (details)
        world->details.at[details] = (bw_details){.traits = bw_default_body.traits};
    return details;
}

bool bw_ensure_details(bw_world *world, bw_id id) {
    bw_body *body = bw_body_of(world, id);
    if (!body->details)
        body->details = bw_take_details(world);
    return body->details;
}

void bw_mark_reapable(bw_world *world, bw_id id) {
    bw_body *body = bw_body_of(world, id);
    if (body->holds == 0 && (body->flags & (BW_REMOVED | BW_REAPABLE)) == BW_REMOVED) {
        body->flags |= BW_REAPABLE;
        world->reapable.at[world->reapable.count++] = id;
    }
}

static void let_go(bw_world *world, bw_id id) {
    bw_body_of(world, id)->holds--;
    bw_mark_reapable(world, id);
}

void bw_clear_contacts(bw_world *world, bw_id id) {
    uint32_t *first = &bw_details_of(world, id)->first_contact;
    while (*first) {
        uint32_t record = *first;
        *first = world->contacts.at[record].next;
        let_go(world, world->contacts.at[record].contact.other);
        BW_GIVE(world->contacts, record);
    }
}

bool bw_append_contact(bw_world *world, bw_id id, const bw_contact *contact, uint32_t *last) {
    uint32_t record = bw_ensure_details(world, id) ? BW_TAKE(&world->context, world->contacts) : 0;
    if (!record)
        return false;
    world->contacts.at[record] = (bw_contact_record){0, *contact};
    *(*last ? &world->contacts.at[*last].next : &bw_details_of(world, id)->first_contact) = record;
    *last = record;
    bw_body_of(world, contact->other)->holds++;
    return true;
}

const bw_contact *bw_world_contact(const bw_world *world, bw_id id, size_t position) {
    uint32_t record = bw_body_of(world, id)->details ? bw_details_of(world, id)->first_contact : 0;
    for (; record && position > 0; position--)
        record = world->contacts.at[record].next;
    return record ? &world->contacts.at[record].contact : NULL;
}

bool bw_world_next_event(bw_world *world, bw_event *event) {
    if (world->events_taken == world->events.count)
        return false;
    *event = world->events.at[world->events_taken++];
    let_go(world, event->item);
    let_go(world, event->contact.other);
    size_t left = world->events.count - world->events_taken;
    if (left <= world->events_taken) {
        memcpy(world->events.at, world->events.at + world->events_taken, left * sizeof *event);
        world->events.count = left;
        world->events_taken = 0;
    }
    return true;
}

bool bw_queue_event(bw_world *world, bw_event_kind kind, bw_id item, const bw_contact *contact) {
    if (!BW_APPEND(&world->context, world->events, (bw_event){kind, item, *contact}))
        return false;
    bw_body_of(world, item)->holds++;
    bw_body_of(world, contact->other)->holds++;
    size_t most = BW_SPARE_EVENTS + BW_EVENTS_PER_BODY * bw_index_count(world->index);
    bw_event dropped;
    if (world->events.count - world->events_taken > most)
        bw_world_next_event(world, &dropped);
    return true;
}
