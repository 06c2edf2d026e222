/* The order in which ids were added, and sorting by it. */
#include "world/index/structure.h"
#include "world/index/vector.h"

#include <string.h>

enum {
    MOST_INSERTION_SORTED = 24,
    WIDEST_DIGIT = 11
};

void bw_index_close_ranks(bw_index *index) {
    if (index->rank_count == index->count)
        return;
    uint32_t kept = 0;
    for (size_t rank = 0; rank < index->rank_count; rank++) {
        bw_id id = index->sequence[rank];
        if (id != BW_NO_ID) {
            index->ranks[id] = kept;
            index->sequence[kept++] = id;
        }
    }
    index->rank_count = kept;
}

uint32_t bw_index_rank(const bw_index *index, bw_id id) {
    return index->ranks[id];
}

bool bw_index_is_newest(const bw_index *index, bw_id id) {
    return index->ranks[id] + 1 == index->rank_count;
}

bw_status bw_index_list(const bw_index *index, bw_id_list *list) {
    if (!BW_RESERVE(&index->context, list->ids, list->capacity, index->count))
        return BW_NO_MEMORY;
    size_t count = 0;
    for (size_t rank = 0; rank < index->rank_count; rank++)
        if (index->sequence[rank] != BW_NO_ID)
            list->ids[count++] = index->sequence[rank];
    list->count = count;
    return BW_OK;
}

static void insertion_sort(uint32_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* `spare` has room for as many keys again. All are below `bound`. */
static void radix_sort(uint32_t *keys, uint32_t *spare, size_t count, size_t bound) {
    int bits = 32 - __builtin_clz((uint32_t)bound);
    int widest = count < 1024 ? 8 : WIDEST_DIGIT;
    int passes = (bits + widest - 1) / widest, width = (bits + passes - 1) / passes;
    uint32_t starts[1 << WIDEST_DIGIT], last_digit = (1U << width) - 1;
    uint32_t *from = keys, *to = spare;
    for (int shift = 0; shift < bits; shift += width) {
        memset(starts, 0, sizeof *starts << width);
        for (size_t i = 0; i < count; i++)
            starts[from[i] >> shift & last_digit]++;
        for (uint32_t digit = 0, start = 0; digit <= last_digit; digit++) {
            uint32_t size = starts[digit];
            starts[digit] = start;
            start += size;
        }
        for (size_t i = 0; i < count; i++)
            to[starts[from[i] >> shift & last_digit]++] = from[i];
        uint32_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys)
        memcpy(keys, from, count * sizeof *keys);
}

static void sort_keys(const bw_index *index, uint32_t *keys, size_t count) {
#if BW_HAS_AVX2
    if (index->avx2 && count <= BW_MOST_NETWORK_SORTED) {
        bw_network_sort(keys, count);
        return;
    }
#endif
    if (count <= MOST_INSERTION_SORTED)
        insertion_sort(keys, count);
    else
        radix_sort(keys, keys + count, count, index->rank_count);
}

bw_status bw_index_sort(const bw_index *index, bw_id_list *list) {
    size_t count = list->count;
    if (count < 2)
        return BW_OK;
    if (!BW_RESERVE(&index->context, list->ids, list->capacity, 2 * (count + BW_LANES)))
        return BW_NO_MEMORY;
    uint32_t *keys = list->ids;
    for (size_t i = 0; index->scrambled && i < count; i++)
        keys[i] = index->ranks[keys[i]];
    sort_keys(index, keys, count);
    for (size_t i = 0; index->scrambled && i < count; i++)
        keys[i] = index->sequence[keys[i]];
    return BW_OK;
}
