/* Eases soft actors apart from the actors that they overlap, by moving the goals of their step.
 * They then travel as any other, so no crowd can press one into a wall.
 *
 * All are judged by where the others would be, and then all move, for a few rounds. One round would
 * be too weak a spring to hold up a crowd that is all pressing toward one place. */
#include "base/hash.h"
#include "world/motion/step.h"

enum {
    ROUNDS = 6,
    MOST_NEIGHBOURS = 32
};

/* In its own sizes a second: how fast an actor is eased, beyond undoing its own travel. */
static const double EASING_SPEED = 4;
/* Of an overlap, in one round. All of it would overshoot in a crowd. */
static const double STIFFNESS = 0.8;

typedef struct easing {
    bw_slot *slot;
    bw_stored_pair wish, next; /* its goal before easing, and after this round */
    double most;               /* that it may be eased by */
    size_t first, count;       /* in the list of neighbours */
} easing;

typedef struct crowd {
    bw_step *step;
    const bw_world *world;
    BW_ARRAY(easing) members;
    BW_ARRAY(bw_id) neighbours;
} crowd;

static bw_pair middle_at_goal(const crowd *self, bw_id id) {
    const bw_body *body = bw_body_of(self->world, id);
    return bw_pair_load(self->step->slots.at[body->slot].goal) + bw_pair_load(body->size) / 2;
}

/* Two at one place part in a direction of their own, so that a pile opens out all round. */
static bw_pair parting_direction(const bw_body *body, const bw_body *other) {
    uint64_t hash = bw_hash_number(bw_hash_number((uint64_t)body->slot * other->slot) + body->slot +
                                   other->slot);
    bw_pair way = {(double)(hash >> 48) - 32767.5, (double)(hash >> 32 & 0xFFFF) - 32767.5};
    return bw_unit(body->slot < other->slot ? way : -way);
}

/* The move straight away from the other's middle that would end their overlap. */
static bw_pair way_apart(const crowd *self, bw_id id, bw_id other) {
    const bw_body *pair[] = {bw_body_of(self->world, id), bw_body_of(self->world, other)};
    bw_pair apart = middle_at_goal(self, id) - middle_at_goal(self, other), none = {0, 0};
    bw_pair reach = (bw_pair_load(pair[0]->size) + bw_pair_load(pair[1]->size)) / 2;
    bw_pair overlap = reach - bw_pair_max(apart, -apart);
    double radius = 0, depth = INFINITY;
    if (bw_min(overlap[BW_X], overlap[BW_Y]) <= 0)
        return none;
    for (int i = 0; i < 2; i++)
        radius += pair[i]->build == BW_ROUND ? pair[i]->size[BW_X] / 2 : 0;
    bw_pair way = bw_same(apart, none) ? parting_direction(pair[0], pair[1]) : bw_unit(apart);
    if (radius > 0 && bw_max(overlap[BW_X], overlap[BW_Y]) <= radius * (1 + 1e-9))
        depth = radius - bw_length(radius - overlap);
    for (int axis = 0; axis < 2; axis++)
        depth = way[axis] != 0 ? bw_min(depth, overlap[axis] / fabs(way[axis])) : depth;
    return depth > 0 ? way * depth : none;
}

static void find_next(const crowd *self, easing *member) {
    bw_id id = member->slot->id;
    bw_pair push = {0, 0}, up = bw_up_for(self->world, id);
    double weight = 0;
    for (size_t i = member->first; i < member->first + member->count; i++) {
        bw_id other = self->neighbours.at[i];
        bw_pair way = way_apart(self, id, other);
        double share = bw_same(way, (bw_pair){0, 0}) ? 0 : STIFFNESS;
        share /= bw_body_of(self->world, other)->response == BW_SOFT ? 2 : 1;
        push += way * share;
        weight += share / 2;
    }
    push -= up * bw_dot(push, up); /* one that has weight is not lifted */
    bw_pair eased = bw_pair_load(member->slot->goal) + push / bw_max(weight, 1) - member->wish;
    double length = bw_length(eased);
    member->next = member->wish + (length > member->most ? eased * (member->most / length) : eased);
}

/* In a pile, each heeds those that were added next after it. */
static bool list_neighbours(crowd *self, easing *member) {
    bw_step *step = self->step;
    bw_id id = member->slot->id;
    uint32_t mask = bw_body_of(self->world, id)->mask;
    bw_rect window = bw_inflated(bw_index_rect(self->world->index, id), member->most + step->reach);
    bw_motion_note(&step->motion, bw_index_query(self->world->index, &window, &step->found));
    size_t own = 0, count = bw_motion_goes_on(&step->motion) ? step->found.count : 0;
    while (own < count && step->found.ids[own] != id)
        own++;
    member->first = self->neighbours.count;
    for (size_t i = 1; i < count && member->count < MOST_NEIGHBOURS; i++) {
        bw_id other = step->found.ids[(own + i) % count];
        if (bw_body_of(self->world, other)->kind != BW_ACTOR ||
            !bw_is_in_mask(self->world, other, mask))
            continue;
        if (!BW_APPEND(&step->context, self->neighbours, other))
            return false;
        member->count++;
    }
    return true;
}

static void list_members(crowd *self) {
    bw_step *step = self->step;
    bw_effort effort = {.context = &step->context};
    for (bw_slot *slot = step->slots.at;
         slot < step->slots.at + step->slots.count && bw_motion_goes_on(&step->motion); slot++) {
        const bw_body *body = bw_body_of(self->world, slot->id);
        if (slot->kind != BW_ACTOR || body->response != BW_SOFT)
            continue;
        bw_pair wish = bw_pair_load(slot->goal);
        double size = bw_max(body->size[BW_X], body->size[BW_Y]);
        double travel =
            bw_length(wish - bw_pair_load(bw_index_rect(self->world->index, slot->id)->min));
        easing member = {slot, wish, wish,
                         .most = bw_min(travel, size) +
                                 size * bw_min(EASING_SPEED * step->motion.seconds, 1)};
        if (!list_neighbours(self, &member) ||
            (member.count > 0 && !BW_APPEND(&step->context, self->members, member)))
            bw_motion_note(&step->motion, BW_NO_MEMORY);
        if (!bw_spend(&effort, step->found.count))
            bw_motion_note(&step->motion, BW_STOPPED);
    }
}

void bw_ease_soft_actors(bw_step *step) {
    crowd self = {step, .world = step->motion.world};
    list_members(&self);
    for (int round = 0; round < ROUNDS && bw_motion_goes_on(&step->motion); round++) {
        for (size_t i = 0; i < self.members.count; i++)
            find_next(&self, &self.members.at[i]);
        for (size_t i = 0; i < self.members.count; i++)
            bw_pair_store(self.members.at[i].slot->goal, self.members.at[i].next);
    }
    for (size_t i = 0; i < self.members.count; i++) { /* so that a crowd comes to rest */
        const easing *member = &self.members.at[i];
        const bw_rect *rect = bw_index_rect(self.world->index, member->slot->id);
        if (bw_length(member->next - member->wish) <= bw_tolerance(rect))
            bw_pair_store(member->slot->goal, member->wish);
    }
    BW_RELEASE(&step->context, self.members.at, self.members.capacity);
    BW_RELEASE(&step->context, self.neighbours.at, self.neighbours.capacity);
}
