/* Finds a body from the address of its item, for items that are tables or userdata. A Lua table
 * would take four API calls and three times the memory. Nothing iterates over this, so no result
 * depends on an address. */
#ifndef BW_BINDINGS_WORLD_ADDRESSES_H
#define BW_BINDINGS_WORLD_ADDRESSES_H

#include "world/index.h"

/* Packed, as there is one for every body. */
typedef struct __attribute__((packed, aligned(4))) bw_address_entry {
    const void *address; /* NULL where the id is not in the map */
    bw_id follower;      /* the id that was asked for after this one, the last time */
} bw_address_entry;

typedef struct bw_address_map {
    bw_address_entry *entries; /* by id */
    size_t id_count, id_capacity;
    bw_id *slots; /* open addressing; their number is a power of two */
    size_t slot_count, count;
    bw_id latest;
} bw_address_map;

/* Only for a map that is not empty. */
bw_id bw_address_map_probe(const bw_address_map *map, const void *address);

/* Games ask about one item again, or go through them in the same order in every frame, and both
 * guesses spare the hash table's cache miss. */
static inline bw_id bw_address_map_find(bw_address_map *map, const void *address) {
    if (map->count == 0)
        return BW_NO_ID;
    bw_address_entry *latest = &map->entries[map->latest];
    if (latest->address == address)
        return map->latest;
    if (map->entries[latest->follower].address != address) {
        bw_id id = bw_address_map_probe(map, address);
        if (id == BW_NO_ID)
            return id;
        latest->follower = id;
    }
    return map->latest = latest->follower;
}

/* Makes room for one more entry, with an id below `id_bound`. */
bool bw_address_map_reserve(bw_address_map *map, const bw_context *context, size_t id_bound);
void bw_address_map_insert(bw_address_map *map, const void *address, bw_id id);
void bw_address_map_remove(bw_address_map *map, bw_id id);
/* Release the copy even if this fails. */
bool bw_address_map_copy(bw_address_map *copy, const bw_address_map *map,
                         const bw_context *context);
void bw_address_map_release(bw_address_map *map, const bw_context *context);

#endif
