/* A merge sort, which is quick on input that is nearly in order. */
#include "geometry/sort.h"

#include <string.h>

enum {
    SHORT_RUN = 12,
    LONG_RUN = 4096
};

static bool precedes(const bw_sort_entry *a, const bw_sort_entry *b) {
    return (a->key < b->key) | ((a->key == b->key) & (a->tie_break < b->tie_break));
}

static void insertion_sort(bw_sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        bw_sort_entry entry = entries[i];
        size_t place = i;
        for (; place > 0 && precedes(&entry, &entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void merge_halves(bw_sort_entry *entries, size_t half, size_t count, bw_sort_entry *spare) {
    while (half > 0 && !precedes(&entries[half], entries)) { /* already in place */
        entries++;
        half--;
        count--;
    }
    memcpy(spare, entries, half * sizeof *spare);
    const bw_sort_entry *first = spare, *first_end = spare + half;
    const bw_sort_entry *second = entries + half, *second_end = entries + count;
    while (first < first_end && second < second_end) {
        bool take_second = precedes(second, first);
        *entries++ = *(take_second ? second : first);
        second += take_second;
        first += !take_second;
    }
    memcpy(entries, first, (size_t)(first_end - first) * sizeof *first);
}

bool bw_sort(const bw_context *context, bw_sort_entry *entries, size_t count,
             bw_sort_entry *spare) {
    if (count <= SHORT_RUN) {
        insertion_sort(entries, count);
        return true;
    }
    size_t half = count / 2;
    if ((count >= LONG_RUN && bw_should_stop(context)) || !bw_sort(context, entries, half, spare) ||
        !bw_sort(context, entries + half, count - half, spare))
        return false;
    merge_halves(entries, half, count, spare);
    return true;
}
