/* Finds the shortest way out for a mover that is inside blockers.
 *
 * Mostly that leads to the nearest clear place. If the way there crosses another blocker, then the
 * best straight way ends on the outline of the blockers that the mover is in: straight ahead on an
 * axis, flush with some blocker, or just past a corner. Those places are tried, nearest first. */
#include "base/sort.h"
#include "geometry/resolve.h"
#include "world/motion/mover.h"

enum {
    ROUNDS_ON_SLOPES = 3, /* after these, a slope counts as its whole box */
    MOST_ROUNDS = 64,
    MOST_TOLD_APART = 32, /* inside more blockers than this, the small ones count as one box */
    MOST_GUIDES = 128     /* blockers whose edges and corners suggest places */
};

#define STEEP 1.001 /* at 45 degrees, give or take rounding, a mover is lifted */

/* The part of a slope that `rect` must clear if it goes straight up, or sideways off a steep one.
 */
static bw_rect part_in_the_way(const bw_obstacle *obstacle, const bw_rect *rect, double steep) {
    bw_rect part = obstacle->rect;
    part.min[BW_Y] = bw_floor_under(obstacle, rect);
    if (fabs(obstacle->gradient) > steep && bw_penetrates(rect, obstacle, 0)) {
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
        rects[i] = onto_slopes ? part_in_the_way(&obstacle, &mover->rect, STEEP) : obstacle.rect;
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
bool bw_find_nearest_clear(bw_mover *mover, size_t base, double limit, bw_rect *clear) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    double distance = 0, reach = 0;
    *clear = nearest_clear(mover, base, true, &distance);
    for (int round = 1; round < MOST_ROUNDS && distance <= limit; round++) {
        if (bw_first_blocker_in(mover, clear) == BW_NO_ID)
            return true;
        reach =
            2 * bw_max(bw_max(distance, reach), bw_min(mover->size[BW_X], mover->size[BW_Y]) / 4);
        bw_rect around = bw_inflated(&mover->rect, reach);
        size_t wider = scratch->hits.count;
        bw_push_blockers_in(mover, &around, SIZE_MAX);
        *clear = nearest_clear(mover, wider, round < ROUNDS_ON_SLOPES, &distance);
        scratch->hits.count = wider;
    }
    return false;
}

typedef struct spot {
    double at[2], distance;
} spot;

typedef struct search {
    bw_mover *mover;
    const bw_context *context;
    BW_ARRAY(bw_obstacle) obstacles; /* first those that it is inside */
    size_t inside;
    BW_ARRAY(spot) places;
    double tried, reach; /* the distances between which places count */
} search;

static void add_obstacle(search *s, bw_obstacle obstacle) {
    if (!BW_APPEND(s->context, s->obstacles, obstacle))
        bw_motion_note(s->mover->motion, BW_NO_MEMORY);
}

static void list_inside(search *s, size_t base) {
    const bw_mover *mover = s->mover;
    const bw_world *world = mover->motion->world;
    bool merges = world->scratch.hits.count - base > MOST_TOLD_APART;
    bw_rect near = bw_inflated(&mover->rect, 8 * bw_max(mover->size[BW_X], mover->size[BW_Y]));
    bw_obstacle merged = {.rect = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}}};
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_obstacle obstacle = bw_obstacle_of(world, world->scratch.hits.at[i].id);
        if (merges && bw_rect_contains(&near, &obstacle.rect))
            merged.rect = bw_rect_union(&merged.rect, &obstacle.rect);
        else
            add_obstacle(s, obstacle);
    }
    if (bw_rect_is_valid(&merged.rect))
        add_obstacle(s, merged);
    s->inside = s->obstacles.count;
}

static void list_others(search *s) {
    bw_mover *mover = s->mover;
    bw_world *world = mover->motion->world;
    size_t base = world->scratch.hits.count;
    bw_rect around = bw_inflated(&mover->rect, s->reach);
    bw_push_blockers_in(mover, &around, SIZE_MAX);
    s->obstacles.count = s->inside;
    double tolerance = bw_tolerance(&mover->rect);
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_obstacle obstacle = bw_seen_obstacle(mover, world->scratch.hits.at[i].id);
        if (!bw_penetrates(&mover->rect, &obstacle, tolerance))
            add_obstacle(s, obstacle);
    }
    world->scratch.hits.count = base;
}

/* The mover's position when it is flush with the side of `rect` that faces `sign`. */
static double beside(const bw_mover *mover, const bw_rect *rect, int axis, int sign) {
    return sign > 0 ? rect->max[axis] : bw_flush(rect->min[axis], mover->size[axis], 1);
}

static void offer(search *s, const double at[2]) {
    const double *from = s->mover->rect.min;
    double dx = at[BW_X] - from[BW_X], dy = at[BW_Y] - from[BW_Y];
    spot offered = {{at[BW_X], at[BW_Y]}, sqrt(dx * dx + dy * dy)};
    if (offered.distance > s->tried && offered.distance <= s->reach &&
        !BW_APPEND(s->context, s->places, offered))
        bw_motion_note(s->mover->motion, BW_NO_MEMORY);
}

/* Offers the two ways out along an axis, from this position on the other axis. */
static void offer_both_ways(search *s, int axis, double across) {
    double at[2];
    at[axis] = s->mover->rect.min[axis];
    at[!axis] = across;
    bw_rect rect = bw_mover_at(s->mover, at);
    double low = at[axis], high = at[axis], tolerance = bw_tolerance(&rect);
    for (size_t i = 0; i < s->inside; i++) {
        if (!bw_penetrates(&rect, &s->obstacles.at[i], tolerance))
            continue;
        bw_rect part = part_in_the_way(&s->obstacles.at[i], &rect, 0);
        low = bw_min(low, beside(s->mover, &part, axis, -1));
        high = bw_max(high, beside(s->mover, &part, axis, 1));
    }
    at[axis] = low;
    offer(s, at);
    at[axis] = high;
    offer(s, at);
}

/* Offers the way out that leads through this position, and on. */
static void offer_past(search *s, double x, double y) {
    const double *from = s->mover->rect.min;
    double travel[2] = {x - from[BW_X], y - from[BW_Y]}, last = 0;
    if (travel[BW_X] == 0 || travel[BW_Y] == 0)
        return;
    for (size_t i = 0; i < s->inside; i++) {
        double leaves = INFINITY;
        for (int axis = 0; axis < 2; axis++) {
            double out =
                beside(s->mover, &s->obstacles.at[i].rect, axis, travel[axis] > 0 ? 1 : -1);
            leaves = bw_min(leaves, (out - from[axis]) / travel[axis]);
        }
        last = bw_max(last, leaves);
    }
    if (last > 1)
        offer(s, (double[]){from[BW_X] + last * travel[BW_X], from[BW_Y] + last * travel[BW_Y]});
}

/* Offers the places on a slope at either side of what the mover is inside. */
static void offer_on_slope(search *s, const bw_obstacle *slope) {
    const bw_mover *mover = s->mover;
    for (size_t i = 0; i < s->inside && i < MOST_TOLD_APART; i++)
        for (int sign = -1; sign <= 1; sign += 2) {
            double at[2] = {beside(mover, &s->obstacles.at[i].rect, BW_X, sign), 0};
            bw_rect rect = bw_mover_at(mover, at);
            at[BW_Y] = bw_flush(bw_floor_under(slope, &rect), mover->size[BW_Y], 1);
            offer(s, at);
        }
}

static void list_places(search *s) {
    const bw_mover *mover = s->mover;
    s->places.count = 0;
    for (int axis = 0; axis < 2; axis++)
        offer_both_ways(s, axis, mover->rect.min[!axis]);
    for (size_t i = 0; i < s->obstacles.count && i < MOST_GUIDES; i++) {
        const bw_obstacle *guide = &s->obstacles.at[i];
        for (int side = 0; side < 4; side++) {
            int axis = side / 2, sign = side % 2 ? 1 : -1;
            offer_both_ways(s, !axis, beside(mover, &guide->rect, axis, sign));
            if (i >= s->inside)
                offer_past(s, beside(mover, &guide->rect, BW_X, sign),
                           beside(mover, &guide->rect, BW_Y, axis ? 1 : -1));
        }
        if (guide->gradient != 0)
            offer_on_slope(s, guide);
    }
}

/* A tie prefers down, then left, as it does for the nearest clear place. */
static bool is_nearer(void *user, const spot *a, const spot *b) {
    (void)user;
    if (a->distance != b->distance)
        return a->distance < b->distance;
    return a->at[BW_Y] != b->at[BW_Y] ? a->at[BW_Y] > b->at[BW_Y] : a->at[BW_X] < b->at[BW_X];
}

BW_DEFINE_SORT(sort_places, spot, is_nearer)

bw_leg bw_leg_short_of(const bw_mover *mover, const bw_rect *to) {
    double slack = 2 * bw_max(bw_tolerance(&mover->rect), bw_tolerance(to)), at[2];
    for (int axis = 0; axis < 2; axis++) {
        double from = mover->rect.min[axis], travel = to->min[axis] - from;
        at[axis] = fabs(travel) <= slack ? from : to->min[axis] - copysign(slack, travel);
    }
    bw_rect nearly = bw_mover_at(mover, at);
    return bw_leg_between(&mover->rect, &nearly);
}

/* The list rules out most places, which spares searches of the index. */
static bool leads_out(const search *s, const bw_rect *to) {
    bw_leg leg = bw_leg_short_of(s->mover, to);
    bw_hit hit;
    for (size_t i = s->inside; i < s->obstacles.count; i++)
        if (bw_sweep(&leg, &s->obstacles.at[i], &hit) && hit.kind != BW_HIT_GRAZE)
            return false;
    return bw_is_reachable(&leg.from, to) && bw_is_free(s->mover, &leg.from, &leg.to) &&
           bw_first_blocker_in(s->mover, to) == BW_NO_ID;
}

static bool try_places(search *s, bw_rect *clear) {
    size_t count = s->places.count;
    if (!BW_MAKE_ROOM(s->context, s->places, count / 2 + 1)) {
        bw_motion_note(s->mover->motion, BW_NO_MEMORY);
        return false;
    }
    spot *places = s->places.at;
    sort_places(NULL, NULL, places, count, places + count);
    for (size_t i = 0; i < count && bw_mover_goes_on(s->mover); i++) {
        *clear = bw_mover_at(s->mover, places[i].at);
        if ((i == 0 || is_nearer(NULL, &places[i - 1], &places[i])) && leads_out(s, clear))
            return true;
        if (i % MOST_GUIDES == 0 && bw_should_stop(s->context))
            bw_motion_note(s->mover->motion, BW_STOPPED);
    }
    return false;
}

/* The least and the most that a straight way out can measure. */
static void bound_way(const search *s, double *least, double *most) {
    const bw_rect *rect = &s->mover->rect;
    *least = *most = 0;
    for (size_t i = 0; i < s->inside; i++) {
        const bw_rect *other = &s->obstacles.at[i].rect;
        double nearest = INFINITY, farthest = 0;
        for (int axis = 0; axis < 2; axis++) {
            double back = rect->max[axis] - other->min[axis],
                   on = other->max[axis] - rect->min[axis];
            nearest = bw_min(nearest, bw_min(back, on));
            farthest += bw_max(back, on);
        }
        *least = bw_max(*least, nearest);
        *most = bw_max(*most, farthest);
    }
}

static bool is_among_many_actors(const bw_world *world, size_t base) {
    size_t actors = 0;
    for (size_t i = base; i < world->scratch.hits.count; i++)
        actors += bw_body_of(world, world->scratch.hits.at[i].id)->kind == BW_ACTOR;
    return actors > MOST_TOLD_APART;
}

bool bw_find_way_out(bw_mover *mover, size_t base, bw_rect *clear) {
    const bw_world *world = mover->motion->world;
    search s = {.mover = mover, .context = &world->context};
    list_inside(&s, base);
    double least, most;
    bound_way(&s, &least, &most);
    bool found = !is_among_many_actors(world, base) &&
                 bw_find_nearest_clear(mover, base, most, clear) && leads_out(&s, clear);
    s.reach = bw_max(2 * least, most / 4096);
    while (!found && s.tried < most && bw_mover_goes_on(mover)) {
        list_others(&s);
        list_places(&s);
        found = try_places(&s, clear);
        s.tried = s.reach;
        s.reach *= 4;
    }
    BW_RELEASE(s.context, s.obstacles.at, s.obstacles.capacity);
    BW_RELEASE(s.context, s.places.at, s.places.capacity);
    return found;
}
