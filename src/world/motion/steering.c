/* Chooses the next leg of a mover that is against a shape.
 *
 * Its goal stays what it wishes for. Each leg is the way nearest to that wish which all that it
 * touches allows: along one face, along the crease of two, or nowhere. A way is tried by a real
 * sweep, so the hidden edge at a seam never counts, and as each leg starts from the wish afresh, a
 * wedge cannot throw the mover back. A leg ends where its face does. */
#include "world/motion/step.h"
#include "world/shaped.h"

enum {
    MOST_RESTRAINTS = 16,
    DEFLECTIONS_TO_DISTRUST = 2
};

/* Two faces whose normals have a smaller sine between them crush, and do not squeeze out. */
static const double LEAST_SQUEEZE = 0.05;

typedef struct restraint {
    bw_touch touch;
    bw_id id;
    bw_pair drift;  /* how far the face goes, as far as the mover has to reckon with that */
    bw_force force; /* with which it presses on the mover */
    double tolerance;
    bool is_floor, has_blocked;
} restraint;

typedef struct helm {
    bw_trip *way;
    bw_mover *mover;
    bw_pair wish, up;
    bool rolls;         /* no face is too steep for it to go up */
    bool touches_shape; /* and not boxes alone */
    size_t count;
    restraint list[MOST_RESTRAINTS];
} helm;

typedef struct choice {
    restraint *first, *second; /* what it follows; either may be NULL */
    bw_pair rest;              /* how far it would go in all of the time that is left */
    double share;
    bw_pair end;
} choice;

static restraint *end_of(helm *h) {
    return h->list + h->count;
}

static bw_pair position_of(const helm *h) {
    return bw_pair_load(h->mover->rect.min);
}

static bool is_zero(bw_pair a) {
    return bw_same(a, (bw_pair){0, 0});
}

typedef struct canvass {
    bw_mover *mover;
    bw_rect window;
    bool keeps, finds_shape;
} canvass;

static double keep_if_near(void *user, bw_id id) {
    canvass *search = user;
    bw_mover *mover = search->mover;
    if (!bw_may_block(mover, id))
        return 1;
    bw_obstacle obstacle = bw_seen_obstacle(mover, id);
    bw_rect near = bw_inflated(&obstacle.rect, 4 * bw_tolerance(&obstacle.rect));
    if (!bw_rect_intersects(&search->window, &near))
        return 1;
    search->finds_shape |= obstacle.world != NULL;
    if (search->keeps)
        bw_motion_push_hit(mover->motion, id, (bw_hit){0});
    return 1;
}

static bool finds_shape_within(bw_mover *mover, const bw_rect *rect, bool keeps) {
    canvass search = {mover, bw_inflated(rect, 4 * bw_tolerance(rect)), .keeps = keeps};
    bw_look_within(mover, &search.window, keep_if_near, &search);
    return search.finds_shape;
}

static void add_touches(helm *h, bw_id id) {
    const bw_world *world = h->mover->motion->world;
    bw_obstacle obstacle = bw_seen_as_shape(h->mover, id);
    double tolerance = bw_pair_tolerance(&obstacle, bw_tolerance(&h->mover->rect)), drift[2];
    bw_touch touches[BW_MOST_TOUCHES];
    size_t count = bw_list_touches(&h->mover->rect, &obstacle, tolerance, touches);
    bw_find_drift(h->mover->motion, id, drift);
    h->touches_shape |= count > 0 && bw_is_shaped_pair(world, h->mover->id, id);
    for (size_t i = 0; i < count && h->count < MOST_RESTRAINTS; i++)
        h->list[h->count++] =
            (restraint){touches[i], id, bw_pair_load(drift), .tolerance = tolerance,
                        .is_floor = h->mover->response != BW_BOUNCE &&
                                    bw_is_floor(world, h->mover->id, id, touches[i].normal)};
}

static double sinking(const helm *h, const restraint *face) {
    return -bw_dot(h->wish - face->drift, face->touch.normal);
}

/* Drops what the mover passes through, pushes aside, or answers by stopping or bouncing. A face
 * that closes in without the force to push counts as still: it is for that body to give way. */
static void weigh(helm *h) {
    bw_mover *mover = h->mover;
    bw_traveller *traveller = mover->motion->step ? (bw_traveller *)mover : NULL;
    if (traveller)
        traveller->press = (bw_press){0};
    for (restraint *each = h->list; each < end_of(h); each++) {
        double closing = bw_dot(each->drift, each->touch.normal);
        if (traveller && closing > 0 && sinking(h, each) >= -each->tolerance &&
            bw_ask(mover, each->id) != BW_PASS)
            each->force = bw_take_press(traveller, each->id, each->touch.normal);
    }
    size_t kept = 0;
    bool must_slide = h->way->only_slides || (traveller && traveller->press.force);
    for (restraint *each = h->list; each < end_of(h); each++) {
        bw_response response = bw_response_to(mover, bw_ask(mover, each->id), each->touch.normal);
        if (response == BW_PASS ||
            (traveller && bw_overpowers(traveller, each->id, -each->touch.normal)) ||
            (response != BW_SLIDE && !must_slide))
            continue;
        if (!each->force)
            each->drift -= each->touch.normal * bw_max(bw_dot(each->drift, each->touch.normal), 0);
        /* In a heap, each would go on making for the room that it expects another to leave. */
        if (!each->force && traveller && traveller->deflections >= DEFLECTIONS_TO_DISTRUST &&
            bw_body_of(mover->motion->world, each->id)->kind == BW_ACTOR && !traveller->press.force)
            each->drift = (bw_pair){0, 0};
        h->list[kept++] = *each;
    }
    h->count = kept;
}

/* What is left of a motion that goes into the face, as seen from it. A floor keeps the level part.
 * A face that is too steep gives no more height than the motion had, and does not hold it up. */
static bw_pair turned_by(const helm *h, const restraint *face, bw_pair motion) {
    bw_pair normal = face->touch.normal, up = h->up;
    double level = bw_dot(normal, up), rise = bw_dot(motion, up);
    if (face->is_floor) {
        bw_pair sideways = motion - up * rise;
        return sideways - up * (bw_dot(sideways, normal) / level);
    }
    bw_pair uphill = bw_left_of(normal);
    uphill *= bw_dot(uphill, up) < 0 ? -1.0 : 1.0;
    double amount = bw_dot(motion, uphill), climb = bw_dot(uphill, up);
    if (level > 0 && !h->rolls)
        amount = bw_min(amount, rise > 0 ? rise / climb : rise * climb);
    return uphill * amount;
}

static void note_block(helm *h, bw_id id, bw_pair normal) {
    restraint *best = NULL;
    for (restraint *each = h->list; each < end_of(h); each++) {
        if (each->id == id &&
            (!best || bw_dot(each->touch.normal - best->touch.normal, normal) > 0))
            best = each;
    }
    if (best)
        best->has_blocked = true;
}

/* Whether a face that the mover touches would stop it on its way there. */
static bool is_blocked(helm *h, bw_pair end, double share) {
    bool blocks = false;
    for (restraint *each = h->list; each < end_of(h); each++) {
        if (each > h->list && each[-1].id == each->id)
            continue;
        bw_rect there = bw_mover_at_pair(h->mover, end - each->drift * share);
        bw_leg leg = bw_leg_between(&h->mover->rect, &there);
        bw_obstacle obstacle = is_zero(each->drift) ? bw_seen_obstacle(h->mover, each->id)
                                                    : bw_seen_as_shape(h->mover, each->id);
        bw_hit hit;
        if (!bw_sweep(&leg, &obstacle, &hit) || hit.kind == BW_HIT_GRAZE)
            continue;
        bw_pair normal = bw_normal_of_hit(&leg, &obstacle, &hit);
        if (hit.t < 0.5 &&
            -hit.t * bw_dot(normal, bw_pair_load(leg.travel)) <= 3 * each->tolerance) {
            note_block(h, each->id, normal);
            blocks = true;
        }
    }
    return blocks;
}

/* What a leg must add along the normal to end at its clearance, so that errors never add up. */
static double correction(const restraint *face) {
    return bw_clearance(face->touch.normal, face->tolerance) - face->touch.gap;
}

/* The share of `rest` that keeps the mover on the face; 0 if it is at the end already. */
static double share_on(const helm *h, const restraint *face, bw_pair rest, bool is_squeezed) {
    const bw_touch *touch = &face->touch;
    double slide = bw_dot(rest - face->drift, bw_left_of(touch->normal)),
           reach = touch->reach[slide > 0];
    if (touch->radius > 0 && !face->is_floor) /* up to where the wish leads away from the curve */
        reach = bw_min(reach, touch->radius *
                                  bw_max(sinking(h, face) / fabs(slide), is_squeezed ? 0.1 : 1e-3));
    return fabs(slide) <= face->tolerance ? 1
           : reach <= face->tolerance     ? 0
                                          : bw_min(reach / fabs(slide), 1);
}

static bool try_face(helm *h, restraint *face, choice *tried) {
    bw_pair rest = face->drift + turned_by(h, face, h->wish - face->drift),
            normal = face->touch.normal;
    for (int axis = 0; axis < 2; axis++)
        if (face->is_floor ? h->up[axis] == 0 : normal[axis] == 0)
            rest[axis] = h->wish[axis];
    *tried = (choice){face, NULL, rest, share_on(h, face, rest, false), position_of(h)};
    if (bw_length(rest) <= face->tolerance / 8)
        return !is_blocked(h, tried->end, 1);
    bw_pair outward = face->is_floor ? h->up / bw_dot(h->up, normal) : normal;
    tried->end += rest * tried->share + outward * correction(face);
    for (int axis = 0; axis < 2; axis++)
        if (rest[axis] == h->wish[axis] && tried->share == 1 && outward[axis] == 0)
            tried->end[axis] = h->way->goal[axis];
    if (is_zero(face->drift) && face->touch.radius == 0)
        tried->end = bw_flush_with(h->mover, &face->touch, tried->end);
    return tried->share > 0 && !is_blocked(h, tried->end, tried->share);
}

static bool try_crease(helm *h, restraint *first, restraint *second, choice *tried) {
    bw_pair a = first->touch.normal, b = second->touch.normal;
    double sine = bw_cross(a, b);
    if (fabs(sine) < LEAST_SQUEEZE || (is_zero(first->drift) && is_zero(second->drift)))
        return false;
    bw_pair along_first = bw_left_of(a) / -sine, along_second = bw_left_of(b) / sine;
    bw_pair rest = along_second * bw_dot(first->drift, a) + along_first * bw_dot(second->drift, b);
    double share = bw_min(share_on(h, first, rest, true), share_on(h, second, rest, true));
    *tried = (choice){first, second, rest, share,
                      position_of(h) + rest * share + along_second * correction(first) +
                          along_first * correction(second)};
    return share > 0 && !is_blocked(h, tried->end, share);
}

static void keep_nearer(const helm *h, const choice *tried, choice *best) {
    if (!best->first || bw_length(tried->rest - h->wish) < bw_length(best->rest - h->wish))
        *best = *tried;
}

/* A walker that is not rising keeps to a floor that falls away, unless that is another actor. */
static bool clings_to(const helm *h, const restraint *face) {
    bw_pair own = h->wish - face->drift;
    return face->is_floor && bw_dot(own, h->up) <= face->tolerance &&
           fabs(bw_cross(own, h->up)) > face->tolerance &&
           bw_body_of(h->mover->motion->world, face->id)->kind != BW_ACTOR;
}

/* Straight faces go first: near a seam, a circle also touches the round of the corner there. */
static bool follow_a_face(helm *h, bool only_clinging, choice *best) {
    for (int rank = 0; rank < (only_clinging ? 2 : 4) && !best->first; rank++)
        for (restraint *each = h->list; each < end_of(h); each++) {
            choice tried;
            if (each->is_floor == (rank < 2) && (each->touch.radius > 0) == rank % 2 &&
                (only_clinging ? clings_to(h, each)
                               : sinking(h, each) > 0 && !clings_to(h, each)) &&
                try_face(h, each, &tried))
                keep_nearer(h, &tried, best);
        }
    return best->first;
}

/* False if the mover can neither go nor stay. */
static bool follow_a_crease(helm *h, choice *best) {
    for (restraint *first = h->list; first < end_of(h); first++) {
        for (restraint *second = first + 1; second < end_of(h); second++) {
            choice tried;
            if (try_crease(h, first, second, &tried))
                keep_nearer(h, &tried, best);
        }
    }
    if (is_blocked(h, position_of(h), 1))
        return best->first;
    if (!best->first || bw_length(h->wish) < bw_length(best->rest - h->wish))
        *best = (choice){.share = 1, .end = position_of(h)};
    return true;
}

/* Actors that press on it have to give way first. If none does, a solid crushes it. */
static void yield_to_none(helm *h) {
    const restraint *weakest = NULL;
    for (restraint *each = h->list; each < end_of(h); each++) {
        bool is_actor = bw_body_of(h->mover->motion->world, each->id)->kind == BW_ACTOR;
        if (each->force && (!weakest || is_actor))
            weakest = each;
    }
    if (weakest)
        bw_withstand((bw_traveller *)h->mover, weakest->id, weakest->touch.normal);
    else
        h->count = 0;
}

static bw_pair slowed_by(const helm *h, const restraint *face, bw_pair velocity) {
    bw_pair outward = face->is_floor ? h->up : face->touch.normal;
    /* Behind an actor that is moving away, it slows to that one's speed only. */
    bw_pair kept =
        outward *
        bw_min(bw_dot(bw_velocity_of_actor(h->mover->motion->step, face->id), outward), 0);
    double into = bw_dot(velocity - kept, outward);
    if (into >= 0)
        return velocity;
    return face->is_floor ? velocity - outward * into : kept + turned_by(h, face, velocity - kept);
}

static bool is_met(const choice *taken, const restraint *face) {
    if (face == taken->first || face == taken->second)
        return true;
    if (!taken->first || taken->second)
        return face->has_blocked;
    return bw_dot(face->touch.normal, taken->first->touch.normal) > 1 - 1e-12 &&
           face->id != taken->first->id && face->touch.radius == 0 &&
           !bw_is_tip(&face->touch, face->tolerance);
}

static void touch_faces(helm *h, const choice *taken) {
    bw_mover *mover = h->mover;
    bw_pair velocity = mover->motion->step ? bw_pair_load(mover->velocity) : (bw_pair){0, 0};
    for (restraint *each = h->list; each < end_of(h); each++) {
        if (!is_met(taken, each))
            continue;
        double normal[2];
        bw_pair_store(normal, each->touch.normal);
        bw_mover_touch(mover, each->id, normal, BW_PASS);
        if (mover->motion->step) {
            bw_touch_actor(mover, each->id, -each->touch.normal);
            velocity = slowed_by(h, each, velocity);
        }
    }
    if (!mover->motion->step)
        return;
    /* In a wedge, each face turns it into the other. */
    for (restraint *each = h->list; taken->second && each < end_of(h); each++) {
        if (is_met(taken, each) &&
            bw_length(slowed_by(h, each, velocity) - velocity) > 1e-9 * bw_length(velocity))
            velocity = (bw_pair){0, 0};
    }
    bw_pair_store(mover->velocity, taken->first ? velocity + 0.0 : (bw_pair){0, 0});
}

/* A leg along a curve is its tangent, and ends a little off it. */
static bw_pair drop_after(const helm *h, const choice *taken) {
    const restraint *face = taken->first;
    if (!face || taken->second || face->touch.radius == 0 ||
        !(face->is_floor || is_zero(face->drift)))
        return (bw_pair){0, 0};
    double length = bw_length(taken->rest - face->drift) * taken->share;
    return face->is_floor ? h->up * (-2 * length)
                          : face->touch.normal * (-length * length / face->touch.radius);
}

static bool take(helm *h, const choice *taken) {
    bw_trip *way = h->way;
    bw_rect to = bw_mover_at_pair(h->mover, taken->end);
    if (!bw_is_reachable(&h->mover->rect, &to)) {
        bw_pair_store(way->goal, position_of(h));
        return false;
    }
    way->leg = bw_leg_between(&h->mover->rect, &to);
    way->leg.is_steered = true;
    bw_steered *steered = &way->steered;
    *steered = (bw_steered){.share = taken->share,
                            .began = h->mover->motion->now,
                            .drops_to_floor = taken->first && taken->first->is_floor};
    bw_pair_store(steered->wish, h->wish);
    bw_pair_store(steered->rest, taken->rest);
    bw_pair_store(steered->drop, drop_after(h, taken));
    return true;
}

/* On a level box with a shape ahead, the leg stops at the box's end, where a floor may go on. */
static bool walk_to_brink(helm *h) {
    size_t kept = 0;
    for (restraint *each = h->list; each < end_of(h); each++) {
        if (bw_body_of(h->mover->motion->world, each->id)->flags & BW_SLOPED)
            return false;
        if (is_zero(each->drift) && each->is_floor && bw_ask(h->mover, each->id) == BW_SLIDE)
            h->list[kept++] = *each;
    }
    h->count = kept;
    choice taken = {0};
    return follow_a_face(h, true, &taken) && taken.share < 1 && take(h, &taken);
}

static bool is_walking_to_shape(const helm *h) {
    bw_rect path = bw_mover_at(h->mover, h->way->goal);
    path = bw_rect_union(&path, &h->mover->rect);
    return !is_zero(h->up) && !is_zero(h->wish) && bw_dot(h->wish, h->up) == 0 &&
           finds_shape_within(h->mover, &path, false);
}

/* False if nothing near is any concern of this file. */
static bool survey(helm *h) {
    bw_scratch *scratch = &h->mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    bool is_near = finds_shape_within(h->mover, &h->mover->rect, true) || h->way->is_steered ||
                   (scratch->hits.count > base && is_walking_to_shape(h));
    h->count = 0;
    h->touches_shape = false;
    bw_sort_hits(scratch, base);
    for (size_t i = base; is_near && i < scratch->hits.count; i++)
        add_touches(h, scratch->hits.at[i].id);
    scratch->hits.count = base;
    return is_near;
}

static bool shoves_any(helm *h) {
    bool shoves = false;
    for (restraint *each = h->list; each < end_of(h); each++) {
        shoves |= h->mover->pushes && bw_ask(h->mover, each->id) != BW_PASS &&
                  bw_shove_aside(h->way, each->id, each->touch.normal);
    }
    return shoves;
}

bool bw_steer(bw_trip *way) {
    bw_mover *mover = way->mover;
    const bw_world *world = mover->motion->world;
    helm h;
    h.way = way;
    h.mover = mover;
    h.wish = bw_pair_load(way->goal) - position_of(&h);
    h.up = bw_up_for(world, mover->id);
    h.rolls = bw_traits_of(world, mover->id)->max_slope == 0 || mover->response == BW_BOUNCE;
    for (int round = 0; round < MOST_RESTRAINTS && survey(&h); round++) {
        if (!h.touches_shape && !way->is_steered)
            return bw_dot(h.wish, h.up) == 0 && walk_to_brink(&h);
        way->is_steered = mover->motion->step;
        if (shoves_any(&h))
            continue;
        weigh(&h);
        choice taken = {0};
        if (!follow_a_face(&h, true, &taken) && !is_blocked(&h, bw_pair_load(way->goal), 1))
            return false;
        if (taken.first || follow_a_face(&h, false, &taken) || follow_a_crease(&h, &taken)) {
            touch_faces(&h, &taken);
            return take(&h, &taken);
        }
        yield_to_none(&h);
        if (h.count == 0)
            return take(&h, &(choice){.share = 1, .end = position_of(&h)});
    }
    return false;
}
