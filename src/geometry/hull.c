/* The hull is two chains over the sorted points, there and back, that only turn clockwise. */
#include "geometry/hull.h"

#include "base/sort.h"
#include "geometry/plane.h"

static bw_pair place_of(const bw_sort_entry *entry) {
    return (bw_pair){entry->key, entry->tie_break};
}

/* Appends a chain but for its last point, with which the other begins. */
static void add_chain(bw_outline *hull, const bw_sort_entry *sorted, size_t count, bool back,
                      bw_sort_entry *chain) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        const bw_sort_entry *next = &sorted[back ? count - 1 - i : i];
        while (length >= 2 && bw_turn(place_of(&chain[length - 2]), place_of(&chain[length - 1]),
                                      place_of(next)) <= 0)
            length--;
        chain[length++] = *next;
    }
    for (size_t i = 0; i + 1 < length && hull->count < count; i++)
        bw_pair_store(hull->points[hull->count++], place_of(&chain[i]));
}

bw_status bw_keep_hull(const bw_context *context, bw_outline *outline) {
    size_t count = outline->count;
    if (count < 2)
        return BW_OK;
    bw_sort_entry *sorted = bw_allocate(context, 2 * count, sizeof *sorted);
    if (!sorted)
        return BW_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (bw_sort_entry){outline->points[i][BW_X], outline->points[i][BW_Y], 0};
    bool finished = bw_sort(context, sorted, count, sorted + count);
    if (finished) {
        outline->count = 0;
        add_chain(outline, sorted, count, false, sorted + count);
        add_chain(outline, sorted, count, true, sorted + count);
    }
    BW_RELEASE(context, sorted, 2 * count);
    return finished ? BW_OK : BW_STOPPED;
}
