/* A hash table whose entries also form a queue. */
#include "render/common/cache.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_BITS = 14
};

typedef struct bw_cache_entry {
    struct bw_cache_entry *next_in_bucket, *older, *newer;
    void *value;
    size_t cost, key_size;
    uint64_t last_used;
    char key[];
} entry;

static entry **bucket_of(const bw_cache *cache, const void *key, size_t size) {
    return &cache->buckets[bw_hash_number(bw_hash_bytes(key, size)) >> (64 - BUCKET_BITS)];
}

static void leave_queue(bw_cache *cache, const entry *leaver) {
    *(leaver->older ? &leaver->older->newer : &cache->oldest) = leaver->newer;
    *(leaver->newer ? &leaver->newer->older : &cache->newest) = leaver->older;
}

static void join_queue(bw_cache *cache, entry *joiner) {
    joiner->last_used = cache->age;
    joiner->older = cache->newest;
    joiner->newer = NULL;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = joiner;
    cache->newest = joiner;
}

/* Drops the oldest entries until the rest cost at most `cost` and were used since `age`. */
static void trim(bw_cache *cache, size_t cost, uint64_t age) {
    entry *oldest = cache->oldest;
    while (oldest && (cache->cost > cost || oldest->last_used < age)) {
        entry *next = oldest->newer, **link = bucket_of(cache, oldest->key, oldest->key_size);
        leave_queue(cache, oldest);
        while (*link != oldest)
            link = &(*link)->next_in_bucket;
        *link = oldest->next_in_bucket;
        cache->cost -= oldest->cost;
        cache->release(oldest->value);
        free(oldest);
        oldest = next;
    }
}

void *bw_cache_find(bw_cache *cache, const void *key, size_t key_size) {
    entry *found = cache->buckets ? *bucket_of(cache, key, key_size) : NULL;
    while (found && (found->key_size != key_size || memcmp(found->key, key, key_size) != 0))
        found = found->next_in_bucket;
    if (!found)
        return NULL;
    leave_queue(cache, found);
    join_queue(cache, found);
    return found->value;
}

void *bw_cache_add(bw_cache *cache, const void *key, size_t key_size, void *value, size_t cost) {
    if (!value)
        return NULL;
    if (!cache->buckets)
        cache->buckets = calloc(1 << BUCKET_BITS, sizeof(entry *));
    entry *added = cache->buckets ? malloc(sizeof *added + key_size) : NULL;
    if (!added) {
        cache->release(value);
        return NULL;
    }
    cost += sizeof *added + key_size;
    trim(cache, cost < cache->budget ? cache->budget - cost : 0, 0);
    entry **bucket = bucket_of(cache, key, key_size);
    *added = (entry){*bucket, .value = value, .cost = cost, .key_size = key_size};
    memcpy(added->key, key, key_size);
    *bucket = added;
    cache->cost += cost;
    join_queue(cache, added);
    return value;
}

void bw_cache_age(bw_cache *cache, uint64_t times) {
    if (++cache->age > times)
        trim(cache, SIZE_MAX, cache->age - times);
}

void bw_cache_clear(bw_cache *cache) {
    trim(cache, 0, 0);
    free(cache->buckets);
    cache->buckets = NULL;
}
