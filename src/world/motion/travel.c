/* Takes a mover towards its goal, leg by leg: each ends at the goal, at a blocker, whose response
 * then changes the goal, or where the ground turns. A walker stays on the ground: up a slope, down
 * one, and along the level to where one begins. */
#include "world/motion/mover.h"

enum {
    MOST_SHOVES = 1024 /* that one shove sets off */
};

typedef struct survey {
    bw_trip *way;
    double tolerance;
    bw_id best;
    double best_order; /* the least is taken: the steepest rise, and last the nearest crest */
} survey;

static double resting_y(const bw_mover *mover, const bw_obstacle *obstacle, double x) {
    bw_rect rect = bw_mover_at(mover, (double[]){x, mover->rect.min[BW_Y]});
    return bw_flush(bw_floor_under(obstacle, &rect), mover->size[BW_Y], 1);
}

static bool is_better(const survey *ground, bw_id id, bool level, double order) {
    if (ground->best == BW_NO_ID)
        return true;
    if (level != (ground->way->footing.slope == BW_NO_ID))
        return !level;
    const bw_index *index = ground->way->mover->motion->world->index;
    return order < ground->best_order ||
           (order == ground->best_order &&
            bw_index_rank(index, id) < bw_index_rank(index, ground->best));
}

/* The mover's x when its uphill corner is at the slope's left or right end. */
static double x_at_end(const bw_mover *mover, const bw_obstacle *slope, bool right) {
    double edge = right ? slope->rect.max[BW_X] : slope->rect.min[BW_X];
    return bw_flush(edge, mover->size[BW_X], -slope->gradient);
}

/* The goal as seen from ground that drifts. */
static void find_relative_goal(const survey *ground, const double drift[2], double goal[2]) {
    const double *at = ground->way->mover->rect.min;
    for (int axis = 0; axis < 2; axis++) {
        goal[axis] = ground->way->goal[axis] - drift[axis];
        if (drift[axis] != 0 && fabs(goal[axis] - at[axis]) <= ground->tolerance)
            goal[axis] = at[axis];
    }
}

static double consider(void *user, bw_id id) {
    survey *ground = user;
    bw_trip *way = ground->way;
    const bw_mover *mover = way->mover;
    if (!(bw_body_of(mover->motion->world, id)->flags & BW_SLOPED) || !bw_may_block(mover, id))
        return 1;
    bw_obstacle slope = bw_seen_obstacle(mover, id);
    double drift[2], goal[2], x = mover->rect.min[BW_X], y = mover->rect.min[BW_Y];
    bw_find_drift(mover->motion, id, drift);
    find_relative_goal(ground, drift, goal);
    bool drifts = drift[BW_X] != 0 || drift[BW_Y] != 0;
    double height = bw_floor_under(&slope, &mover->rect) - mover->rect.max[BW_Y];
    if (slope.gradient == 0 || goal[BW_X] == x || (drifts && !way->on_foot) ||
        fabs(height) > bw_slope_tolerance(&slope, ground->tolerance))
        return 1;
    double sign = goal[BW_X] > x ? 1 : -1;
    double first = x_at_end(mover, &slope, sign < 0), last = x_at_end(mover, &slope, sign > 0);
    bool rises = 0 > slope.gradient * sign;
    bool ahead = (first - x) * sign > ground->tolerance;
    /* On a steep slope, a rest that is nothing in x is still something in y. */
    bool is_over = (last - x) * sign * bw_max(fabs(slope.gradient), 1) <= ground->tolerance / 2;
    bw_rect at_goal = bw_mover_at(mover, goal);
    double drop = goal[BW_Y] - y;
    /* At the very brink, the crest may no longer stop a drop. */
    bool stays_level = drop == 0 || (drop > 0 && (first - x) * sign <= 2 * ground->tolerance);
    bool wanted = ahead   ? !rises && stays_level && (goal[BW_X] - first) * sign > 0
                  : rises ? bw_height_over_line(&slope, &at_goal) < 0
                          : way->may_descend && drop >= 0;
    double order = ahead ? first * sign : slope.gradient * sign;
    if (!wanted || is_over || !is_better(ground, id, ahead, order))
        return 1;
    double end = ahead ? first : (goal[BW_X] - last) * sign > 0 ? last : goal[BW_X];
    ground->best = id;
    ground->best_order = order;
    bw_foothold *footing = &way->footing;
    *footing = (bw_foothold){ahead ? BW_NO_ID : id,
                             rises,
                             drifts,
                             slope,
                             {end, ahead ? y : resting_y(mover, &slope, end)},
                             (end - x) / (goal[BW_X] - x)};
    if (drifts) {
        footing->end[BW_X] =
            end == goal[BW_X] ? way->goal[BW_X] : end + drift[BW_X] * footing->share;
        footing->end[BW_Y] += drift[BW_Y] * footing->share;
    }
    return 1;
}

/* Whether the ground decides the next leg. */
static bool find_footing(bw_trip *way) {
    bw_mover *mover = way->mover;
    const bw_rect *rect = &mover->rect;
    if (way->goal[BW_X] == rect->min[BW_X] && !way->on_foot)
        return false;
    survey ground = {way, .tolerance = bw_tolerance(rect)};
    bw_rect path = bw_mover_at(mover, (double[]){way->goal[BW_X], rect->min[BW_Y]});
    path = bw_rect_union(&path, rect);
    path.min[BW_Y] = path.max[BW_Y];
    bw_rect window = bw_inflated(&path, 4 * ground.tolerance);
    while (bw_mover_goes_on(mover)) { /* again for each slope that the filter turns down */
        ground.best = BW_NO_ID;
        bw_look_within(mover, &window, consider, &ground);
        if (ground.best == BW_NO_ID)
            return false;
        bw_response response = bw_ask(mover, ground.best);
        if (response != BW_PASS)
            return response == BW_SLIDE;
    }
    return false;
}

static bool has_arrived(const bw_trip *way) {
    const double *at = way->mover->rect.min;
    return at[BW_X] == way->goal[BW_X] && at[BW_Y] == way->goal[BW_Y];
}

static void give_up(bw_trip *way) {
    for (int axis = 0; axis < 2; axis++)
        way->goal[axis] = way->mover->rect.min[axis];
}

void bw_plan_leg(bw_trip *way) {
    bw_mover *mover = way->mover;
    if (way->must_drop)
        bw_drop(way);
    if (mover->motion->world->shape_count > 0 && bw_steer(way))
        return;
    bool guided = mover->motion->world->slope_count > 0 && find_footing(way);
    if (!guided)
        way->footing.share = 1;
    bw_rect to = bw_mover_at(mover, guided ? way->footing.end : way->goal);
    way->leg = bw_leg_between(&mover->rect, &to);
    way->leg.follows_slope = guided && way->footing.slope != BW_NO_ID;
    way->may_descend = true;
}

/* Goes to a place on the leg. A slope that it follows takes up the vertical part of the goal. */
void bw_advance(bw_trip *way, const double position[2]) {
    bw_mover *mover = way->mover;
    const double *at = mover->rect.min;
    if (way->leg.is_steered)
        bw_spend_wish(way, position);
    if (way->leg.follows_slope &&
        (position[BW_X] != at[BW_X] || (way->footing.drifts && position[BW_Y] != at[BW_Y]))) {
        double normal[2], drift[2], *goal_y = &way->goal[BW_Y];
        bw_slope_normal(&way->footing.obstacle, normal);
        bw_mover_touch(mover, way->footing.slope, normal, BW_SLIDE);
        bw_find_drift(mover->motion, way->footing.slope, drift);
        double level = position[BW_Y] + drift[BW_Y];
        *goal_y = way->footing.rises ? bw_min(*goal_y, level) : level;
    }
    bw_rect to = bw_mover_at(mover, position);
    bw_mover_go(mover, &to);
}

/* Goes up to the hit, and gives its normal. */
static void reach(bw_trip *way, const bw_hit *hit, double normal[2]) {
    const bw_mover *mover = way->mover;
    const bw_leg *leg = &way->leg;
    double position[2] = {bw_along_leg(leg, BW_X, hit->t), bw_along_leg(leg, BW_Y, hit->t)};
    int axis = hit->axis;
    if (hit->kind == BW_HIT_INCLINE) {
        bw_obstacle slope = bw_obstacle_of(mover->motion->world, hit->id);
        if (!mover->disturbed) /* or it may be elsewhere by now */
            position[BW_Y] = resting_y(mover, &slope, position[BW_X]);
        bw_slope_normal(&slope, normal);
    } else {
        bool is_flush = leg->travel[axis] > 0 && leg->from.max[axis] == hit->face[axis];
        position[axis] = is_flush ? leg->from.min[axis]
                                  : bw_flush(hit->face[axis], mover->size[axis], leg->travel[axis]);
        if (leg->follows_slope && axis == BW_X)
            position[BW_Y] = resting_y(mover, &way->footing.obstacle, position[BW_X]);
        normal[axis] = leg->travel[axis] > 0 ? -1 : 1;
        normal[!axis] = 0;
    }
    bw_advance(way, position);
}

/* Pushes on the scratch hits those with weight that the mover bears, the foremost first. Each has
 * its x for a face. */
static void list_load(bw_mover *mover, double sign) {
    bw_world *world = mover->motion->world;
    size_t base = world->scratch.hits.count, kept = base;
    bw_push_riders(mover->motion, mover->id);
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_hit hit = world->scratch.hits.at[i];
        hit.face[BW_X] = bw_index_rect(world->index, hit.id)->min[BW_X];
        hit.t = -sign * hit.face[BW_X];
        if (bw_has_weight(world, hit.id) && !bw_is_cause(mover, hit.id) &&
            !bw_is_excused(mover, hit.id) && bw_accepts(mover, hit.id, mover->id) &&
            !bw_is_held_by_ledge(mover, hit.id, mover->id))
            world->scratch.hits.at[kept++] = hit;
    }
    world->scratch.hits.count = kept;
    bw_sort_hits(&world->scratch, base);
}

void bw_shove(bw_mover *cause, bw_id id, int axis, double position, bw_shove_kind kind) {
    double goal[2];
    memcpy(goal, bw_index_rect(cause->motion->world->index, id)->min, sizeof goal);
    goal[axis] = position;
    bw_shove_to(cause, id, goal, kind);
}

void bw_shove_to(bw_mover *cause, bw_id id, const double goal[2], bw_shove_kind kind) {
    bw_motion *motion = cause->motion;
    bw_world *world = motion->world;
    if (!cause->cause)
        motion->shoves_left = MOST_SHOVES;
    if (cause->depth == BW_LONGEST_PUSH || motion->shoves_left-- <= 0 ||
        !bw_pair_is_finite(bw_pair_load(goal)) || bw_is_cause(cause, id))
        return;
    if (world->shape_count > 0 && bw_body_of(world, cause->id)->kind == BW_ACTOR)
        bw_mover_land(cause); /* so that it blocks where it is */
    bw_mover mover;
    bw_mover_begin(&mover, motion, cause, id);
    mover.pushes = kind == BW_PUSHED;
    double x = mover.rect.min[BW_X];
    size_t base = world->scratch.hits.count;
    if (goal[BW_X] != x && kind != BW_ALONE)
        list_load(&mover, copysign(1, goal[BW_X] - x));
    bw_travel(&mover, goal);
    bw_mover_land(&mover);
    double travel = mover.rect.min[BW_X] - x;
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_hit load = world->scratch.hits.at[i];
        double to = load.face[BW_X] + travel;
        if (!bw_is_removed(world, load.id) &&
            (to - bw_index_rect(world->index, load.id)->min[BW_X]) * travel > 0)
            bw_shove(&mover, load.id, BW_X, to, BW_CARRIED);
    }
    world->scratch.hits.count = base;
}

/* Shoves the actors among the hits clear of the goal; false if there was none left to try. */
static bool shove_actors(bw_trip *way, size_t base, const double normal[2]) {
    bw_mover *mover = way->mover;
    const bw_world *world = mover->motion->world;
    bw_rect goal = bw_mover_at(mover, way->goal);
    bool tried = false;
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_hit hit = world->scratch.hits.at[i];
        if (bw_body_of(world, hit.id)->kind != BW_ACTOR || hit.kind != BW_HIT_FACE)
            return false;
    }
    for (size_t i = base; i < world->scratch.hits.count; i++) {
        bw_hit hit = world->scratch.hits.at[i];
        double outward = normal[hit.axis];
        double edge = outward < 0 ? goal.max[hit.axis] : goal.min[hit.axis];
        double position = bw_flush(edge, bw_body_of(world, hit.id)->size[hit.axis], outward);
        double now = bw_index_rect(world->index, hit.id)->min[hit.axis];
        if ((position - now) * outward < 0 && bw_first_shove(mover, hit.id)) {
            bw_mover_touch(mover, hit.id, normal, BW_PASS);
            bw_shove(mover, hit.id, hit.axis, position, BW_PUSHED);
            tried = true;
        }
    }
    return tried;
}

bool bw_slip(bw_trip *way, const bw_hit *hit, double forward) {
    bw_mover *mover = way->mover;
    const bw_world *world = mover->motion->world;
    int axis = hit->axis, side = !axis;
    if (hit->kind != BW_HIT_FACE || world->gravity[axis] * forward > 0) /* not off a ledge */
        return false;
    bw_rect rect = bw_seen_obstacle(mover, hit->id).rect;
    const double *at = mover->rect.min;
    double before = bw_flush(rect.min[side], mover->size[side], 1), after = rect.max[side];
    double aside[2], beyond[2];
    aside[axis] = at[axis];
    aside[side] = beyond[side] = at[side] - before <= after - at[side] ? before : after;
    beyond[axis] = at[axis] + 4 * forward * way->leg.tolerance;
    double shift = aside[side] - at[side];
    bw_rect shifted = bw_mover_at(mover, aside), past = bw_mover_at(mover, beyond);
    if (shift == 0 || fabs(shift) > mover->nudge + way->leg.tolerance ||
        (way->goal[side] - at[side]) * shift < 0 || !bw_is_free(mover, &mover->rect, &shifted) ||
        !bw_is_free(mover, &shifted, &past))
        return false;
    if ((aside[side] - way->goal[side]) * shift > 0)
        way->goal[side] = aside[side];
    bw_mover_go(mover, &shifted);
    return true;
}

static void slide(bw_trip *way, const bw_hit *hit) {
    const double *at = way->mover->rect.min;
    if (hit->kind == BW_HIT_INCLINE) {
        way->goal[BW_Y] = bw_min(way->goal[BW_Y], at[BW_Y]); /* the next leg follows it */
    } else if (!way->leg.follows_slope) {
        way->goal[hit->axis] = at[hit->axis];
    } else if (hit->axis == BW_Y && !way->footing.rises) { /* level ground takes over */
        way->goal[BW_Y] = at[BW_Y];
        way->may_descend = false;
    } else { /* a wall, or a ceiling that the slope wedges it under */
        way->goal[BW_X] = at[BW_X];
    }
}

static void bounce(bw_trip *way, const bw_hit *hit, const double normal[2]) {
    bw_mover *mover = way->mover;
    bool at_once = hit->kind == BW_HIT_FACE && hit->t == 0;
    size_t last_contact = mover->last_contact;
    if (!bw_rebound(way, normal, false) || (at_once && way->stuck_axis == hit->axis)) {
        mover->last_contact = last_contact;
        slide(way, hit); /* as when there is no room between two walls */
        return;
    }
    way->stuck_axis = (int16_t)(at_once ? hit->axis : -1);
    bw_rect goal = bw_mover_at(mover, way->goal);
    if (!bw_is_reachable(&mover->rect, &goal))
        give_up(way);
}

void bw_meet(bw_trip *way, size_t base) {
    bw_mover *mover = way->mover;
    const bw_scratch *scratch = &mover->motion->world->scratch;
    bw_hit hit = scratch->hits.at[base];
    if (hit.kind == BW_HIT_SHAPE) {
        bw_meet_shape(way, &hit);
        if (way->turns >= BW_MOST_TURNS)
            give_up(way);
        return;
    }
    double normal[2];
    reach(way, &hit, normal);
    if ((mover->pushes && shove_actors(way, base, normal)) ||
        (mover->nudge > 0 && bw_slip(way, &hit, -normal[hit.axis])))
        return;
    for (size_t i = base; i < scratch->hits.count; i++)
        bw_mover_touch(mover, scratch->hits.at[i].id, normal, hit.response);
    if (hit.response == BW_BOUNCE)
        bounce(way, &hit, normal);
    else if (hit.response != BW_STOP || !bw_halt(way, normal))
        slide(way, &hit);
    if (++way->turns >= BW_MOST_TURNS)
        give_up(way);
}

void bw_trip_begin(bw_trip *way, bw_mover *mover, const double goal[2]) {
    way->mover = mover;
    memcpy(way->goal, goal, sizeof way->goal);
    way->turns = 0;
    way->may_descend = true;
    way->on_foot = false;
    way->stuck_axis = -1;
    way->stalls = 0;
    way->has_met_shape = way->must_drop = way->is_steered = way->only_slides = false;
}

void bw_travel(bw_mover *mover, const double goal[2]) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    bw_trip way;
    bw_trip_begin(&way, mover, goal);
    for (int legs = 0; legs < BW_MOST_LEGS && !has_arrived(&way); legs++) {
        size_t base = scratch->hits.count;
        bw_plan_leg(&way);
        if (bw_push_first_hits(mover, &way.leg))
            bw_meet(&way, base);
        else if (bw_mover_goes_on(mover))
            bw_advance(&way, way.leg.to.min);
        else
            break;
        scratch->hits.count = base;
    }
    if (way.must_drop)
        bw_drop(&way);
}
