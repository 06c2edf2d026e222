/* Values by key, within a budget of memory. The least recently used go first. */
#ifndef BW_RENDER_COMMON_CACHE_H
#define BW_RENDER_COMMON_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start it zeroed, but for the first two. */
typedef struct bw_cache {
    size_t budget; /* in bytes; one value may exceed it */
    void (*release)(void *value);
    size_t cost;
    uint64_t age;
    struct bw_cache_entry *oldest, *newest, **buckets;
} bw_cache;

/* The value, or NULL. It lasts until something is added. */
void *bw_cache_find(bw_cache *cache, const void *key, size_t key_size);

/* Returns the value. If that is NULL, or memory runs out, it is released and this gives NULL. */
void *bw_cache_add(bw_cache *cache, const void *key, size_t key_size, void *value, size_t cost);

/* Lets go of what has not been used since this was called `times` times ago. */
void bw_cache_age(bw_cache *cache, uint64_t times);

void bw_cache_clear(bw_cache *cache);

#endif
