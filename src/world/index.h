/* A spatial index of rectangles that tunes itself to their number, sizes and spread.
 * index_layout.h explains how. */
#ifndef BW_WORLD_INDEX_H
#define BW_WORLD_INDEX_H

#include "geometry/context.h"
#include "geometry/shapes.h"

#include <stdint.h>

/* Ids are small and dense, so owners keep their data in arrays. A removed id is given out again. */
typedef uint32_t bw_id;
#define BW_NO_ID UINT32_MAX

/* A reusable list of results. Start it zeroed. */
typedef struct bw_id_list {
    bw_id *ids;
    size_t count, capacity;
} bw_id_list;

typedef struct bw_index bw_index;

/* NULL when out of memory. The context is copied. */
bw_index *bw_index_create(const bw_context *context);
void bw_index_destroy(bw_index *index);

bw_status bw_index_add(bw_index *index, const bw_rect *rect, bw_id *id);
/* These two cannot fail: what needs memory is put off until the next search. */
void bw_index_set(bw_index *index, bw_id id, const bw_rect *rect);
void bw_index_remove(bw_index *index, bw_id id);

const bw_rect *bw_index_rect(const bw_index *index, bw_id id);

/* Fills `found` with all that the window meets, edges included, in the order added. The window may
 * be infinite. The list grows through the index's context; free it with BW_RELEASE. */
bw_status bw_index_query(bw_index *index, const bw_rect *window, bw_id_list *found);

#endif
