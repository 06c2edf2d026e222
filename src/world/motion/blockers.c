/* Finds what blocks a mover. Each search first gathers hits without calling anything, and only then
 * asks the filter about them in order, as the filter may change the world. */
#include "world/motion/mover.h"

enum {
    MOST_FRESH_LOOKS = 64 /* at one leg, after a filter has changed the world */
};

typedef struct gathering {
    bw_mover *mover;
    const bw_leg *leg;
    double after, horizon; /* the times of the hits that count */
    const bw_rect *rect;
    bw_rect window; /* around it */
    double tolerance;
    const double *corner_x; /* when looking for what covers a face */
    const double *top;      /* if that face is a top, its y: a one-way covers there too */
} gathering;

static double keep_if_inside(void *user, bw_id id) {
    const gathering *search = user;
    const bw_motion *motion = search->mover->motion;
    if ((!motion->step &&
         !bw_rect_intersects(&search->window, bw_index_rect(motion->world->index, id))) ||
        !bw_may_block(search->mover, id))
        return 1;
    bw_obstacle obstacle = bw_seen_obstacle(search->mover, id);
    if (search->corner_x && obstacle.world) {
        obstacle.mover = BW_NO_ID;
    } else if (search->corner_x) { /* the tip of a ramp covers nothing, however steep */
        double x = *search->corner_x;
        obstacle.rect.min[BW_Y] = bw_floor_under(&obstacle, &(bw_rect){{x, 0}, {x, 0}});
        obstacle.gradient = 0;
        if (obstacle.one_way) /* only its top matters, even at the tip */
            obstacle.rect.max[BW_Y] = INFINITY;
    }
    bool counts = !obstacle.one_way ||
                  (search->top && obstacle.rect.min[BW_Y] >= *search->top - search->tolerance);
    if (counts && bw_penetrates(search->rect, &obstacle, search->tolerance))
        bw_motion_push_hit(search->mover->motion, id, (bw_hit){0});
    return 1;
}

static size_t push_blockers(gathering *search, size_t most) {
    bw_motion *motion = search->mover->motion;
    bw_scratch *scratch = &motion->world->scratch;
    size_t base = scratch->hits.count, kept = base;
    search->window = bw_inflated(search->rect, search->top ? 4 * search->tolerance : 0);
    bw_look_within(search->mover, &search->window, keep_if_inside, search);
    if (scratch->hits.count == base)
        return 0;
    bw_sort_hits(scratch, base);
    for (size_t i = base; i < scratch->hits.count && kept - base < most; i++) {
        bw_hit hit = scratch->hits.at[i];
        hit.response = bw_ask(search->mover, hit.id);
        if (hit.response != BW_PASS)
            scratch->hits.at[kept++] = hit;
    }
    scratch->hits.count = kept;
    return kept - base;
}

size_t bw_push_blockers_in(bw_mover *mover, const bw_rect *rect, size_t most) {
    return push_blockers(&(gathering){mover, .rect = rect, .tolerance = bw_tolerance(rect)}, most);
}

static bw_id pop_id(const bw_mover *mover) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    return scratch->hits.at[--scratch->hits.count].id;
}

bw_id bw_first_blocker_in(bw_mover *mover, const bw_rect *rect) {
    return bw_push_blockers_in(mover, rect, 1) ? pop_id(mover) : BW_NO_ID;
}

/* The blocker just off the hit's corner, in the quadrant that `signs` give. */
static bw_id cover_at(bw_mover *mover, const bw_hit *hit, const double signs[2]) {
    const double *corner = hit->face;
    double tolerance = bw_max(bw_tolerance_at(bw_max(fabs(corner[BW_X]), fabs(corner[BW_Y]))),
                              bw_tolerance(&mover->rect));
    bw_rect probe;
    for (int axis = 0; axis < 2; axis++)
        probe.min[axis] = probe.max[axis] = corner[axis] + copysign(3 * tolerance, signs[axis]);
    gathering search = {mover, .rect = &probe, .tolerance = tolerance, .corner_x = corner};
    if (hit->kind == BW_HIT_GRAZE && hit->axis == BW_Y && signs[BW_Y] > 0)
        search.top = &corner[BW_Y];
    return push_blockers(&search, 1) ? pop_id(mover) : BW_NO_ID;
}

/* A corner blocks y, unless a neighbour covers that face. A covering neighbour is what is met. */
static void settle_corner(bw_mover *mover, const bw_leg *leg, bw_hit *hit) {
    const double *travel = leg->travel;
    bw_id cover = cover_at(mover, hit, (double[]){travel[BW_X], -travel[BW_Y]});
    if (cover != BW_NO_ID)
        hit->axis = BW_X;
    else
        cover = cover_at(mover, hit, (double[]){-travel[BW_X], travel[BW_Y]});
    if (cover != BW_NO_ID) {
        hit->id = cover;
        hit->response = bw_ask(mover, cover);
    }
}

/* Whether a neighbour closes the gap that a box without thickness would graze through: side by side
 * with the obstacle, or corner to corner. From that very corner both sides would look alike, so the
 * hit is put a little before it. */
static bool is_on_seam(bw_mover *mover, const bw_leg *leg, bw_hit *hit) {
    int across = !hit->axis;
    bw_rect rect = bw_seen_obstacle(mover, hit->id).rect;
    double signs[2];
    signs[hit->axis] = leg->travel[hit->axis];
    signs[across] = hit->face[across] == rect.max[across] ? 1 : -1;
    if (cover_at(mover, hit, signs) != BW_NO_ID)
        return true;
    signs[hit->axis] = -signs[hit->axis];
    if ((mover->motion->step && !mover->motion->only_still) ||
        cover_at(mover, &(bw_hit){.face = {hit->face[BW_X], hit->face[BW_Y]}}, signs) == BW_NO_ID)
        return false;
    double margin = 3 * bw_max(leg->tolerance, bw_tolerance(&rect));
    hit->face[hit->axis] += copysign(margin, signs[hit->axis]);
    hit->t = bw_max(hit->t - margin / fabs(signs[hit->axis]), 0);
    return true;
}

bool bw_confirm_hit(bw_mover *mover, const bw_leg *leg, bw_hit *hit) {
    if (hit->kind == BW_HIT_GRAZE && !is_on_seam(mover, leg, hit))
        return false;
    hit->response = bw_ask(mover, hit->id);
    if (hit->response != BW_PASS && hit->kind == BW_HIT_CORNER)
        settle_corner(mover, leg, hit);
    if (hit->kind != BW_HIT_INCLINE && hit->kind != BW_HIT_SHAPE)
        hit->kind = BW_HIT_FACE;
    return hit->response != BW_PASS;
}

/* The time that the leg takes to cover its tolerance towards the hit's face. */
static double moment(const bw_leg *leg, const bw_hit *hit) {
    return hit->kind == BW_HIT_INCLINE || hit->kind == BW_HIT_SHAPE
               ? 0
               : leg->tolerance / fabs(leg->travel[hit->axis]);
}

static bool is_passed_over(const bw_mover *mover, const bw_leg *leg, const bw_obstacle *shape) {
    return mover->ignores_shapes ||
           (mover->leaves_shapes && bw_penetrates(&leg->from, shape, leg->tolerance));
}

static double keep_if_hit(void *user, bw_id id) {
    gathering *search = user;
    if (!bw_may_block(search->mover, id))
        return search->horizon;
    bw_obstacle obstacle = bw_seen_obstacle(search->mover, id);
    const bw_leg *leg = search->leg;
    bw_hit hit;
    if (bw_sweep(leg, &obstacle, &hit) && hit.t > search->after &&
        !(obstacle.world && is_passed_over(search->mover, leg, &obstacle))) {
        bw_motion_push_hit(search->mover->motion, id, hit);
        search->horizon = bw_min(hit.t + moment(search->leg, &hit), search->horizon);
    }
    return search->horizon;
}

/* Keeps, after the hit at `base`, those from `next` on that are on its face at its moment. */
static void keep_ties(bw_mover *mover, const bw_leg *leg, size_t base, size_t next,
                      double horizon) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    bw_hit first = scratch->hits.at[base];
    size_t kept = base + 1;
    for (; next < scratch->hits.count && kept - base < BW_MOST_CONTACTS; next++) {
        bw_hit hit = scratch->hits.at[next];
        if (hit.t > horizon || first.kind == BW_HIT_INCLINE || first.kind == BW_HIT_SHAPE)
            break;
        if (hit.kind == BW_HIT_FACE && hit.axis == first.axis && hit.id != first.id &&
            fabs(hit.face[hit.axis] - first.face[hit.axis]) <= leg->tolerance &&
            bw_confirm_hit(mover, leg, &hit))
            scratch->hits.at[kept++] = hit;
    }
    scratch->hits.count = kept;
}

/* One look at the world as it is. Hits are gathered up to the earliest, and then beyond it for as
 * long as the filter lets the mover through. */
static bool look(bw_mover *mover, const bw_leg *leg) {
    bw_motion *motion = mover->motion;
    bw_scratch *scratch = &motion->world->scratch;
    size_t base = scratch->hits.count;
    for (double after = -1; after < 1 && bw_mover_goes_on(mover);) {
        gathering search = {mover, leg, after, .horizon = 1};
        bw_look_along(mover, leg, after, keep_if_hit, &search);
        if (scratch->hits.count == base)
            break;
        bw_sort_hits(scratch, base);
        after = bw_is_long(&leg->from, leg->travel) ? search.horizon : 1;
        for (size_t i = base; i < scratch->hits.count && scratch->hits.at[i].t <= after; i++) {
            bw_hit hit = scratch->hits.at[i];
            if (bw_confirm_hit(mover, leg, &hit)) {
                scratch->hits.at[base] = hit;
                keep_ties(mover, leg, base, i + 1, after);
                return true;
            }
        }
        scratch->hits.count = base;
    }
    return false;
}

/* Of two looks' hits, from `base` and from `second` on, keeps those that come first. */
static void keep_earlier(bw_scratch *scratch, size_t base, size_t second) {
    size_t end = scratch->hits.count;
    scratch->hits.count = second;
    if (second < end && (second == base || scratch->hits.at[second].t < scratch->hits.at[base].t))
        for (scratch->hits.count = base; second < end; second++)
            scratch->hits.at[scratch->hits.count++] = scratch->hits.at[second];
}

/* A filter may have put something in the way, so after a change the leg is looked at again. What
 * the filter said would block still does, even if it has since removed or moved that body. */
bool bw_push_first_hits(bw_mover *mover, const bw_leg *leg) {
    bw_world *world = mover->motion->world;
    size_t base = world->scratch.hits.count;
    uint64_t changes = world->changes;
    look(mover, leg);
    for (int looks = 0; changes != world->changes && looks < MOST_FRESH_LOOKS; looks++) {
        size_t second = world->scratch.hits.count;
        changes = world->changes;
        look(mover, leg);
        keep_earlier(&world->scratch, base, second);
    }
    if (!bw_mover_goes_on(mover))
        world->scratch.hits.count = base;
    return world->scratch.hits.count > base;
}

bool bw_is_free(bw_mover *mover, const bw_rect *from, const bw_rect *to) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    bw_leg leg = bw_leg_between(from, to);
    bool blocked = bw_push_first_hits(mover, &leg);
    scratch->hits.count = base;
    return !blocked;
}

typedef struct side_search {
    bw_mover *mover;
    int axis, sign;
} side_search;

static double keep_if_shape_against(void *user, bw_id id) {
    const side_search *search = user;
    bw_mover *mover = search->mover;
    if (!bw_may_block(mover, id))
        return 1;
    bw_obstacle obstacle = bw_seen_obstacle(mover, id);
    if (obstacle.world && bw_touches_side(&mover->rect, &obstacle, search->axis, search->sign,
                                          bw_tolerance(&mover->rect)))
        bw_motion_push_hit(mover->motion, id, (bw_hit){.axis = (uint8_t)search->axis});
    return 1;
}

/* Pushes the shapes against that side. */
static void push_shapes_against(bw_mover *mover, int axis, int sign) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count, kept = base;
    bw_rect window = bw_inflated(&mover->rect, 4 * bw_tolerance(&mover->rect));
    bw_look_within(mover, &window, keep_if_shape_against, &(side_search){mover, axis, sign});
    bw_sort_hits(scratch, base);
    for (size_t i = base; i < scratch->hits.count; i++)
        if (bw_ask(mover, scratch->hits.at[i].id) != BW_PASS)
            scratch->hits.at[kept++] = scratch->hits.at[i];
    scratch->hits.count = kept;
}

bw_id bw_blocker_against(bw_mover *mover, int axis, int sign) {
    bw_scratch *scratch = &mover->motion->world->scratch;
    size_t base = scratch->hits.count;
    double probe[2] = {mover->rect.min[BW_X], mover->rect.min[BW_Y]};
    probe[axis] += 2 * sign * bw_tolerance(&mover->rect);
    bw_rect to = bw_mover_at(mover, probe);
    bw_leg leg = bw_leg_between(&mover->rect, &to);
    mover->ignores_shapes = true;
    bw_push_first_hits(mover, &leg);
    mover->ignores_shapes = false;
    if (mover->motion->world->shape_count > 0)
        push_shapes_against(mover, axis, sign);
    const bw_hit *first = NULL;
    for (size_t i = base; i < scratch->hits.count; i++) {
        const bw_hit *hit = &scratch->hits.at[i];
        if (hit->axis == axis && !bw_rises_through(mover->motion->world, mover->id, hit->id) &&
            (!first || hit->rank < first->rank))
            first = hit;
    }
    scratch->hits.count = base;
    return first ? first->id : BW_NO_ID;
}
