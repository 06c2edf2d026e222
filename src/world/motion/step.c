/* A step from start to end: lists the bodies that move, wakes those that come near anything, lets
 * them travel, and stores the result.
 *
 * A body that comes near nothing costs one search of the index, as a `move` does. */
#include "world/motion/step.h"

enum {
    LOOKAHEAD = 3
};

/* What keeps `reach` near that of the usual body: in its mean travels, and in its mean sizes. */
static const double most_travels = 3, least_sizes = 0.5, most_sizes = 8;

/* No finite position overflows by going less than this. */
static const double safe_travel = 1e290;

void bw_step_destroy(bw_step *step) {
    if (!step)
        return;
    bw_context context = step->context;
    for (size_t i = 0; i < step->blocks.count; i++)
        BW_RELEASE(&context, step->blocks.at[i].travellers, BW_TRAVELLERS_A_BLOCK);
    BW_RELEASE(&context, step->blocks.at, step->blocks.capacity);
    BW_RELEASE(&context, step->slots.at, step->slots.capacity);
    BW_RELEASE(&context, step->far_bodies.at, step->far_bodies.capacity);
    BW_RELEASE(&context, step->neighbours.at, step->neighbours.capacity);
    BW_RELEASE(&context, step->found.ids, step->found.capacity);
    BW_RELEASE(&context, step->hits.at, step->hits.capacity);
    BW_RELEASE(&context, step->agenda.at, step->agenda.capacity);
    BW_RELEASE(&context, step->passings.at, step->passings.capacity);
    BW_RELEASE(&context, step->visits.at, step->visits.capacity);
    BW_RELEASE(&context, step, 1);
}

static void put_all_to_sleep(bw_step *step) {
    bw_index_destroy(step->far);
    step->far = NULL;
    step->far_layers = 0;
    step->traveller_count = step->far_bodies.count = step->neighbours.count = 0;
    step->hits.count = step->agenda.count = step->passings.count = step->visits.count = 0;
    memset((void *)step->first_waiting, 0, sizeof step->first_waiting);
}

static bool is_solid(bw_kind kind) {
    return kind == BW_SOLID || kind == BW_ONE_WAY;
}

/* Of the ways that some bodies would go. */
typedef struct census {
    bw_pair longest, travels, sizes;
} census;

static void note_watcher(bw_step *step, const bw_body *body) {
    for (int bit = 0; bit < 32; bit++)
        step->watchers[bit] |= body->layer & -(body->mask >> bit & 1);
}

static double larger_of(bw_pair pair) {
    return bw_max(pair[BW_X], pair[BW_Y]);
}

BW_INLINE void add_slots(bw_step *step, const bw_roster *roster, census *solids, census *others) {
    const bw_world *world = step->motion.world;
    const bw_body *last = &(bw_body){0};
    bw_slot *slot = step->slots.at + step->slots.count;
    double seconds = step->motion.seconds;
    uint32_t falls = bw_has_gravity(world) ? UINT32_MAX : 0;
    for (const bw_id *id = roster->ids.at, *end = id + roster->ids.count; id < end; id++) {
        if (*id == BW_NO_ID)
            continue;
        bw_body *body = bw_body_of(world, *id);
        const bw_details *details = &world->details.at[body->details];
        bw_pair travel = bw_accelerated(world, &details->traits, body->kind, seconds) * seconds;
        bw_pair lengths = bw_pair_max(-travel, travel);
        body->slot = (uint32_t)(slot - step->slots.at);
        *slot = (bw_slot){.id = *id, .kind = body->kind, .has_contacts = details->first_contact};
        /* One that stood on something last time most likely does so still. */
        slot->is_restless = (details->first_visit | (body->flags & BW_CRUSHED) |
                             (details->first_contact & falls)) != 0;
        bw_pair_store(slot++->goal, bw_pair_load(bw_index_rect(world->index, *id)->min) + travel);
        if (body->layer != last->layer || body->mask != last->mask)
            note_watcher(step, last = body);
        if (is_solid(body->kind)) {
            solids->longest = bw_pair_max(lengths, solids->longest);
            solids->travels += lengths;
            step->has_moving_solids = slot[-1].is_restless = true;
        } else {
            others->longest = bw_pair_max(lengths, others->longest);
            others->travels += lengths;
            others->sizes += bw_pair_load(body->size);
        }
    }
    step->slots.count = (size_t)(slot - step->slots.at);
}

/* The first body that would leave the range of numbers, or BW_NO_ID. */
static bw_id find_overflow(const bw_step *step) {
    const bw_world *world = step->motion.world;
    for (const bw_slot *slot = step->slots.at; slot < step->slots.at + step->slots.count; slot++) {
        const bw_rect *start = bw_index_rect(world->index, slot->id);
        bw_rect to = bw_rect_moved(start, bw_body_of(world, slot->id)->size, slot->goal);
        if (!bw_pair_is_finite(bw_pair_load(slot->goal)) || !bw_is_reachable(start, &to))
            return slot->id;
    }
    return BW_NO_ID;
}

static bw_status list_slots(bw_step *step, bw_id *culprit) {
    bw_world *world = step->motion.world;
    census solids = {0}, others = {0};
    step->slots.count = 0;
    step->has_moving_solids = false;
    memset(step->watchers, 0, sizeof step->watchers);
    if (!BW_MAKE_ROOM(&step->context, step->slots,
                      world->rosters[BW_DRIVEN].ids.count + world->rosters[BW_ACTORS].ids.count))
        return BW_NO_MEMORY;
    for (bw_roster_kind kind = BW_DRIVEN; kind <= BW_ACTORS; kind++)
        if (world->rosters[kind].ids.count > 0)
            add_slots(step, &world->rosters[kind], &solids, &others);
    if (!bw_pair_at_most(solids.travels + others.travels, (bw_pair){safe_travel, safe_travel}))
        *culprit = find_overflow(step);
    step->may_carry = step->has_moving_solids || world->gravity[BW_Y] != 0;
    double count = (double)step->slots.count;
    double size = bw_min(larger_of(others.sizes) / count, safe_travel);
    double usual = bw_clamp(most_travels * larger_of(others.travels) / count, least_sizes * size,
                            most_sizes * size);
    step->reach = bw_min(larger_of(others.longest), usual) +
                  bw_min(larger_of(solids.longest), least_sizes * size);
    return *culprit == BW_NO_ID ? BW_OK : BW_OUT_OF_RANGE;
}

BW_INLINE bw_rect way_of(const bw_world *world, bw_id id, const double goal[2]) {
    const bw_rect *start = bw_index_rect(world->index, id);
    bw_pair min = bw_pair_load(start->min), travel = bw_pair_load(goal) - min, none = {0, 0};
    return bw_rect_of_pairs(min + bw_pair_min(travel, none),
                            bw_pair_load(start->max) + bw_pair_max(travel, none));
}

/* Whether the way is clear of the ways of all these bodies. */
static bool misses_all(const bw_step *step, const bw_slot *slot, const bw_rect *way,
                       const bw_id *ids, size_t count) {
    const bw_world *world = step->motion.world;
    uint32_t mask = bw_body_of(world, slot->id)->mask;
    for (size_t i = 0; i < count; i++) {
        bw_id id = ids[i];
        const bw_body *other = bw_body_of(world, id);
        if (id == slot->id || !(other->layer & mask) ||
            (slot->kind == BW_TRIGGER && other->kind == BW_TRIGGER) ||
            bw_is_soft_pair(world, slot->id, id))
            continue;
        const bw_slot *moving = bw_listed_slot(step, id);
        bw_rect others =
            moving ? way_of(world, id, moving->goal) : *bw_index_rect(world->index, id);
        if (bw_rect_intersects(way, &others))
            return false;
    }
    return true;
}

/* Whether it surely goes straight to its goal, as far as its own mask is concerned. */
BW_INLINE bool has_clear_run(bw_step *step, bw_world *world, const bw_slot *slot) {
    const bw_body *body = bw_body_of(world, slot->id);
    if (slot->is_restless)
        return false;
    bw_rect way = way_of(world, slot->id, slot->goal);
    bw_pair min = bw_pair_load(way.min), max = bw_pair_load(way.max);
    double margin = 4 * BW_MEETING_TOLERANCES * bw_tolerance_at(larger_of(bw_pair_max(-min, max)));
    double reach = step->reach + margin, limit = step->reach + margin / 8;
    if (!bw_pair_at_most(max - min - bw_pair_load(body->size), (bw_pair){limit, limit}))
        return false;
    bw_rect window = bw_rect_of_pairs(min - reach, max + reach);
    bw_id ids[BW_MOST_GLANCED];
    size_t count = bw_world_glance(world, slot->id, &window, body->mask, ids);
    if (count <= 1)
        return true;
    way = bw_rect_of_pairs(min - margin, max + margin);
    if (count != SIZE_MAX)
        return misses_all(step, slot, &way, ids, count);
    return bw_world_collect(world, &window, body->mask, &step->found) == BW_OK &&
           misses_all(step, slot, &way, step->found.ids, step->found.count);
}

static bool may_be_inside(const bw_step *step, const bw_traveller *traveller) {
    const bw_world *world = step->motion.world;
    const bw_mover *mover = &traveller->mover;
    bw_rect core = bw_inflated(&mover->start, -bw_tolerance(&mover->start) / 2);
    for (size_t i = 0; i < traveller->neighbour_count; i++) {
        bw_id id = step->neighbours.at[traveller->first_neighbour + i];
        if (!bw_rect_overlaps(&core, bw_index_rect(world->index, id)) || !bw_may_block(mover, id))
            continue;
        bw_obstacle obstacle =
            bw_obstacle_for(world, mover->id, id, bw_index_rect(world->index, id));
        if (!obstacle.one_way &&
            bw_penetrates(&mover->start, &obstacle, bw_tolerance(&mover->start)))
            return true;
    }
    return bw_body_of(world, mover->id)->flags & BW_CRUSHED;
}

/* With `pushes_out`, it frees those that start inside a blocker. */
static void wake_those_near_others(bw_step *step, bool pushes_out) {
    bw_motion *motion = &step->motion;
    bw_world *world = motion->world;
    for (size_t i = 0; i < step->slots.count && bw_motion_goes_on(motion); i++) {
        bw_slot *slot = &step->slots.at[i];
        if (i + LOOKAHEAD < step->slots.count && slot[LOOKAHEAD].id != BW_NO_ID)
            bw_index_prefetch(world->index, slot[LOOKAHEAD].id);
        if (i % BW_BODIES_BETWEEN_STOP_CHECKS == 0 && bw_should_stop(&step->context))
            bw_motion_note(motion, BW_STOPPED);
        if (step->was_pushed_out && slot->id != BW_NO_ID &&
            (bw_is_removed(world, slot->id) || bw_body_of(world, slot->id)->kind != slot->kind))
            slot->id = BW_NO_ID;
        if (slot->id == BW_NO_ID || has_clear_run(step, world, slot))
            continue;
        bw_traveller *traveller = bw_wake(step, slot);
        if (traveller && pushes_out && slot->kind == BW_ACTOR && may_be_inside(step, traveller)) {
            slot->pinned = (uint8_t)bw_push_out(motion, slot->id);
            step->was_pushed_out = true;
            step->changes = world->changes;
        }
    }
}

/* An actor goes on from where it was pushed out to, and has the contacts of that. */
static void take_over_push_outs(bw_step *step) {
    bw_motion *motion = &step->motion;
    const bw_scratch *scratch = &motion->world->scratch;
    size_t end = scratch->journal.count;
    for (size_t i = motion->journal_base; i < end; i++) {
        const bw_entry *entry = &scratch->journal.at[i];
        bw_slot *slot = entry->kind == BW_ENTRY_LANDING ? bw_slot_of(step, entry->id) : NULL;
        for (int axis = 0; slot && axis < 2; axis++)
            slot->goal[axis] += entry->to.min[axis] - entry->from.min[axis];
    }
    put_all_to_sleep(step);
    for (bw_slot *slot = step->slots.at; slot < step->slots.at + step->slots.count; slot++) {
        slot->traveller = NULL;
        for (int axis = 0; slot->id != BW_NO_ID && axis < 2; axis++)
            if (slot->pinned >> axis & 1)
                slot->goal[axis] = bw_index_rect(motion->world->index, slot->id)->min[axis];
    }
    wake_those_near_others(step, false);
    for (size_t i = motion->journal_base; i < end && bw_motion_goes_on(motion); i++) {
        bw_entry entry = scratch->journal.at[i];
        bw_slot *slot = bw_slot_of(step, entry.id);
        bw_traveller *traveller = slot ? bw_wake(step, slot) : NULL;
        bw_mover *mover = traveller ? &traveller->mover : NULL;
        if (mover && entry.kind == BW_ENTRY_CONTACT) {
            bw_deflect(mover, entry.contact.normal, entry.response, NULL);
            scratch->journal.at[i].link = mover->last_contact;
            mover->last_contact = i + 1;
            mover->contact_count++;
        } else if (mover && entry.kind == BW_ENTRY_LANDING) {
            mover->rect = entry.from;
            bw_mover_go(mover, &entry.to);
            mover->rect = mover->start;
        }
    }
}

static double wake_if_actor(void *user, bw_id id) {
    bw_step *step = user;
    bw_slot *slot = bw_slot_of(step, id);
    if (slot && slot->kind == BW_ACTOR)
        bw_wake(step, slot);
    return 1;
}

/* Actors look out for solids, but one that is asleep has not looked beyond `reach`. */
static void set_out(bw_step *step) {
    for (size_t i = 0; i < step->traveller_count; i++) {
        bw_traveller *traveller = bw_nth_traveller(step, i);
        if (traveller->kind == BW_ACTOR)
            continue;
        bw_publish_course(step, traveller);
        if (traveller->far_id != BW_NO_ID && is_solid(traveller->kind))
            bw_visit_neighbours(traveller, &traveller->course.from, &traveller->course.to,
                                wake_if_actor, step);
    }
    for (bw_slot *slot = step->slots.at; slot < step->slots.at + step->slots.count; slot++) {
        if (!slot->traveller || slot->kind != BW_ACTOR || slot->id == BW_NO_ID)
            continue;
        bw_interrupt(slot->traveller);
        if (step->has_moving_solids)
            bw_wait_for(slot->traveller, BW_REVIEW);
    }
}

/* A velocity that a filter has set meanwhile stands. */
static void store_traveller(bw_world *world, const bw_traveller *traveller) {
    const bw_mover *mover = &traveller->mover;
    double *velocity = bw_details_of(world, mover->id)->traits.velocity;
    if (velocity[BW_X] == traveller->velocity_before[BW_X] &&
        velocity[BW_Y] == traveller->velocity_before[BW_Y])
        memcpy(velocity, mover->velocity, sizeof mover->velocity);
    if (!is_solid(traveller->kind))
        bw_clear_contacts(world, mover->id);
    if (!bw_rect_equals(&mover->rect, &mover->start))
        bw_place_body(world, mover->id, &mover->rect);
}

BW_INLINE void store_sleeper(bw_world *world, const bw_slot *slot, double seconds) {
    const bw_body *body = bw_body_of(world, slot->id);
    if (slot->has_contacts)
        bw_clear_contacts(world, slot->id);
    if (bw_has_gravity(world)) {
        bw_traits *traits = &world->details.at[body->details].traits;
        bw_pair_store(traits->velocity, bw_accelerated(world, traits, slot->kind, seconds));
    }
    const bw_rect *start = bw_index_rect(world->index, slot->id);
    if (slot->goal[BW_X] == start->min[BW_X] && slot->goal[BW_Y] == start->min[BW_Y])
        return;
    bw_rect to = bw_rect_moved(start, body->size, slot->goal);
    bw_set_rect(world, slot->id, &to);
    world->changes++;
}

static void store_places(bw_step *step) {
    bw_world *world = step->motion.world;
    bw_slot *end = step->slots.at + step->slots.count;
    for (bw_slot *slot = step->slots.at; world->changes != step->changes && slot < end; slot++)
        if (slot->id != BW_NO_ID && !bw_slot_is_intact(step, slot))
            slot->id = BW_NO_ID;
    for (const bw_slot *slot = step->slots.at; slot < end; slot++) {
        if (end - slot > LOOKAHEAD && slot[LOOKAHEAD].id != BW_NO_ID)
            bw_index_prefetch(world->index, slot[LOOKAHEAD].id);
        if (slot->id != BW_NO_ID && slot->traveller)
            store_traveller(world, slot->traveller);
        else if (slot->id != BW_NO_ID)
            store_sleeper(world, slot, step->motion.seconds);
    }
    world->scratch.nearby_is_current = false;
    step->changes = world->changes;
}

static bool store_entry(bw_step *step, const bw_entry *entry) {
    bw_world *world = step->motion.world;
    if (bw_is_removed(world, entry->id))
        return true;
    if (entry->kind != BW_ENTRY_CONTACT)
        return bw_commit_mark(world, entry);
    bw_traveller *traveller = bw_traveller_of(step, entry->id);
    return !traveller || bw_commit_contact(world, entry, &traveller->last_record);
}

static bool store_passing(bw_step *step, const bw_passing *passing) {
    uint32_t *visit = &step->visits.at[passing->place], former = *visit;
    *visit = former ? 0 : bw_begin_visit(step->motion.world, passing->pair, passing->normal);
    return former ? bw_end_visit(step->motion.world, former) : *visit;
}

/* The journal and the passings are each in the order of time, and are merged. */
static bool store_events(bw_step *step) {
    bw_world *world = step->motion.world;
    const bw_entry *entry = world->scratch.journal.at;
    size_t next = step->motion.journal_base, end = world->scratch.journal.count;
    bool done = true;
    for (size_t i = 0; done && (i < step->passings.count || next < end);) {
        if (i < step->passings.count &&
            (next == end || step->passings.at[i].time <= entry[next].time)) {
            done = store_passing(step, &step->passings.at[i++]);
        } else {
            done = store_entry(step, &entry[next++]);
        }
    }
    return done;
}

/* Those left in a heap took no part in the step, but still notice the triggers that they are in. */
static bool store_held(const bw_step *step) {
    bw_world *world = step->motion.world;
    bool done = true;
    for (size_t i = step->motion.journal_base; done && i < world->scratch.journal.count; i++) {
        const bw_entry *entry = &world->scratch.journal.at[i];
        if (entry->kind != BW_ENTRY_HELD || bw_is_removed(world, entry->id))
            continue;
        const bw_rect *rect = bw_index_rect(world->index, entry->id);
        bw_clear_contacts(world, entry->id);
        if (!bw_should_stop(&step->context)) /* or else the next step notices */
            done = bw_sense(world, entry->id, rect, rect) == BW_OK;
    }
    return done;
}

static void run(bw_step *step) {
    bw_motion *motion = &step->motion;
    bw_world *world = motion->world;
    step->changes = world->changes;
    step->was_pushed_out = false;
    wake_those_near_others(step, true);
    if (step->was_pushed_out)
        take_over_push_outs(step);
    motion->step = step;
    set_out(step);
    bw_run_agenda(step);
    if (world->trigger_count > 0)
        bw_find_passings(step);
    if (!bw_motion_goes_on(motion))
        return;
    world->steps_taken++;
    store_places(step);
    bool is_stored = store_events(step) && (!step->was_pushed_out || store_held(step));
    world->scratch.journal.count = motion->journal_base;
    bw_motion_note(motion, is_stored ? BW_OK : BW_NO_MEMORY);
}

bw_status bw_world_step(bw_world *world, double seconds, const bw_filter *filter, bw_id *culprit) {
    *culprit = BW_NO_ID;
    if (!bw_world_has_movers(world))
        return BW_OK;
    if (!world->scratch.step)
        world->scratch.step = bw_duplicate(&world->context, &(bw_step){.context = world->context},
                                           1, sizeof(bw_step));
    bw_step *step = world->scratch.step;
    bw_status status = step ? bw_roster_tidy(world, BW_DRIVEN) : BW_NO_MEMORY;
    if (status == BW_OK)
        status = bw_roster_tidy(world, BW_ACTORS);
    if (status != BW_OK)
        return status;
    world->scratch.nearby_is_current = false;
    step->motion = bw_motion_begin(world, filter);
    step->motion.seconds = seconds;
    step->motion.status = list_slots(step, culprit);
    world->changes_before_step = world->changes;
    if (bw_motion_goes_on(&step->motion) && world->soft_count > 0)
        bw_ease_soft_actors(step);
    if (bw_motion_goes_on(&step->motion))
        run(step);
    put_all_to_sleep(step);
    status = bw_motion_end(&step->motion, true);
    if (status == BW_NO_MEMORY || status == BW_STOPPED) { /* it may have grown huge */
        bw_step_destroy(step);
        world->scratch.step = NULL;
    }
    return status;
}
