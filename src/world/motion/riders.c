/* Carrying in a step, and letting go of what was pushed. */
#include "world/motion/step.h"

typedef struct survey {
    bw_traveller *self;
    bw_rect rect; /* now */
    double tolerance;
} survey;

static survey survey_of(bw_traveller *self) {
    bw_rect rect = bw_course_at(&self->course, self->mover.motion->now);
    return (survey){self, rect, BW_MEETING_TOLERANCES * bw_tolerance(&rect)};
}

static double keep_if_support(void *user, bw_id id) {
    const survey *search = user;
    const bw_mover *rider = &search->self->mover;
    bw_motion *motion = rider->motion;
    bw_rect rect = bw_rect_now(motion->step, id);
    if (rect.max[BW_Y] + search->tolerance < search->rect.max[BW_Y] &&
        motion->world->shape_count == 0)
        return 1;
    bw_obstacle floor = bw_obstacle_for(motion->world, rider->id, id, &rect);
    if (bw_rests_on(&search->rect, &floor, search->tolerance) && bw_may_block(rider, id) &&
        !bw_rises_through(motion->world, rider->id, id))
        bw_motion_push_hit(motion, id, (bw_hit){0});
    return 1;
}

/* How far the support would take the rider in a whole step. An actor passes on what carries it, and
 * for a rider with weight also what pushes it, but never a push downwards. */
static void find_rate(const bw_mover *rider, bw_id id, double rate[2]) {
    const bw_world *world = rider->motion->world;
    const bw_slot *slot = bw_slot_of(rider->motion->step, id);
    rate[BW_X] = rate[BW_Y] = 0;
    if (!slot || !bw_is_in_mask(world, rider->id, bw_body_of(world, id)->mask))
        return;
    bw_traveller *support = slot->traveller;
    if (support)
        support->was_consulted = true;
    bool has_weight = bw_falls_down(world, rider->id);
    for (int axis = 0; axis < 2; axis++) {
        if (slot->kind != BW_ACTOR) {
            rate[axis] = slot->goal[axis] - bw_index_rect(world->index, id)->min[axis];
        } else if (support) {
            double carry = support->carry[axis], imposed = support->mover.imposed[axis];
            rate[axis] = has_weight && (axis == BW_X || imposed < 0)
                             ? imposed
                             : bw_clamp(imposed, bw_min(carry, 0), bw_max(carry, 0));
        }
    }
}

typedef struct support {
    double rate[2], width;
    bw_id id; /* or BW_NO_ID if it is several bodies */
} support;

/* Lists those that its filter accepts, in the order added. Those that move alike count as one. */
static size_t list_supports(const survey *search, support supports[BW_MOST_CONTACTS]) {
    bw_mover *rider = &search->self->mover;
    bw_scratch *scratch = &rider->motion->world->scratch;
    size_t base = scratch->hits.count, count = 0;
    bw_visit_neighbours(search->self, &search->rect, &search->rect, keep_if_support,
                        (void *)search);
    bw_sort_hits(scratch, base);
    for (size_t i = base; i < scratch->hits.count && count < BW_MOST_CONTACTS; i++) {
        bw_id id = scratch->hits.at[i].id;
        if (bw_ask(rider, id) == BW_PASS)
            continue;
        bw_obstacle floor = bw_seen_obstacle(rider, id);
        support found = {.id = id};
        find_rate(rider, id, found.rate);
        size_t same = 0;
        while (same < count && fabs(supports[same].rate[BW_X] - found.rate[BW_X]) +
                                       fabs(supports[same].rate[BW_Y] - found.rate[BW_Y]) >
                                   search->tolerance)
            same++;
        if (same == count)
            supports[count++] = found;
        else
            supports[same].id = BW_NO_ID;
        supports[same].width += bw_width_on(&search->rect, &floor.rect);
    }
    scratch->hits.count = base;
    return count;
}

/* It stays on whichever ends highest, and of those goes with the one that holds most of it.
 * Returns the body that it stands on, if there is only one. */
static bw_id find_carry(bw_traveller *traveller, double carry[2]) {
    survey search = survey_of(traveller);
    support supports[BW_MOST_CONTACTS];
    const support *best = NULL;
    size_t count = list_supports(&search, supports);
    for (size_t i = 0; i < count; i++) {
        double higher = best ? best->rate[BW_Y] - supports[i].rate[BW_Y] : 0;
        if (!best || higher > search.tolerance ||
            (higher >= -search.tolerance && supports[i].width > best->width + search.tolerance))
            best = &supports[i];
    }
    for (int axis = 0; axis < 2; axis++)
        carry[axis] = traveller->pinned >> axis & 1 ? 0
                      : best                        ? best->rate[axis]
                                                    : traveller->carry[axis];
    return count == 1 ? supports[0].id : BW_NO_ID;
}

/* Most riders begin a step by falling onto what carries them. This gives the result of that meeting
 * at once, which saves half of a rider's cost. It leaves any other case to the agenda. */
static void lean_on(bw_traveller *traveller, bw_id id) {
    bw_mover *mover = &traveller->mover;
    const bw_world *world = mover->motion->world;
    bw_traveller *floor = bw_traveller_of(mover->motion->step, id);
    double tolerance = bw_tolerance(&mover->rect), *goal = traveller->trip.goal;
    if (!floor || (bw_body_of(world, id)->flags & BW_SLOPED) ||
        bw_is_shaped_pair(world, mover->id, id) || !bw_falls_down(world, mover->id) ||
        traveller->pinned || traveller->pushes || bw_ask(mover, id) != BW_SLIDE ||
        bw_own_rest(&traveller->trip, BW_Y) <= BW_MEETING_TOLERANCES * tolerance)
        return;
    double top = floor->course.heading[BW_Y];
    if (fabs(top - floor->mover.rect.min[BW_Y] - mover->imposed[BW_Y]) > tolerance)
        return;
    bw_mover_touch(mover, id, (double[]){0, -1}, BW_PASS);
    bw_deflect(mover, (double[]){0, -1}, BW_SLIDE,
               floor->kind == BW_ACTOR ? floor->mover.velocity : NULL);
    bw_touch_back(floor, mover->id, (double[]){0, 1});
    goal[BW_Y] = traveller->course.heading[BW_Y] =
        mover->rect.max[BW_Y] == top ? mover->rect.min[BW_Y] : bw_flush(top, mover->size[BW_Y], 1);
}

/* Whether what pushed it along that axis would no longer keep up with it. */
static bool is_let_go(const bw_traveller *traveller, int axis) {
    const bw_pressure *pressure = &traveller->pressures[axis];
    const bw_mover *mover = &traveller->mover;
    if (!pressure->pusher || mover->imposed[axis] == traveller->carry[axis])
        return false;
    double own[2], others[2];
    bw_find_drift(mover->motion, mover->id, own);
    bw_find_drift(mover->motion, pressure->pusher->mover.id, others);
    return (own[axis] - others[axis]) * pressure->sign >
           2 * BW_MEETING_TOLERANCES * bw_tolerance(&traveller->course.to);
}

void bw_review(bw_traveller *traveller, int released) {
    bw_mover *mover = &traveller->mover;
    double carry[2] = {traveller->carry[BW_X], traveller->carry[BW_Y]};
    bw_id floor = traveller->needs_carrier && !traveller->has_stopped ? find_carry(traveller, carry)
                                                                      : BW_NO_ID;
    traveller->needs_carrier = false;
    const bw_press *press = &traveller->press;
    if (press->by && bw_length(bw_pair_load(press->by->course.heading) -
                               bw_pair_load(press->heading)) > bw_tolerance(&mover->rect))
        bw_interrupt(traveller);
    bool changes = false;
    for (int axis = 0; axis < 2; axis++) {
        if (axis != released && carry[axis] == traveller->carry[axis] &&
            !is_let_go(traveller, axis))
            continue;
        double imposed = traveller->has_stopped ? 0 : carry[axis];
        bw_interrupt(traveller);
        traveller->trip.goal[axis] += (imposed - mover->imposed[axis]) * (1 - mover->motion->now);
        traveller->course.heading[axis] = traveller->trip.goal[axis];
        traveller->carry[axis] = carry[axis];
        traveller->pressures[axis].pusher = NULL;
        traveller->moves_riders |= mover->imposed[axis] != imposed;
        mover->imposed[axis] = imposed;
        changes = true;
    }
    if (changes && ++traveller->reviews > BW_MOST_FORCINGS)
        bw_stop_short(traveller);
    if (changes && floor != BW_NO_ID && mover->motion->now == 0)
        lean_on(traveller, floor);
    if (changes)
        bw_notify_dependents(traveller);
    bw_wait_for(traveller, BW_SCHEDULE); /* a push may now end at another time */
}

static double keep_if_dependent(void *user, bw_id id) {
    const survey *search = user;
    bw_motion *motion = search->self->mover.motion;
    const bw_slot *slot = bw_slot_of(motion->step, id);
    bw_traveller *other = slot && slot->kind == BW_ACTOR ? slot->traveller : NULL;
    if (!other)
        return 1;
    bool rides = search->self->moves_riders;
    if (rides) {
        bw_rect rect = bw_course_at(&other->course, motion->now);
        bw_obstacle top = bw_obstacle_for(motion->world, id, search->self->mover.id, &search->rect);
        rides = bw_rests_on(&rect, &top, search->tolerance);
    }
    other->needs_carrier |= rides;
    if (rides || other->press.by == search->self || other->pressures[BW_X].pusher == search->self ||
        other->pressures[BW_Y].pusher == search->self)
        bw_motion_push_hit(motion, id, (bw_hit){0});
    return 1;
}

void bw_notify_dependents(bw_traveller *traveller) {
    bw_step *step = traveller->mover.motion->step;
    bw_scratch *scratch = &step->motion.world->scratch;
    /* With moving solids, all actors begin with a review. Those yet to have it need no other. */
    traveller->moves_riders &=
        step->may_carry &&
        (traveller->was_consulted || step->motion.now > 0 || !step->has_moving_solids);
    if (!traveller->moves_riders && !traveller->is_pushing)
        return;
    survey search = survey_of(traveller);
    size_t base = scratch->hits.count;
    bw_visit_neighbours(traveller, &search.rect, &search.rect, keep_if_dependent, &search);
    traveller->moves_riders = false;
    bw_sort_hits(scratch, base);
    for (size_t i = base; i < scratch->hits.count; i++)
        bw_wait_for(bw_slot_of(step, scratch->hits.at[i].id)->traveller, BW_REVIEW);
    scratch->hits.count = base;
}
