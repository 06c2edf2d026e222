/* A search's bends in the order of their keys. Those are sorted roughly into buckets, and only the
 * bucket in hand is a heap: on a wide front, one heap for all took most of a search's time. */
#ifndef BW_WORLD_NAVIGATION_QUEUE_H
#define BW_WORLD_NAVIGATION_QUEUE_H

#include "world/navigation/chart.h"

enum {
    BW_BUCKETS = 512
};

typedef struct bw_queued {
    double key;
    uint32_t id;   /* with BW_SIDE_BIT */
    uint32_t next; /* in its bucket, counted from 1 */
} bw_queued;

/* Start it zeroed. */
typedef struct bw_queue {
    BW_ARRAY(bw_queued) heap, waiting;
    uint32_t buckets[BW_BUCKETS + 1]; /* the last is for all later keys */
    double base, density;             /* the key of the first bucket, and buckets to each unit */
    int current;
} bw_queue;

void bw_queue_empty(bw_queue *queue);
void bw_queue_release(bw_queue *queue, const bw_context *context);
void bw_queue_add_to_heap(bw_queue *queue, bw_chart *chart, bw_queued entry);

static inline void bw_queue_add(bw_queue *queue, bw_chart *chart, double key, uint32_t id) {
    int bucket = (int)bw_clamp((key - queue->base) * queue->density, -1, BW_BUCKETS);
    if (bucket <= queue->current)
        bw_queue_add_to_heap(queue, chart, (bw_queued){key, id, 0});
    else if (BW_CHART_APPEND(chart, queue->waiting, (bw_queued){key, id, queue->buckets[bucket]}))
        queue->buckets[bucket] = (uint32_t)queue->waiting.count;
}

/* The least key; infinite if there is none. */
double bw_queue_least(bw_queue *queue, bw_chart *chart);

/* Takes the bend with that key. Ties go by the bends' places, never by their ids. */
uint32_t bw_queue_take(bw_queue *queue, const bw_chart *chart);

#endif
