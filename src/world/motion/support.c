/* Whether one body bears another. */
#include "world/motion/mover.h"

/* Whether its latest move or step ended on something. */
static bool has_landed(const bw_world *world, bw_id id) {
    uint32_t record = bw_body_of(world, id)->details ? bw_details_of(world, id)->first_contact : 0;
    while (record && world->contacts.at[record].contact.normal[BW_Y] >= 0)
        record = world->contacts.at[record].next;
    return record;
}

bool bw_rises_through(const bw_world *world, bw_id id, bw_id floor) {
    return bw_body_of(world, floor)->kind == BW_ONE_WAY &&
           bw_traits_of(world, id)->velocity[BW_Y] < 0 && !has_landed(world, id);
}

bool bw_has_weight(const bw_world *world, bw_id id) {
    return bw_falls_down(world, id) || has_landed(world, id);
}

bool bw_may_move_actor(const bw_world *world, bw_id by, bw_id actor) {
    const bw_body *body = bw_body_of(world, actor);
    return body->kind == BW_ACTOR && actor != by && (body->mask & bw_body_of(world, by)->layer) &&
           bw_is_in_mask(world, actor, bw_body_of(world, by)->mask) &&
           !bw_is_soft_pair(world, by, actor);
}

typedef struct top_search {
    bw_motion *motion;
    bw_id carrier;
    bw_rect top;
} top_search;

static double keep_if_resting(void *user, bw_id id) {
    const top_search *search = user;
    const bw_world *world = search->motion->world;
    const bw_rect *rect = bw_index_rect(world->index, id);
    if (!bw_may_move_actor(world, search->carrier, id))
        return 1;
    bw_obstacle top = bw_obstacle_for(world, id, search->carrier, &search->top);
    if (bw_rests_on(rect, &top, bw_tolerance(rect)) &&
        !bw_rises_through(world, id, search->carrier))
        bw_motion_push_hit(search->motion, id, (bw_hit){0});
    return 1;
}

void bw_push_riders(bw_motion *motion, bw_id carrier) {
    bw_world *world = motion->world;
    top_search search = {motion, carrier, *bw_index_rect(world->index, carrier)};
    bw_rect window = bw_inflated(&search.top, 4 * bw_tolerance(&search.top));
    size_t base = world->scratch.hits.count;
    bw_motion_note(motion, bw_visit_within(world, &window, bw_body_of(world, carrier)->mask,
                                           keep_if_resting, &search));
    bw_sort_hits(&world->scratch, base);
}

static double keep_if_under(void *user, bw_id id) {
    const bw_mover *rider = user;
    bw_obstacle floor = bw_seen_obstacle(rider, id);
    if (bw_body_of(rider->motion->world, id)->kind != BW_ACTOR && bw_may_block(rider, id) &&
        bw_rests_on(&rider->rect, &floor, bw_tolerance(&rider->rect)))
        bw_motion_push_hit(rider->motion, id, (bw_hit){0});
    return 1;
}

bool bw_is_held_by_ledge(const bw_mover *cause, bw_id id, bw_id carrier) {
    bw_world *world = cause->motion->world;
    bw_mover rider;
    bw_mover_begin(&rider, cause->motion, cause, id);
    double tolerance = bw_tolerance(&rider.rect);
    double share = bw_width_on(&rider.rect, bw_index_rect(world->index, carrier)) + tolerance;
    if (share >= rider.size[BW_X])
        return false;
    bw_rect window = bw_inflated(&rider.rect, 4 * tolerance);
    size_t base = world->scratch.hits.count;
    bw_look_within(&rider, &window, keep_if_under, &rider);
    bw_sort_hits(&world->scratch, base);
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_id ledge = world->scratch.hits.at[i].id;
        if (bw_ask(&rider, ledge) != BW_PASS)
            share -= bw_width_on(&rider.rect, bw_index_rect(world->index, ledge));
    }
    world->scratch.hits.count = base;
    return share < 0;
}

bool bw_accepts(const bw_mover *cause, bw_id actor, bw_id by) {
    bw_mover mover;
    bw_mover_begin(&mover, cause->motion, cause, actor);
    return bw_ask(&mover, by) != BW_PASS;
}
