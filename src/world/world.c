/* Makes, copies and destroys whole worlds, and tells one in motion from one at rest. */
#include "world/contours.h"
#include "world/layers.h"

#include <stddef.h>

#define ARRAY(member)                                                                              \
    { offsetof(bw_world, member), sizeof *((bw_world *)0)->member.at }

static const struct {
    size_t offset, element_size;
} arrays[] = {
    ARRAY(bodies),
    ARRAY(contours),
    ARRAY(details),
    ARRAY(contacts),
    ARRAY(visits),
    ARRAY(events),
    ARRAY(reapable),
    ARRAY(rosters[BW_DRIVEN].ids),
    ARRAY(rosters[BW_ACTORS].ids),
};

enum {
    ARRAY_COUNT = sizeof arrays / sizeof *arrays
};

static bw_array *array_of(bw_world *world, int number) {
    return (bw_array *)(void *)((char *)world + arrays[number].offset);
}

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

bw_world *bw_world_copy(const bw_world *world) {
    const bw_context *context = &world->context;
    bw_world *copy = bw_duplicate(context, world, 1, sizeof *world);
    if (!copy)
        return NULL;
    copy->busy = 0;
    copy->layers = NULL;
    copy->change_log = NULL;
    copy->scratch = (bw_scratch){0};
    copy->index = bw_index_copy(world->index);
    bool whole = copy->index;
    for (int number = 0; number < ARRAY_COUNT; number++) {
        bw_array *array = array_of(copy, number);
        array->at = bw_duplicate(context, array->at, array->count, arrays[number].element_size);
        array->capacity = array->count;
        whole = whole && array->at;
    }
    for (size_t id = 0; copy->contours.at && id < copy->contours.count; id++)
        if (copy->contours.at[id].contour)
            copy->contours.at[id].contour->holders++;
    if (whole && BW_MAKE_ROOM(context, copy->reapable, copy->removed_count))
        return copy;
    bw_world_destroy(copy);
    return NULL;
}

void bw_world_destroy(bw_world *world) {
    if (!world)
        return;
    bw_context context = world->context;
    bw_layers_drop(world);
    bw_drop_charts(world);
    bw_index_destroy(world->index);
    for (size_t id = 0; world->contours.at && id < world->contours.count; id++)
        bw_let_go_contour(&context, world->contours.at[id].contour);
    for (int number = 0; number < ARRAY_COUNT; number++) {
        const bw_array *array = array_of(world, number);
        bw_release(&context, array->at, array->capacity, arrays[number].element_size);
    }
    bw_scratch_release(&world->scratch, &context);
    BW_RELEASE(&context, world, 1);
}

void bw_world_swap(bw_world *a, bw_world *b) {
    bw_log_differences(a, b);
    bw_world held = *a;
    *a = *b;
    *b = held;
    b->change_log = a->change_log;
    a->change_log = held.change_log;
}

bool bw_world_is_busy(const bw_world *world) {
    return world->busy > 0;
}

bw_index *bw_world_index(bw_world *world) {
    return world->index;
}

double *bw_world_gravity(bw_world *world) {
    return world->gravity;
}

uint64_t bw_world_changes(const bw_world *world) {
    return world->changes;
}

size_t bw_world_pending_events(const bw_world *world) {
    return world->events.count - world->events_taken;
}

static bool has_members(const bw_roster *roster) {
    return roster->ids.count > roster->holes;
}

bool bw_world_has_movers(const bw_world *world) {
    return has_members(&world->rosters[BW_DRIVEN]) || has_members(&world->rosters[BW_ACTORS]);
}

bool bw_world_is_still(const bw_world *world) {
    const bw_roster *actors = &world->rosters[BW_ACTORS];
    for (size_t i = 0; i < actors->ids.count; i++) {
        bw_id id = actors->ids.at[i];
        if (id == BW_NO_ID)
            continue;
        const double *velocity = bw_details_of(world, id)->traits.velocity;
        if (velocity[BW_X] != 0 || velocity[BW_Y] != 0 ||
            (bw_body_of(world, id)->flags & BW_FILTERED))
            return false;
    }
    return !has_members(&world->rosters[BW_DRIVEN]) &&
           (world->soft_count == 0 || !has_members(actors) ||
            world->changes == world->changes_before_step);
}
