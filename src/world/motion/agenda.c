/* Plans each traveller's course, finds what happens to it next, and takes those happenings in the
 * order of time. */
#include "world/motion/step.h"

enum {
    HAPPENINGS_BETWEEN_STOP_CHECKS = 256,
    RANK_BITS = 30
};

/* A leg that the ground decides leaves this share of the time for whatever comes after it. */
static const double least_share_left = 1e-6;

void bw_wait_for(bw_traveller *traveller, bw_chore chore) {
    bw_step *step = traveller->mover.motion->step;
    if (traveller->waits_for[chore])
        return;
    traveller->waits_for[chore] = true;
    traveller->next_waiting[chore] = NULL;
    *(step->first_waiting[chore] ? &step->last_waiting[chore]->next_waiting[chore]
                                 : &step->first_waiting[chore]) = traveller;
    step->last_waiting[chore] = traveller;
}

static void stand(bw_traveller *traveller) {
    const bw_mover *mover = &traveller->mover;
    const double *goal = traveller->trip.goal;
    double now = mover->motion->now;
    traveller->course =
        (bw_course){mover->rect, mover->rect, now, now, .heading = {goal[BW_X], goal[BW_Y]}};
    traveller->course_number = ++mover->motion->step->last_number;
    traveller->appointment = 0;
    traveller->trip.leg.follows_slope = traveller->trip.leg.is_steered = false;
    bw_wait_for(traveller, BW_PLAN);
}

void bw_interrupt(bw_traveller *traveller) {
    if (traveller->waits_for[BW_PLAN])
        return;
    bw_rect now = bw_course_at(&traveller->course, traveller->mover.motion->now);
    bw_advance(&traveller->trip, now.min);
    stand(traveller);
}

/* Deals with the still blockers that are from `base` on among the scratch hits. */
static void meet_still(bw_traveller *traveller, size_t base) {
    bw_trip *trip = &traveller->trip;
    bw_motion *motion = traveller->mover.motion;
    bw_scratch *scratch = &motion->world->scratch;
    bw_hit hit = scratch->hits.at[base];
    double former[2] = {trip->goal[BW_X], trip->goal[BW_Y]},
           sign = copysign(1, trip->leg.travel[hit.axis]);
    if (trip->leg.follows_slope && trip->footing.drifts)
        trip->footing.obstacle = bw_seen_obstacle(&traveller->mover, trip->footing.slope);
    bw_meet(trip, base);
    scratch->hits.count = base;
    memcpy(traveller->course.heading, former, sizeof former);
    if (hit.kind == BW_HIT_FACE && traveller->neighbour_count > 1)
        bw_touch_ties(traveller, &traveller->mover.rect, hit.axis, sign, BW_NO_ID);
    for (int axis = 0; axis < 2 && hit.kind != BW_HIT_SHAPE && !trip->is_steered; axis++)
        if (trip->goal[axis] == traveller->mover.rect.min[axis])
            bw_hold_back(traveller, axis, former[axis]);
    if (trip->turns >= BW_MOST_TURNS)
        bw_stop_short(traveller);
}

static void set_course(bw_traveller *traveller, const bw_hit *hit) {
    const bw_trip *trip = &traveller->trip;
    const bw_leg *leg = &trip->leg;
    bw_course *course = &traveller->course;
    double now = traveller->mover.motion->now, share = 1;
    *course =
        (bw_course){leg->from, leg->to, now, 1, .heading = {trip->goal[BW_X], trip->goal[BW_Y]}};
    if (leg->is_steered) {
        share = trip->steered.share;
        bw_pair_store(course->heading,
                      bw_pair_load(leg->from.min) + bw_pair_load(trip->steered.rest));
    } else if (leg->follows_slope || trip->footing.share < 1) {
        share = trip->footing.share;
        if (leg->follows_slope && trip->footing.rises && trip->goal[BW_Y] < leg->to.min[BW_Y])
            share = bw_min(share, 1 - least_share_left);
        course->heading[BW_Y] = leg->from.min[BW_Y] + leg->travel[BW_Y] / share;
    }
    if (hit) {
        share *= hit->t;
        course->to = bw_mover_at(&traveller->mover, (double[]){bw_along_leg(leg, BW_X, hit->t),
                                                               bw_along_leg(leg, BW_Y, hit->t)});
    }
    if (share < 1)
        course->ends = now + (1 - now) * share;
    if (course->ends > now)
        bw_pair_store(course->rate, (bw_pair_load(course->to.min) - bw_pair_load(leg->from.min)) /
                                        (course->ends - now));
}

/* Blockers that it meets at once are dealt with here, and spared the agenda. */
static void plan(bw_step *step, bw_traveller *traveller) {
    bw_mover *mover = &traveller->mover;
    bw_scratch *scratch = &step->motion.world->scratch;
    const bw_leg *leg = &traveller->trip.leg;
    size_t base = scratch->hits.count;
    for (bool at_once = true; at_once;) {
        bw_rect goal = bw_mover_at(mover, traveller->trip.goal);
        if (++traveller->legs > BW_MOST_LEGS || !bw_is_reachable(&mover->rect, &goal))
            bw_stop_short(traveller);
        bw_plan_leg(&traveller->trip);
        step->motion.only_still = true;
        bool is_blocked = !bw_rect_equals(&leg->from, &leg->to) && bw_push_first_hits(mover, leg);
        step->motion.only_still = false;
        at_once = is_blocked && scratch->hits.at[base].t == 0;
        if (at_once)
            meet_still(traveller, base);
    }
    traveller->first_hit = step->hits.count;
    traveller->hit_count = (uint32_t)(scratch->hits.count - base);
    set_course(traveller, traveller->hit_count ? &scratch->hits.at[base] : NULL);
    for (size_t i = base; i < scratch->hits.count; i++)
        if (!BW_APPEND(&step->context, step->hits, scratch->hits.at[i]))
            bw_motion_note(&step->motion, BW_NO_MEMORY);
    scratch->hits.count = base;
    bw_publish_course(step, traveller);
    bw_wait_for(traveller, BW_SCHEDULE);
    bw_notify_dependents(traveller);
}

static bool is_before(const bw_appointment *a, const bw_appointment *b) {
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static void add_appointment(bw_step *step, bw_appointment added) {
    if (!BW_APPEND(&step->context, step->agenda, added)) {
        bw_motion_note(&step->motion, BW_NO_MEMORY);
        return;
    }
    bw_appointment *heap = step->agenda.at;
    size_t place = step->agenda.count - 1;
    for (; place > 0 && is_before(&added, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = added;
}

static bw_appointment take_appointment(bw_step *step) {
    bw_appointment *heap = step->agenda.at, first = heap[0], last = heap[--step->agenda.count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < step->agenda.count; place = child) {
        child += child + 1 < step->agenda.count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
}

typedef struct lookout {
    bw_step *step;
    bw_traveller *self;
    bw_rect window; /* round its course */
    double tolerance;
    bw_appointment next;
} lookout;

/* Whether this is the earliest so far. */
static bool offer(lookout *search, double time, bw_happening happening, bw_id other) {
    const bw_index *index = search->step->motion.world->index;
    uint64_t own = bw_index_rank(index, search->self->mover.id),
             others = bw_index_rank(index, other);
    bw_appointment offered = {
        bw_max(time, search->step->motion.now),
        (uint64_t)happening << 2 * RANK_BITS |
            (own < others ? own << RANK_BITS | others : others << RANK_BITS | own),
        .traveller = search->self};
    if (search->next.traveller && !is_before(&offered, &search->next))
        return false;
    search->next = offered;
    search->self->happening = happening;
    return true;
}

static bool may_be_blocked(const bw_world *world, const bw_slot *slot, bw_id other) {
    return slot->kind == BW_ACTOR && !bw_is_soft_pair(world, slot->id, other) &&
           (slot->traveller ? bw_may_block(&slot->traveller->mover, other)
                            : bw_is_in_mask(world, other, bw_body_of(world, slot->id)->mask));
}

/* Of two actors, one is taken for the obstacle, and the same one whichever of them asks. */
static bool is_obstacle_for(const bw_world *world, bw_id id, bw_id other) {
    const bw_body *body = bw_body_of(world, id);
    int slopes = (body->flags & BW_SLOPED) - (bw_body_of(world, other)->flags & BW_SLOPED);
    return body->kind != BW_ACTOR ||
           (slopes ? slopes > 0
                   : bw_index_rank(world->index, id) > bw_index_rank(world->index, other));
}

/* Gives the time too. Two moving bodies have the rounding of both, and are allowed more of it. */
static bool find_meeting(const bw_world *world, const bw_course *actor, const bw_course *other,
                         bw_id id, bw_meeting *meeting, double *time) {
    double begins = bw_max(actor->begins, other->begins), ends = bw_min(actor->ends, other->ends);
    bw_rect from = bw_course_at(actor, begins), to = bw_course_at(actor, ends);
    bw_rect other_from = bw_course_at(other, begins), other_to = bw_course_at(other, ends);
    bw_leg leg = bw_relative_leg(&from, &to, &other_from, &other_to);
    if (leg.travel[BW_X] == 0 && leg.travel[BW_Y] == 0 && world->shape_count == 0)
        return false;
    bw_obstacle obstacle = bw_obstacle_for(world, meeting->actor, id, &other_from);
    if (obstacle.world) /* along a slanted face, no part of the way may be dropped */
        bw_pair_store(leg.travel, bw_pair_load(to.min) - bw_pair_load(from.min) -
                                      (bw_pair_load(other_to.min) - bw_pair_load(other_from.min)));
    else
        leg.tolerance *= BW_MEETING_TOLERANCES;
    leg.follows_slope = obstacle.gradient != 0;
    if ((leg.travel[BW_X] == 0 && leg.travel[BW_Y] == 0) ||
        !bw_sweep(&leg, &obstacle, &meeting->hit))
        return false;
    meeting->hit.id = id;
    memcpy(meeting->travel, leg.travel, sizeof leg.travel);
    for (int axis = 0; axis < 2; axis++)
        meeting->is_far_face[axis] =
            meeting->hit.face[axis] > other_from.min[axis] / 2 + other_from.max[axis] / 2;
    *time = begins + (ends - begins) * meeting->hit.t;
    return true;
}

static bool may_press(const bw_traveller *traveller, int axis) {
    return traveller &&
           (traveller->kind != BW_ACTOR || traveller->pushes || traveller->pressures[axis].pusher);
}

static void offer_meeting(lookout *search, bw_id other, const bw_meeting *meeting, double time) {
    static const bw_happening meets[2][2] = {{BW_MEETS_IN_X, BW_PRESSES_IN_X},
                                             {BW_MEETS_IN_Y, BW_PRESSES_IN_Y}};
    const bw_slot *slot = bw_slot_of(search->step, other);
    int axis = meeting->hit.axis;
    bool presses = may_press(search->self, axis) || (slot && may_press(slot->traveller, axis)) ||
                   bw_body_of(search->step->motion.world, other)->flags & BW_PUSHES;
    if (!offer(search, time,
               meeting->hit.kind == BW_HIT_CORNER ? BW_MEETS_AT_CORNER : meets[axis][presses],
               other))
        return;
    search->self->meeting = *meeting;
    search->self->other_course_number =
        slot && slot->traveller ? slot->traveller->course_number : 0;
}

static bool keep_pace(const lookout *search, const bw_course *other) {
    bw_pair gain = bw_pair_load(search->self->course.rate) - bw_pair_load(other->rate);
    double doubt = search->tolerance / 4;
    return bw_pair_at_most(bw_pair_max(gain, -gain), (bw_pair){doubt, doubt});
}

static double consider(void *user, bw_id id) {
    lookout *search = user;
    bw_traveller *self = search->self;
    const bw_world *world = search->step->motion.world;
    const bw_slot *slot = bw_slot_of(search->step, id);
    if (!slot || slot->kind == BW_TRIGGER ||
        (slot->traveller && slot->traveller->course_number >= self->course_number))
        return 1;
    bw_course spare;
    const bw_course *course =
        slot->traveller ? &slot->traveller->course : bw_course_of(search->step, id, &spare);
    bw_rect way = bw_rect_union(&course->from, &course->to);
    if (!bw_rect_intersects(&way, &search->window) ||
        (keep_pace(search, course) && !bw_is_shaped_pair(world, self->mover.id, id)) ||
        !(bw_may_block(&self->mover, id) || may_be_blocked(world, slot, self->mover.id)))
        return 1;
    bool is_obstacle = is_obstacle_for(world, id, self->mover.id);
    bw_meeting meeting = {.actor = is_obstacle ? self->mover.id : id};
    double time;
    if (!(is_obstacle
              ? find_meeting(world, &self->course, course, id, &meeting, &time)
              : find_meeting(world, course, &self->course, self->mover.id, &meeting, &time)))
        return 1;
    if (meeting.hit.kind != BW_HIT_GRAZE)
        offer_meeting(search, id, &meeting, time);
    else if (slot->kind != BW_ACTOR)
        bw_motion_push_hit(&search->step->motion, id, meeting.hit);
    return 1;
}

/* Whether the corner or graze is a hit. That depends on the obstacle's neighbours, as they are now.
 */
static bool confirm(bw_traveller *actor, bw_meeting *meeting) {
    bw_rect obstacle = bw_seen_obstacle(&actor->mover, meeting->hit.id).rect;
    bw_hit hit = meeting->hit;
    for (int axis = 0; axis < 2; axis++)
        hit.face[axis] = meeting->is_far_face[axis] ? obstacle.max[axis] : obstacle.min[axis];
    bw_leg leg = actor->trip.leg;
    memcpy(leg.travel, meeting->travel, sizeof leg.travel);
    bool blocks = bw_confirm_hit(&actor->mover, &leg, &hit);
    meeting->hit.axis = hit.axis;
    meeting->hit.kind = BW_HIT_FACE;
    return blocks;
}

/* A box without thickness may graze two solids that move together, on the seam between them. */
static void offer_seams(lookout *search, size_t base) {
    bw_world *world = search->step->motion.world;
    bw_sort_hits(&world->scratch, base);
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_id id = world->scratch.hits.at[i].id;
        bw_course spare;
        bw_meeting meeting = {.actor = search->self->mover.id};
        double time;
        if (find_meeting(world, &search->self->course, bw_course_of(search->step, id, &spare), id,
                         &meeting, &time) &&
            confirm(search->self, &meeting))
            offer_meeting(search, id, &meeting, time);
    }
    world->scratch.hits.count = base;
}

/* A push ends when the two have slid past each other. */
static void offer_release(lookout *search, int axis) {
    const bw_course *own = &search->self->course;
    const bw_traveller *pusher = search->self->pressures[axis].pusher;
    const bw_course *other = &pusher->course;
    double begins = bw_max(own->begins, other->begins), ends = bw_min(own->ends, other->ends);
    bw_rect from = bw_course_at(own, begins), to = bw_course_at(own, ends);
    bw_rect other_from = bw_course_at(other, begins), other_to = bw_course_at(other, ends);
    int side = !axis;
    double travel = bw_relative_leg(&from, &to, &other_from, &other_to).travel[side];
    double room =
        travel > 0 ? other_from.max[side] - from.min[side] : from.max[side] - other_from.min[side];
    if (travel != 0 && room < fabs(travel) &&
        offer(search, begins + (ends - begins) * bw_max(room, 0) / fabs(travel), BW_PUSH_ENDS,
              pusher->mover.id))
        search->self->push_axis = (uint8_t)axis;
}

static void schedule(bw_step *step, bw_traveller *traveller) {
    const bw_course *course = &traveller->course;
    bw_rect way = bw_rect_union(&course->from, &course->to);
    double tolerance = bw_tolerance(&way);
    lookout search = {step, traveller, bw_inflated(&way, 2 * BW_MEETING_TOLERANCES * tolerance),
                      tolerance, .next.traveller = NULL};
    if (course->ends < 1 || traveller->hit_count > 0)
        offer(&search, course->ends, BW_COURSE_ENDS, traveller->mover.id);
    size_t base = step->motion.world->scratch.hits.count;
    bw_visit_neighbours(traveller, &course->from, &course->to, consider, &search);
    if (step->motion.world->scratch.hits.count > base)
        offer_seams(&search, base);
    for (int axis = 0; axis < 2; axis++)
        if (traveller->pressures[axis].pusher)
            offer_release(&search, axis);
    traveller->appointment = search.next.number = ++step->last_number;
    if (search.next.traveller)
        add_appointment(step, search.next);
}

static void end_course(bw_step *step, bw_traveller *traveller) {
    bw_scratch *scratch = &step->motion.world->scratch;
    size_t base = scratch->hits.count;
    for (size_t i = 0; i < traveller->hit_count; i++)
        if (!bw_append_hit(scratch, &step->context, step->hits.at[traveller->first_hit + i]))
            bw_motion_note(&step->motion, BW_NO_MEMORY);
    bw_wait_for(traveller, BW_PLAN); /* from here on it is not to be interrupted */
    if (scratch->hits.count > base)
        meet_still(traveller, base);
    else
        bw_advance(&traveller->trip, traveller->trip.leg.to.min);
    stand(traveller);
}

/* The other may have changed its course since, and then it is the one that looks out. */
static void keep_meeting(bw_step *step, bw_traveller *traveller) {
    bw_meeting meeting = traveller->meeting;
    bool is_actor = meeting.actor == traveller->mover.id;
    bw_slot *slot = bw_slot_of(step, is_actor ? meeting.hit.id : meeting.actor);
    bw_traveller *other = slot ? bw_wake(step, slot) : NULL;
    if (!other || other->course_number != traveller->other_course_number)
        return;
    bw_traveller *actor = is_actor ? traveller : other, *obstacle = is_actor ? other : traveller;
    if (meeting.hit.kind == BW_HIT_CORNER)
        confirm(actor, &meeting);
    bw_resolve_meeting(actor, obstacle, &meeting);
}

static void happen(bw_step *step, bw_appointment appointment) {
    bw_traveller *traveller = appointment.traveller;
    if (appointment.number != traveller->appointment ||
        !bw_is_travelling(step, traveller->mover.id))
        return;
    step->motion.now = appointment.time;
    bw_wait_for(traveller, BW_SCHEDULE);
    if (traveller->happening == BW_COURSE_ENDS)
        end_course(step, traveller);
    else if (traveller->happening == BW_PUSH_ENDS)
        bw_review(traveller, traveller->push_axis);
    else
        keep_meeting(step, traveller);
}

/* False when nobody waits. */
static bool do_next_chore(bw_step *step) {
    bw_chore chore = 0;
    while (chore < BW_CHORE_COUNT && !step->first_waiting[chore])
        chore++;
    if (chore == BW_CHORE_COUNT)
        return false;
    bw_traveller *traveller = step->first_waiting[chore];
    step->first_waiting[chore] = traveller->next_waiting[chore];
    if (step->motion.world->changes == step->changes ||
        bw_is_travelling(step, traveller->mover.id)) {
        if (chore == BW_REVIEW)
            bw_review(traveller, -1);
        else
            (chore == BW_PLAN ? plan : schedule)(step, traveller);
    }
    traveller->waits_for[chore] = false;
    return true;
}

void bw_run_agenda(bw_step *step) {
    for (size_t count = 1; bw_motion_goes_on(&step->motion); count++) {
        if (count % HAPPENINGS_BETWEEN_STOP_CHECKS == 0 && bw_should_stop(&step->context))
            bw_motion_note(&step->motion, BW_STOPPED);
        else if (do_next_chore(step))
            continue;
        else if (step->agenda.count > 0)
            happen(step, take_appointment(step));
        else
            break;
    }
    step->motion.now = 1;
    for (size_t i = 0; i < step->traveller_count && bw_motion_goes_on(&step->motion); i++) {
        bw_traveller *traveller = bw_nth_traveller(step, i);
        bw_advance(&traveller->trip, traveller->course.to.min);
        if (traveller->trip.must_drop) {
            bw_drop(&traveller->trip);
            traveller->course.to = traveller->mover.rect;
            bw_publish_course(step, traveller);
        }
    }
}
