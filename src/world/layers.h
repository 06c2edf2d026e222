/* The index's searches with a mask. Each finds at least the bodies whose layer shares a bit with
 * it, each once and in no set order, so the caller still tests the layer. A visitor must
 * not start another such search. */
#ifndef BW_WORLD_LAYERS_H
#define BW_WORLD_LAYERS_H

#include "world/changes.h"

/* These follow each change of a body. They cannot fail: short of memory, the groups are dropped. */
void bw_layers_join(bw_world *world, bw_id id);
void bw_layers_leave(bw_world *world, bw_id id);
void bw_layers_move(bw_world *world, bw_id id);
void bw_layers_drop(bw_world *world);

/* The slow paths of the functions below. */
bw_status bw_layers_collect(bw_world *world, const bw_rect *window, uint32_t mask,
                            bw_id_list *found);
bool bw_layers_is_alone(bw_world *world, bw_id id, const bw_rect *window, uint32_t mask);

/* True only if the mask leaves no body out, as in a world that makes no use of layers. */
static inline bool bw_takes_all(const bw_world *world, uint32_t mask) {
    return mask & ~world->lacked_layers;
}

static inline bw_status bw_world_collect(bw_world *world, const bw_rect *window, uint32_t mask,
                                         bw_id_list *found) {
    return bw_takes_all(world, mask) ? bw_index_collect(world->index, window, found)
                                     : bw_layers_collect(world, window, mask, found);
}

bw_status bw_world_trace(bw_world *world, const bw_path *path, uint32_t mask, bw_visitor *visit,
                         void *user);
bw_status bw_world_spread(bw_world *world, const double point[2], uint32_t mask, bw_visitor *visit,
                          void *user);

/* Given a window that meets the body, true only if it meets no other in the mask. It is cheaper
 * than a search, but may be false in any case. Only searches count waste, so follow a false at
 * once with bw_world_collect, or a pile outside the mask stays slow. */
static inline bool bw_world_is_alone(bw_world *world, bw_id id, const bw_rect *window,
                                     uint32_t mask) {
    return bw_takes_all(world, mask) ? bw_index_census(world->index, window) == 1
                                     : bw_layers_is_alone(world, id, window, mask);
}

/* The same, but as bw_index_glance. */
static inline size_t bw_world_glance(bw_world *world, bw_id id, const bw_rect *window,
                                     uint32_t mask, bw_id ids[BW_MOST_GLANCED]) {
    if (bw_takes_all(world, mask))
        return bw_index_glance(world->index, window, ids);
    return bw_layers_is_alone(world, id, window, mask) ? 1 : SIZE_MAX;
}

/* The one way that a body's rectangle changes. */
static inline void bw_set_rect(bw_world *world, bw_id id, const bw_rect *rect) {
    if (world->change_log && bw_body_of(world, id)->kind == BW_SOLID &&
        !bw_rect_equals(rect, bw_index_rect(world->index, id)))
        bw_log_change(world, id);
    bw_index_set(world->index, id, rect);
    if (world->layers)
        bw_layers_move(world, id);
}

#endif
