/* Blocks that stay where they are until all are dropped at once. Start it zeroed. */
#ifndef BW_BASE_ARENA_H
#define BW_BASE_ARENA_H

#include "base/context.h"

typedef struct bw_arena {
    struct bw_arena_page *page; /* the latest and largest */
    size_t used;
} bw_arena;

/* Uninitialised, and aligned for doubles and pointers. NULL when out of memory. */
void *bw_arena_take(const bw_context *context, bw_arena *arena, size_t size);

/* The first keeps the largest page for what comes next. */
void bw_arena_empty(const bw_context *context, bw_arena *arena);
void bw_arena_release(const bw_context *context, bw_arena *arena);

#endif
