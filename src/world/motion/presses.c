/* What moving bodies do to each other in a step, once a shape is involved. A meeting only lets each
 * respond and plan afresh. Steering then takes a body that presses harder as a face that moves, and
 * leaves out one that it overpowers, which finds itself pressed in turn. */
#include "world/motion/step.h"

static const double AT_ONCE = 1e-6; /* as a share of the step */

/* A body passes on what pushes it, in the directions that it is pushed. */
static bw_force force_towards(const bw_traveller *traveller, bw_pair direction) {
    if (traveller->press.force && bw_dot(bw_pair_load(traveller->press.normal), direction) > 0)
        return traveller->press.force;
    return traveller->pushes ? BW_PUSHER_FORCE : BW_NO_FORCE;
}

bool bw_overpowers(const bw_traveller *traveller, bw_id id, bw_pair direction) {
    bw_force force = force_towards(traveller, direction);
    const bw_slot *slot = force ? bw_slot_of(traveller->mover.motion->step, id) : NULL;
    if (!slot || slot->kind != BW_ACTOR || bw_has_shoved(&traveller->mover, id) ||
        !bw_may_move_actor(traveller->mover.motion->world, traveller->mover.id, id))
        return false;
    const bw_traveller *other = slot->traveller;
    if (!other)
        return true;
    double drift[2];
    bw_find_drift(traveller->mover.motion, id, drift);
    bool resists = bw_dot(bw_pair_load(drift), direction) < 0;
    return !other->has_stopped && !(resists && force_towards(other, -direction) >= force);
}

static bw_force force_on(bw_traveller *traveller, const bw_traveller *other, bw_pair normal) {
    const bw_world *world = traveller->mover.motion->world;
    if (other->kind != BW_ACTOR)
        return bw_may_move_actor(world, other->mover.id, traveller->mover.id) ? BW_SOLID_FORCE
                                                                              : BW_NO_FORCE;
    return other->trip.is_steered && bw_overpowers(other, traveller->mover.id, normal)
               ? force_towards(other, normal)
               : BW_NO_FORCE;
}

bw_force bw_take_press(bw_traveller *traveller, bw_id id, bw_pair normal) {
    bw_traveller *other = bw_traveller_of(traveller->mover.motion->step, id);
    bw_force force = other ? force_on(traveller, other, normal) : BW_NO_FORCE;
    if (force > traveller->press.force) {
        traveller->press = (bw_press){other, force, .normal = {normal[BW_X], normal[BW_Y]}};
        memcpy(traveller->press.heading, other->course.heading, sizeof other->course.heading);
        other->is_pushing = true;
    }
    return force;
}

void bw_withstand(bw_traveller *traveller, bw_id id, bw_pair normal) {
    bw_traveller *other = bw_traveller_of(traveller->mover.motion->step, id);
    if (other && other->kind == BW_ACTOR) {
        bw_first_shove(&other->mover, traveller->mover.id);
        return;
    }
    bw_let_pass(&traveller->mover, id);
    if (other && other->kind == BW_SOLID)
        bw_crush(traveller, id, (double[]){normal[BW_X], normal[BW_Y]});
}

bw_pair bw_velocity_of_actor(const bw_step *step, bw_id id) {
    const bw_slot *slot = bw_slot_of(step, id);
    if (!slot || slot->kind != BW_ACTOR)
        return (bw_pair){0, 0};
    const bw_world *world = step->motion.world;
    return slot->traveller
               ? bw_pair_load(slot->traveller->mover.velocity)
               : bw_accelerated(world, bw_traits_of(world, id), BW_ACTOR, step->motion.seconds);
}

void bw_touch_actor(const bw_mover *mover, bw_id id, bw_pair normal) {
    bw_slot *slot = bw_slot_of(mover->motion->step, id);
    bw_traveller *other =
        slot && slot->kind == BW_ACTOR ? bw_wake(mover->motion->step, slot) : NULL;
    if (other)
        bw_touch_back(other, mover->id, (double[]){normal[BW_X] + 0.0, normal[BW_Y] + 0.0});
}

/* Pushes along an axis end here. Steering finds them again, by the faces that it touches. */
static void begin_steering(bw_traveller *traveller) {
    traveller->trip.is_steered = traveller->trip.has_met_shape = traveller->kind == BW_ACTOR;
    for (int axis = 0; axis < 2; axis++)
        if (traveller->pressures[axis].pusher)
            bw_review(traveller, axis);
}

typedef struct side {
    bw_traveller *self;
    double normal[2];
    bw_response response;
    bool goes_in, overpowers, is_pressed;
} side;

static side side_of(bw_traveller *self, const bw_traveller *other, bw_pair normal) {
    bw_mover *mover = &self->mover;
    side one = {self, {normal[BW_X] + 0.0, normal[BW_Y] + 0.0}, .response = BW_PASS};
    if (self->kind != BW_ACTOR || !bw_may_block(mover, other->mover.id))
        return one;
    one.response = bw_response_to(mover, bw_ask(mover, other->mover.id), normal);
    one.goes_in = bw_dot(bw_pair_load(self->course.rate), normal) < 0;
    one.overpowers = bw_overpowers(self, other->mover.id, -normal);
    double drift[2];
    bw_find_drift(mover->motion, other->mover.id, drift);
    one.is_pressed = bw_dot(bw_pair_load(drift), normal) > 0 && force_on(self, other, normal);
    return one;
}

/* Whether it plans afresh. */
static bool respond(const side *one, const bw_traveller *other) {
    bw_traveller *self = one->self;
    bw_trip *trip = &self->trip;
    if (one->response == BW_PASS)
        return false;
    bw_mover_touch(&self->mover, other->mover.id, one->normal, BW_PASS);
    if (!one->is_pressed && (!one->goes_in || one->overpowers))
        return false;
    bw_interrupt(self);
    self->deflections++;
    double now = self->mover.motion->now;
    if (one->response != BW_SLIDE && one->goes_in && !trip->only_slides) {
        if (one->response == BW_STOP)
            bw_deflect(&self->mover, one->normal, BW_STOP, NULL);
        trip->stalls = now - self->on_slope_at < AT_ONCE ? trip->stalls + 1 : 0;
        trip->only_slides =
            trip->stalls > 2 ||
            !(one->response == BW_STOP ? bw_halt(trip, one->normal)
                                       : bw_rebound(trip, one->normal, other->kind == BW_ACTOR));
        memcpy(self->course.heading, trip->goal, sizeof trip->goal);
    }
    self->on_slope_at = now;
    return true;
}

bool bw_resolve_shaped_meeting(bw_traveller *actor, bw_traveller *obstacle, bw_pair normal) {
    begin_steering(actor);
    begin_steering(obstacle);
    side both[] = {side_of(actor, obstacle, normal), side_of(obstacle, actor, -normal)};
    if (both[0].response == BW_PASS && both[1].response == BW_PASS)
        return true;
    bool changes = actor->waits_for[BW_PLAN] || obstacle->waits_for[BW_PLAN]; /* a push has ended */
    changes |= respond(&both[0], obstacle);
    changes |= respond(&both[1], actor);
    const bw_motion *motion = actor->mover.motion;
    if (normal[BW_Y] != 0 && motion->now > 0 && motion->step->may_carry)
        bw_board(normal[BW_Y] < 0 ? actor : obstacle, normal[BW_Y] < 0 ? obstacle : actor);
    for (int i = 0; i < 2 && !changes; i++)
        if (both[i].response != BW_PASS && both[i].goes_in) { /* the other does not give way */
            bw_first_shove(&both[i].self->mover, both[!i].self->mover.id);
            both[i].overpowers = false;
            changes = respond(&both[i], both[!i].self);
        }
    return changes;
}
