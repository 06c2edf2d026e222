/* The pool of chunks, and the chains of them that make up cells. */
#include "world/index/structure.h"

#include <string.h>

/* A place is chunk * BW_LANES + lane in 32 bits. */
#define MOST_CHUNKS ((size_t)UINT32_MAX / BW_LANES)

static size_t block_size(size_t chunks) {
    return chunks * sizeof(bw_chunk) + BW_CACHE_LINE;
}

static bool reserve_chunks(bw_index *index, size_t needed) {
    if (needed <= index->chunk_capacity)
        return true;
    if (needed > MOST_CHUNKS)
        return false;
    size_t capacity = needed + needed / 8 + 2;
    size_t old_offset = (uintptr_t)index->chunks - (uintptr_t)index->chunk_block;
    if (!bw_resize(&index->context, &index->chunk_block, block_size(index->chunk_capacity),
                   block_size(capacity), 1))
        return false;
    size_t offset = -(uintptr_t)index->chunk_block % BW_CACHE_LINE;
    if (offset != old_offset)
        memmove(index->chunk_block + offset, index->chunk_block + old_offset,
                index->chunk_count * sizeof(bw_chunk));
    index->chunks = (bw_chunk *)(void *)(index->chunk_block + offset);
    index->chunk_capacity = capacity;
    return true;
}

static void clear_lane(bw_chunk *chunk, uint32_t lane) {
    chunk->min[BW_X][lane] = NAN;
}

static void clear_chunk(bw_chunk *chunk, uint32_t cell) {
    *chunk = (bw_chunk){
        .min = {{NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}}, .cell = cell, .split_at = BW_CROWD};
}

bool bw_cells_create(bw_index *index, size_t count, uint32_t *first) {
    if (!reserve_chunks(index, index->chunk_count + count))
        return false;
    *first = (uint32_t)index->chunk_count;
    index->chunk_count += count;
    for (uint32_t cell = *first; cell < index->chunk_count; cell++)
        clear_chunk(&index->chunks[cell], cell);
    return true;
}

void bw_cells_discard(bw_index *index) {
    bw_release(&index->context, index->chunk_block, block_size(index->chunk_capacity), 1);
    index->chunk_block = NULL;
    index->chunks = NULL;
    index->chunk_count = index->chunk_capacity = 0;
    index->free_chunk = 0;
}

static void free_second_chunk(bw_index *index, bw_chunk *head) {
    uint32_t second = head->next;
    head->next = index->chunks[second].next;
    index->chunks[second].next = index->free_chunk;
    index->free_chunk = second;
}

void bw_cell_clear(bw_index *index, uint32_t cell) {
    bw_chunk *head = &index->chunks[cell];
    while (head->next)
        free_second_chunk(index, head);
    clear_chunk(head, cell);
}

static bool add_second_chunk(bw_index *index, uint32_t cell) {
    uint32_t second = index->free_chunk;
    if (second)
        index->free_chunk = index->chunks[second].next;
    else if (!bw_cells_create(index, 1, &second))
        return false;
    clear_chunk(&index->chunks[second], cell);
    index->chunks[second].next = index->chunks[cell].next;
    index->chunks[cell].next = second;
    return true;
}

/* The only chunk of a chain that can have unused lanes. */
static uint32_t open_chunk(const bw_index *index, uint32_t cell) {
    uint32_t second = index->chunks[cell].next;
    return second ? second : cell;
}

bool bw_cell_insert(bw_index *index, const bw_grid *grid, uint32_t cell, bw_id id) {
    if (index->chunks[open_chunk(index, cell)].used == BW_LANES && !add_second_chunk(index, cell))
        return false;
    uint32_t open = open_chunk(index, cell);
    bw_chunk *chunk = &index->chunks[open];
    uint32_t lane = chunk->used++;
    chunk->ids[lane] = id;
    bw_chunk_write(chunk, lane, grid, &index->rects[id]);
    index->places[id] = open * BW_LANES + lane;
    index->chunks[cell].total++;
    return true;
}

void bw_cell_remove(bw_index *index, bw_id id) {
    uint32_t place = index->places[id], lane = place % BW_LANES;
    bw_chunk *chunk = &index->chunks[place / BW_LANES];
    bw_chunk *head = &index->chunks[chunk->cell];
    bw_chunk *open = &index->chunks[open_chunk(index, chunk->cell)];
    uint32_t last = --open->used;
    for (int axis = 0; axis < 2; axis++) {
        chunk->min[axis][lane] = open->min[axis][last];
        chunk->max[axis][lane] = open->max[axis][last];
    }
    chunk->ids[lane] = open->ids[last];
    index->places[open->ids[last]] = place;
    clear_lane(open, last);
    head->total--;
    if (open != head && open->used == 0)
        free_second_chunk(index, head);
}
