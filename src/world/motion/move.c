/* The calls that move one body, or ask how it would fare.
 *
 * A move costs one search of the index. If that finds nothing that the body could meet, as it
 * mostly does, the body is put at its goal and none of the machinery for blockers runs. */
#include "world/motion/mover.h"

BW_INLINE bool has_contacts(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->details && bw_details_of(world, id)->first_contact;
}

BW_INLINE void clear_contacts(bw_world *world, bw_id id) {
    if (has_contacts(world, id))
        bw_clear_contacts(world, id);
}

/* Leaves the bodies nearby collected, for the full move to use. */
static bool meets_no_layer_within(bw_world *world, bw_id id, const bw_rect *window) {
    uint32_t mask = bw_body_of(world, id)->mask;
    if (bw_collect_nearby(world, window, mask) != BW_OK)
        return false;
    const bw_id_list *nearby = &world->scratch.nearby;
    for (size_t i = 0; i < nearby->count; i++)
        if (nearby->ids[i] != id && (bw_body_of(world, nearby->ids[i])->layer & mask))
            return false;
    return true;
}

BW_INLINE bool has_clear_run(bw_world *world, bw_id id, const bw_rect *from, const bw_rect *to) {
    world->scratch.nearby_is_current = false;
    double travel[2];
    bw_pair_store(travel, bw_pair_load(to->min) - bw_pair_load(from->min));
    const bw_body *body = bw_body_of(world, id);
    if (bw_is_long(from, travel) || (body->flags & BW_CRUSHED) ||
        (world->trigger_count > 0 && body->details && bw_details_of(world, id)->first_visit))
        return false;
    bw_rect swept = bw_rect_union(from, to);
    bw_pair min = bw_pair_load(swept.min), max = bw_pair_load(swept.max);
    bw_pair magnitude = bw_pair_max(-min, max);
    double margin = 8 * bw_tolerance_at(bw_max(magnitude[BW_X], magnitude[BW_Y]));
    bw_rect window = bw_rect_of_pairs(min - margin, max + margin);
    /* A body that met something last time, such as its floor, is unlikely to be alone. */
    return (!has_contacts(world, id) && bw_world_is_alone(world, id, &window, body->mask)) ||
           meets_no_layer_within(world, id, &window);
}

static void run(bw_mover *mover, const double target[2]) {
    double goal[2] = {target[BW_X], target[BW_Y]};
    bw_mover_go(mover, &mover->rect); /* even a move that goes nowhere notices triggers */
    unsigned held = bw_get_clear(mover);
    for (int axis = 0; axis < 2; axis++)
        if (held & 1U << axis)
            goal[axis] = mover->rect.min[axis];
    bw_travel(mover, goal);
    if (mover->disturbed && held != BW_BOTH_AXES)
        bw_get_clear(mover);
}

static __attribute__((noinline)) bw_status move_in_full(bw_world *world, bw_id id,
                                                        const double goal[2],
                                                        const bw_filter *filter, bool keep,
                                                        bw_outcome *outcome) {
    if (bw_should_stop(&world->context))
        return BW_STOPPED;
    bw_motion motion = bw_motion_begin(world, filter);
    bw_mover mover;
    bw_mover_begin(&mover, &motion, NULL, id);
    run(&mover, goal);
    if (keep && bw_motion_goes_on(&motion))
        bw_mover_land(&mover);
    if (keep && bw_motion_goes_on(&motion))
        clear_contacts(world, id);
    *outcome = (bw_outcome){{mover.rect.min[BW_X], mover.rect.min[BW_Y]}, mover.contact_count};
    return bw_motion_end(&motion, keep);
}

BW_INLINE bw_status move(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                         bool keep, bw_outcome *outcome) {
    const bw_rect *from = bw_index_rect(world->index, id);
    bw_rect to = bw_rect_moved(from, bw_body_of(world, id)->size, goal);
    if (!bw_is_reachable(from, &to))
        return BW_OUT_OF_RANGE;
    if (!has_clear_run(world, id, from, &to))
        return move_in_full(world, id, goal, filter, keep, outcome);
    if (keep) {
        clear_contacts(world, id);
        bw_set_rect(world, id, &to); /* it stays among the bodies nearby */
        world->changes++;
    }
    *outcome = (bw_outcome){{goal[BW_X], goal[BW_Y]}, 0};
    return BW_OK;
}

bw_status bw_world_move(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                        bw_outcome *outcome) {
    return move(world, id, goal, filter, true, outcome);
}

bw_status bw_world_check(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter,
                         bw_outcome *outcome) {
    return move(world, id, goal, filter, false, outcome);
}

void bw_begin_alone(bw_world *world, bw_id id, const bw_filter *filter, bw_motion *motion,
                    bw_mover *mover) {
    world->scratch.nearby_is_current = false;
    *motion = bw_motion_begin(world, filter);
    bw_mover_begin(mover, motion, NULL, id);
}

bw_status bw_end_alone(bw_mover *mover) {
    return bw_motion_end(mover->motion, true);
}

bw_status bw_world_resolve(bw_world *world, bw_id id, const bw_filter *filter, double position[2]) {
    bw_motion motion;
    bw_mover mover;
    bw_begin_alone(world, id, filter, &motion, &mover);
    bw_jump_clear(&mover);
    bw_mover_land(&mover);
    for (int axis = 0; axis < 2; axis++)
        position[axis] = mover.rect.min[axis];
    return bw_end_alone(&mover);
}

bw_status bw_world_touching(bw_world *world, bw_id id, int axis, int sign, const bw_filter *filter,
                            bw_id *other) {
    bw_motion motion;
    bw_mover mover;
    bw_begin_alone(world, id, filter, &motion, &mover);
    *other = bw_blocker_against(&mover, axis, sign);
    return bw_end_alone(&mover);
}

bw_status bw_world_fits(bw_world *world, bw_id id, const bw_rect *rect, const bw_filter *filter,
                        bool *fits) {
    bw_motion motion;
    bw_mover mover;
    bw_begin_alone(world, id, filter, &motion, &mover);
    *fits = bw_first_blocker_in(&mover, rect) == BW_NO_ID;
    return bw_end_alone(&mover);
}
