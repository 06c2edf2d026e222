/* Where the bodies of a step are at each moment, and which of them are near each other. */
#include "world/motion/step.h"

bool bw_slot_is_intact(const bw_step *step, const bw_slot *slot) {
    const bw_world *world = step->motion.world;
    if (bw_is_removed(world, slot->id) || bw_body_of(world, slot->id)->kind != slot->kind)
        return false;
    if (slot->traveller)
        return !slot->traveller->mover.superseded &&
               bw_is_still_at(world, slot->id, &slot->traveller->mover.start);
    double seconds = step->motion.seconds;
    bw_pair goal =
        bw_pair_load(bw_index_rect(world->index, slot->id)->min) +
        bw_accelerated(world, bw_traits_of(world, slot->id), slot->kind, seconds) * seconds;
    return goal[BW_X] == slot->goal[BW_X] && goal[BW_Y] == slot->goal[BW_Y];
}

bool bw_is_travelling(const bw_step *step, bw_id id) {
    return bw_slot_of(step, id);
}

static bw_course straight_course(const bw_world *world, bw_id id, const double goal[2]) {
    const bw_rect *start = bw_index_rect(world->index, id);
    return (bw_course){*start,
                       bw_rect_moved(start, bw_body_of(world, id)->size, goal),
                       0,
                       1,
                       {goal[BW_X], goal[BW_Y]},
                       {goal[BW_X] - start->min[BW_X], goal[BW_Y] - start->min[BW_Y]}};
}

const bw_course *bw_course_of(const bw_step *step, bw_id id, bw_course *spare) {
    const bw_world *world = step->motion.world;
    const bw_slot *slot = bw_slot_of(step, id);
    if (slot && slot->traveller)
        return &slot->traveller->course;
    *spare = straight_course(world, id, slot ? slot->goal : bw_index_rect(world->index, id)->min);
    return spare;
}

bw_rect bw_rect_now(const bw_step *step, bw_id id) {
    const bw_slot *slot = bw_slot_of(step, id);
    bw_course spare;
    return bw_course_at(slot && slot->traveller ? &slot->traveller->course
                                                : bw_course_of(step, id, &spare),
                        step->motion.now);
}

void bw_find_drift(const bw_motion *motion, bw_id id, double drift[2]) {
    drift[BW_X] = drift[BW_Y] = 0;
    if (!motion->step)
        return;
    bw_course spare;
    const bw_course *course = bw_course_of(motion->step, id, &spare);
    bw_rect now = bw_course_at(course, motion->now);
    bw_pair_store(drift, bw_pair_load(course->heading) - bw_pair_load(now.min));
}

static bw_traveller *take_traveller(bw_step *step) {
    if (step->traveller_count == step->blocks.count * BW_TRAVELLERS_A_BLOCK) {
        bw_traveller *block =
            BW_MAKE_ROOM(&step->context, step->blocks, 1)
                ? bw_allocate(&step->context, BW_TRAVELLERS_A_BLOCK, sizeof *block)
                : NULL;
        if (!block)
            return NULL;
        step->blocks.at[step->blocks.count++].travellers = block;
    }
    return bw_nth_traveller(step, step->traveller_count++);
}

/* A solid looks for triggers alone, as each actor looks out for the solids. */
static void find_neighbours(bw_step *step, bw_traveller *traveller) {
    bw_world *world = step->motion.world;
    const bw_body *body = bw_body_of(world, traveller->mover.id);
    traveller->interest = body->mask;
    for (uint32_t layers = body->layer; layers; layers &= layers - 1)
        traveller->interest |= step->watchers[__builtin_ctz(layers)];
    double margin = step->reach + 8 * bw_tolerance(&traveller->mover.start);
    traveller->home = bw_inflated(&traveller->mover.start, margin);
    traveller->first_neighbour = step->neighbours.count;
    traveller->neighbour_count = 0;
    traveller->has_still_neighbours = false;
    if (traveller->kind != BW_ACTOR && world->trigger_count == 0)
        return;
    bw_rect window = bw_inflated(&traveller->home, 2 * margin - step->reach);
    bw_motion_note(&step->motion,
                   bw_world_collect(world, &window, traveller->interest, &step->found));
    if (!BW_MAKE_ROOM(&step->context, step->neighbours, step->found.count))
        bw_motion_note(&step->motion, BW_NO_MEMORY);
    for (size_t i = 0; i < step->found.count && bw_motion_goes_on(&step->motion); i++) {
        bw_id id = step->found.ids[i];
        if (id == traveller->mover.id)
            continue;
        step->neighbours.at[step->neighbours.count++] = id;
        traveller->has_still_neighbours |= !bw_slot_of(step, id);
    }
    traveller->neighbour_count = (uint32_t)(step->neighbours.count - traveller->first_neighbour);
}

/* Field by field, as most of a traveller is set before it is read, and zeroing it all is slow. */
bw_traveller *bw_wake(bw_step *step, bw_slot *slot) {
    if (slot->traveller)
        return slot->traveller;
    bw_traveller *traveller = take_traveller(step);
    if (!traveller) {
        bw_motion_note(&step->motion, BW_NO_MEMORY);
        return NULL;
    }
    const bw_world *world = step->motion.world;
    const bw_traits *traits = bw_traits_of(world, slot->id);
    bw_mover *mover = &traveller->mover;
    bw_mover_begin(mover, &step->motion, NULL, slot->id);
    bw_pair_store(mover->velocity, bw_accelerated(world, traits, slot->kind, step->motion.seconds));
    memcpy(traveller->velocity_before, traits->velocity, sizeof traits->velocity);
    traveller->course = straight_course(world, slot->id, slot->goal);
    bw_trip_begin(&traveller->trip, mover, slot->goal);
    traveller->trip.leg = bw_leg_between(&traveller->course.from, &traveller->course.to);
    traveller->trip.on_foot = step->has_moving_solids;
    traveller->kind = slot->kind;
    traveller->pinned = slot->pinned;
    traveller->pushes = mover->pushes;
    mover->pushes = false; /* a step has its own way of pushing */
    traveller->course_number = traveller->appointment = traveller->hit_count = 0;
    traveller->far_id = BW_NO_ID;
    for (int axis = 0; axis < 2; axis++) {
        traveller->carry[axis] = 0;
        traveller->pressures[axis] = (bw_pressure){0};
    }
    traveller->press.by = NULL;
    traveller->press.force = BW_NO_FORCE;
    traveller->on_slope_at = -1;
    traveller->deflections = traveller->legs = traveller->reviews = 0;
    traveller->has_stopped = traveller->is_pushing = traveller->moves_riders = false;
    traveller->was_consulted = false;
    traveller->needs_carrier = step->has_moving_solids;
    traveller->is_crushed = slot->pinned;
    memset(traveller->waits_for, 0, sizeof traveller->waits_for);
    traveller->last_record = 0;
    find_neighbours(step, traveller);
    return slot->traveller = traveller;
}

void bw_publish_course(bw_step *step, bw_traveller *traveller) {
    const bw_course *course = &traveller->course;
    bw_rect way = bw_rect_union(&course->from, &course->to);
    if (traveller->far_id != BW_NO_ID) {
        way = bw_rect_union(&way, bw_index_rect(step->far, traveller->far_id));
        bw_index_set(step->far, traveller->far_id, &way);
    } else if (!bw_rect_contains(&traveller->home, &way)) {
        way = bw_rect_union(&way, &traveller->home);
        step->far = step->far ? step->far : bw_index_create(&step->context);
        step->far_layers |= bw_body_of(step->motion.world, traveller->mover.id)->layer;
        bw_motion_note(&step->motion,
                       step->far && BW_APPEND(&step->context, step->far_bodies, traveller->mover.id)
                           ? bw_index_add(step->far, &way, &traveller->far_id)
                           : BW_NO_MEMORY);
    }
}

typedef struct relay {
    const bw_step *step;
    bw_visitor *visit;
    void *user;
} relay;

static double relay_unless_far(void *user, bw_id id) {
    const relay *to = user;
    const bw_traveller *traveller = to->step->far ? bw_traveller_of(to->step, id) : NULL;
    if (!traveller || traveller->far_id == BW_NO_ID)
        to->visit(to->user, id);
    return 1;
}

static bool is_at_home(const bw_traveller *traveller, const bw_rect *way) {
    const bw_motion *motion = traveller->mover.motion;
    return bw_rect_contains(&traveller->home, way) &&
           motion->world->changes == motion->step->changes;
}

BW_INLINE void visit_listed(const bw_step *step, const bw_traveller *traveller, bw_visitor *visit,
                            void *user) {
    for (size_t i = 0; i < traveller->neighbour_count; i++)
        visit(user, step->neighbours.at[traveller->first_neighbour + i]);
}

static void visit_far(bw_step *step, const bw_rect *way, bw_visitor *visit, void *user) {
    bw_rect window = bw_inflated(way, 8 * bw_tolerance(way));
    bw_motion_note(&step->motion, bw_index_collect(step->far, &window, &step->found));
    for (size_t i = 0; i < step->found.count; i++)
        if (bw_is_travelling(step, step->far_bodies.at[step->found.ids[i]]))
            visit(user, step->far_bodies.at[step->found.ids[i]]);
}

void bw_visit_neighbours(bw_traveller *traveller, const bw_rect *from, const bw_rect *to,
                         bw_visitor *visit, void *user) {
    bw_step *step = traveller->mover.motion->step;
    bw_rect way = bw_rect_union(from, to);
    relay near = {step, visit, user};
    if (!is_at_home(traveller, &way)) {
        double margin = step->reach + 16 * bw_tolerance(&way);
        bw_rect wide_from = bw_inflated(from, margin), wide_to = bw_inflated(to, margin);
        bw_leg leg = bw_leg_between(&wide_from, &wide_to);
        bw_motion_note(&step->motion, bw_visit_along(step->motion.world, &leg, traveller->interest,
                                                     -1, relay_unless_far, &near));
    } else if (step->far) {
        visit_listed(step, traveller, relay_unless_far, &near);
    } else {
        visit_listed(step, traveller, visit, user);
    }
    if (step->far_layers & traveller->interest)
        visit_far(step, &way, visit, user);
}

bw_status bw_visit_traffic(const bw_mover *mover, const bw_leg *leg, double after,
                           bw_visitor *visit, void *user) {
    bw_traveller *traveller = (bw_traveller *)mover;
    const bw_motion *motion = mover->motion;
    bw_rect way = bw_rect_union(&leg->from, &leg->to);
    if (!motion->only_still)
        bw_visit_neighbours(traveller, &leg->from, &leg->to, visit, user);
    else if (!is_at_home(traveller, &way))
        return bw_visit_along(motion->world, leg, mover->mask, after, visit, user);
    else if (traveller->has_still_neighbours)
        visit_listed(motion->step, traveller, visit, user);
    return BW_OK;
}
