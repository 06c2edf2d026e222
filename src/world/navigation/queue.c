/* The order is exact however the buckets lie, so their width is only a matter of speed. */
#include "world/navigation/queue.h"

#include <string.h>

enum {
    LEAST_FOR_BUCKETS = 48 /* in the heap */
};

void bw_queue_empty(bw_queue *queue) {
    queue->heap.count = queue->waiting.count = 0;
    queue->base = queue->density = 0; /* all go to the heap */
    queue->current = 0;
}

void bw_queue_release(bw_queue *queue, const bw_context *context) {
    BW_RELEASE(context, queue->heap.at, queue->heap.capacity);
    BW_RELEASE(context, queue->waiting.at, queue->waiting.capacity);
}

static bool wins_tie(const bw_bend *one, const bw_bend *other) {
    if (!bw_same(one->at, other->at))
        return bw_precedes(one->at, other->at);
    int end = bw_same(one->normals[0], other->normals[0]);
    return bw_precedes(one->normals[end], other->normals[end]);
}

BW_INLINE bool is_before(const bw_chart *chart, const bw_queued *a, const bw_queued *b) {
    if (__builtin_expect(a->key == b->key, 0))
        return wins_tie(&chart->bends.at[a->id & ~BW_SIDE_BIT],
                        &chart->bends.at[b->id & ~BW_SIDE_BIT]);
    return a->key < b->key;
}

BW_INLINE void sift_up(bw_queued *heap, const bw_chart *chart, size_t hole, bw_queued entry) {
    for (; hole > 0 && is_before(chart, &entry, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

/* Its turn comes soon, and waiting for its links would take half of a long search. */
void bw_queue_add_to_heap(bw_queue *queue, bw_chart *chart, bw_queued entry) {
    const char *links =
        (const char *)chart->waypoints.at[entry.id & ~BW_SIDE_BIT].links[entry.id >= BW_SIDE_BIT];
    for (size_t line = 0; links && line < 3; line++)
        __builtin_prefetch(links + 64 * line);
    if (bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, queue->heap, 1)))
        sift_up(queue->heap.at, chart, queue->heap.count++, entry);
}

uint32_t bw_queue_take(bw_queue *queue, const bw_chart *chart) {
    bw_queued *heap = queue->heap.at;
    uint32_t first = heap->id & ~BW_SIDE_BIT;
    size_t count = --queue->heap.count, hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += is_before(chart, &heap[child + 1], &heap[child]) & (child + 1 < count);
        heap[hole] = heap[child];
    }
    sift_up(heap, chart, hole, heap[count]);
    return first;
}

/* Deals the heap out afresh, so that the buckets reach half way to its mean key. */
static void lay_out_buckets(bw_queue *queue, bw_chart *chart) {
    size_t count = queue->heap.count;
    double least = INFINITY, sum = 0;
    for (size_t i = 0; i < count; i++) {
        least = bw_min(least, queue->heap.at[i].key);
        sum += queue->heap.at[i].key;
    }
    double reach = (sum / (double)count - least) / 2;
    queue->base = least;
    queue->density = BW_BUCKETS / bw_max(reach, 1e-9 * least + 1e-100);
    queue->current = 0;
    queue->heap.count = queue->waiting.count = 0;
    memset(queue->buckets, 0, sizeof queue->buckets);
    for (size_t i = 0; i < count; i++) /* the heap grows no faster than it is read */
        bw_queue_add(queue, chart, queue->heap.at[i].key, queue->heap.at[i].id);
}

double bw_queue_least(bw_queue *queue, bw_chart *chart) {
    if (queue->density == 0 && queue->heap.count > LEAST_FOR_BUCKETS)
        lay_out_buckets(queue, chart);
    while (queue->heap.count == 0 && queue->density > 0 && chart->status == BW_OK) {
        bool is_last = ++queue->current == BW_BUCKETS;
        for (uint32_t at = queue->buckets[queue->current]; at; at = queue->waiting.at[at - 1].next)
            if (is_last)
                BW_CHART_APPEND(chart, queue->heap, queue->waiting.at[at - 1]);
            else
                bw_queue_add_to_heap(queue, chart, queue->waiting.at[at - 1]);
        if (is_last && queue->heap.count > 0)
            lay_out_buckets(queue, chart);
        else if (is_last)
            bw_queue_empty(queue);
    }
    return queue->heap.count > 0 ? queue->heap.at->key : INFINITY;
}
