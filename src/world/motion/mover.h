/* A movement under way.
 *
 * One call is a bw_motion, in which one or more bw_movers travel: the body itself and those that it
 * pushes or carries. They write what they do to a journal. Only at the end is that turned into
 * contacts and events, or undone, as it is for `check` and when a filter fails. */
#ifndef BW_WORLD_MOTION_MOVER_H
#define BW_WORLD_MOTION_MOVER_H

#include "world/nearby.h"
#include "world/shaped.h"

typedef struct bw_motion {
    bw_world *world;
    const bw_filter *filter;
    size_t journal_base;
    bw_status status; /* the first failure; all work then winds down */
    int shoves_left;
    /* While the bodies of a step travel; else all zero. */
    bw_step *step;
    double seconds;
    double now;      /* from 0 to 1 */
    bool only_still; /* searches leave out what travels. Otherwise they see it where it is now */
} bw_motion;

typedef struct bw_mover {
    bw_motion *motion;
    const struct bw_mover *cause; /* what pushes or carries it */
    bw_id id;
    uint32_t mask;
    bw_response response;
    bool filtered, pushes;
    bool superseded; /* a filter removed it or put it elsewhere, and that stands */
    int disturbed;   /* how many calls of its filter changed the world */
    int depth;       /* the number of causes */
    double nudge, bounciness;
    double velocity[2]; /* only a step changes it */
    double imposed[2];  /* how far carrying and pushing would take it in a whole step */
    double size[2];
    bw_rect start, rect; /* the index has it at `start` until it lands */
    uint64_t serial;
    bool has_answers;
    bool leaves_shapes, ignores_shapes; /* a sweep leaves out those that it is inside, or all */
    uint32_t contact_count;
    /* Links into the journal. A bounce makes it forget its contacts, so they can count again. */
    size_t last_contact, first_leg, last_leg;
} bw_mover;

static inline bool bw_motion_goes_on(const bw_motion *motion) {
    return motion->status == BW_OK;
}

static inline bool bw_mover_goes_on(const bw_mover *mover) {
    return bw_motion_goes_on(mover->motion) && !mover->superseded;
}

static inline void bw_motion_note(bw_motion *motion, bw_status status) {
    if (motion->status == BW_OK)
        motion->status = status;
}

static inline void bw_motion_push_hit(bw_motion *motion, bw_id id, bw_hit hit) {
    if (!bw_push_hit(motion->world, id, hit))
        bw_motion_note(motion, BW_NO_MEMORY);
}

static inline bw_rect bw_mover_at(const bw_mover *mover, const double position[2]) {
    return bw_rect_moved(&mover->rect, mover->size, position);
}

static inline bw_rect bw_mover_at_pair(const bw_mover *mover, bw_pair position) {
    return bw_mover_at(mover, (double[]){position[BW_X], position[BW_Y]});
}

/* False once a filter has removed the body or put it elsewhere. */
static inline bool bw_is_still_at(const bw_world *world, bw_id id, const bw_rect *rect) {
    return !bw_is_removed(world, id) && bw_rect_equals(bw_index_rect(world->index, id), rect);
}

/* traffic.c: the bodies of a step, as a search sees them. */
bool bw_is_travelling(const bw_step *step, bw_id id);
bw_rect bw_rect_now(const bw_step *step, bw_id id);
bw_status bw_visit_traffic(const bw_mover *mover, const bw_leg *leg, double after,
                           bw_visitor *visit, void *user);

/* How far the body would go in the rest of the step, if nothing changed. */
void bw_find_drift(const bw_motion *motion, bw_id id, double drift[2]);

static inline bw_rect bw_seen_rect(const bw_motion *motion, bw_id id) {
    return !motion->step || motion->only_still ? *bw_index_rect(motion->world->index, id)
                                               : bw_rect_now(motion->step, id);
}

static inline bw_obstacle bw_seen_obstacle(const bw_mover *mover, bw_id id) {
    bw_rect rect = bw_seen_rect(mover->motion, id);
    return bw_obstacle_for(mover->motion->world, mover->id, id, &rect);
}

static inline bw_obstacle bw_seen_as_shape(const bw_mover *mover, bw_id id) {
    bw_rect rect = bw_seen_rect(mover->motion, id);
    return bw_shaped_obstacle(mover->motion->world, mover->id, id, &rect);
}

/* As bw_visit_along and bw_visit_within, for the mover's mask. They note a failure. */
static inline void bw_look_along(const bw_mover *mover, const bw_leg *leg, double after,
                                 bw_visitor *visit, void *user) {
    bw_motion *motion = mover->motion;
    bw_motion_note(
        motion, motion->step ? bw_visit_traffic(mover, leg, after, visit, user)
                             : bw_visit_along(motion->world, leg, mover->mask, after, visit, user));
}

static inline void bw_look_within(const bw_mover *mover, const bw_rect *window, bw_visitor *visit,
                                  void *user) {
    bw_motion *motion = mover->motion;
    bw_motion_note(
        motion, motion->step ? bw_visit_traffic(mover, &(bw_leg){*window, *window, .tolerance = 0},
                                                -1, visit, user)
                             : bw_visit_within(motion->world, window, mover->mask, visit, user));
}

/* journal.c */
bw_motion bw_motion_begin(bw_world *world, const bw_filter *filter);
/* Commits the journal, or undoes it if `keep` is false or the motion did not go on. */
bw_status bw_motion_end(bw_motion *motion, bool keep);
/* The parts of committing, false when out of memory. `last` is as for bw_append_contact. A mark
 * says whether an actor is crushed; other entries are passed over. */
bool bw_commit_contact(bw_world *world, const bw_entry *entry, uint32_t *last);
bool bw_commit_mark(bw_world *world, const bw_entry *entry);

void bw_motion_write(bw_motion *motion, const bw_entry *entry);
void bw_mover_begin(bw_mover *mover, bw_motion *motion, const bw_mover *cause, bw_id id);
void bw_mover_go(bw_mover *mover, const bw_rect *to);
void bw_mover_touch(bw_mover *mover, bw_id other, const double normal[2], bw_response response);
/* Puts it in the index where it has got to. */
void bw_mover_land(bw_mover *mover);

/* filters.c */
/* Whether the body pushes or carries the mover, directly or through others. */
bool bw_is_cause(const bw_mover *mover, bw_id other);
/* Whether the body is a cause that cannot be in the mover's way, or is known to let it pass. */
bool bw_is_excused(const bw_mover *mover, bw_id other);

/* Whether the body could block the mover, as far as is known without asking a filter. */
static inline bool bw_may_block(const bw_mover *mover, bw_id other) {
    const bw_motion *motion = mover->motion;
    return other != mover->id && bw_is_in_mask(motion->world, other, mover->mask) &&
           bw_body_of(motion->world, other)->kind != BW_TRIGGER &&
           !bw_is_soft_pair(motion->world, mover->id, other) &&
           !(motion->only_still && bw_is_travelling(motion->step, other)) &&
           !((mover->cause || mover->has_answers) && bw_is_excused(mover, other));
}

/* What the mover does on meeting the body: never BW_USUAL, and BW_PASS if it cannot go on. */
bw_response bw_ask(bw_mover *mover, bw_id other);
/* From now on the body does not block the mover, whatever its filter says. */
void bw_let_pass(bw_mover *mover, bw_id other);

/* True the first time only. */
bool bw_first_shove(bw_mover *mover, bw_id other);
bool bw_has_shoved(const bw_mover *mover, bw_id other);

/* blockers.c */
/* Pushes on the scratch hits what stops the leg first, then all that it meets on that face at the
 * same moment. Corners and grazes have become faces. False, with nothing pushed, for a free leg. */
bool bw_push_first_hits(bw_mover *mover, const bw_leg *leg);
/* Whether a corner or a graze blocks. It then has its response, and its axis. */
bool bw_confirm_hit(bw_mover *mover, const bw_leg *leg, bw_hit *hit);

bool bw_is_free(bw_mover *mover, const bw_rect *from, const bw_rect *to);
/* Pushes the blockers that `rect` is inside, in the order added, up to `most`. */
size_t bw_push_blockers_in(bw_mover *mover, const bw_rect *rect, size_t most);
bw_id bw_first_blocker_in(bw_mover *mover, const bw_rect *rect);
bw_id bw_blocker_against(bw_mover *mover, int axis, int sign);

/* way_out.c. The mover is inside the blockers among the scratch hits from `base` on. */
/* The nearest clear place, whatever lies between; false if that is further than `limit`. */
bool bw_find_nearest_clear(bw_mover *mover, size_t base, double limit, bw_rect *clear);
/* The nearest one that it can go straight to without crossing any other blocker. */
bool bw_find_way_out(bw_mover *mover, size_t base, bw_rect *clear);
/* Ends a rounding error early, so that a place of just the mover's size can be reached. */
bw_leg bw_leg_short_of(const bw_mover *mover, const bw_rect *to);

/* shaped_way_out.c. Among shapes, these take the place of both searches above. */
bool bw_is_among_shapes(const bw_mover *mover);
bool bw_find_way_among_shapes(bw_mover *mover, size_t base, bool jumps, bw_rect *clear);

/* escape.c */
enum {
    BW_BOTH_AXES = 1 << BW_X | 1 << BW_Y
};
/* Pushes the mover out of all that it is inside, or else crushes it. Returns a bit (1 << axis) for
 * each axis on which it must stay put. */
unsigned bw_get_clear(bw_mover *mover);
/* The same for the scratch hits from `base` on, but it leaves crushing to the caller. */
unsigned bw_leave_blockers(bw_mover *mover, size_t base);
/* Takes it to the nearest clear place, through anything and without contacts. */
void bw_jump_clear(bw_mover *mover);
/* Each writes to the journal only if it changes whether the mover is crushed. */
void bw_note_trapped(const bw_mover *mover, bw_id by);
void bw_note_free(const bw_mover *mover);

/* support.c */
static inline bool bw_falls_down(const bw_world *world, bw_id id) {
    return world->gravity[BW_Y] * bw_traits_of(world, id)->gravity_scale > 0;
}

/* By the world's gravity, or by that of a game which moves it down itself. */
bool bw_has_weight(const bw_world *world, bw_id id);
/* Whether the floor is a one-way that the body has not landed on, but is on its way up through. */
bool bw_rises_through(const bw_world *world, bw_id id, bw_id floor);
/* Whether each is in the other's mask, and whether the actor's filter agrees too. */
bool bw_may_move_actor(const bw_world *world, bw_id by, bw_id actor);
bool bw_accepts(const bw_mover *cause, bw_id actor, bw_id by);
/* Pushes on the scratch hits the actors that rest on the carrier, in the order added. */
void bw_push_riders(bw_motion *motion, bw_id carrier);
/* Whether more of the actor stands on other ground than on the carrier. */
bool bw_is_held_by_ledge(const bw_mover *cause, bw_id id, bw_id carrier);

/* travel.c */

typedef struct bw_foothold {
    bw_id slope; /* that the next leg follows, or BW_NO_ID if that leg is level */
    bool rises;
    bool drifts; /* the ground is moving */
    bw_obstacle obstacle;
    double end[2];
    double share; /* of the rest of the way, which the leg takes */
} bw_foothold;

/* A leg along a shape. */
typedef struct bw_steered {
    double wish[2]; /* the way to the goal as the leg began */
    double rest[2]; /* what it does instead, of which the leg is `share` */
    double share, began;
    double drop[2]; /* the most that takes it back onto a curve afterwards */
    bool drops_to_floor;
} bw_steered;

typedef struct bw_trip {
    bw_mover *mover;
    double goal[2];
    bw_leg leg;
    union {
        bw_foothold footing; /* unless the leg is steered */
        bw_steered steered;
    };
    int turns;
    int16_t stuck_axis; /* of the latest bounce, if it came at once; else -1 */
    uint16_t stalls;    /* hits on shapes in a row that made no headway */
    bool may_descend;
    bool on_foot; /* it follows slopes that move */
    bool has_met_shape, must_drop;
    bool is_steered;  /* for the rest of a step, also among boxes */
    bool only_slides; /* stopping or bouncing has not got it off a shape */
} bw_trip;

void bw_trip_begin(bw_trip *way, bw_mover *mover, const double goal[2]);

/* A trip goes on by turns: plan a leg, then meet its first hits, which are from `base` on among the
 * scratch hits, or else advance to its end. */
void bw_plan_leg(bw_trip *way);
void bw_meet(bw_trip *way, size_t base);
void bw_advance(bw_trip *way, const double position[2]);

/* Slips round a corner that is missed by little, if the way beyond it is open. */
bool bw_slip(bw_trip *way, const bw_hit *hit, double forward);

static inline double bw_along_leg(const bw_leg *leg, int axis, double t) {
    double from = leg->from.min[axis], to = leg->to.min[axis];
    double position = from + t * leg->travel[axis];
    return to > from ? bw_min(position, to) : bw_max(position, to);
}

/* The whole of a trip. */
void bw_travel(bw_mover *mover, const double goal[2]);

typedef enum bw_shove_kind {
    BW_ALONE,
    BW_CARRIED, /* it takes along what it bears */
    BW_PUSHED   /* and pushes actors in its way */
} bw_shove_kind;

/* Moves an actor along one axis as far as it can towards `position`, and lands it. */
void bw_shove(bw_mover *cause, bw_id id, int axis, double position, bw_shove_kind kind);
void bw_shove_to(bw_mover *cause, bw_id id, const double goal[2], bw_shove_kind kind);

/* steering.c. Plans a leg along the shapes that the mover touches; false if it needs none. */
bool bw_steer(bw_trip *way);

/* shaped_travel.c */
void bw_meet_shape(bw_trip *way, const bw_hit *hit);
/* Moves the goal for having got that far along a steered leg. */
void bw_spend_wish(bw_trip *way, const double position[2]);
/* Takes it back onto the curve whose tangent it has followed. */
void bw_drop(bw_trip *way);
/* Shoves an actor that it touches out of its way, once; false if it did not. */
bool bw_shove_aside(bw_trip *way, bw_id id, bw_pair normal);
/* The position, but exactly against the face if that is level or upright. */
bw_pair bw_flush_with(const bw_mover *mover, const bw_touch *touch, bw_pair position);

/* move.c */
/* Begins and commits a motion together with its first mover. */
void bw_begin_alone(bw_world *world, bw_id id, const bw_filter *filter, bw_motion *motion,
                    bw_mover *mover);
bw_status bw_end_alone(bw_mover *mover);

/* responses.c: what meeting a face does to a mover's own motion, as against what is imposed. */

static inline double bw_own_rest(const bw_trip *way, int axis) {
    const bw_mover *mover = way->mover;
    return way->goal[axis] - mover->rect.min[axis] -
           mover->imposed[axis] * (1 - mover->motion->now);
}

/* Changes its velocity. `ahead` is that of an actor that it has met, or NULL. */
void bw_deflect(bw_mover *mover, const double normal[2], bw_response response, const double *ahead);

/* At a shape, one that is no faster than two steps of falling make it slides and does not bounce.
 * Otherwise it would rattle in a wedge for ever. */
bw_response bw_response_to(const bw_mover *mover, bw_response usual, bw_pair normal);

/* These change the goal, and the first also the velocity. False if it was not going that way. */
bool bw_rebound(bw_trip *way, const double normal[2], bool off_actor);
bool bw_halt(bw_trip *way, const double normal[2]);

#endif
