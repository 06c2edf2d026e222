/* Each solid is listed once, however often it changes between two searches. */
#include "world/changes.h"

#include "world/contours.h"

#include <string.h>

enum {
    MOST_CHANGES = 1024 /* beyond it, starting afresh is the cheaper */
};

bw_change bw_solid_now(const bw_world *world, bw_id id) {
    const bw_body *body = id < world->bodies.count ? bw_body_of(world, id) : NULL;
    if (!body || body->kind != BW_SOLID || (body->flags & BW_REMOVED))
        return (bw_change){.id = id};
    return (bw_change){*bw_index_rect(world->index, id), id, body->layer, body->build == BW_ROUND};
}

void bw_log_change(bw_world *world, bw_id id) {
    bw_change_log *log = world->change_log;
    if (log->has_overflowed || (id < log->is_listed.count && log->is_listed.at[id]))
        return;
    log->has_overflowed =
        log->changes.count == MOST_CHANGES ||
        !BW_RESERVE(&world->context, log->is_listed.at, log->is_listed.capacity, (size_t)id + 1) ||
        !BW_APPEND(&world->context, log->changes, bw_solid_now(world, id));
    if (log->has_overflowed)
        return;
    while (log->is_listed.count <= id)
        log->is_listed.at[log->is_listed.count++] = false;
    log->is_listed.at[id] = true;
}

void bw_empty_change_log(bw_change_log *log) {
    while (log->changes.count > 0)
        log->is_listed.at[log->changes.at[--log->changes.count].id] = false;
    log->has_overflowed = false;
}

static const bw_contour *contour_of(const bw_world *world, bw_id id) {
    return id < world->contours.count ? world->contours.at[id].contour : NULL;
}

static bool is_same_solid(const bw_world *world, const bw_world *other, bw_id id) {
    bw_change one = bw_solid_now(world, id), two = bw_solid_now(other, id);
    if (one.layer != two.layer || one.layer == 0)
        return one.layer == two.layer;
    const double *slope = bw_world_slope(world, id), *other_slope = bw_world_slope(other, id);
    return bw_rect_equals(&one.rect, &two.rect) && slope[0] == other_slope[0] &&
           slope[1] == other_slope[1] && contour_of(world, id) == contour_of(other, id);
}

void bw_log_differences(bw_world *world, const bw_world *next) {
    for (bw_id id = 0; world->change_log && (id < world->bodies.count || id < next->bodies.count);
         id++)
        if (!is_same_solid(world, next, id))
            bw_log_change(world, id);
}
