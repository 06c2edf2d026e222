/* Finds a short way out for a mover among shapes. It first takes the least move out of one blocker
 * after another, which is the best if it ends clear. Then it tries straight ways all round. */
#include "world/motion/mover.h"
#include "world/shaped.h"

enum {
    MOST_HOPS = 16,
    DIRECTIONS = 32,
    MOST_DOUBLINGS = 80,
    MOST_HALVINGS = 64
};

typedef struct search {
    bw_mover *mover;
    size_t base, end; /* among the scratch hits: the blockers that it is inside */
    bool jumps;       /* over other blockers */
    double farthest;  /* that a way out can be */
    bw_rect best;
} search;

static bw_rect moved_by(const search *s, bw_pair move) {
    return bw_mover_at_pair(s->mover, bw_pair_load(s->mover->rect.min) + move);
}

static bw_id nth_blocker(const search *s, size_t place) {
    return s->mover->motion->world->scratch.hits.at[place].id;
}

/* Of the blockers that it started in; or of all, for a jump. */
static bool is_out(const search *s, bw_pair move) {
    bw_rect rect = moved_by(s, move);
    if (s->jumps)
        return bw_first_blocker_in(s->mover, &rect) == BW_NO_ID;
    for (size_t i = s->base; i < s->end; i++) {
        bw_obstacle obstacle = bw_seen_obstacle(s->mover, nth_blocker(s, i));
        if (bw_penetrates(&rect, &obstacle, bw_tolerance(&rect)))
            return false;
    }
    return true;
}

static bool offer(search *s, bw_pair move) {
    bw_mover *mover = s->mover;
    bw_rect to = moved_by(s, move);
    if (!(bw_length(move) < s->farthest) || !bw_is_reachable(&mover->rect, &to) ||
        bw_first_blocker_in(mover, &to) != BW_NO_ID)
        return false;
    bw_leg leg = bw_leg_short_of(mover, &to);
    mover->leaves_shapes = true;
    bool is_open = s->jumps || bw_is_free(mover, &leg.from, &leg.to);
    mover->leaves_shapes = false;
    if (is_open) {
        s->best = to;
        s->farthest = bw_length(move);
    }
    return is_open;
}

/* Returns how many hops it took, or 0 if they led nowhere. */
static int hop_out(search *s) {
    bw_pair move = {0, 0};
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        bw_rect rect = moved_by(s, move);
        bw_id id = hops == 0 ? nth_blocker(s, s->base) : bw_first_blocker_in(s->mover, &rect);
        if (id == BW_NO_ID)
            return offer(s, move) ? hops : 0;
        bw_obstacle obstacle = bw_seen_as_shape(s->mover, id);
        move += bw_way_out_of(&rect, &obstacle);
    }
    return 0;
}

static bool try_direction(search *s, bw_pair direction, double step) {
    double inside = 0, outside = bw_min(step, s->farthest);
    for (int i = 0; !is_out(s, direction * outside); i++) {
        if (outside >= s->farthest || i == MOST_DOUBLINGS || !bw_mover_goes_on(s->mover))
            return false;
        inside = outside;
        outside = bw_min(outside + bw_max(step, outside / 2), s->farthest);
    }
    double tolerance = bw_tolerance(&s->mover->rect);
    for (int i = 0; i < MOST_HALVINGS && outside - inside > tolerance / 4; i++) {
        double middle = (inside + outside) / 2;
        *(is_out(s, direction * middle) ? &outside : &inside) = middle;
    }
    /* The first place that counts as out is still a little inside. */
    return offer(s, direction * (outside + 2 * tolerance)) || offer(s, direction * outside);
}

/* Points on a square, as sines differ from system to system. Up comes first, and so wins a tie. */
static bw_pair nth_direction(int number) {
    bw_pair direction = bw_unit((bw_pair){(double)((number / 4 + 3) % 8 - 3) / 4, -1});
    for (int turn = 0; turn < number % 4; turn++)
        direction = bw_left_of(direction);
    return direction;
}

bool bw_find_way_among_shapes(bw_mover *mover, size_t base, bool jumps, bw_rect *clear) {
    bw_world *world = mover->motion->world;
    search s = {mover, base, world->scratch.hits.count, jumps, .best = mover->rect};
    bw_rect all = mover->rect;
    for (size_t i = base; i < s.end; i++)
        all = bw_rect_union(&all, bw_index_rect(world->index, nth_blocker(&s, i)));
    double span = bw_length(bw_pair_load(all.max) - bw_pair_load(all.min));
    s.farthest = jumps ? INFINITY : 2 * span;
    double step = bw_max(bw_min(mover->size[BW_X], mover->size[BW_Y]) / 4, span / 4096);
    int hops = hop_out(&s);
    bool is_found = hops > 0;
    for (int number = 0; hops != 1 && number < DIRECTIONS && bw_mover_goes_on(mover); number++) {
        is_found |= try_direction(&s, nth_direction(number), step);
        if (bw_should_stop(&world->context))
            bw_motion_note(mover->motion, BW_STOPPED);
    }
    *clear = s.best;
    return is_found;
}

typedef struct shape_search {
    const bw_mover *mover;
    const bw_rect *window;
    bool is_found;
} shape_search;

static double note_shape(void *user, bw_id id) {
    shape_search *s = user;
    const bw_world *world = s->mover->motion->world;
    s->is_found |= bw_may_block(s->mover, id) && bw_is_shaped_pair(world, s->mover->id, id) &&
                   bw_rect_intersects(s->window, bw_index_rect(world->index, id));
    return 1;
}

bool bw_is_among_shapes(const bw_mover *mover) {
    if (mover->motion->world->shape_count == 0)
        return false;
    bw_rect window = bw_inflated(&mover->rect, bw_max(mover->size[BW_X], mover->size[BW_Y]));
    shape_search s = {mover, &window, false};
    bw_look_within(mover, &window, note_shape, &s);
    return s.is_found;
}
