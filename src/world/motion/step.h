/* A step under way, in which all bodies travel at once.
 *
 * Time runs from 0 to 1. Each body is on a straight course, which ends at its goal or at a still
 * blocker. The earliest end of a course, or meeting of two, is dealt with next, and those whose
 * goals change get new courses. So the world is sound at every moment. The index keeps each body
 * where it started, and nothing is stored until the end.
 *
 * Most bodies come near nothing, and are only a bw_slot. The others wake and become travellers.
 * Nothing that happens depends on who is awake, or on the order in which a search finds bodies. */
#ifndef BW_WORLD_MOTION_STEP_H
#define BW_WORLD_MOTION_STEP_H

#include "world/motion/mover.h"

typedef struct bw_course {
    bw_rect from, to;
    double begins, ends;
    double heading[2]; /* where it would be at time 1 if it went on like this */
    double rate[2];    /* how far it goes in a whole step */
} bw_course;

typedef struct bw_traveller bw_traveller;

typedef struct bw_slot {
    double goal[2];          /* if nothing is in the way */
    bw_traveller *traveller; /* NULL until it wakes */
    bw_id id;                /* BW_NO_ID for one that stays where it is after all */
    uint8_t kind;
    uint8_t pinned; /* a bit for each axis on which it is pinched */
    bool has_contacts;
    bool is_restless; /* it wakes whatever is near */
} bw_slot;

/* How hard a body presses. The harder pushes the other, unless that is stuck. */
typedef enum bw_force {
    BW_NO_FORCE,
    BW_PUSHER_FORCE,
    BW_SOLID_FORCE
} bw_force;

/* What pushes an actor along one axis, and what holds it. */
typedef struct bw_pressure {
    bw_traveller *pusher; /* or NULL */
    double stuck_at;      /* when it could not be pushed in the direction `stuck` */
    int8_t sign, stuck;
    uint8_t force, depth;
} bw_pressure;

/* What pushes a steered actor hardest. */
typedef struct bw_press {
    bw_traveller *by; /* or NULL */
    bw_force force;
    double normal[2];
    double heading[2]; /* that the pusher had */
} bw_press;

/* In the order in which those of one moment are dealt with. */
typedef enum bw_happening {
    BW_COURSE_ENDS,
    BW_PRESSES_IN_Y, /* a meeting in which one may push the other */
    BW_MEETS_IN_Y,
    BW_PRESSES_IN_X,
    BW_MEETS_IN_X,
    BW_MEETS_AT_CORNER,
    BW_PUSH_ENDS
} bw_happening;

/* Two bodies meet: an actor, which the hit is of, and the hit's obstacle. */
typedef struct bw_meeting {
    bw_id actor;
    bool is_far_face[2]; /* whether the hit's face on that axis is the obstacle's right or bottom */
    bw_hit hit;
    double travel[2]; /* of the actor, as seen from the obstacle */
} bw_meeting;

/* What a traveller may wait for, in the order in which all of them get it. */
typedef enum bw_chore {
    BW_REVIEW, /* of what carries and pushes it */
    BW_PLAN,   /* a new course */
    BW_SCHEDULE,
    BW_CHORE_COUNT
} bw_chore;

struct bw_traveller {
    bw_mover mover; /* first, so that each can be had from the other */
    bw_trip trip;
    bw_course course;
    bw_kind kind;
    uint8_t pinned;
    bool pushes;
    bool has_still_neighbours;
    double velocity_before[2];

    /* Of two that may meet, the one whose course is newer looks out for that. */
    uint64_t course_number;

    /* Finding others. `neighbours` serves while it stays within `home`. */
    uint32_t interest; /* the layers that it meets, or that meet it */
    bw_id far_id;      /* in the step's `far` index, or BW_NO_ID */
    bw_rect home;
    size_t first_neighbour;
    uint32_t neighbour_count;

    uint32_t hit_count; /* in the step's `hits`: what its course ends at */
    size_t first_hit;

    double carry[2]; /* what its support would add to `imposed` */
    bw_pressure pressures[2];
    bw_press press;
    double on_slope_at; /* when it last met a moving slope or shape */
    int deflections, legs, reviews;
    bool is_pushing, is_crushed, has_stopped;
    bool moves_riders;  /* `imposed` has changed, so what rests on it needs a review */
    bool was_consulted; /* by the review of something that rests on it */
    bool needs_carrier; /* its next review is to find out what carries it */

    /* What it has in the agenda. */
    bw_happening happening;
    uint64_t appointment;
    bw_meeting meeting;
    uint64_t other_course_number;
    uint8_t push_axis;

    bool waits_for[BW_CHORE_COUNT];
    uint32_t last_record; /* of its contacts, as they are stored */
    bw_traveller *next_waiting[BW_CHORE_COUNT];
};

typedef struct bw_appointment {
    double time;
    uint64_t order;  /* among those of one moment */
    uint64_t number; /* it is void unless that is still the traveller's */
    bw_traveller *traveller;
} bw_appointment;

/* An item enters or exits a trigger. */
typedef struct bw_passing {
    double time;
    uint32_t ranks[2];
    bw_id pair[2];
    double normal[2];
    size_t place; /* of the pair, in the step's `visits` */
} bw_passing;

enum {
    BW_TRAVELLERS_A_BLOCK = 32,
    BW_BODIES_BETWEEN_STOP_CHECKS = 256,
    BW_MEETING_TOLERANCES = 4 /* how many times the usual rounding two moving bodies may overlap */
};

typedef struct bw_traveller_block {
    bw_traveller *travellers;
} bw_traveller_block;

struct bw_step {
    bw_context context;
    bw_motion motion;
    uint64_t changes; /* the world's; while they are the same, no filter has meddled */
    BW_ARRAY(bw_slot) slots;
    BW_ARRAY(bw_traveller_block) blocks; /* so that travellers never move */
    size_t traveller_count;

    /* A body stays within `reach` of where the world's index has it, or else its whole way so far
     * is in the `far` index. */
    double reach;
    bw_index *far;
    BW_ARRAY(bw_id) far_bodies;
    uint32_t far_layers;
    uint32_t
        watchers[32]; /* for each layer, the layers of the moving bodies that have it in mask */
    bool has_moving_solids, was_pushed_out;
    bool may_carry; /* false if there is neither a moving solid nor weight */
    BW_ARRAY(bw_id) neighbours;
    bw_id_list found;

    BW_ARRAY(bw_hit) hits;
    BW_ARRAY(bw_appointment) agenda; /* a heap, with the earliest first */
    uint64_t last_number;
    bw_traveller *first_waiting[BW_CHORE_COUNT], *last_waiting[BW_CHORE_COUNT];
    BW_ARRAY(bw_passing) passings;
    BW_ARRAY(uint32_t)
    visits; /* for each pair with passings, its record while it is inside; or 0 */
};

/* traffic.c: where the bodies are, and which are near. */

bool bw_slot_is_intact(const bw_step *step, const bw_slot *slot);

static inline bw_slot *bw_listed_slot(const bw_step *step, bw_id id) {
    uint32_t place = bw_body_of(step->motion.world, id)->slot;
    return place < step->slots.count && step->slots.at[place].id == id ? &step->slots.at[place]
                                                                       : NULL;
}

/* NULL for a body that stands still, as one does that a filter has moved or removed. */
static inline bw_slot *bw_slot_of(const bw_step *step, bw_id id) {
    bw_slot *slot = bw_listed_slot(step, id);
    return slot && (step->motion.world->changes == step->changes || bw_slot_is_intact(step, slot))
               ? slot
               : NULL;
}

/* NULL too for a body that moves but has not been woken. */
static inline bw_traveller *bw_traveller_of(const bw_step *step, bw_id id) {
    const bw_slot *slot = bw_slot_of(step, id);
    return slot ? slot->traveller : NULL;
}

BW_INLINE bool bw_has_gravity(const bw_world *world) {
    bw_pair gravity = bw_pair_load(world->gravity);
    return !bw_pair_at_most(bw_pair_max(gravity, -gravity), (bw_pair){0, 0});
}

BW_INLINE bw_pair bw_accelerated(const bw_world *world, const bw_traits *traits, bw_kind kind,
                                 double seconds) {
    bw_pair velocity = bw_pair_load(traits->velocity);
    if (kind != BW_ACTOR || !bw_has_gravity(world))
        return velocity;
    for (int axis = 0; axis < 2; axis++) {
        double pull = world->gravity[axis] * traits->gravity_scale;
        if (pull != 0) {
            double gained = velocity[axis] + pull * seconds;
            velocity[axis] =
                pull > 0 ? bw_min(gained, traits->max_fall) : bw_max(gained, -traits->max_fall);
        }
    }
    return velocity;
}

/* `spare` is where it puts the course of a body that is not awake. */
const bw_course *bw_course_of(const bw_step *step, bw_id id, bw_course *spare);

static inline bw_rect bw_course_at(const bw_course *course, double time) {
    if (time >= course->ends || time <= course->begins)
        return time >= course->ends ? course->to : course->from;
    bw_pair min = bw_pair_load(course->from.min);
    bw_pair shift = (bw_pair_load(course->to.min) - min) *
                    ((time - course->begins) / (course->ends - course->begins));
    return bw_rect_of_pairs(min + shift, bw_pair_load(course->from.max) + shift);
}

/* The way of a box as seen from another, which seems to stay at `other_from`. A difference that is
 * all rounding is none. */
BW_INLINE bw_leg bw_relative_leg(const bw_rect *from, const bw_rect *to, const bw_rect *other_from,
                                 const bw_rect *other_to) {
    bw_rect swept = bw_rect_union(from, to);
    bw_leg leg = {*from, *to, .tolerance = bw_tolerance(&swept)};
    bw_pair min = bw_pair_load(to->min), none = {0, 0}, doubt = {leg.tolerance, leg.tolerance};
    bw_pair drift = bw_pair_load(other_to->min) - bw_pair_load(other_from->min);
    bw_pair travel = min - bw_pair_load(from->min) - drift;
    bw_pair length = bw_pair_max(bw_pair_max(travel, -travel), doubt);
    bw_pair_store(leg.travel, bw_pair_where_equal(length, doubt, none, travel));
    leg.to = bw_rect_of_pairs(
        bw_pair_where_equal(length, doubt, bw_pair_load(from->min), min - drift),
        bw_pair_where_equal(length, doubt, bw_pair_load(from->max), bw_pair_load(to->max) - drift));
    return leg;
}

static inline bw_traveller *bw_nth_traveller(const bw_step *step, size_t number) {
    return &step->blocks.at[number / BW_TRAVELLERS_A_BLOCK]
                .travellers[number % BW_TRAVELLERS_A_BLOCK];
}

/* Gives it a straight course to its goal, unless it is awake. NULL when out of memory. */
bw_traveller *bw_wake(bw_step *step, bw_slot *slot);

/* Call it when a traveller has a new course, so that others can find it. */
void bw_publish_course(bw_step *step, bw_traveller *traveller);

/* Shows the visitor at least all that the traveller meets, or that meets it, along that way. */
void bw_visit_neighbours(bw_traveller *traveller, const bw_rect *from, const bw_rect *to,
                         bw_visitor *visit, void *user);

/* soft.c. Changes the goals of the slots, before any is awake. */
void bw_ease_soft_actors(bw_step *step);

/* heap.c. Pushes the actor out of the blockers that it is inside, and lands it, perhaps with others
 * of its heap. Returns a bit for each axis on which it must stay put. One that is left in a heap
 * loses its slot. */
unsigned bw_push_out(bw_motion *motion, bw_id id);

/* agenda.c: what happens next. */

void bw_wait_for(bw_traveller *traveller, bw_chore chore);

/* Ends its course now, so that its goal can change. */
void bw_interrupt(bw_traveller *traveller);

/* Takes all travellers to the end of the step. */
void bw_run_agenda(bw_step *step);

/* meetings.c: what moving bodies do to each other. */

void bw_resolve_meeting(bw_traveller *actor, bw_traveller *obstacle, const bw_meeting *meeting);

/* Gives an actor its side of a contact that `other` has had with it, unless it passes through. */
void bw_touch_back(bw_traveller *traveller, bw_id other, const double normal[2]);

/* Gives contacts with the moving bodies that it runs into just now, on that side. */
void bw_touch_ties(bw_traveller *traveller, const bw_rect *now, int axis, double sign,
                   bw_id except);

/* Call it when its goal on that axis has been cut back from `former`. */
void bw_hold_back(bw_traveller *traveller, int axis, double former);

/* Stops it for the rest of the step. */
void bw_stop_short(bw_traveller *traveller);

void bw_crush(bw_traveller *traveller, bw_id by, const double normal[2]);

/* One that lands on something is carried from then on. */
void bw_board(bw_traveller *rider, const bw_traveller *floor);

/* presses.c: the same where a shape is involved. Normals point at the traveller. */

/* False if neither can do anything about it. */
bool bw_resolve_shaped_meeting(bw_traveller *actor, bw_traveller *obstacle, bw_pair normal);
bool bw_overpowers(const bw_traveller *traveller, bw_id id, bw_pair direction);
/* The force with which a body that closes in pushes the traveller, which notes the hardest. */
bw_force bw_take_press(bw_traveller *traveller, bw_id id, bw_pair normal);
/* The traveller cannot give way. An actor then stops pushing it, and a solid crushes it. */
void bw_withstand(bw_traveller *traveller, bw_id id, bw_pair normal);
/* Zero for any other body. */
bw_pair bw_velocity_of_actor(const bw_step *step, bw_id id);
/* Gives the body its side of the mover's contact, if it is an actor. */
void bw_touch_actor(const bw_mover *mover, bw_id id, bw_pair normal);

/* riders.c: carrying, and the end of a push. */

/* Works out afresh what carries it and whether it is still pushed. `released` is an axis on which
 * it no longer is, or -1. */
void bw_review(bw_traveller *traveller, int released);

/* Has those reviewed that rest on it or that it pushes. */
void bw_notify_dependents(bw_traveller *traveller);

/* passings.c. Lists the enters and exits of the whole step, in order. */
void bw_find_passings(bw_step *step);

#endif
