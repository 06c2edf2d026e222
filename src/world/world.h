/* A 2D set of bodies. queries.h asks where they are, and movement.h moves them. */
#ifndef BW_WORLD_WORLD_H
#define BW_WORLD_WORLD_H

#include "geometry/kinds.h"
#include "world/index.h"

typedef struct bw_world bw_world;

typedef enum bw_kind {
    BW_SOLID,
    BW_ACTOR,
    BW_TRIGGER,
    BW_ONE_WAY
} bw_kind;

typedef enum bw_response {
    BW_SLIDE,
    BW_STOP,
    BW_BOUNCE,
    BW_SOFT, /* a mover never has it: it slides, and actors are no blockers to it */
    /* Only a filter gives these. */
    BW_PASS,
    BW_USUAL
} bw_response;

/* The size is kept beside the corners because their difference drifts by rounding. */
typedef struct bw_placement {
    bw_rect rect;
    double size[2];
    const bw_shape *shape; /* which has those bounds, and is copied; NULL for a box */
} bw_placement;

static inline bw_placement bw_placement_of_box(const bw_box *box) {
    return (bw_placement){bw_rect_of_box(box),
                          {box->max[BW_X] - box->min[BW_X], box->max[BW_Y] - box->min[BW_Y]},
                          NULL};
}

/* For a 2D box, circle, segment, polygon or path, which must outlast the result. */
bw_placement bw_placement_of_shape(const bw_shape *shape);

/* The settings that most bodies leave alone. */
typedef struct bw_traits {
    double velocity[2], gravity_scale, max_fall;
    double slope[2]; /* 1, 1 for a plain box */
    double nudge, bounciness;
    double max_slope; /* in radians; negative unless it is given */
} bw_traits;

typedef struct bw_body_settings {
    bw_kind kind;
    bw_response response;
    uint32_t layer, mask;
    bool filtered, reports, pushes;
    bw_traits traits;
} bw_body_settings;

extern const bw_body_settings bw_default_body;

/* Both give NULL when out of memory. The context is copied. */
bw_world *bw_world_create(const bw_context *context);
bw_world *bw_world_copy(const bw_world *world);
void bw_world_destroy(bw_world *world);

/* Exchanges the contents of two worlds, neither of them busy. The second has never been asked for
 * a way. */
void bw_world_swap(bw_world *a, bw_world *b);

/* Whether a movement is under way, which is so inside its filter. */
bool bw_world_is_busy(const bw_world *world);

/* Its ids are the bodies' ids. Search it freely, but change it through the world alone. */
bw_index *bw_world_index(bw_world *world);

double *bw_world_gravity(bw_world *world);

bw_status bw_world_add(bw_world *world, const bw_placement *placement,
                       const bw_body_settings *settings, bw_id *id);
bw_status bw_world_set(bw_world *world, bw_id id, const bw_placement *placement);
const double *bw_world_size(const bw_world *world, bw_id id);

/* Whether it is no box. The shape's outline lasts until the body is next set, or reaped. */
bool bw_world_is_shaped(const bw_world *world, bw_id id);
bw_shape bw_world_shape(const bw_world *world, bw_id id);
/* The same as a chain. A slope is a polygon if `with_slope`, and else its box. */
bw_chain bw_world_chain(const bw_world *world, bw_id id, bool with_slope);

bw_body_settings bw_world_settings(const bw_world *world, bw_id id);
bw_status bw_world_configure(bw_world *world, bw_id id, const bw_body_settings *settings);
const double *bw_world_slope(const bw_world *world, bw_id id);
const double *bw_world_velocity(const bw_world *world, bw_id id);
bw_status bw_world_set_velocity(bw_world *world, bw_id id, const double velocity[2]);

/* The id stays taken while a contact or event names it, so that its owner can still say whose. */
bw_status bw_world_remove(bw_world *world, bw_id id);

/* Frees and returns a removed id that nothing names any more, or BW_NO_ID. */
bw_id bw_world_reap(bw_world *world);

/* Rises whenever a body is added or changes its place. */
uint64_t bw_world_changes(const bw_world *world);

size_t bw_world_pending_events(const bw_world *world);

/* Whether a step has any body to move. */
bool bw_world_has_movers(const bw_world *world);

/* Whether no body has a velocity, no actor a filter that might change its mind, and none may
 * still be eased apart. */
bool bw_world_is_still(const bw_world *world);

#endif
