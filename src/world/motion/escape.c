/* Pushes a mover that starts inside blockers out of them, the shortest way. */
#include "geometry/resolve.h"
#include "world/motion/mover.h"

enum {
    ROUNDS_ON_SLOPES = 3, /* after these, a slope counts as its whole box */
    MOST_ROUNDS = 64
};

/* The part of a slope that `rect` must clear if it goes straight up, or sideways off a steep one.
 * At 45 degrees, give or take rounding, it is lifted. */
static bw_rect part_in_the_way(const bw_obstacle *obstacle, const bw_rect *rect) {
    bw_rect part = obstacle->rect;
    part.min[BW_Y] = bw_floor_under(obstacle, rect);
    if (fabs(obstacle->gradient) > 1.001 && bw_penetrates(rect, obstacle, 0)) {
        double shift = -bw_height_over_line(obstacle, rect) / obstacle->gradient;
        if (obstacle->gradient < 0)
            part.min[BW_X] = bw_max(rect->max[BW_X] + shift, part.min[BW_X]);
        else
            part.max[BW_X] = bw_min(rect->min[BW_X] + shift, part.max[BW_X]);
    }
    return part;
}

/* The nearest place clear of the blockers among the scratch hits from `base` on. */
static bw_rect nearest_clear(bw_mover *mover, size_t base, bool onto_slopes, double *distance) {
    bw_world *world = mover->motion->world;
    size_t count = world->scratch.hits.count - base;
    bw_rect clear = mover->rect, *rects = bw_allocate(&world->context, count, sizeof *rects);
    if (!rects) {
        bw_motion_note(mover->motion, BW_NO_MEMORY);
        return clear;
    }
    for (size_t i = 0; i < count; i++) {
        bw_obstacle obstacle = bw_obstacle_of(world, world->scratch.hits.at[base + i].id);
        rects[i] = onto_slopes ? part_in_the_way(&obstacle, &mover->rect) : obstacle.rect;
    }
    bw_motion_note(mover->motion,
                   bw_resolve_among(&world->context, &clear, rects, count, distance));
    BW_RELEASE(&world->context, rects, count);
    double position[2];
    for (int axis = 0; axis < 2; axis++)
        position[axis] = clear.min[axis] < mover->rect.min[axis]
                             ? bw_flush(clear.max[axis], mover->size[axis], 1)
                             : clear.min[axis];
    return bw_mover_at(mover, position);
}

/* Takes in the blockers of an ever wider neighbourhood until the place found is really clear. */
static bw_rect find_way_out(bw_mover *mover, size_t base) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    double distance = 0, reach = 0;
    bw_rect clear = nearest_clear(mover, base, true, &distance);
    for (int round = 1; round < MOST_ROUNDS && bw_first_blocker_in(mover, &clear) != BW_NO_ID;
         round++) {
        reach =
            2 * bw_max(bw_max(distance, reach), bw_min(mover->size[BW_X], mover->size[BW_Y]) / 4);
        bw_rect around = bw_rect_padded(&mover->rect, reach);
        size_t wider = scratch->hits.count;
        bw_push_blockers_in(mover, &around, SIZE_MAX);
        clear = nearest_clear(mover, wider, round < ROUNDS_ON_SLOPES, &distance);
        scratch->hits.count = wider;
    }
    return clear;
}

static bool is_pinched(bw_mover *mover) {
    const bw_world *world = mover->motion->world;
    if (!(bw_body_of(world, mover->id)->flags & BW_CRUSHED))
        return false;
    const bw_details *details = bw_details_of(world, mover->id);
    return bw_blocker_against(mover, details->crush_axis, details->crush_sign) != BW_NO_ID;
}

bool bw_escape(bw_mover *mover, bool as_contacts) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    if (bw_push_blockers_in(mover, &mover->rect, SIZE_MAX) == 0)
        return true;
    bool pinched = is_pinched(mover);
    double normal[2] = {0, 0};
    if (pinched) {
        const bw_details *details = bw_details_of(mover->motion->world, mover->id);
        normal[details->crush_axis] = details->crush_sign;
    } else {
        bw_rect clear = find_way_out(mover, base);
        bw_leg leg = bw_leg_between(&mover->rect, &clear);
        int axis = fabs(leg.travel[BW_Y]) >= fabs(leg.travel[BW_X]);
        normal[axis] = copysign(1, leg.travel[axis]);
        bw_mover_go(mover, &clear);
    }
    for (size_t i = base; as_contacts && i < scratch->hits.count; i++)
        bw_mover_touch(mover, scratch->hits.at[i].id, normal, scratch->hits.at[i].response);
    scratch->hits.count = base;
    return !pinched;
}
