/* Makes a world, and adds, places and removes its bodies. */
#include "world/state.h"

const bw_body_settings bw_default_body = {.layer = 1, .mask = UINT32_MAX};

bw_world *bw_world_create(const bw_context *context) {
    bw_world *world = bw_allocate(context, 1, sizeof *world);
    if (!world)
        return NULL;
    *world = (bw_world){.context = *context, .index = bw_index_create(context)};
    if (world->index)
        return world;
    bw_world_destroy(world);
    return NULL;
}

void bw_world_destroy(bw_world *world) {
    if (!world)
        return;
    bw_context context = world->context;
    bw_index_destroy(world->index);
    BW_RELEASE(&context, world->bodies, world->body_capacity);
    BW_RELEASE(&context, world, 1);
}

bw_index *bw_world_index(bw_world *world) {
    return world->index;
}

bw_status bw_world_add(bw_world *world, const bw_placement *placement,
                       const bw_body_settings *settings, bw_id *id) {
    if (!BW_RESERVE(&world->context, world->bodies, world->body_capacity,
                    bw_index_next_id(world->index) + 1))
        return BW_NO_MEMORY;
    bw_status status = bw_index_add(world->index, &placement->rect, id);
    if (status == BW_OK)
        world->bodies[*id] = (bw_body){{placement->size[BW_X], placement->size[BW_Y]},
                                       settings->layer,
                                       settings->mask,
                                       settings->kind};
    return status;
}

bw_status bw_world_remove(bw_world *world, bw_id id) {
    bw_index_remove(world->index, id);
    return BW_OK;
}

bw_status bw_world_set(bw_world *world, bw_id id, const bw_placement *placement) {
    bw_index_set(world->index, id, &placement->rect);
    for (int axis = 0; axis < 2; axis++)
        world->bodies[id].size[axis] = placement->size[axis];
    return BW_OK;
}

const double *bw_world_size(const bw_world *world, bw_id id) {
    return world->bodies[id].size;
}
