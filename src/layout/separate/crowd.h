/* The boxes being separated, and the steps that work on them.
 *
 * The hard part is choosing, for each pair that would collide, the axis on which it parts. Pushing
 * pairs apart against a fading pull home makes that choice (relax.c); each axis is then a convex
 * problem (settle.c). Several tries are made where the size allows, and the best part of
 * each is kept (search.c). All of this allows overlaps within `tolerance`, which are then trimmed
 * away (separate.c). */
#ifndef BW_LAYOUT_SEPARATE_CROWD_H
#define BW_LAYOUT_SEPARATE_CROWD_H

#include "layout/job.h"
#include "layout/neighbours.h"
#include "layout/separate.h"

/* A box's top left corner. A layout is an array of them, by box. */
typedef struct bw_spot {
    double at[2];
} bw_spot;

typedef struct bw_member {
    double home[2];
    double size[2];         /* with the gap */
    double low[2], high[2]; /* where its corner may go; both are home if it is pinned */
    bool pinned;
} bw_member;

typedef struct bw_crowd {
    bw_job job;
    const bw_member *members;
    uint32_t count;
    double mean_size[2], tolerance;
    bw_rect room;  /* for the boxes with their gaps; infinite without bounds */
    bool confined; /* by bounds or pins, so that a try can fail */
} bw_crowd;

static inline double bw_confine(const bw_member *member, int axis, double position) {
    return bw_clamp(position, member->low[axis], member->high[axis]);
}

static inline bw_rect bw_member_rect(const bw_member *member, bw_spot spot) {
    return (bw_rect){{spot.at[BW_X], spot.at[BW_Y]},
                     {spot.at[BW_X] + member->size[BW_X], spot.at[BW_Y] + member->size[BW_Y]}};
}

/* A negative margin shrinks it, to no less than nothing. */
static inline bw_rect bw_member_rect_with_margin(const bw_member *member, bw_spot spot,
                                                 double margin) {
    bw_rect rect = bw_member_rect(member, spot);
    bw_pair min = bw_pair_load(rect.min) - margin;
    return bw_rect_of_pairs(min, bw_pair_max(bw_pair_load(rect.max) + margin, min));
}

static inline double bw_member_area(const bw_member *member) {
    return member->size[BW_X] * member->size[BW_Y];
}

static inline double bw_member_cost(const bw_member *member, bw_spot spot) {
    double x = spot.at[BW_X] - member->home[BW_X], y = spot.at[BW_Y] - member->home[BW_Y];
    return x * x + y * y;
}

typedef struct bw_couple {
    uint32_t first, second;
} bw_couple;

/* Start it zeroed, and free it with BW_RELEASE. */
typedef struct bw_couples {
    bw_couple *at;
    size_t count, capacity;
    bool incomplete;
} bw_couples;

/* separate.c. As bw_layout_separate, but blind to obstacles. */
bw_status bw_separate_boxes(const bw_context *context, bw_rect *boxes, uint32_t count,
                            const bw_separate_options *options, bw_separate_failure *failure);

/* couples.c. Lists the overlapping pairs, but in a dense pile only some for each rectangle. */
void bw_find_couples(bw_job *job, const bw_rect *rects, uint32_t count, bw_couples *couples);
/* The same for the boxes of a layout. */
void bw_list_couples(bw_crowd *crowd, const bw_spot *layout, double margin, bw_couples *couples);

/* spread.c. Thins out piles that are far too dense for pushing to undo. */
void bw_spread(bw_crowd *crowd, bw_spot *layout);

/* relax.c. First shakes the boxes by up to `jitter` mean sizes. */
void bw_relax(bw_crowd *crowd, bw_spot *layout, double jitter);

/* settle.c. Returns whether the layout is then free of overlaps. */
bool bw_settle(bw_crowd *crowd, bw_spot *layout, int first_axis);
/* The same without pushing first: each pair parts on the axis where it overlaps less. It looks at
 * every pair. */
bool bw_settle_by_depth(bw_crowd *crowd, bw_spot *layout, int first_axis);
/* For a layout that is free of them already. */
void bw_tighten(bw_crowd *crowd, bw_spot *layout, int first_axis);

/* search.c. False if it found no layout without overlaps. */
bool bw_search(bw_crowd *crowd, bw_spot *best);

#endif
