/* Finds the bodies that a movement may meet. Nothing here calls a filter. */
#ifndef BW_WORLD_NEARBY_H
#define BW_WORLD_NEARBY_H

#include "world/layers.h"

/* The list of nearby bodies may hold some that have been removed since. */
static inline bool bw_is_in_mask(const bw_world *world, bw_id id, uint32_t mask) {
    const bw_body *body = bw_body_of(world, id);
    return (body->layer & mask) && !(body->flags & BW_REMOVED);
}

/* Pushes a hit on the body to the scratch hits. False when out of memory. */
static inline bool bw_push_hit(bw_world *world, bw_id id, bw_hit hit) {
    hit.id = id;
    hit.rank = bw_index_rank(world->index, id);
    return bw_append_hit(&world->scratch, &world->context, hit);
}

static inline bw_obstacle bw_obstacle_at(const bw_world *world, bw_id id, const bw_rect *rect) {
    const bw_body *body = bw_body_of(world, id);
    bw_obstacle obstacle = {.rect = *rect, .one_way = body->kind == BW_ONE_WAY};
    if (body->flags & BW_SLOPED)
        bw_obstacle_tilt(&obstacle, bw_details_of(world, id)->traits.slope);
    return obstacle;
}

static inline bw_obstacle bw_obstacle_of(const bw_world *world, bw_id id) {
    return bw_obstacle_at(world, id, bw_index_rect(world->index, id));
}

/* Whether the mover has a limit, and the body is a slope beyond it. */
bool bw_is_too_steep(const bw_world *world, bw_id mover, bw_id id);

static inline bool bw_is_shaped_pair(const bw_world *world, bw_id mover, bw_id id) {
    return world->shape_count > 0 &&
           (bw_body_of(world, mover)->build != BW_BOXY || bw_body_of(world, id)->build != BW_BOXY ||
            bw_is_too_steep(world, mover, id));
}

/* For the functions of shaped.h, which take any pair. */
static inline bw_obstacle bw_shaped_obstacle(const bw_world *world, bw_id mover, bw_id id,
                                             const bw_rect *rect) {
    return (bw_obstacle){*rect, .one_way = bw_body_of(world, id)->kind == BW_ONE_WAY,
                         .world = world, .id = id, .mover = mover};
}

/* The body, with its bounds at `rect`, as that mover meets it. */
static inline bw_obstacle bw_obstacle_for(const bw_world *world, bw_id mover, bw_id id,
                                          const bw_rect *rect) {
    return bw_is_shaped_pair(world, mover, id) ? bw_shaped_obstacle(world, mover, id, rect)
                                               : bw_obstacle_at(world, id, rect);
}

/* The same where one is a trigger, to which a slope is its box and a one-way has all its sides. */
static inline bw_obstacle bw_zone_for(const bw_world *world, bw_id mover, bw_id id,
                                      const bw_rect *rect) {
    bool is_shaped =
        world->shape_count > 0 && (bw_body_of(world, mover)->build | bw_body_of(world, id)->build);
    return (bw_obstacle){*rect, .world = is_shaped ? world : NULL, .id = id, .mover = mover};
}

/* Whether a leg's bounding box would hold far more than the leg meets before it is stopped. */
static inline bool bw_is_long(const bw_rect *from, const double travel[2]) {
    double girth = from->max[BW_X] - from->min[BW_X] + (from->max[BW_Y] - from->min[BW_Y]);
    return fabs(travel[BW_X]) + fabs(travel[BW_Y]) > 8 * girth + 1e-3;
}

static inline bw_status bw_collect_nearby(bw_world *world, const bw_rect *window, uint32_t mask) {
    bw_scratch *scratch = &world->scratch;
    scratch->nearby_window = *window;
    scratch->nearby_mask = mask;
    bw_status status = bw_world_collect(world, window, mask, &scratch->nearby);
    scratch->nearby_is_current = status == BW_OK;
    return status;
}

/* Shows the visitor at least all that the window meets in the mask, and ignores what it returns. */
static inline bw_status bw_visit_within(bw_world *world, const bw_rect *window, uint32_t mask,
                                        bw_visitor *visit, void *user) {
    const bw_scratch *scratch = &world->scratch;
    bool covered = scratch->nearby_is_current && !(mask & ~scratch->nearby_mask) &&
                   bw_rect_contains(&scratch->nearby_window, window);
    bw_status status = covered ? BW_OK : bw_collect_nearby(world, window, mask);
    for (size_t i = 0; status == BW_OK && i < scratch->nearby.count; i++)
        visit(user, scratch->nearby.ids[i]);
    return status;
}

/* The same for what the leg touches from time `after` to the time that the visitor returns. */
static inline bw_status bw_visit_along(bw_world *world, const bw_leg *leg, uint32_t mask,
                                       double after, bw_visitor *visit, void *user) {
    if (bw_is_long(&leg->from, leg->travel)) {
        bw_path path = {bw_inflated(&leg->from, 4 * leg->tolerance),
                        {leg->travel[BW_X], leg->travel[BW_Y]},
                        bw_max(after, 0),
                        1};
        return bw_world_trace(world, &path, mask, visit, user);
    }
    bw_rect swept = bw_rect_union(&leg->from, &leg->to);
    bw_rect window = bw_inflated(&swept, 4 * leg->tolerance);
    return bw_visit_within(world, &window, mask, visit, user);
}

#endif
