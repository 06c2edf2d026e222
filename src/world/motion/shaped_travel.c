/* The parts of a trip that only shapes need: meeting one, and keeping to a steered leg. */
#include "world/motion/mover.h"
#include "world/shaped.h"

enum {
    STALLS_TO_SLIDE = 4, /* hits in a row without headway, after which it no longer bounces */
    MOST_STALLS = 8
};

bw_pair bw_flush_with(const bw_mover *mover, const bw_touch *touch, bw_pair position) {
    const bw_body *body = bw_body_of(mover->motion->world, mover->id);
    int axis = touch->normal[BW_Y] != 0;
    if (!bw_is_on_axis(touch->normal) || body->build == BW_ANGULAR)
        return position;
    double flush = bw_flush(touch->place[axis], mover->size[axis], -touch->normal[axis]);
    /* One without thickness keeps its distance. */
    if (fabs(flush - mover->rect.min[axis] + touch->gap * touch->normal[axis]) <=
        bw_tolerance(&mover->rect) / 2)
        position[axis] = flush;
    return position;
}

/* Where the leg meets the body, and exactly against it if the face is level or upright. */
static bw_pair place_of_hit(const bw_mover *mover, const bw_leg *leg, const bw_hit *hit,
                            bw_pair normal) {
    double at[] = {bw_along_leg(leg, BW_X, hit->t), bw_along_leg(leg, BW_Y, hit->t)};
    if (!bw_is_on_axis(normal) || mover->disturbed)
        return bw_pair_load(at);
    bw_mover there = *mover;
    there.rect = bw_mover_at(mover, at);
    bw_obstacle obstacle = bw_seen_as_shape(mover, hit->id);
    bw_touch touches[BW_MOST_TOUCHES];
    for (size_t i = bw_list_touches(&there.rect, &obstacle, leg->tolerance, touches); i-- > 0;)
        if (bw_same(touches[i].normal, normal))
            return bw_flush_with(&there, &touches[i], bw_pair_load(at));
    return bw_pair_load(at);
}

void bw_spend_wish(bw_trip *way, const double position[2]) {
    const bw_steered *steered = &way->steered;
    const bw_motion *motion = way->mover->motion;
    bw_pair travel = bw_pair_load(way->leg.travel), at = bw_pair_load(position);
    bool is_at_end = bw_same(at, bw_pair_load(way->leg.to.min));
    double spent = steered->share;
    if (motion->step && steered->began < 1)
        spent = (motion->now - steered->began) / (1 - steered->began);
    else if (!is_at_end)
        spent *= bw_dot(at - bw_pair_load(way->leg.from.min), bw_unit(travel)) / bw_length(travel);
    if (is_at_end && bw_length(travel) > 0)
        spent = steered->share;
    for (int axis = 0; axis < 2; axis++)
        if (steered->rest[axis] != steered->wish[axis] || steered->wish[axis] == 0 || spent >= 1)
            way->goal[axis] = position[axis] + steered->wish[axis] * bw_max(1 - spent, 0);
    way->must_drop = steered->drop[BW_X] != 0 || steered->drop[BW_Y] != 0;
}

void bw_drop(bw_trip *way) {
    bw_mover *mover = way->mover;
    bw_world *world = mover->motion->world;
    bw_pair from = bw_pair_load(mover->rect.min);
    double at[2];
    bw_pair_store(at, from + bw_pair_load(way->steered.drop));
    bw_rect to = bw_mover_at(mover, at);
    bw_leg leg = bw_leg_between(&mover->rect, &to);
    size_t base = world->scratch.hits.count;
    way->must_drop = false;
    if (!bw_is_reachable(&leg.from, &to) || !bw_push_first_hits(mover, &leg))
        return;
    bw_hit hit = world->scratch.hits.at[base];
    world->scratch.hits.count = base;
    bw_obstacle obstacle = bw_seen_obstacle(mover, hit.id);
    bw_pair normal = bw_normal_of_hit(&leg, &obstacle, &hit);
    if (way->steered.drops_to_floor && !bw_is_floor(world, mover->id, hit.id, normal))
        return;
    bw_pair_store(at, place_of_hit(mover, &leg, &hit, normal));
    for (int axis = 0; axis < 2; axis++)
        way->goal[axis] =
            way->goal[axis] == from[axis] ? at[axis] : way->goal[axis] + (at[axis] - from[axis]);
    to = bw_mover_at(mover, at);
    bw_mover_go(mover, &to);
}

bool bw_shove_aside(bw_trip *way, bw_id id, bw_pair normal) {
    bw_mover *mover = way->mover;
    const bw_world *world = mover->motion->world;
    double depth = -bw_dot(bw_pair_load(way->goal) - bw_pair_load(mover->rect.min), normal),
           numbers[2];
    if (bw_body_of(world, id)->kind != BW_ACTOR || bw_is_removed(world, id) || depth <= 0 ||
        !bw_first_shove(mover, id))
        return false;
    bw_pair_store(numbers, normal);
    bw_mover_touch(mover, id, numbers, BW_PASS);
    bw_pair_store(numbers, bw_pair_load(bw_index_rect(world->index, id)->min) - normal * depth);
    bw_shove_to(mover, id, numbers, BW_PUSHED);
    return true;
}

/* After a long way the place of a hit has the rounding of the start, which may be far more than is
 * allowed where it ends. Such a leg stops short, and the next finds the hit again. */
static bool stops_short(bw_trip *way, const bw_hit *hit) {
    const bw_leg *leg = &way->leg;
    bw_obstacle obstacle = bw_seen_obstacle(way->mover, hit->id);
    double t =
        hit->t + 16 * leg->tolerance / bw_dot(bw_pair_load(hit->face), bw_pair_load(leg->travel));
    if (!(t > hit->t / 2 && t < hit->t) || leg->tolerance <= 2 * bw_tolerance(&obstacle.rect))
        return false;
    bw_advance(way, (double[]){bw_along_leg(leg, BW_X, t), bw_along_leg(leg, BW_Y, t)});
    return true;
}

/* A slide needs nothing here: the next leg is steered along the face. */
void bw_meet_shape(bw_trip *way, const bw_hit *hit) {
    bw_mover *mover = way->mover;
    bw_pair normal = bw_pair_load(hit->face);
    if (stops_short(way, hit))
        return;
    double at[2];
    bw_pair_store(at, place_of_hit(mover, &way->leg, hit, normal));
    bool is_stalled = hit->t * bw_length(bw_pair_load(way->leg.travel)) <= 4 * way->leg.tolerance;
    way->stalls = is_stalled ? way->stalls + 1 : 0;
    way->has_met_shape = true;
    bw_advance(way, at);
    if (mover->pushes && bw_shove_aside(way, hit->id, normal))
        return;
    bool responds = bw_response_to(mover, hit->response, normal) != BW_SLIDE && !way->only_slides;
    if (responds || way->stalls > 1 || mover->disturbed ||
        bw_length(bw_pair_load(way->goal) - bw_pair_load(at)) <= 4 * way->leg.tolerance)
        bw_mover_touch(mover, hit->id, hit->face, responds ? hit->response : BW_PASS);
    if (responds) {
        size_t last_contact = mover->last_contact;
        way->only_slides = way->stalls >= STALLS_TO_SLIDE ||
                           !(hit->response == BW_STOP ? bw_halt(way, hit->face)
                                                      : bw_rebound(way, hit->face, false));
        way->must_drop = false;
        way->turns++;
        mover->last_contact = way->only_slides ? last_contact : mover->last_contact;
    }
    bw_rect goal = bw_mover_at(mover, way->goal);
    if (way->stalls >= MOST_STALLS || !bw_is_reachable(&mover->rect, &goal))
        way->turns = BW_MOST_TURNS;
}
