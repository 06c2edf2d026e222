/* What a world holds, for the files of this folder alone. */
#ifndef BW_WORLD_STATE_H
#define BW_WORLD_STATE_H

#include "base/arrays.h"
#include "world/movement.h"
#include "world/scratch.h"

enum {
    BW_FILTERED = 1 << 0,
    BW_REPORTS = 1 << 1,
    BW_PUSHES = 1 << 2,
    BW_SLOPED = 1 << 3,
    BW_CRUSHED = 1 << 4,
    BW_REMOVED = 1 << 5,
    BW_REAPABLE = 1 << 6,
    BW_LIMITS_SLOPE = 1 << 7 /* it has a max_slope of its own */
};

typedef enum bw_build {
    BW_BOXY,
    BW_ROUND,
    BW_ANGULAR /* a segment, polygon or path */
} bw_build;

typedef struct bw_contour bw_contour;

typedef struct bw_contour_link {
    bw_contour *contour;
} bw_contour_link;

/* All that a wall needs. */
typedef struct bw_body {
    double size[2];
    uint32_t layer, mask;
    uint32_t details; /* in that pool, or 0 */
    uint32_t holds;   /* the contacts and events that name it */
    uint32_t slot;    /* cached place among the bodies that a step moves; checked before use */
    uint8_t kind, response, flags, build;
} bw_body;

typedef enum bw_roster_kind {
    BW_UNLISTED,
    BW_DRIVEN, /* solids, one-ways and triggers that have a velocity */
    BW_ACTORS,
    BW_ROSTER_KINDS
} bw_roster_kind;

/* What a body gets once it has a trait, a contact or a trigger. */
typedef struct bw_details {
    uint32_t first_contact, first_visit;
    uint8_t roster, crush_axis;
    int8_t crush_sign; /* 0 if no press crushed it */
    uint32_t roster_place;
    bw_traits traits;
    /* Cached indices, checked before use. */
    uint32_t list_place; /* among a drive's riders or a heap's members */
    uint32_t landing;    /* in the journal */
    uint32_t visit;      /* among the visits: that with the body that moved last */
    uint32_t trap_event; /* among the events */
} bw_details;

typedef struct bw_contact_record {
    uint32_t next;
    bw_contact contact;
} bw_contact_record;

/* An item inside a trigger. It is in a list of each, which `bw_visit_role` tells apart. */
typedef struct bw_visit {
    bw_id body[2];
    uint32_t next[2], previous[2];
} bw_visit;

/* The bodies that a step moves, so that it costs nothing for the rest. */
typedef struct bw_roster {
    BW_ARRAY(bw_id) ids; /* BW_NO_ID where one has left */
    size_t holes;
    bool unsorted;
} bw_roster;

typedef struct bw_layers bw_layers;
typedef struct bw_change_log bw_change_log;

struct bw_world {
    bw_context context;
    bw_index *index;
    double gravity[2];
    size_t trigger_count, slope_count, soft_count;
    size_t shape_count; /* the bodies that are no boxes, and those with a max_slope */
    uint32_t steps_taken;
    uint32_t lacked_layers; /* the bits that some body has been without */

    BW_ARRAY(bw_body) bodies;           /* by id */
    BW_ARRAY(bw_contour_link) contours; /* by id, as far as the last that has had one */
    BW_ARRAY(bw_details) details;
    BW_ARRAY(bw_contact_record) contacts;
    BW_ARRAY(bw_visit) visits;
    BW_ARRAY(bw_event) events;
    size_t events_taken;
    BW_ARRAY(bw_id) reapable; /* has room for every removed body */
    size_t removed_count;
    bw_roster rosters[BW_ROSTER_KINDS];

    /* The rest is not part of a copy. */
    unsigned busy;             /* movements under way, one inside another's filter */
    uint64_t changes;          /* rises whenever a body comes, goes, moves or is configured */
    bw_layers *layers;         /* the bodies grouped by layer, or NULL */
    bw_change_log *change_log; /* or NULL */
    uint64_t changes_before_step;
    size_t waste; /* bodies that searches found outside their masks */
    bw_scratch scratch;
};

static inline bw_body *bw_body_of(const bw_world *world, bw_id id) {
    return &world->bodies.at[id];
}

static inline bool bw_is_removed(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->flags & BW_REMOVED;
}

/* Only for a body that has details, as every actor does. */
static inline bw_details *bw_details_of(const bw_world *world, bw_id id) {
    return &world->details.at[bw_body_of(world, id)->details];
}

static inline const bw_traits *bw_traits_of(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->details ? &bw_details_of(world, id)->traits
                                          : &bw_default_body.traits;
}

static inline int bw_visit_role(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->kind == BW_TRIGGER;
}

/* Whether both are actors and one is soft, so that neither blocks the other. */
static inline bool bw_is_soft_pair(const bw_world *world, bw_id id, bw_id other) {
    const bw_body *one = bw_body_of(world, id), *two = bw_body_of(world, other);
    return world->soft_count > 0 && one->kind == BW_ACTOR && two->kind == BW_ACTOR &&
           (one->response == BW_SOFT || two->response == BW_SOFT);
}

/* bodies.c */
void bw_place_body(bw_world *world, bw_id id, const bw_rect *rect);
/* Puts the roster in the order added. For when the world is not busy. */
bw_status bw_roster_tidy(bw_world *world, bw_roster_kind kind);

/* records.c */
/* 0 when out of memory. */
uint32_t bw_take_details(bw_world *world);
bool bw_ensure_details(bw_world *world, bw_id id);
void bw_mark_reapable(bw_world *world, bw_id id);
void bw_clear_contacts(bw_world *world, bw_id id);
/* `last` is the record that this gave for the body's previous contact, or 0. */
bool bw_append_contact(bw_world *world, bw_id id, const bw_contact *contact, uint32_t *last);
bool bw_queue_event(bw_world *world, bw_event_kind kind, bw_id item, const bw_contact *contact);

/* triggers.c */
bool bw_end_visits(bw_world *world, bw_id id);
/* These report an enter and an exit. A pair is an item and then a trigger. The first gives the
 * record of the visit; it gives 0, and the second false, when out of memory. */
uint32_t bw_begin_visit(bw_world *world, const bw_id pair[2], const double normal[2]);
bool bw_end_visit(bw_world *world, uint32_t visit);

/* Pushes on the scratch hits each trigger that the item is inside, or each item inside the trigger.
 * False when out of memory. */
bool bw_push_visits(bw_world *world, bw_id id);

/* Reports the triggers entered and left as the body, or trigger, goes straight between two places.
 */
bw_status bw_sense(bw_world *world, bw_id id, const bw_rect *from, const bw_rect *to);

#endif
