/* Finds what a rectangular window meets. One walk over the grids serves both ways of scanning a
 * chunk; it is inlined into each so that the scan is too. */
#include "world/index/layout.h"
#include "world/index/vector.h"

enum {
    MOST_CACHED_CHUNKS = 8192,
    MOST_PREFETCHED = 64
};

typedef struct search {
    const bw_index *index;
    const bw_rect *window;
    bw_id_list *found;
} search;

/* Writes the chunk's hits to `out`, which has room for all lanes, and returns their number. */
typedef size_t chunk_scan(const search *query, const bw_chunk *chunk, bw_rounded window,
                          bw_id *out);
typedef bool grid_search(const search *query, const bw_grid *grid);

static size_t scan_exactly(const search *query, const bw_chunk *chunk, bw_id *out) {
    size_t count = 0;
    for (uint32_t lane = 0; lane < chunk->used; lane++) {
        out[count] = chunk->ids[lane];
        count += bw_rect_intersects(&query->index->rects[chunk->ids[lane]], query->window);
    }
    return count;
}

BW_INLINE size_t scan_portably(const search *query, const bw_chunk *chunk, bw_rounded window,
                               bw_id *out) {
    int meets[BW_LANES], tied = 0;
    for (int lane = 0; lane < BW_LANES; lane++) {
        float left = chunk->min[BW_X][lane], right = chunk->max[BW_X][lane];
        float top = chunk->min[BW_Y][lane], bottom = chunk->max[BW_Y][lane];
        meets[lane] = (left <= window.max[BW_X]) & (right >= window.min[BW_X]) &
                      (top <= window.max[BW_Y]) & (bottom >= window.min[BW_Y]);
        tied |= meets[lane] & ((left == window.max[BW_X]) | (right == window.min[BW_X]) |
                               (top == window.max[BW_Y]) | (bottom == window.min[BW_Y]));
    }
    if (tied)
        return scan_exactly(query, chunk, out);
    size_t count = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < BW_LANES; lane++) {
        out[count] = chunk->ids[lane];
        count += (size_t)meets[lane];
    }
    return count;
}

/* `count` stands in for the list's own, so that it can stay in a register. */
BW_INLINE bool search_cell(const search *query, const bw_chunk *chunk, bw_rounded window,
                           size_t *count, chunk_scan *scan, grid_search *descend) {
    const bw_index *index = query->index;
    bw_id_list *found = query->found;
    if (__builtin_expect(chunk->nested != 0, 0)) {
        found->count = *count;
        bool searched = descend(query, &index->grids[chunk->nested]);
        *count = found->count;
        return searched;
    }
    do {
        if (!BW_RESERVE(&index->context, found->ids, found->capacity, *count + BW_LANES))
            return false;
        *count += scan(query, chunk, window, found->ids + *count);
        chunk = bw_chunk_next(index, chunk);
    } while (__builtin_expect(chunk != NULL, 0));
    return true;
}

/* A large index misses the cache on every cell, and then on what a full cell leads to. The misses
 * of each kind may as well overlap. */
BW_INLINE void prefetch_cells(const bw_index *index, const bw_chunk *first_cell,
                              const bw_chunk *last_cell, size_t across, size_t columns) {
    const bw_chunk *cells[MOST_PREFETCHED];
    size_t count = 0;
    for (const bw_chunk *row = first_cell; row <= last_cell && count < MOST_PREFETCHED;
         row += columns)
        for (size_t i = 0; i <= across && count < MOST_PREFETCHED; i++)
            bw_chunk_prefetch(cells[count++] = row + i);
    for (size_t i = 0; i < count; i++) {
        const bw_grid *nested = &index->grids[cells[i]->nested];
        bw_chunk_prefetch(&index->chunks[cells[i]->next]);
        __builtin_prefetch(nested);
        __builtin_prefetch(&nested->bounds);
        __builtin_prefetch(&nested->oversize_cell);
    }
}

BW_INLINE bool search_grid(const search *query, const bw_grid *grid, chunk_scan *scan,
                           grid_search *descend) {
    if (!bw_rect_intersects(&grid->bounds, query->window))
        return true;
    bw_rounded window = bw_grid_round(grid, query->window);
    uint32_t first[2], last[2];
    bw_grid_span(grid, query->window, first, last);
    const bw_chunk *chunks = query->index->chunks;
    const bw_chunk *cell = &chunks[bw_grid_cell(grid, first)];
    const bw_chunk *last_cell = &chunks[bw_grid_cell(grid, last)];
    size_t count = query->found->count, across = last[BW_X] - first[BW_X];
    size_t to_next_row = grid->columns - across;
    if (query->index->chunk_count > MOST_CACHED_CHUNKS)
        prefetch_cells(query->index, cell, last_cell, across, grid->columns);
    /* One flat loop has one unpredictable exit, where a loop for each row would have several. */
    for (size_t left_in_row = across;;) {
        if (!search_cell(query, cell, window, &count, scan, descend))
            return false;
        if (cell == last_cell)
            break;
        size_t row_ends = -(size_t)(left_in_row == 0);
        cell += 1 + ((to_next_row - 1) & row_ends);
        left_in_row += ((across + 1) & row_ends) - 1;
    }
    if (grid->has_oversize &&
        !search_cell(query, &chunks[grid->oversize_cell], window, &count, scan, descend))
        return false;
    query->found->count = count;
    return true;
}

static bool search_portably(const search *query, const bw_grid *grid) {
    return search_grid(query, grid, scan_portably, search_portably);
}

#if BW_HAS_AVX2
/* The lanes of the set bits of `mask`, lowest first, a byte each. */
BW_AVX2 BW_INLINE uint64_t lanes_in(unsigned mask) {
    static const uint32_t of_four[16] = {0x0,   0x0,     0x1,     0x100,    0x2,   0x200,
                                         0x201, 0x20100, 0x3,     0x300,    0x301, 0x30100,
                                         0x302, 0x30200, 0x30201, 0x3020100};
    uint64_t upper = of_four[mask >> 4] + 0x04040404U;
    return of_four[mask & 15] | upper << 8 * __builtin_popcount(mask & 15);
}

BW_AVX2 BW_INLINE size_t scan_with_avx2(const search *query, const bw_chunk *chunk,
                                        bw_rounded window, bw_id *out) {
    __m256 meets = _mm256_castsi256_ps(_mm256_set1_epi32(-1)), surely = meets;
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        __m256 low = _mm256_load_ps(chunk->min[axis]);
        __m256 high = _mm256_load_ps(chunk->max[axis]);
        __m256 from = _mm256_set1_ps(window.min[axis]), to = _mm256_set1_ps(window.max[axis]);
        meets = _mm256_and_ps(meets, _mm256_and_ps(_mm256_cmp_ps(low, to, _CMP_LE_OQ),
                                                   _mm256_cmp_ps(high, from, _CMP_GE_OQ)));
        surely = _mm256_and_ps(surely, _mm256_and_ps(_mm256_cmp_ps(low, to, _CMP_LT_OQ),
                                                     _mm256_cmp_ps(high, from, _CMP_GT_OQ)));
    }
    unsigned mask = (unsigned)_mm256_movemask_ps(meets);
    if (__builtin_expect(mask != (unsigned)_mm256_movemask_ps(surely), 0))
        return scan_exactly(query, chunk, out);
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)lanes_in(mask)));
    __m256i ids = _mm256_load_si256((const void *)chunk->ids);
    _mm256_storeu_si256((void *)out, _mm256_permutevar8x32_epi32(ids, lanes));
    return (size_t)__builtin_popcount(mask);
}

BW_AVX2 static bool search_with_avx2(const search *query, const bw_grid *grid) {
    return search_grid(query, grid, scan_with_avx2, search_with_avx2);
}
#endif

bw_status bw_index_collect(bw_index *index, const bw_rect *window, bw_id_list *found) {
    found->count = 0;
    bw_status status = bw_index_refresh(index);
    if (status != BW_OK)
        return status;
    search query = {index, window, found};
#if BW_HAS_AVX2
    if (index->avx2)
        return search_with_avx2(&query, index->grids) ? BW_OK : BW_NO_MEMORY;
#endif
    return search_portably(&query, index->grids) ? BW_OK : BW_NO_MEMORY;
}

bw_status bw_index_query(bw_index *index, const bw_rect *window, bw_id_list *found) {
    bw_status status = bw_index_collect(index, window, found);
    return status == BW_OK ? bw_index_sort(index, found) : status;
}
