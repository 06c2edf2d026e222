/* Moves a solid or one-way regardless of what is in its way, and pushes actors ahead of it. */
#include "world/motion/mover.h"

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
    bw_hit hit;
    if (!bw_sweep(&relative, &way->obstacle, &hit) || hit.kind == BW_HIT_GRAZE)
        return 1;
    hit.id = id;
    hit.rank = bw_index_rank(world->index, id);
    if (!BW_APPEND(&world->context, world->scratch.hits, hit))
        bw_motion_note(way->driven->motion, BW_NO_MEMORY);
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

/* The position on the hit's axis at which the actor is clear, and the direction to it. */
static double clearance(const drive *way, const bw_hit *hit, double *sign) {
    const bw_world *world = way->driven->motion->world;
    const bw_rect *actor = bw_index_rect(world->index, hit->id);
    int axis = hit->axis;
    bw_obstacle last = last_contact(way, actor, axis);
    *sign = hit->kind == BW_HIT_INCLINE || way->leg.travel[axis] < 0 ? -1 : 1;
    double face = *sign > 0      ? last.rect.max[axis]
                  : axis == BW_Y ? bw_floor_under(&last, actor)
                                 : last.rect.min[axis];
    return bw_flush(face, bw_body_of(world, hit->id)->size[axis], -*sign);
}

static void push_actor(const drive *way, bw_hit hit) {
    bw_mover *driven = way->driven;
    const bw_world *world = driven->motion->world;
    double sign, position = clearance(way, &hit, &sign);
    if ((position - bw_index_rect(world->index, hit.id)->min[hit.axis]) * sign <= 0 ||
        !bw_actor_accepts(driven, hit.id, driven->id))
        return;
    bw_shove(driven, hit.id, hit.axis, position, true);
    const bw_rect *rect = bw_index_rect(world->index, hit.id);
    if ((position - rect->min[hit.axis]) * sign <= bw_tolerance(rect) || way->obstacle.one_way)
        return;
    bw_entry crush = {BW_ENTRY_CRUSH, hit.id, .contact = {.other = driven->id}};
    crush.contact.normal[hit.axis] = sign;
    bw_motion_write(driven->motion, &crush);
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
        bw_motion_note(&motion, bw_visit_along(world, &way.leg, 0, keep_if_in_way, &way));
        bw_sort_hits(&world->scratch, base);
        bw_carry_riders(&driven, &way.leg);
    }
    for (size_t i = base; i < world->scratch.hits.count && bw_motion_goes_on(&motion); i++)
        push_actor(&way, world->scratch.hits.at[i]);
    world->scratch.hits.count = base;
    bw_mover_go(&driven, &to);
    bw_mover_land(&driven);
    return bw_end_alone(&driven);
}
