/* Finds what a rectangular window meets.
 *
 * The search takes the nested grids level by level, so that the cache misses of a level overlap.
 * What a cell leads to is put by without a branch, which could not be predicted. One walk serves
 * both ways of scanning a chunk; it is inlined into each so that the scan is too. */
#include "world/index/scan.h"

enum {
    BATCH = 64, /* cells scanned between checks for room; a power of two */
    MOST_CACHED_CHUNKS = 8192,
    MOST_PREFETCHED = 128
};

typedef struct search {
    const bw_index *index;
    const bw_rect *window;
    bw_id_list *found;
} search;

/* Numbers of chunks or grids, where 0 is none. */
typedef struct backlog {
    uint32_t *numbers;
    size_t count;
} backlog;

typedef bool level_search(const search *query, backlog grids);

BW_INLINE void put_by(backlog *later, uint32_t number) {
    later->numbers[later->count] = number;
    later->count += number != 0;
}

BW_INLINE const bw_grid *grid_if_met(const search *query, uint32_t number) {
    const bw_grid *grid = &query->index->grids[number];
    return bw_rect_intersects(&grid->bounds, query->window) ? grid : NULL;
}

/* Every search of a grid comes to its oversize cell, so a grid there belongs to the same level. */
BW_INLINE const bw_grid *oversize_grid_if_met(const search *query, const bw_grid *grid) {
    uint32_t nested = grid->has_oversize ? query->index->chunks[grid->oversize_cell].nested : 0;
    return nested ? grid_if_met(query, nested) : NULL;
}

BW_INLINE void prefetch_contents(const bw_index *index, const bw_chunk *cell) {
    const bw_grid *nested = &index->grids[cell->nested];
    __builtin_prefetch(nested);
    __builtin_prefetch(&nested->bounds);
    __builtin_prefetch(&nested->oversize_cell);
    /* A guess: a chain that was built at once runs down through adjacent chunks. */
    uint32_t next = cell->next;
    for (uint32_t seen = BW_LANES; seen < cell->total && seen < BW_CROWD && next > 0;
         seen += BW_LANES)
        bw_chunk_prefetch(&index->chunks[next--]);
}

/* A large index misses the cache on every cell, and then on what a full cell leads to. */
BW_INLINE void prefetch_level(const search *query, backlog grids) {
    const bw_chunk *cells[MOST_PREFETCHED];
    size_t count = 0;
    for (size_t i = 0; i < grids.count; i++)
        for (const bw_grid *grid = grid_if_met(query, grids.numbers[i]); grid;
             grid = oversize_grid_if_met(query, grid)) {
            bw_cell_run run = bw_cell_run_over(query->index, grid, query->window);
            for (bool more = true; more && count < MOST_PREFETCHED;
                 more = bw_cell_run_advance(&run))
                bw_chunk_prefetch(cells[count++] = run.cell);
        }
    for (size_t i = 0; i < count; i++)
        prefetch_contents(query->index, cells[i]);
}

static __attribute__((cold, noinline)) size_t scan_exactly(const search *query,
                                                           const bw_chunk *chunk, bw_id *out) {
    size_t count = 0;
    for (uint32_t lane = 0; lane < chunk->used; lane++) {
        out[count] = chunk->ids[lane];
        count += bw_rect_intersects(&query->index->rects[chunk->ids[lane]], query->window);
    }
    return count;
}

BW_INLINE size_t scan_chunk(const search *query, const bw_chunk *chunk, const bw_rounded *window,
                            bw_id *out, bw_chunk_scan *scan) {
    size_t count = scan(chunk, window, out);
    return count == BW_TIED ? scan_exactly(query, chunk, out) : count;
}

BW_INLINE bool make_room(const search *query, size_t count) {
    return BW_RESERVE(&query->index->context, query->found->ids, query->found->capacity, count);
}

/* The backlog serves as a ring, so that the chains take turns. */
BW_INLINE bool scan_chains(const search *query, backlog chains, const bw_rounded *window,
                           bw_chunk_scan *scan) {
    size_t count = query->found->count;
    for (size_t i = 0; i < chains.count; i++) {
        if (!make_room(query, count + BW_LANES))
            return false;
        const bw_chunk *chunk = &query->index->chunks[chains.numbers[i % BATCH]];
        chains.numbers[chains.count % BATCH] = chunk->next;
        chains.count += chunk->next != 0;
        count += scan_chunk(query, chunk, window, query->found->ids + count, scan);
    }
    query->found->count = count;
    return true;
}

/* Scans the first chunks of less than a batch of cells. False if none are left. */
BW_INLINE bool scan_cells(const search *query, bw_cell_run *run, const bw_rounded *window,
                          backlog *chains, backlog *nested, bw_chunk_scan *scan) {
    bw_id *out = query->found->ids + query->found->count;
    bool more = true;
    for (int left = BATCH - 1; more && left > 0; left--, more = bw_cell_run_advance(run)) {
        put_by(chains, run->cell->next);
        put_by(nested, run->cell->nested);
        out += scan_chunk(query, run->cell, window, out, scan);
    }
    query->found->count = (size_t)(out - query->found->ids);
    return more;
}

BW_INLINE bool search_grid(const search *query, const bw_grid *grid, backlog *nested,
                           bw_chunk_scan *scan, level_search *descend) {
    bw_rounded window = bw_grid_round(grid, query->window);
    bw_cell_run run = bw_cell_run_over(query->index, grid, query->window);
    uint32_t chunks[BATCH];
    backlog chains = {chunks, 0};
    if (grid->has_oversize && !query->index->chunks[grid->oversize_cell].nested)
        put_by(&chains, grid->oversize_cell);
    for (bool more = true; more; chains.count = 0) {
        if (!make_room(query, query->found->count + (size_t)BATCH * BW_LANES))
            return false;
        more = scan_cells(query, &run, &window, &chains, nested, scan);
        if (!scan_chains(query, chains, &window, scan))
            return false;
        if (nested->count >= BATCH) {
            if (!descend(query, *nested))
                return false;
            nested->count = 0;
        }
    }
    return true;
}

BW_INLINE bool search_level(const search *query, backlog grids, bw_chunk_scan *scan,
                            level_search *descend) {
    if (query->index->chunk_count > MOST_CACHED_CHUNKS)
        prefetch_level(query, grids);
    uint32_t numbers[2 * BATCH];
    backlog nested = {numbers, 0};
    for (size_t i = 0; i < grids.count; i++)
        for (const bw_grid *grid = grid_if_met(query, grids.numbers[i]); grid;
             grid = oversize_grid_if_met(query, grid))
            if (!search_grid(query, grid, &nested, scan, descend))
                return false;
    return nested.count == 0 || descend(query, nested);
}

static bool search_portably(const search *query, backlog grids) {
    return search_level(query, grids, bw_scan_portably, search_portably);
}

#if BW_HAS_AVX2
BW_AVX2 static bool search_with_avx2(const search *query, backlog grids) {
    return search_level(query, grids, bw_scan_with_avx2, search_with_avx2);
}
#endif

bw_status bw_index_collect(bw_index *index, const bw_rect *window, bw_id_list *found) {
    found->count = 0;
    bw_status status = bw_index_refresh(index);
    if (status != BW_OK)
        return status;
    search query = {index, window, found};
    backlog root = {(uint32_t[]){0}, 1};
#if BW_HAS_AVX2
    if (index->avx2)
        return search_with_avx2(&query, root) ? BW_OK : BW_NO_MEMORY;
#endif
    return search_portably(&query, root) ? BW_OK : BW_NO_MEMORY;
}

bw_status bw_index_query(bw_index *index, const bw_rect *window, bw_id_list *found) {
    bw_status status = bw_index_collect(index, window, found);
    return status == BW_OK ? bw_index_sort(index, found) : status;
}
