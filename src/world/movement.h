/* Moving the bodies of a world, and what they met. */
#ifndef BW_WORLD_MOVEMENT_H
#define BW_WORLD_MOVEMENT_H

#include "world/world.h"

enum {
    BW_MOST_TURNS = 32,          /* blockers that deflect one move; it ends at the last */
    BW_MOST_CONTACTS = 64,       /* kept of one move */
    BW_MOST_LEGS = 1024,         /* straight parts of one move, of which each slope is one */
    BW_MOST_DISTURBANCES = 4096, /* filter calls that change the world; then all blocks */
    BW_LONGEST_PUSH = 64,        /* actors in a row */
    BW_MOST_DEFLECTIONS = 32,    /* of an actor by moving bodies in a step; it then stops short */
    BW_MOST_FORCINGS = 128,      /* after which not even a solid moves it */
    BW_SPARE_EVENTS = 65536,     /* kept undrained, plus BW_EVENTS_PER_BODY; the oldest go */
    BW_EVENTS_PER_BODY = 4
};

/* Stands for the owner's filters. It may change the world, and returns false on failure, which
 * undoes the movement under way. */
typedef struct bw_filter {
    /* `given` asks for the filter passed with the call rather than the item's own. */
    bool (*ask)(void *user, bw_id item, bw_id other, bool given, bw_response *answer);
    void *user;
    bool given; /* whether the call has one */
} bw_filter;

typedef struct bw_outcome {
    double position[2];
    uint32_t contact_count;
} bw_outcome;

typedef struct bw_contact {
    bw_id other;
    double normal[2];
} bw_contact;

typedef enum bw_event_kind {
    BW_EVENT_HIT,
    BW_EVENT_ENTER,
    BW_EVENT_EXIT,
    BW_EVENT_CRUSH
} bw_event_kind;

typedef struct bw_event {
    bw_event_kind kind;
    bw_id item;
    bw_contact contact;
} bw_event;

bw_status bw_world_move(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                        bw_outcome *outcome);
bw_status bw_world_check(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                         bw_outcome *outcome);
bw_status bw_world_resolve(bw_world *world, bw_id id, const bw_filter *filter, double position[2]);

/* For solids and one-ways. */
bw_status bw_world_drive(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter);

/* Not while the world is busy. A step that fails has changed nothing, unless memory ran out at its
 * very end. With BW_OUT_OF_RANGE, `culprit` is the body that would go too far. */
bw_status bw_world_step(bw_world *world, double seconds, const bw_filter *filter, bw_id *culprit);

/* The working memory that a world keeps from one step to the next. */
typedef struct bw_step bw_step;
void bw_step_destroy(bw_step *step);

/* The blocker against the side that faces `sign` along `axis`, or BW_NO_ID. */
bw_status bw_world_touching(bw_world *world, bw_id id, int axis, int sign, const bw_filter *filter,
                            bw_id *other);
/* With its bounds at `rect`. A body that is no box keeps its size. */
bw_status bw_world_fits(bw_world *world, bw_id id, const bw_rect *rect, const bw_filter *filter,
                        bool *fits);

/* Counted from 0; NULL past the last. */
const bw_contact *bw_world_contact(const bw_world *world, bw_id id, size_t position);

/* Takes the oldest event. Its ids are good until the next reap. */
bool bw_world_next_event(bw_world *world, bw_event *event);

#endif
