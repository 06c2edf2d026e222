/* The order in which ids were added, and sorting by it. */
#include "world/index/layout.h"
#include "world/index/vector.h"

#include <string.h>

enum {
    MOST_INSERTION_SORTED = 24,
    MOST_COUNT_SORTED = 96,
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

#if BW_HAS_AVX2
/* A key's place is the number of keys below it. Counting them, 16 keys at a time, takes no branch
 * that depends on the data. Reads up to 15 keys past the last. */
BW_AVX2 static void count_sort(uint32_t *keys, size_t count) {
    uint32_t copy[MOST_COUNT_SORTED], places[MOST_COUNT_SORTED];
    for (size_t start = 0; start < count; start += (size_t)2 * BW_LANES) {
        __m256i low = _mm256_loadu_si256((const void *)(keys + start));
        __m256i high = _mm256_loadu_si256((const void *)(keys + start + BW_LANES));
        __m256i low_places = _mm256_setzero_si256(), high_places = low_places;
        for (size_t i = 0; i < count; i++) {
            __m256i other = _mm256_set1_epi32((int)keys[i]);
            low_places = _mm256_sub_epi32(low_places, _mm256_cmpgt_epi32(low, other));
            high_places = _mm256_sub_epi32(high_places, _mm256_cmpgt_epi32(high, other));
        }
        _mm256_storeu_si256((void *)(copy + start), low);
        _mm256_storeu_si256((void *)(copy + start + BW_LANES), high);
        _mm256_storeu_si256((void *)(places + start), low_places);
        _mm256_storeu_si256((void *)(places + start + BW_LANES), high_places);
    }
    for (size_t i = 0; i < count; i++)
        keys[places[i]] = copy[i];
}
#endif

static void sort_keys(const bw_index *index, uint32_t *keys, size_t count) {
#if BW_HAS_AVX2
    if (index->avx2 && count <= MOST_COUNT_SORTED) {
        count_sort(keys, count);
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
