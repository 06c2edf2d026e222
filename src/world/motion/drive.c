/* Moves a solid or one-way regardless of what is in its way. It carries the actors that rest on it,
 * and those on them, and pushes actors ahead of it. */
#include "world/motion/mover.h"

enum {
    MOST_GLIDE_ROUNDS = 16,
    MOST_STRETCHES = 256,
    MOST_SQUEEZES = 12,
    MOST_STRAY_ENTRIES = 65536 /* that pushing strays may itself add to the journal */
};

/* An actor that gives way by less than this share of a shove is crushed. */
static const double least_gain = 0.0025;

/* `base` is where this drive's riders begin. */
static bool is_rider(const bw_world *world, size_t base, bw_id id) {
    size_t guess = bw_details_of(world, id)->list_place;
    return guess >= base && guess < world->scratch.riders.count &&
           world->scratch.riders.at[guess].id == id;
}

static void add_rider(bw_motion *motion, bw_id id, size_t carrier) {
    bw_world *world = motion->world;
    const double *at = bw_index_rect(world->index, id)->min;
    if (bw_body_of(world, id)->details)
        bw_details_of(world, id)->list_place = (uint32_t)world->scratch.riders.count;
    if (!BW_APPEND(&world->context, world->scratch.riders,
                   (bw_rider){id, carrier, .start = {at[BW_X], at[BW_Y]}}))
        bw_motion_note(motion, BW_NO_MEMORY);
}

/* Lists them from the bottom up, after the driven body itself. */
static void find_riders(bw_mover *driven, size_t base, const bw_leg *leg) {
    bw_motion *motion = driven->motion;
    bw_world *world = motion->world;
    bw_scratch *scratch = &world->scratch;
    add_rider(motion, driven->id, base);
    for (size_t i = base; i < scratch->riders.count && bw_motion_goes_on(motion); i++) {
        bw_id carrier = scratch->riders.at[i].id;
        size_t found = scratch->hits.count;
        bw_push_riders(motion, carrier);
        for (size_t j = found; j < scratch->hits.count; j++) {
            bw_id id = scratch->hits.at[j].id;
            if (!is_rider(world, base, id) && bw_accepts(driven, id, carrier) &&
                (leg->travel[BW_Y] < 0 || !bw_is_held_by_ledge(driven, id, carrier)))
                add_rider(motion, id, i);
        }
        scratch->hits.count = found;
        if (bw_should_stop(&world->context))
            bw_motion_note(motion, BW_STOPPED);
    }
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
        if (goes && !bw_append_hit(scratch, &world->context, hit))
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
            bw_shove(driven, id, axis, bw_index_rect(world->index, id)->min[axis] + travel,
                     BW_ALONE);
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
    bw_obstacle floor = bw_obstacle_for(world, rider.id, carrier.id, &carrier_rect);
    double tolerance = bw_max(bw_tolerance(&carrier_rect), leg->tolerance);
    bw_rect rect = *bw_index_rect(world->index, rider.id);
    for (int axis = 0; axis < 2; axis++) {
        double allowed = rider.start[axis] + (carrier_rect.min[axis] - carrier.start[axis]);
        if (leg->travel[axis] != 0 && rect.min[axis] != rider.start[axis] &&
            (rect.min[axis] - allowed) * copysign(1, leg->travel[axis]) > tolerance) {
            bw_shove(driven, rider.id, axis, allowed, BW_ALONE);
            rect = *bw_index_rect(world->index, rider.id);
        }
    }
    double y = bw_flush(bw_floor_under(&floor, &rect), bw_body_of(world, rider.id)->size[BW_Y], 1);
    if (y != rect.min[BW_Y] && !floor.world &&
        bw_rests_on(&rect, &floor, 4 * bw_max(bw_tolerance(&rect), tolerance)))
        bw_shove(driven, rider.id, BW_Y, y, BW_ALONE);
}

/* Moves the actors that rest on the driven body, and those on them, along with its leg. */
static void carry_riders(bw_mover *driven, const bw_leg *leg) {
    bw_scratch *scratch = &driven->motion->world->scratch;
    size_t base = scratch->riders.count;
    find_riders(driven, base, leg);
    for (size_t i = base + 1; i < scratch->riders.count; i++)
        memcpy(scratch->riders.at[i].travel, leg->travel, sizeof leg->travel);
    if (leg->travel[BW_X] != 0 && leg->travel[BW_Y] != 0)
        glide_riders(driven, base, leg);
    for (int axis = BW_Y; axis >= BW_X; axis--)
        if (leg->travel[axis] != 0)
            shift_riders(driven, base, axis, leg->travel[axis]);
    for (size_t i = base + 1; i < scratch->riders.count; i++)
        settle(driven, scratch->riders.at[i], leg);
    scratch->riders.count = base;
}

typedef struct heading {
    int axis;
    double sign;
} heading;

typedef struct drive {
    bw_mover *driven;
    bw_leg leg;
    bw_obstacle obstacle;
} drive;

/* An actor is hit where it would hit the driven body by going the opposite way. */
static double keep_if_in_way(void *user, bw_id id) {
    const drive *way = user;
    bw_world *world = way->driven->motion->world;
    if (!bw_may_move_actor(world, way->driven->id, id))
        return 1;
    const bw_rect *rect = bw_index_rect(world->index, id);
    const double *size = bw_body_of(world, id)->size, *travel = way->leg.travel;
    bw_rect back = bw_rect_moved(
        rect, size, (double[]){rect->min[BW_X] - travel[BW_X], rect->min[BW_Y] - travel[BW_Y]});
    bw_leg relative = bw_leg_between(rect, &back);
    bw_obstacle obstacle = bw_obstacle_for(world, id, way->driven->id, &way->leg.from);
    bw_hit hit;
    if (bw_sweep(&relative, &obstacle, &hit) && hit.kind != BW_HIT_GRAZE) {
        memcpy(hit.face, rect->min, sizeof hit.face); /* where the actor starts */
        bw_motion_push_hit(way->driven->motion, id, hit);
    }
    return 1;
}

/* Where the driven body is when it has slid past the actor's side, or else at its goal. */
static bw_obstacle last_contact(const drive *way, const bw_rect *actor, int axis) {
    const bw_leg *leg = &way->leg;
    int side = !axis;
    double travel = leg->travel[side];
    double room = travel > 0 ? actor->max[side] - leg->from.min[side]
                             : leg->from.max[side] - actor->min[side];
    bw_rect rect = leg->to;
    if (travel != 0 && room < fabs(travel)) {
        double t = bw_max(room, 0) / fabs(travel), position[2];
        for (int each = 0; each < 2; each++)
            position[each] = leg->from.min[each] + t * leg->travel[each];
        rect = bw_mover_at(way->driven, position);
    }
    return bw_obstacle_at(way->driven->motion->world, way->driven->id, &rect);
}

/* The position on the heading's axis at which the actor is just clear of the obstacle. */
static double clearance(const bw_world *world, bw_id id, heading to, const bw_obstacle *obstacle) {
    double face = to.sign > 0       ? obstacle->rect.max[to.axis]
                  : to.axis == BW_Y ? bw_floor_under(obstacle, bw_index_rect(world->index, id))
                                    : obstacle->rect.min[to.axis];
    return bw_flush(face, bw_body_of(world, id)->size[to.axis], -to.sign);
}

/* The mark outlasts the pinch until the actor next moves, so the geometry has the last word. */
static bool is_crushed_already(const bw_mover *driven, bw_id id) {
    if (!(bw_body_of(driven->motion->world, id)->flags & BW_CRUSHED))
        return false;
    bw_mover actor;
    bw_mover_begin(&actor, driven->motion, driven, id);
    return bw_first_blocker_in(&actor, &actor.start) != BW_NO_ID;
}

static void crush(const drive *way, bw_id id, bw_pair normal) {
    if (!way->obstacle.one_way && !is_crushed_already(way->driven, id))
        bw_motion_write(way->driven->motion,
                        &(bw_entry){BW_ENTRY_CRUSH, id,
                                    .contact = {way->driven->id, {normal[BW_X], normal[BW_Y]}}});
}

static bw_pair position_of(const drive *way, bw_id id) {
    return bw_pair_load(bw_index_rect(way->driven->motion->world->index, id)->min);
}

/* Shoves the actor that far in a direction. A shape that turns it aside takes up some of each
 * shove, so the next asks for more. Returns whether it got there. */
static bool squeeze(const drive *way, bw_id id, bw_pair direction, double distance,
                    double tolerance) {
    double gain = 1, goal[2];
    for (int tries = 0; tries < MOST_SQUEEZES && distance > tolerance && gain >= least_gain;
         tries++) {
        bw_pair before = position_of(way, id);
        double asked = distance / gain;
        bw_pair_store(goal, before + direction * asked);
        bw_shove_to(way->driven, id, goal, BW_PUSHED);
        double made = bw_dot(position_of(way, id) - before, direction);
        gain = bw_min(made / asked, 1);
        distance -= made;
    }
    return distance <= tolerance;
}

/* As seen from the driven body: the actor's way from there, by the time that it has gone so far. */
static bool hits_shape(const drive *way, bw_id id, bw_pair from, double time, bw_hit *hit,
                       double *depth) {
    const bw_world *world = way->driven->motion->world;
    double ends[2][2];
    bw_pair_store(ends[0], from);
    bw_pair_store(ends[1], position_of(way, id) - bw_pair_load(way->leg.travel) * time);
    bw_rect rects[2];
    for (int i = 0; i < 2; i++)
        rects[i] =
            bw_rect_moved(bw_index_rect(world->index, id), bw_body_of(world, id)->size, ends[i]);
    bw_leg leg = bw_leg_between(&rects[0], &rects[1]);
    bw_obstacle obstacle = bw_shaped_obstacle(world, id, way->driven->id, &way->leg.from);
    leg.tolerance = bw_max(leg.tolerance, bw_tolerance(&way->leg.to));
    if (bw_is_removed(world, id) || !bw_sweep(&leg, &obstacle, hit))
        return false;
    *depth = (hit->t - 1) * bw_dot(bw_pair_load(hit->face), bw_pair_load(leg.travel));
    return true;
}

/* Up if it can stand on the face, and else square to it. False if that crushes it. */
static bool push_off_shape(const drive *way, bw_id id, bw_pair from, double time) {
    const bw_world *world = way->driven->motion->world;
    double depth, tolerance = bw_max(way->leg.tolerance, bw_tolerance(&way->leg.to));
    bw_hit hit;
    for (int tries = 0; hits_shape(way, id, from, time, &hit, &depth); tries++) {
        bw_pair normal = bw_pair_load(hit.face);
        bw_pair direction =
            bw_is_floor(world, id, way->driven->id, normal) ? bw_up_for(world, id) : normal;
        if (tries > 0 && depth <= tolerance)
            break;
        if (tries == MOST_SQUEEZES ||
            !squeeze(way, id, direction, depth / bw_dot(direction, normal), tolerance / 4)) {
            crush(way, id, normal);
            return false;
        }
    }
    return true;
}

/* In short stretches, as the face that pushes may end or turn. One that has been moved already is
 * taken straight from where it started. */
static void push_along(const drive *way, bw_id id, bw_pair start) {
    bw_pair travel = bw_pair_load(way->leg.travel);
    const double *size = bw_body_of(way->driven->motion->world, id)->size;
    double stretch =
        bw_max(bw_min(size[BW_X], size[BW_Y]) / 4 / bw_length(travel), 1.0 / MOST_STRETCHES);
    if (!bw_accepts(way->driven, id, way->driven->id))
        return;
    if (!bw_same(start, position_of(way, id))) {
        push_off_shape(way, id, start, 1);
        return;
    }
    bw_hit hit;
    double depth, time = 0;
    while (time < 1 && hits_shape(way, id, position_of(way, id) - travel * time, 1, &hit, &depth)) {
        bw_pair from = position_of(way, id) - travel * (time + (1 - time) * hit.t);
        from += bw_pair_load(hit.face) * way->leg.tolerance; /* so that errors never add up */
        time = bw_min(time + (1 - time) * hit.t + stretch, 1);
        if (!push_off_shape(way, id, from, time))
            return;
    }
}

/* Shoves the actor clear of the driven body as it is at `obstacle`, or else crushes it. */
static void push_actor(const drive *way, bw_id id, heading to, const bw_obstacle *obstacle) {
    bw_mover *driven = way->driven;
    const bw_world *world = driven->motion->world;
    double position = clearance(world, id, to, obstacle);
    if ((position - bw_index_rect(world->index, id)->min[to.axis]) * to.sign <= 0 ||
        !bw_accepts(driven, id, driven->id))
        return;
    bw_shove(driven, id, to.axis, position, BW_PUSHED);
    const bw_rect *rect = bw_index_rect(world->index, id);
    double left = (position - rect->min[to.axis]) * to.sign, tolerance = bw_tolerance(rect);
    bw_pair direction = {0, 0};
    direction[to.axis] = to.sign;
    if (left > tolerance &&
        !(world->shape_count > 0 && squeeze(way, id, direction, left, tolerance)))
        crush(way, id, direction);
}

static void push_hit_actor(const drive *way, bw_hit hit) {
    const bw_world *world = way->driven->motion->world;
    if (bw_is_removed(world, hit.id))
        return;
    if (hit.kind == BW_HIT_SHAPE) {
        push_along(way, hit.id, bw_pair_load(hit.face));
        return;
    }
    heading to = {hit.axis, hit.kind == BW_HIT_INCLINE || way->leg.travel[hit.axis] < 0 ? -1 : 1};
    bw_obstacle last = last_contact(way, bw_index_rect(world->index, hit.id), hit.axis);
    push_actor(way, hit.id, to, &last);
}

/* Where an actor that has been moved began, if that was clear of the driven body and it is not yet
 * crushed; else NULL. */
static const bw_rect *start_if_owed_a_push(const drive *way, bw_id id) {
    const bw_motion *motion = way->driven->motion;
    const bw_scratch *scratch = &motion->world->scratch;
    const bw_rect *start = NULL;
    for (size_t i = motion->journal_base; i < scratch->journal.count; i++) {
        const bw_entry *entry = &scratch->journal.at[i];
        if (entry->id == id && entry->kind == BW_ENTRY_CRUSH)
            return NULL;
        if (entry->id == id && entry->kind == BW_ENTRY_LANDING && !start)
            start = &entry->from;
    }
    bw_obstacle obstacle = bw_obstacle_for(motion->world, id, way->driven->id, &way->leg.from);
    return start && !bw_penetrates(start, &obstacle, bw_tolerance(start)) ? start : NULL;
}

/* The shortest way out that is not against the drive. Up a slope is always one. */
static heading way_out(const drive *way, bw_id id, const bw_obstacle *end) {
    const bw_world *world = way->driven->motion->world;
    heading best = {BW_Y, -1};
    const double *at = bw_index_rect(world->index, id)->min;
    double least = end->gradient == 0 ? INFINITY : at[BW_Y] - clearance(world, id, best, end);
    for (int axis = 0; axis < 2; axis++) {
        heading to = {axis, copysign(1, way->leg.travel[axis])};
        double distance = fabs(clearance(world, id, to, end) - at[axis]);
        if (way->leg.travel[axis] != 0 && distance < least) {
            least = distance;
            best = to;
        }
    }
    return best;
}

/* Carrying, a chain of pushes or a slope underfoot can leave an actor where the drive ends. */
static void push_strays(const drive *way) {
    bw_motion *motion = way->driven->motion;
    const bw_world *world = motion->world;
    size_t last = world->scratch.journal.count + MOST_STRAY_ENTRIES;
    for (size_t i = motion->journal_base;
         i < world->scratch.journal.count && i < last && bw_motion_goes_on(motion); i++) {
        bw_entry entry = world->scratch.journal.at[i];
        if (entry.kind != BW_ENTRY_LANDING || !bw_is_still_at(world, entry.id, &entry.to))
            continue;
        bw_obstacle end = bw_obstacle_for(world, entry.id, way->driven->id, &way->leg.to);
        const bw_rect *start = bw_penetrates(&entry.to, &end, bw_tolerance(&entry.to)) &&
                                       bw_may_move_actor(world, way->driven->id, entry.id)
                                   ? start_if_owed_a_push(way, entry.id)
                                   : NULL;
        if (start && end.world)
            push_along(way, entry.id, bw_pair_load(start->min));
        else if (start)
            push_actor(way, entry.id, way_out(way, entry.id, &end), &end);
    }
}

bw_status bw_world_drive(bw_world *world, bw_id id, const double goal[2], const bw_filter *filter) {
    bw_motion motion;
    bw_mover driven;
    bw_begin_alone(world, id, filter, &motion, &driven);
    bw_rect to = bw_mover_at(&driven, goal);
    drive way = {&driven, bw_leg_between(&driven.rect, &to), bw_obstacle_of(world, id)};
    if (!bw_is_reachable(&driven.rect, &to))
        bw_motion_note(&motion, BW_OUT_OF_RANGE);
    size_t base = world->scratch.hits.count;
    if (bw_motion_goes_on(&motion) && world->rosters[BW_ACTORS].ids.count > 0) {
        uint32_t mask = bw_body_of(world, id)->mask;
        bw_motion_note(&motion, bw_visit_along(world, &way.leg, mask, 0, keep_if_in_way, &way));
        bw_sort_hits(&world->scratch, base);
        carry_riders(&driven, &way.leg);
    }
    for (size_t i = base; i < world->scratch.hits.count && bw_motion_goes_on(&motion); i++)
        push_hit_actor(&way, world->scratch.hits.at[i]);
    world->scratch.hits.count = base;
    if (!way.obstacle.one_way)
        push_strays(&way);
    bw_mover_go(&driven, &to);
    bw_mover_land(&driven);
    return bw_end_alone(&driven);
}
