/* Carries the actors that rest on a driven body, and those on them. */
#include "world/motion/mover.h"

enum {
    MOST_GLIDE_ROUNDS = 16
};

typedef struct top_search {
    bw_motion *motion;
    bw_id carrier;
    bw_obstacle top;
    size_t base; /* of this drive's riders */
} top_search;

bool bw_may_move_actor(const bw_world *world, bw_id by, bw_id actor) {
    const bw_body *body = bw_body_of(world, actor);
    return body->kind == BW_ACTOR && actor != by && (body->mask & bw_body_of(world, by)->layer) &&
           bw_is_in_mask(world, actor, bw_body_of(world, by)->mask);
}

bool bw_actor_accepts(const bw_mover *driven, bw_id actor, bw_id by) {
    bw_mover mover;
    bw_mover_begin(&mover, driven->motion, driven, actor);
    bool accepts = bw_ask(&mover, by) != BW_PASS;
    bw_mover_end(&mover);
    return accepts;
}

static bool is_rider(const top_search *search, bw_id id) {
    const bw_world *world = search->motion->world;
    size_t guess = bw_details_of(world, id)->rider;
    return guess >= search->base && guess < world->scratch.riders.count &&
           world->scratch.riders.at[guess].id == id;
}

static bool rests_on(const bw_rect *rect, const bw_obstacle *floor, double tolerance) {
    double overlap =
        bw_min(rect->max[BW_X] - floor->rect.min[BW_X], floor->rect.max[BW_X] - rect->min[BW_X]);
    return overlap > tolerance && fabs(bw_floor_under(floor, rect) - rect->max[BW_Y]) <=
                                      bw_slope_tolerance(floor, tolerance);
}

static double keep_if_resting(void *user, bw_id id) {
    const top_search *search = user;
    bw_world *world = search->motion->world;
    const bw_rect *rect = bw_index_rect(world->index, id);
    if (bw_may_move_actor(world, search->carrier, id) && !is_rider(search, id) &&
        rests_on(rect, &search->top, bw_tolerance(rect)))
        bw_motion_push_hit(search->motion, id, (bw_hit){0});
    return 1;
}

static void add_rider(bw_motion *motion, bw_id id, size_t carrier) {
    bw_world *world = motion->world;
    const double *at = bw_index_rect(world->index, id)->min;
    if (bw_body_of(world, id)->details)
        bw_details_of(world, id)->rider = (uint32_t)world->scratch.riders.count;
    if (!BW_APPEND(&world->context, world->scratch.riders,
                   (bw_rider){id, carrier, .start = {at[BW_X], at[BW_Y]}}))
        bw_motion_note(motion, BW_NO_MEMORY);
}

/* Lists them from the bottom up, after the driven body itself. */
static void find_riders(bw_mover *driven, size_t base) {
    bw_motion *motion = driven->motion;
    bw_world *world = motion->world;
    bw_scratch *scratch = &world->scratch;
    add_rider(motion, driven->id, base);
    for (size_t i = base; i < scratch->riders.count && bw_motion_goes_on(motion); i++) {
        bw_id carrier = scratch->riders.at[i].id;
        top_search search = {motion, carrier, bw_obstacle_of(world, carrier), base};
        bw_rect window = bw_rect_padded(&search.top.rect, 4 * bw_tolerance(&search.top.rect));
        size_t found = scratch->hits.count;
        bw_motion_note(motion, bw_visit_within(world, &window, keep_if_resting, &search));
        bw_sort_hits(scratch, found);
        for (size_t j = found; j < scratch->hits.count; j++)
            if (bw_actor_accepts(driven, scratch->hits.at[j].id, carrier))
                add_rider(motion, scratch->hits.at[j].id, i);
        scratch->hits.count = found;
        if (bw_should_stop(&world->context))
            bw_motion_note(motion, BW_STOPPED);
    }
}

/* A step carries an actor sideways once, or one astride two platforms would go twice as far. */
static void assign_travel(bw_world *world, bw_rider *rider, const bw_leg *leg) {
    bw_details *details = bw_details_of(world, rider->id);
    bool carried = world->in_step && details->carried_in == world->step_number;
    rider->travel[BW_X] = carried ? 0 : leg->travel[BW_X];
    rider->travel[BW_Y] = leg->travel[BW_Y];
    if (world->in_step && leg->travel[BW_X] != 0)
        details->carried_in = world->step_number;
}

/* Pushes hits for the riders with some way to go, each with its place among the riders for an id.
 * Those in front come first, so that riders do not block each other. */
static void line_up(bw_motion *motion, size_t base, const double direction[2]) {
    bw_world *world = motion->world;
    bw_scratch *scratch = &world->scratch;
    size_t order = scratch->hits.count;
    for (size_t i = base + 1; i < scratch->riders.count; i++) {
        const bw_rider *rider = &scratch->riders.at[i];
        bw_hit hit = {.id = (bw_id)i, .rank = (uint32_t)i};
        bool goes = false;
        for (int axis = 0; axis < 2; axis++) {
            hit.t -= rider->start[axis] * direction[axis];
            goes |= rider->travel[axis] != 0 && direction[axis] != 0;
        }
        if (goes && !BW_APPEND(&world->context, scratch->hits, hit))
            bw_motion_note(motion, BW_NO_MEMORY);
    }
    bw_sort_hits(scratch, order);
}

/* Takes the rider straight to its goal, if nothing at all is in the way. */
static bool glide(bw_mover *driven, size_t place) {
    bw_scratch *scratch = &driven->motion->world->scratch;
    bw_rider rider = scratch->riders.at[place];
    bw_mover mover;
    bw_mover_begin(&mover, driven->motion, driven, rider.id);
    double goal[2], short_of_goal[2]; /* rounding may put the goal just inside a fellow rider */
    for (int axis = 0; axis < 2; axis++)
        goal[axis] = mover.start.min[axis] + rider.travel[axis];
    bw_rect to = bw_mover_at(&mover, goal);
    double slack = 2 * bw_max(bw_tolerance(&mover.start), bw_tolerance(&to));
    for (int axis = 0; axis < 2; axis++)
        short_of_goal[axis] =
            goal[axis] - copysign(bw_min(slack, fabs(rider.travel[axis])), rider.travel[axis]);
    bw_rect nearly = bw_mover_at(&mover, short_of_goal);
    bool glides = bw_mover_goes_on(&mover) && bw_is_reachable(&mover.start, &to) &&
                  bw_is_free(&mover, &mover.start, &nearly);
    if (glides) {
        mover.pushes = false;
        bw_mover_go(&mover, &nearly);
        bw_travel(&mover, goal);
        bw_mover_land(&mover);
        scratch->riders.at[place].travel[BW_X] = scratch->riders.at[place].travel[BW_Y] = 0;
    }
    bw_mover_end(&mover);
    return glides;
}

/* Riders of a diagonal drive follow the diagonal. No one order frees the way for boxes of every
 * shape, so those held up try again once others have gone. */
static void glide_riders(bw_mover *driven, size_t base, const bw_leg *leg) {
    bw_scratch *scratch = &driven->motion->world->scratch;
    size_t order = scratch->hits.count;
    bool progress = true;
    for (int round = 0; progress && round < MOST_GLIDE_ROUNDS; round++) {
        progress = false;
        line_up(driven->motion, base,
                (double[]){copysign(1, leg->travel[BW_X]), copysign(1, leg->travel[BW_Y])});
        for (size_t i = order; i < scratch->hits.count; i++)
            progress |= glide(driven, scratch->hits.at[i].id);
        scratch->hits.count = order;
    }
}

static void shift_riders(bw_mover *driven, size_t base, int axis, double travel) {
    bw_world *world = driven->motion->world;
    bw_scratch *scratch = &world->scratch;
    size_t order = scratch->hits.count;
    double direction[2] = {0, 0};
    direction[axis] = copysign(1, travel);
    line_up(driven->motion, base, direction);
    for (size_t i = order; i < scratch->hits.count; i++) {
        bw_id id = scratch->riders.at[scratch->hits.at[i].id].id;
        if (!bw_is_removed(world, id))
            bw_shove(driven, id, axis, bw_index_rect(world->index, id)->min[axis] + travel, false);
    }
    scratch->hits.count = order;
}

/* A rider goes no further than its carrier got, and sits exactly on it again, so that rounding
 * cannot add up over many drives. */
static void settle(bw_mover *driven, bw_rider rider, const bw_leg *leg) {
    const bw_world *world = driven->motion->world;
    bw_rider carrier = world->scratch.riders.at[rider.carrier];
    if (bw_is_removed(world, rider.id) || bw_is_removed(world, carrier.id))
        return;
    bw_rect carrier_rect =
        carrier.id == driven->id ? leg->to : *bw_index_rect(world->index, carrier.id);
    bw_obstacle floor = bw_obstacle_at(world, carrier.id, &carrier_rect);
    double tolerance = bw_max(bw_tolerance(&carrier_rect), leg->tolerance);
    bw_rect rect = *bw_index_rect(world->index, rider.id);
    for (int axis = 0; axis < 2; axis++) {
        double allowed = rider.start[axis] + (carrier_rect.min[axis] - carrier.start[axis]);
        if (leg->travel[axis] != 0 && rect.min[axis] != rider.start[axis] &&
            (rect.min[axis] - allowed) * copysign(1, leg->travel[axis]) > tolerance) {
            bw_shove(driven, rider.id, axis, allowed, false);
            rect = *bw_index_rect(world->index, rider.id);
        }
    }
    double y = bw_flush(bw_floor_under(&floor, &rect), bw_body_of(world, rider.id)->size[BW_Y], 1);
    if (y != rect.min[BW_Y] && rests_on(&rect, &floor, 4 * bw_max(bw_tolerance(&rect), tolerance)))
        bw_shove(driven, rider.id, BW_Y, y, false);
}

void bw_carry_riders(bw_mover *driven, const bw_leg *leg) {
    bw_scratch *scratch = &driven->motion->world->scratch;
    size_t base = scratch->riders.count;
    find_riders(driven, base);
    for (size_t i = base + 1; i < scratch->riders.count; i++)
        assign_travel(driven->motion->world, &scratch->riders.at[i], leg);
    if (leg->travel[BW_X] != 0 && leg->travel[BW_Y] != 0)
        glide_riders(driven, base, leg);
    for (int axis = BW_Y; axis >= BW_X; axis--)
        if (leg->travel[axis] != 0)
            shift_riders(driven, base, axis, leg->travel[axis]);
    for (size_t i = base + 1; i < scratch->riders.count; i++)
        settle(driven, scratch->riders.at[i], leg);
    scratch->riders.count = base;
}
