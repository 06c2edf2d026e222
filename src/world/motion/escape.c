/* Pushes a mover that starts inside blockers out of them, or holds it there as crushed. */
#include "world/motion/mover.h"

static bool is_crushed(const bw_mover *mover) {
    return bw_body_of(mover->motion->world, mover->id)->flags & BW_CRUSHED;
}

void bw_note_trapped(const bw_mover *mover, bw_id by) {
    if (!is_crushed(mover))
        bw_motion_write(mover->motion,
                        &(bw_entry){BW_ENTRY_CRUSH, mover->id, .contact = {.other = by}});
}

void bw_note_free(const bw_mover *mover) {
    if (is_crushed(mover))
        bw_motion_write(mover->motion, &(bw_entry){.kind = BW_ENTRY_RELEASE, .id = mover->id});
}

/* A slanted face can hold it from a side that it does not count as touching. */
static bool is_held_by_shape(bw_mover *mover, int axis, int sign) {
    double probe[2] = {mover->rect.min[BW_X], mover->rect.min[BW_Y]};
    probe[axis] += 32 * sign * bw_tolerance(&mover->rect);
    bw_rect to = bw_mover_at(mover, probe);
    mover->leaves_shapes = true;
    bool is_held = !bw_is_free(mover, &mover->rect, &to);
    mover->leaves_shapes = false;
    return is_held;
}

/* Whether a press still holds it against a blocker. */
static bool is_pinched(bw_mover *mover) {
    if (!is_crushed(mover))
        return false;
    const bw_details *details = bw_details_of(mover->motion->world, mover->id);
    int axis = details->crush_axis, sign = (details->crush_sign > 0) - (details->crush_sign < 0);
    return sign != 0 &&
           (bw_blocker_against(mover, axis, sign) != BW_NO_ID ||
            (mover->motion->world->shape_count > 0 && is_held_by_shape(mover, axis, sign)));
}

static void touch_all(bw_mover *mover, size_t base, bw_pair direction) {
    const bw_scratch *scratch = &mover->motion->world->scratch;
    double normal[2] = {direction[BW_X], direction[BW_Y]};
    for (size_t i = base; i < scratch->hits.count && i - base < BW_MOST_CONTACTS; i++)
        bw_mover_touch(mover, scratch->hits.at[i].id, normal, scratch->hits.at[i].response);
}

static bw_pair along_axis(int axis, double sign) {
    return axis == BW_X ? (bw_pair){sign, 0} : (bw_pair){0, sign};
}

unsigned bw_leave_blockers(bw_mover *mover, size_t base) {
    const bw_world *world = mover->motion->world;
    if (world->scratch.hits.count > base) {
        if (is_pinched(mover)) {
            bw_details details = *bw_details_of(world, mover->id);
            touch_all(mover, base, along_axis(details.crush_axis, details.crush_sign));
            return 1U << details.crush_axis;
        }
        bw_rect clear;
        bool is_among_shapes = bw_is_among_shapes(mover);
        if (!(is_among_shapes ? bw_find_way_among_shapes(mover, base, false, &clear)
                              : bw_find_way_out(mover, base, &clear)))
            return BW_BOTH_AXES;
        bw_leg leg = bw_leg_between(&mover->rect, &clear);
        int axis = fabs(leg.travel[BW_Y]) >= fabs(leg.travel[BW_X]);
        bw_mover_go(mover, &clear);
        touch_all(mover, base,
                  is_among_shapes ? bw_unit(bw_pair_load(leg.travel))
                                  : along_axis(axis, copysign(1, leg.travel[axis])));
    }
    bw_note_free(mover);
    return 0;
}

unsigned bw_get_clear(bw_mover *mover) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    bw_push_blockers_in(mover, &mover->rect, SIZE_MAX);
    unsigned held = bw_leave_blockers(mover, base);
    if (held == BW_BOTH_AXES && bw_mover_goes_on(mover))
        bw_note_trapped(mover, scratch->hits.at[base].id);
    scratch->hits.count = base;
    return held;
}

void bw_jump_clear(bw_mover *mover) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    if (bw_push_blockers_in(mover, &mover->rect, SIZE_MAX) > 0) {
        bw_rect clear;
        if (bw_is_among_shapes(mover))
            bw_find_way_among_shapes(mover, base, true, &clear);
        else
            bw_find_nearest_clear(mover, base, INFINITY, &clear);
        bw_mover_go(mover, &clear);
    }
    scratch->hits.count = base;
    bw_note_free(mover);
}
