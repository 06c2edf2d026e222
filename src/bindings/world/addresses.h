/* Finds a body from the address of its item, for items that are tables or userdata. A Lua table
 * would take four API calls and three times the memory. Nothing iterates over this, so no result
 * depends on an address. */
#ifndef BW_BINDINGS_WORLD_ADDRESSES_H
#define BW_BINDINGS_WORLD_ADDRESSES_H

#include "world/index.h"

typedef struct bw_address_map {
    const void **addresses; /* by id; NULL where the id is not in the map */
    size_t id_count, id_capacity;
    bw_id *slots; /* open addressing; their number is a power of two */
    size_t slot_count, count;
    bw_id latest;
} bw_address_map;

bw_id bw_address_map_probe(const bw_address_map *map, const void *address);

/* Games mostly ask about one item again, or go through them in the order added. */
static inline bw_id bw_address_map_find(bw_address_map *map, const void *address) {
    size_t next = (size_t)map->latest + 1;
    if (next < map->id_count && map->addresses[next] == address)
        return ++map->latest;
    if (next <= map->id_count && map->addresses[map->latest] == address)
        return map->latest;
    return map->latest = bw_address_map_probe(map, address);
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
