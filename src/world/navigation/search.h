/* A search over a chart's bends, outward from a goal. It goes only as far as it is asked to, and
 * can be asked again for another start. */
#ifndef BW_WORLD_NAVIGATION_SEARCH_H
#define BW_WORLD_NAVIGATION_SEARCH_H

#include "world/navigation/queue.h"

/* Where ways end. A goal with `within` is a circle that is met square on, and also a point wherever
 * that circle meets a solid. One that is beside an arc has two more that lead to it. */
typedef struct bw_end {
    bw_stored_pair at;
    bw_stand stand;
    double radius;
    double rest;   /* what a way is longer by than the distance to `at` */
    uint32_t next; /* the stop that it leads to, or 0 */
    bw_sight sight;
} bw_end;

/* A stop is a bend, or with this bit an end. */
#define BW_END_BIT UINT32_C(0x80000000)

/* It counts only for a bend that has a distance. */
typedef struct bw_label {
    uint32_t next;      /* the stop that its way goes on to */
    uint32_t rank : 31; /* in the order settled, from 1; 0 until then */
    uint32_t side : 1;  /* on which ways come to it, if they are to be taut */
} bw_label;

/* Start it zeroed. */
typedef struct bw_way_search {
    bw_chart *chart;
    bw_goal goal;
    /* If it serves one start alone, it heads for that, as A* does. */
    bool has_one_start;
    bw_stored_pair start;
    BW_ARRAY(bw_end) ends;
    /* These three are by bend. */
    BW_ARRAY(double) distances; /* to the goal; infinite until it is reached */
    BW_ARRAY(bw_label) labels;
    BW_ARRAY(bool) is_seen; /* from the start in hand */
    BW_ARRAY(uint32_t) reached, settled, seen;
    bw_queue open;
} bw_way_search;

/* The first stop of a way, and its length; infinite if there is none. */
typedef struct bw_way {
    double distance;
    uint32_t stop;
    bool has_lead; /* which comes before that stop */
    bw_pair lead;
} bw_way;

/* Ways that differ by no more than rounding are equal, and the one found first stays. */
static inline bool bw_is_shorter(double distance, double than) {
    return distance * (1 + 1e-13) + 5e-11 < than;
}

/* Finds the ends and the bends that see them. The search has its chart, its goal and any start. */
void bw_begin_way_search(bw_way_search *search);
void bw_release_way_search(bw_way_search *search, const bw_context *context);

/* For a point that is free, and not yet at the goal. */
bw_way bw_find_way(bw_way_search *search, bw_pair from);

/* No way through a bend that is yet to be settled is shorter. */
static inline double bw_frontier_of(bw_way_search *search) {
    return bw_queue_least(&search->open, search->chart);
}

static inline bool bw_is_at_goal(const bw_goal *goal, bw_pair point) {
    bw_pair way = bw_pair_load(goal->at) - point;
    return bw_same(way, (bw_pair){0, 0}) ||
           (goal->within > 0 && bw_length(way) <= goal->within + bw_tolerance_near(point));
}

/* Where a way from that point meets the end. */
static inline bw_pair bw_point_of_end(const bw_end *end, bw_pair from) {
    return end->radius > 0 ? end->at + bw_unit(from - end->at) * end->radius : end->at;
}

/* 0 after the last. */
static inline uint32_t bw_stop_after(const bw_way_search *search, uint32_t stop) {
    return stop & BW_END_BIT ? search->ends.at[stop & ~BW_END_BIT].next
                             : search->labels.at[stop].next;
}

static inline bw_pair bw_place_of(const bw_way_search *search, uint32_t stop, bw_pair from) {
    return stop & BW_END_BIT ? bw_point_of_end(&search->ends.at[stop & ~BW_END_BIT], from)
                             : search->chart->waypoints.at[stop].at;
}

/* Where to send a walker for that stop. */
bw_stand bw_stand_for(bw_way_search *search, uint32_t stop, bw_pair from);

/* The sides of a settled bend on which ways can come to it, as a range; and for a sharp one, the
 * direction in which its own way comes from the goal. Any that turns the other way is not taut. */
typedef struct bw_approaches {
    int first_side, last_side;
    bw_pair straight_on; /* zero if all of the cone counts */
} bw_approaches;

bw_approaches bw_approaches_to(const bw_way_search *search, uint32_t bend);

/* ends.c */
void bw_list_ends(bw_way_search *search);

#endif
