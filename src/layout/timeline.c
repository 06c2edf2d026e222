/* Sorts the tops and bottoms of blocks into one list of events. */
#include "layout/timeline.h"

#include <math.h>
#include <string.h>

enum {
    SHORT_RUN = 12,
    LONG_RUN = 4096
};

typedef struct sort_entry {
    double key, tie_break;
    uint32_t index;
} sort_entry;

static bool precedes(const sort_entry *a, const sort_entry *b) {
    return (a->key < b->key) | ((a->key == b->key) & (a->tie_break < b->tie_break));
}

static void insertion_sort(sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        sort_entry entry = entries[i];
        size_t place = i;
        for (; place > 0 && precedes(&entry, &entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void merge_halves(sort_entry *entries, size_t half, size_t count, sort_entry *spare) {
    while (half > 0 && !precedes(&entries[half], entries)) { /* already in place */
        entries++;
        half--;
        count--;
    }
    memcpy(spare, entries, half * sizeof *spare);
    const sort_entry *first = spare, *first_end = spare + half;
    const sort_entry *second = entries + half, *second_end = entries + count;
    while (first < first_end && second < second_end) {
        bool take_second = precedes(second, first);
        *entries++ = *(take_second ? second : first);
        second += take_second;
        first += !take_second;
    }
    memcpy(entries, first, (size_t)(first_end - first) * sizeof *first);
}

/* Stable. `spare` has room for half of the entries. False when told to stop. */
static bool merge_sort(const bw_context *context, sort_entry *entries, size_t count,
                       sort_entry *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(entries, count);
        return true;
    }
    size_t half = count / 2;
    if ((count >= LONG_RUN && bw_should_stop(context)) ||
        !merge_sort(context, entries, half, spare) ||
        !merge_sort(context, entries + half, count - half, spare))
        return false;
    merge_halves(entries, half, count, spare);
    return true;
}

static void interleave(const sort_entry *starts, const sort_entry *ends, bw_timeline *timeline) {
    bw_row_event *event = timeline->events;
    uint32_t turn = 0;
    for (const sort_entry *end = ends; end < ends + timeline->count; end++) {
        while (turn < timeline->count && (starts[turn].key < end->key || turn <= end->index))
            *event++ = (bw_row_event){.turn = turn++};
        *event++ = (bw_row_event){.turn = end->index, .ends = true};
    }
}

static bw_status list_events(const bw_context *context, const bw_rect *blocks, sort_entry *room,
                             bw_timeline *timeline) {
    uint32_t count = timeline->count;
    sort_entry *starts = room, *ends = starts + count, *spare = ends + count;
    for (uint32_t i = 0; i < count; i++) {
        double top = blocks[i].min[BW_Y], bottom = blocks[i].max[BW_Y];
        /* A block without height only touches those that start with it, so it goes before them. */
        starts[i] = (sort_entry){top, top == bottom ? -INFINITY : -bottom, i};
    }
    if (!merge_sort(context, starts, count, spare))
        return BW_STOPPED;
    for (uint32_t turn = 0; turn < count; turn++) {
        const sort_entry *start = &starts[turn];
        timeline->blocks[turn] = start->index;
        double bottom = isinf(start->tie_break) ? start->key : -start->tie_break;
        ends[turn] = (sort_entry){.key = bottom, .index = turn};
    }
    if (!merge_sort(context, ends, count, spare))
        return BW_STOPPED;
    interleave(starts, ends, timeline);
    return BW_OK;
}

bw_status bw_timeline_build(const bw_context *context, const bw_rect *blocks, uint32_t count,
                            bw_timeline *timeline) {
    timeline->count = count;
    size_t event_count = bw_timeline_event_count(timeline), room_size = event_count + count / 2;
    timeline->blocks = bw_allocate(context, count, sizeof *timeline->blocks);
    timeline->events = bw_allocate(context, event_count, sizeof *timeline->events);
    sort_entry *room = bw_allocate(context, room_size, sizeof *room);
    bool allocated = timeline->blocks && timeline->events && room;
    bw_status status = allocated ? list_events(context, blocks, room, timeline) : BW_NO_MEMORY;
    BW_RELEASE(context, room, room_size);
    if (status != BW_OK)
        bw_timeline_release(context, timeline);
    return status;
}

void bw_timeline_release(const bw_context *context, bw_timeline *timeline) {
    BW_RELEASE(context, timeline->blocks, timeline->count);
    BW_RELEASE(context, timeline->events, bw_timeline_event_count(timeline));
    *timeline = (bw_timeline){0};
}
