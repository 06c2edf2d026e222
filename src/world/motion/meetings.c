/* What two moving bodies do when they meet: each actor responds with its own motion, and if they
 * still close in, the one that presses harder pushes the other. An actor that cannot be pushed is
 * stuck, and so then is the actor that pushes it, and a solid that comes to a stuck actor crushes
 * it. */
#include "world/motion/step.h"

enum {
    LAST_RESORT = 8 * BW_MOST_FORCINGS /* deflections, so that every step ends */
};

/* One of the two. Lengths are along the meeting's axis, and positive towards the other. */
typedef struct party {
    bw_traveller *self;
    int axis;
    double sign, normal[2];
    bw_rect rect;         /* now */
    double rest;          /* how far it would go in the rest of the step */
    double velocity[2];   /* before the meeting */
    bw_response response; /* BW_PASS if the other does not block it */
    bw_force force;
    bool is_changed;
} party;

static double time_left(const bw_traveller *traveller) {
    return 1 - traveller->mover.motion->now;
}

static void impose(bw_traveller *traveller, int axis, double imposed) {
    traveller->moves_riders |= traveller->mover.imposed[axis] != imposed;
    traveller->mover.imposed[axis] = imposed;
}

static void mark_stuck(bw_traveller *traveller, int axis, double sign) {
    traveller->pressures[axis].stuck = (int8_t)sign;
    traveller->pressures[axis].stuck_at = traveller->mover.motion->now;
}

/* What it loses comes out of its own motion first. */
void bw_hold_back(bw_traveller *traveller, int axis, double former) {
    const bw_mover *mover = &traveller->mover;
    double imposed = mover->imposed[axis], left = time_left(traveller);
    double lost = former - traveller->trip.goal[axis], sign = copysign(1, lost);
    if (lost != 0 && traveller->pressures[axis].pusher && traveller->pressures[axis].sign == sign)
        mark_stuck(traveller, axis, sign);
    if (imposed * sign <= 0 || left == 0)
        return;
    double own = (former - mover->rect.min[axis] - imposed * left) * sign;
    double cut = (fabs(lost) - bw_max(own, 0)) / left;
    if (cut > bw_tolerance(&mover->rect))
        impose(traveller, axis, sign * bw_max(fabs(imposed) - cut, 0));
}

void bw_stop_short(bw_traveller *traveller) {
    bw_interrupt(traveller);
    for (int axis = 0; axis < 2; axis++) {
        traveller->trip.goal[axis] = traveller->course.heading[axis] =
            traveller->mover.rect.min[axis];
        traveller->pressures[axis].pusher = NULL;
        impose(traveller, axis, 0);
    }
    if (traveller->trip.is_steered) /* it is jammed, and must not gather speed meanwhile */
        bw_pair_store(traveller->mover.velocity, (bw_pair){0, 0});
    traveller->trip.on_foot = false;
    if (traveller->deflections < BW_MOST_DEFLECTIONS)
        traveller->deflections = BW_MOST_DEFLECTIONS;
    traveller->deflections++;
    traveller->has_stopped = true;
}

typedef struct tie_search {
    const bw_traveller *self;
    int axis;
    double sign, tolerance;
    bw_rect rect;
    bw_id except;
} tie_search;

static double keep_if_tied(void *user, bw_id id) {
    const tie_search *search = user;
    bw_motion *motion = search->self->mover.motion;
    if (id == search->except || !bw_is_travelling(motion->step, id))
        return 1;
    const bw_rect *own = &search->rect;
    bw_rect other = bw_rect_now(motion->step, id);
    int axis = search->axis, side = !axis;
    double gap =
        search->sign > 0 ? other.min[axis] - own->max[axis] : own->min[axis] - other.max[axis];
    if (fabs(gap) > search->tolerance || own->max[side] - other.min[side] <= search->tolerance ||
        other.max[side] - own->min[side] <= search->tolerance ||
        !bw_may_block(&search->self->mover, id))
        return 1;
    const bw_body *body = bw_body_of(motion->world, id);
    double drift[2];
    bw_find_drift(motion, id, drift);
    if (!(body->flags & BW_SLOPED) &&
        !bw_is_shaped_pair(motion->world, search->self->mover.id, id) &&
        (body->kind != BW_ONE_WAY || (axis == BW_Y && search->sign > 0)) &&
        (search->self->course.heading[axis] - own->min[axis] - drift[axis]) * search->sign >
            search->tolerance)
        bw_motion_push_hit(motion, id, (bw_hit){0});
    return 1;
}

void bw_touch_back(bw_traveller *traveller, bw_id other, const double normal[2]) {
    bw_mover *mover = &traveller->mover;
    if (traveller->kind == BW_ACTOR && bw_may_block(mover, other) &&
        bw_ask(mover, other) != BW_PASS)
        bw_mover_touch(mover, other, normal, BW_PASS);
}

void bw_touch_ties(bw_traveller *traveller, const bw_rect *now, int axis, double sign,
                   bw_id except) {
    bw_mover *mover = &traveller->mover;
    bw_step *step = mover->motion->step;
    bw_scratch *scratch = &mover->motion->world->scratch;
    tie_search search = {traveller, axis,  sign, BW_MEETING_TOLERANCES * bw_tolerance(now),
                         *now,      except};
    size_t base = scratch->hits.count;
    bw_visit_neighbours(traveller, now, now, keep_if_tied, &search);
    if (scratch->hits.count == base)
        return;
    bw_sort_hits(scratch, base);
    double normal[2] = {0, 0}, opposite[2] = {0, 0};
    normal[axis] = -sign;
    opposite[axis] = sign;
    for (size_t i = base; i < scratch->hits.count; i++) {
        bw_id id = scratch->hits.at[i].id;
        if (bw_ask(mover, id) == BW_PASS)
            continue;
        bw_mover_touch(mover, id, normal, BW_PASS);
        bw_slot *slot = bw_slot_of(step, id);
        bw_traveller *other = slot && slot->kind == BW_ACTOR ? bw_wake(step, slot) : NULL;
        if (other)
            bw_touch_back(other, mover->id, opposite);
    }
    scratch->hits.count = base;
}

static void begin_change(party *one) {
    bw_interrupt(one->self);
    one->self->deflections += !one->is_changed;
    one->is_changed = true;
}

static void end_change(party *one) {
    bw_traveller *self = one->self;
    memcpy(self->course.heading, self->trip.goal, sizeof self->trip.goal);
    one->rest = (self->trip.goal[one->axis] - self->mover.rect.min[one->axis]) * one->sign;
}

static double own_rest(const party *one) {
    double imposed = one->self->mover.imposed[one->axis] * one->sign * time_left(one->self);
    double own = one->rest - imposed;
    return imposed != 0 && fabs(own) <= bw_tolerance(&one->rect) ? 0 : own;
}

static bool is_climbing_into(const party *one) {
    const bw_trip *trip = &one->self->trip;
    return trip->leg.follows_slope && trip->footing.rises && one->axis == BW_Y && one->sign < 0;
}

/* Lets it go no further than this. One that is climbing a slope is wedged, and stops walking. */
static void hold(party *one, double most) {
    bw_traveller *self = one->self;
    bw_trip *trip = &self->trip;
    bool is_wedged = is_climbing_into(one);
    trip->may_descend &= !(trip->leg.follows_slope && one->axis == BW_Y && one->sign > 0);
    begin_change(one);
    double former[2] = {trip->goal[BW_X], trip->goal[BW_Y]}, drift[2];
    if (is_wedged) {
        bw_find_drift(self->mover.motion, trip->footing.slope, drift);
        trip->goal[BW_X] = self->mover.rect.min[BW_X] + drift[BW_X];
    }
    double limit = self->mover.rect.min[one->axis] + most * one->sign;
    if ((trip->goal[one->axis] - limit) * one->sign > 0)
        trip->goal[one->axis] = limit;
    for (int axis = 0; axis < 2; axis++)
        bw_hold_back(self, axis, former[axis]);
    end_change(one);
}

/* `ahead` is how far the other would go, away from this one. */
static void respond(party *one, const party *other, double ahead, double tolerance) {
    bw_traveller *self = one->self;
    double own = own_rest(one), imposed = one->rest - own;
    if (one->response == BW_SLIDE || one->response == BW_STOP)
        bw_deflect(&self->mover, one->normal, one->response,
                   other->self->kind == BW_ACTOR ? other->velocity : NULL);
    if (one->response == BW_SLIDE) {
        double most = bw_max(ahead - imposed, 0);
        if (own > most + tolerance / BW_MEETING_TOLERANCES)
            hold(one, imposed + most);
        return;
    }
    int side = !one->axis;
    double aside = self->course.heading[side] - one->rect.min[side] -
                   self->mover.imposed[side] * time_left(self);
    if (own * fabs(one->normal[one->axis]) - aside * one->normal[side] <= 0)
        return;
    begin_change(one);
    if (one->response == BW_STOP)
        bw_halt(&self->trip, one->normal);
    else
        bw_rebound(&self->trip, one->normal, other->self->kind == BW_ACTOR);
    end_change(one);
}

static bw_force force_of(const party *one, const party *other) {
    const bw_traveller *self = one->self;
    const bw_world *world = self->mover.motion->world;
    if (self->kind != BW_ACTOR)
        return one->rest > 0 && bw_is_in_mask(world, other->self->mover.id,
                                              bw_body_of(world, self->mover.id)->mask)
                   ? BW_SOLID_FORCE
                   : BW_NO_FORCE;
    /* One that is pushed up a slope lifts what is on top of it. */
    bool lifts = is_climbing_into(one) && self->pressures[BW_X].pusher;
    const bw_pressure *pressure = &self->pressures[lifts ? BW_X : one->axis];
    if (one->response == BW_PASS)
        return BW_NO_FORCE;
    if (pressure->pusher && (lifts || pressure->sign == one->sign))
        return pressure->force;
    /* At the very end of a step, only the velocity tells which way it is going. */
    double own = own_rest(one);
    return self->pushes && (own != 0 ? own : one->velocity[one->axis] * one->sign) > 0
               ? BW_PUSHER_FORCE
               : BW_NO_FORCE;
}

static int depth_of(const party *one) {
    const bw_pressure *pressure = &one->self->pressures[one->axis];
    return pressure->pusher && pressure->sign == one->sign ? pressure->depth : 0;
}

/* Being stuck counts only just then, as it may since have slid off what held it. */
static bool can_push(const party *one, const party *other, double tolerance) {
    const bw_traveller *pushed = other->self;
    const bw_pressure *pressure = &pushed->pressures[one->axis];
    double since = pushed->mover.motion->now - pressure->stuck_at;
    bool is_stuck = pressure->stuck == one->sign &&
                    since * fabs(one->rest + other->rest) <= tolerance * time_left(pushed);
    bool gives_way = one->force == BW_SOLID_FORCE ? pushed->deflections < BW_MOST_FORCINGS
                                                  : !pushed->has_stopped;
    return pushed->kind == BW_ACTOR && one->force > BW_NO_FORCE &&
           (one->force > other->force || one->self->kind != BW_ACTOR) && !is_stuck && gives_way &&
           depth_of(one) < BW_LONGEST_PUSH;
}

static void push(const party *one, party *other) {
    bw_traveller *pushed = other->self;
    int axis = one->axis;
    if (other->force > BW_NO_FORCE) /* whatever was pushing it the other way has lost */
        mark_stuck(pushed, axis, other->sign);
    bw_pressure *pressure = &pushed->pressures[axis];
    int depth = depth_of(one) + 1;
    begin_change(other);
    end_change(other);
    double left = time_left(pushed), own = bw_min(own_rest(other), 0);
    if (left > 0)
        impose(pushed, axis, (one->rest + own) * one->sign / left);
    pushed->trip.goal[axis] = pushed->mover.rect.min[axis] + one->rest * one->sign;
    end_change(other);
    pressure->pusher = one->self;
    pressure->sign = (int8_t)one->sign;
    pressure->force = one->force;
    pressure->depth = (uint8_t)depth;
    one->self->is_pushing = true;
}

/* One that keeps pace with the other aims to end exactly against it, so that errors never add up.
 */
static void aim_flush(party *one, const party *other) {
    bw_traveller *self = one->self;
    int axis = one->axis;
    bw_rect end = bw_rect_moved(&other->rect, other->self->mover.size, other->self->course.heading);
    double face = one->sign > 0 ? end.min[axis] : end.max[axis];
    bool is_flush = one->sign > 0 && self->mover.rect.max[axis] == face;
    self->trip.goal[axis] =
        is_flush ? self->mover.rect.min[axis] : bw_flush(face, self->mover.size[axis], one->sign);
    end_change(one);
}

void bw_crush(bw_traveller *traveller, bw_id by, const double normal[2]) {
    const bw_mover *mover = &traveller->mover;
    if (!traveller->is_crushed)
        bw_motion_write(mover->motion,
                        &(bw_entry){BW_ENTRY_CRUSH, mover->id, .time = mover->motion->now,
                                    .contact = {by, {normal[BW_X], normal[BW_Y]}}});
    traveller->is_crushed = true;
}

/* Nothing keeps the two apart, so they are no longer held to it. */
static void let_overlap(party *actor, party *other) {
    bw_traveller *self = actor->self;
    bw_let_pass(&self->mover, other->self->mover.id);
    bw_let_pass(&other->self->mover, self->mover.id);
    double normal[2] = {0, 0};
    normal[actor->axis] = other->sign;
    if (other->self->kind == BW_SOLID && other->force != BW_NO_FORCE)
        bw_crush(self, other->self->mover.id, normal);
}

static party party_of(bw_traveller *self, bw_id other, int axis, double sign) {
    bw_mover *mover = &self->mover;
    party one = {self, axis, sign, .rect = bw_course_at(&self->course, mover->motion->now),
                 .response = BW_PASS};
    one.normal[axis] = -sign;
    one.rest = (self->course.heading[axis] - one.rect.min[axis]) * sign;
    memcpy(one.velocity, mover->velocity, sizeof one.velocity);
    if (self->kind == BW_ACTOR && bw_may_block(mover, other))
        one.response = bw_ask(mover, other);
    return one;
}

/* An actor that slides is put on the slope, and its trip takes it from there. If that has just
 * failed, or for any other, the slope is a floor that rises as fast as the actor would go into it.
 */
static void meet_incline(party *actor, party *slope) {
    bw_traveller *self = actor->self;
    bw_mover *mover = &self->mover;
    bw_motion *motion = mover->motion;
    bw_obstacle now = bw_obstacle_at(motion->world, slope->self->mover.id, &slope->rect);
    bw_slope_normal(&now, actor->normal);
    for (int axis = 0; axis < 2; axis++)
        slope->normal[axis] = -actor->normal[axis];
    if (actor->response == BW_SLIDE && self->on_slope_at != motion->now && !self->has_stopped) {
        begin_change(actor);
        self->trip.on_foot = true;
        self->on_slope_at = motion->now;
        double y = bw_flush(bw_floor_under(&now, &mover->rect), mover->size[BW_Y], 1);
        actor->rect = bw_mover_at(mover, (double[]){mover->rect.min[BW_X], y});
        bw_mover_go(mover, &actor->rect);
        self->course.from = self->course.to = actor->rect;
        end_change(actor);
        return;
    }
    if (actor->response != BW_SLIDE && actor->response != BW_PASS)
        respond(actor, slope, 0, 0);
    begin_change(actor); /* if it cannot get up the slope, the caps stop it */
    end_change(actor);
    double drift[2], aside = self->course.heading[BW_X] - actor->rect.min[BW_X];
    bw_find_drift(motion, slope->self->mover.id, drift);
    slope->rest -= (aside - drift[BW_X]) * now.gradient;
}

static bool stop_if_spent(bw_traveller *traveller) {
    bool is_spent = traveller->kind == BW_ACTOR &&
                    (traveller->has_stopped ? traveller->deflections == BW_MOST_FORCINGS
                                            : traveller->deflections >= BW_MOST_DEFLECTIONS);
    if (is_spent)
        bw_stop_short(traveller);
    return is_spent;
}

static bool slips_past(party *one, const party *other) {
    bw_traveller *self = one->self;
    if (self->mover.nudge == 0 || one->response == BW_PASS || own_rest(one) <= 0)
        return false;
    begin_change(one);
    bool slips = bw_slip(
        &self->trip, &(bw_hit){.id = other->self->mover.id, .axis = (uint8_t)one->axis}, one->sign);
    self->course.from = self->course.to = self->mover.rect;
    end_change(one);
    return slips;
}

/* The sweep found a meeting that their goals do not bear out, by rounding. A new course ends that,
 * and the caps see to it that it ends at all. */
static void settle_doubt(party *both) {
    for (int i = 0; i < 2; i++) {
        if (both[i].self->kind == BW_ACTOR && both[i].self->deflections < BW_MOST_FORCINGS) {
            begin_change(&both[i]);
            return;
        }
    }
    let_overlap(&both[0], &both[1]);
}

/* After their own responses, if the two still close in. */
static void press(party *both, const bool pushes[2], double tolerance) {
    if (pushes[0] || pushes[1]) {
        push(&both[pushes[1]], &both[pushes[0]]);
        return;
    }
    double rests[2] = {both[0].rest, both[1].rest};
    for (int i = 0; i < 2; i++) {
        double most = bw_max(-rests[!i], 0);
        if (both[i].response != BW_PASS && rests[i] > most + tolerance)
            hold(&both[i], most);
    }
}

void bw_board(bw_traveller *rider, const bw_traveller *floor) {
    if (rider->kind != BW_ACTOR || (floor->kind == BW_ACTOR && floor->mover.imposed[BW_X] == 0 &&
                                    floor->mover.imposed[BW_Y] == 0))
        return;
    rider->needs_carrier = true;
    bw_wait_for(rider, BW_REVIEW);
}

static void resolve_by_steering(party *both, const bw_meeting *meeting) {
    bw_traveller *actor = both[0].self, *obstacle = both[1].self;
    bw_obstacle seen = bw_seen_obstacle(&actor->mover, obstacle->mover.id);
    bw_leg leg = {.travel = {meeting->travel[BW_X], meeting->travel[BW_Y]}};
    both[1].force =
        bw_may_move_actor(actor->mover.motion->world, obstacle->mover.id, actor->mover.id)
            ? BW_SOLID_FORCE
            : BW_NO_FORCE;
    if (bw_max(actor->deflections, obstacle->deflections) > LAST_RESORT ||
        !bw_resolve_shaped_meeting(actor, obstacle, bw_normal_of_hit(&leg, &seen, &meeting->hit)))
        let_overlap(&both[0], &both[1]);
}

void bw_resolve_meeting(bw_traveller *actor, bw_traveller *obstacle, const bw_meeting *meeting) {
    bool is_incline = meeting->hit.kind == BW_HIT_INCLINE;
    int axis = meeting->hit.axis;
    double sign = is_incline ? 1 : copysign(1, meeting->travel[axis]);
    party both[2] = {party_of(actor, obstacle->mover.id, axis, sign),
                     party_of(obstacle, actor->mover.id, axis, -sign)};
    const bw_step *step = actor->mover.motion->step;
    if ((both[0].response == BW_PASS && both[1].response == BW_PASS) ||
        !bw_is_travelling(step, actor->mover.id) || !bw_is_travelling(step, obstacle->mover.id) ||
        stop_if_spent(actor) || stop_if_spent(obstacle))
        return;
    if (meeting->hit.kind == BW_HIT_SHAPE || actor->trip.is_steered || obstacle->trip.is_steered) {
        resolve_by_steering(both, meeting);
        return;
    }
    double tolerance = BW_MEETING_TOLERANCES *
                       bw_max(bw_tolerance(&both[0].rect), bw_tolerance(&actor->course.to));
    if (is_incline)
        meet_incline(&both[0], &both[1]);
    double rests[2] = {both[0].rest, both[1].rest};
    for (int i = 0; i < 2; i++)
        both[i].force = force_of(&both[i], &both[!i]);
    bool pushes[2] = {can_push(&both[0], &both[1], tolerance),
                      can_push(&both[1], &both[0], tolerance)};
    for (int i = 0; i < 2 && !is_incline; i++)
        if (!pushes[i] && slips_past(&both[i], &both[!i]))
            return;
    for (int i = 0; i < 2; i++) {
        if (both[i].response == BW_PASS)
            continue;
        bw_mover_touch(&both[i].self->mover, both[!i].self->mover.id, both[i].normal, BW_PASS);
        if (!pushes[i] && !is_incline && rests[i] > 0)
            bw_touch_ties(both[i].self, &both[i].rect, axis, both[i].sign, both[!i].self->mover.id);
    }
    for (int i = 0; i < 2; i++)
        if (both[i].response != BW_PASS && !pushes[i])
            respond(&both[i], &both[!i], -rests[!i], tolerance);
    double least = tolerance / BW_MEETING_TOLERANCES;
    if (both[0].rest + both[1].rest > least)
        press(both, pushes, least);
    if (axis == BW_Y && step->motion.now > 0 && step->may_carry)
        bw_board(both[sign < 0].self, both[sign > 0].self);
    double closing = both[0].rest + both[1].rest;
    int follower = both[0].is_changed && !pushes[0] ? 0 : 1;
    if (closing > tolerance || bw_max(actor->deflections, obstacle->deflections) > LAST_RESORT)
        let_overlap(&both[0], &both[1]);
    else if (!both[0].is_changed && !both[1].is_changed)
        settle_doubt(both);
    else if (closing >= -tolerance && !is_incline && both[follower].is_changed)
        aim_flush(&both[follower], &both[!follower]);
}
