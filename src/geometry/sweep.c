/* Chains first meet where a vertex of one reaches a face of the other, or, with a radius, the round
 * about one of its vertices. Whether a vertex hits a face or passes it is told by how far aside of
 * its way the face's ends lie. Two faces share that number for their common end, so nothing slips
 * between them. */
#include "geometry/sweep.h"

#include "geometry/meeting.h"

enum {
    RETREATS = 8,
    SHORTEST_FACE = 32 /* in roundings; the direction of a shorter one is noise */
};

typedef struct sweeping {
    bw_piece_search search;
    bw_pair travel;
    double length, radii;
    double rounding, graze; /* to reach no farther than `graze` into the way is to stay out of it */
    double shortfall;       /* a move that ends this near a face has met it */
    double least_rise;      /* of a normal that counts */
    double greatest_drift;  /* the most that rounding is taken to turn the travel by */
    bw_impact best;
} sweeping;

/* A vertex and a face, seen as if it were the vertex that moves. */
typedef struct encounter {
    const bw_chain *of_vertex, *of_face;
    uint32_t vertex, piece;
    double sign; /* 1 if the vertex is the mover's, else -1 */
    bw_pair normal, aside;
    bw_corner corner;
} encounter;

bool bw_keep_earlier(bw_impact *best, const bw_impact *next) {
    bool at_one_time = fabs(next->t - best->t) <= bw_max(best->doubt, next->doubt);
    bool wins = at_one_time ? next->tip < best->tip : next->t < best->t;
    double t = bw_min(best->t, next->t);
    if (wins)
        *best = *next;
    best->t = t;
    return wins;
}

static void note(sweeping *self, double t, bw_pair normal, bool is_tip) {
    if (-normal[BW_Y] < self->least_rise)
        return;
    bw_impact next = {bw_clamp(t, 0, 1), bw_point_of_pair(normal), self->graze / self->length,
                      is_tip ? -bw_dot(normal, self->travel) : 0};
    bw_keep_earlier(&self->best, &next);
    self->search.limit = bw_min(self->best.t + next.doubt, 1);
}

static bool only_slides(const sweeping *self, double gap, double approach) {
    return approach <= self->rounding && gap - approach >= -self->rounding;
}

static bw_corner corner_of(const sweeping *self, const bw_chain *chain, uint32_t vertex) {
    return bw_corner_at(chain, vertex, SHORTEST_FACE * self->rounding);
}

/* Rounding turns a short travel, and that shows the more at the end of a long arm. */
static bool reaches(const sweeping *self, bw_pair arm, bw_pair aside) {
    double drift = bw_min(self->rounding / self->length, self->greatest_drift);
    return bw_dot(arm, aside) > self->graze + bw_length(arm) * drift;
}

static bool either_reaches(const sweeping *self, const bw_corner *corner, bw_pair aside) {
    return reaches(self, corner->before - corner->at, aside) ||
           reaches(self, corner->after - corner->at, aside);
}

/* By more than rounding, which may fold a thin spike over. */
static bool is_hollow(const sweeping *self, const bw_corner *c) {
    return !bw_same(c->before, c->at) && !bw_same(c->at, c->after) &&
           bw_height_over(c->before, c->at, c->after) > self->graze &&
           bw_height_over(c->at, c->after, c->before) > self->graze;
}

/* Whether the vertex is what its chain would touch the face with, from this side. */
static bool leads(const sweeping *self, const encounter *e, double gap) {
    bw_pair back = e->corner.before - e->corner.at, on = e->corner.after - e->corner.at;
    double rises[2] = {bw_dot(back, e->normal), bw_dot(on, e->normal)};
    if (bw_min(rises[0], rises[1]) < -self->rounding)
        return false;
    if (bw_max(rises[0], rises[1]) > self->rounding)
        return !(e->of_vertex->winding && is_hollow(self, &e->corner));
    if (e->of_vertex->winding)
        return bw_dot(back, on) >= 0 || bw_dot(bw_left_of(on - back), e->normal) < 0;
    return e->of_face->winding || self->radii > self->graze || gap > self->rounding;
}

/* The vertex is headed for this end of the face, from which the face runs along `inward`. */
static bool catches_on_end(const sweeping *self, const encounter *e, uint32_t end, bw_pair inward) {
    if (either_reaches(self, &e->corner, inward))
        return true;
    bw_corner other = corner_of(self, e->of_face, end);
    bool goes_on = either_reaches(self, &other, -inward);
    if (e->of_face->winding)
        return goes_on || bw_turn(other.before, other.at, other.after) < 0;
    /* A path's next face has two sides. It alone can tell which of them an arm lies on. */
    return goes_on && !either_reaches(self, &e->corner, -inward);
}

static bool lies_along_face(const sweeping *self, const encounter *e, bw_pair inward) {
    bw_pair arms[2] = {e->corner.before - e->corner.at, e->corner.after - e->corner.at};
    for (int i = 0; i < 2; i++)
        if (bw_dot(arms[i], e->normal) <= self->graze && reaches(self, arms[i], inward))
            return true;
    return false;
}

static void meet_face(sweeping *self, encounter *e) {
    bw_pair from = bw_vertex(e->of_face, e->piece), travel = self->travel * e->sign;
    bw_pair to = bw_vertex_after(e->of_face, e->piece, SHORTEST_FACE * self->rounding);
    bw_pair heading = travel / self->length, at = bw_vertex(e->of_vertex, e->vertex);
    e->aside = bw_left_of(heading);
    double width = bw_dot(to - from, e->aside), facing = width > 0 ? 1 : -1;
    if (fabs(width) <= self->graze || facing * e->of_face->winding < 0)
        return;
    e->normal = bw_left_of(bw_unit(to - from)) * facing;
    double gap = bw_height_over(from, to, at) * facing - self->radii;
    double approach = -bw_height_over((bw_pair){0, 0}, to - from, travel) * facing;
    double deep = BW_ROUNDINGS_DEEP * self->rounding;
    if (!(gap >= -deep && gap <= approach + self->shortfall) || only_slides(self, gap, approach))
        return;

    from -= at - e->normal * self->radii;
    to -= at - e->normal * self->radii;
    double past_from = -bw_dot(from, e->aside) * facing,
           short_of_to = bw_dot(to, e->aside) * facing;
    double nearest = bw_min(bw_dot(from, heading), bw_dot(to, heading)) - deep;
    double farthest = bw_max(bw_dot(from, heading), bw_dot(to, heading)) + deep;
    if (bw_min(past_from, short_of_to) < -self->graze || farthest < 0 || nearest > self->length)
        return;
    e->corner = corner_of(self, e->of_vertex, e->vertex);
    if (!leads(self, e, gap))
        return;

    bool at_from = past_from < short_of_to;
    bool at_end = self->radii <= self->graze && bw_min(past_from, short_of_to) <= self->graze;
    bw_pair inward = e->aside * (at_from ? facing : -facing);
    if (at_end && !catches_on_end(self, e, e->piece + !at_from, inward))
        return;
    note(self, bw_clamp(gap / approach, nearest / self->length, farthest / self->length),
         e->normal * e->sign, at_end && !lies_along_face(self, e, inward));
}

static void meet_round(sweeping *self, bw_pair to_center) {
    bw_pair heading = self->travel / self->length;
    double ahead = bw_dot(to_center, heading), aside = fabs(bw_cross(heading, to_center));
    if (ahead <= 0 || aside >= self->radii - self->graze)
        return;
    double way = bw_max(ahead - bw_half_chord(self->radii, aside), 0);
    bw_pair normal = bw_unit(heading * way - to_center);
    double gap = bw_length(to_center) - self->radii;
    if (way <= self->length + self->shortfall && gap >= -BW_ROUNDINGS_DEEP * self->rounding &&
        !only_slides(self, gap, -bw_dot(normal, self->travel)))
        note(self, way / self->length, normal, true);
}

static void visit(bw_piece_search *search, uint32_t i, uint32_t j, double earliest) {
    (void)earliest;
    sweeping *self = (sweeping *)search;
    const bw_chain *a = search->a, *b = search->b;
    for (uint32_t of_a = i; of_a <= bw_last_vertex_of(a, i); of_a++)
        meet_face(self, &(encounter){a, b, of_a, j, .sign = 1});
    for (uint32_t of_b = j; of_b <= bw_last_vertex_of(b, j); of_b++) {
        meet_face(self, &(encounter){b, a, of_b, i, .sign = -1});
        for (uint32_t of_a = i; self->radii > 0 && of_a <= bw_last_vertex_of(a, i); of_a++)
            meet_round(self, bw_vertex(b, of_b) - bw_vertex(a, of_a));
    }
}

static double earliest_time(const bw_piece_search *search, const bw_rect *a, const bw_rect *b) {
    const sweeping *self = (const sweeping *)search;
    double enter = 0, exit = 1, reach = self->radii + SHORTEST_FACE * self->rounding;
    for (int axis = BW_X; axis <= BW_Y; axis++) {
        double low = b->min[axis] - a->max[axis] - reach,
               high = b->max[axis] - a->min[axis] + reach;
        double travel = self->travel[axis];
        if (low > bw_max(travel, 0) || high < bw_min(travel, 0))
            return INFINITY;
        if (travel != 0) {
            enter = bw_max((travel > 0 ? low : high) / travel, enter);
            exit = bw_min((travel > 0 ? high : low) / travel, exit);
        }
    }
    return enter <= exit ? enter : INFINITY;
}

/* The time that is earlier by a distance that doubles from a sixteenth of a rounding. */
static double retreat(double t, int attempt, double rounding, double approach) {
    return attempt == 0 ? t : bw_max(t - ldexp(rounding, attempt - 5) / approach, 0);
}

static sweeping sweep_of(bw_effort *effort, const bw_chain *mover, bw_pair travel,
                         const bw_chain *obstacle, double rounding) {
    return (sweeping){.search = {mover, obstacle, effort, earliest_time, visit, 1},
                      .travel = travel,
                      .length = bw_length(travel),
                      .radii = mover->radius + obstacle->radius,
                      .rounding = rounding,
                      .graze = 2 * rounding,
                      .shortfall = rounding,
                      .least_rise = -INFINITY,
                      .greatest_drift = 0x1p-10,
                      .best = BW_NO_IMPACT};
}

bw_impact bw_first_intrusion(const bw_chain *mover, bw_pair travel, const bw_chain *obstacle,
                             double rounding, double least_rise) {
    bw_effort effort = {0};
    sweeping self = sweep_of(&effort, mover, travel, obstacle, rounding);
    self.shortfall = 0;
    self.greatest_drift = 0.25; /* the last leg of a move may be only a few roundings long */
    self.least_rise = least_rise;
    if (self.length > 0)
        bw_search_pieces(&self.search);
    return self.best;
}

bw_impact bw_first_contact(bw_effort *effort, const bw_chain *mover, bw_pair travel,
                           const bw_chain *obstacle) {
    double rounding = bw_rounding_between(mover, obstacle, travel);
    sweeping self = sweep_of(effort, mover, travel, obstacle, rounding);
    if (self.length > 0)
        bw_search_pieces(&self.search);
    double approach = -bw_dot(bw_pair_load(self.best.normal.at), travel);
    for (int attempt = 0; self.best.t > 0 && approach > 0 && attempt <= RETREATS; attempt++) {
        double t = retreat(self.best.t, attempt, rounding, approach);
        bw_chain moved = bw_chain_moved(mover, travel * t);
        if (!bw_overlaps(effort, &moved, obstacle)) {
            self.best.t = t;
            break;
        }
    }
    return self.best;
}

/* One axis of two boxes, turned so that the travel is not negative. */
typedef struct passage {
    double front, wall; /* the mover's leading face, and the face that it heads for */
    double gap, exit;   /* how far it goes until they overlap, and until they no longer do */
    double travel, rounding, sign;
} passage;

static passage passage_along(int axis, const bw_box *mover, double travel, const bw_box *obstacle) {
    bool back = travel < 0;
    double front = back ? -mover->min[axis] : mover->max[axis];
    double wall = back ? -obstacle->max[axis] : obstacle->min[axis];
    double exit =
        back ? mover->max[axis] - obstacle->min[axis] : obstacle->max[axis] - mover->min[axis];
    double largest = bw_max(bw_max(-mover->min[axis], mover->max[axis]), fabs(travel));
    return (passage){
        front, wall, wall - front, exit, fabs(travel), 4 * DBL_EPSILON * largest, back ? -1 : 1};
}

static bw_impact contact_at(const passage *passages, int dims, int axis, double t, double sign) {
    bw_impact contact = {.t = t, .normal.dims = dims};
    contact.normal.at[axis] = -sign * passages[axis].sign;
    return contact;
}

static bw_impact least_way_out(const passage *passages, int dims) {
    bw_impact contact = BW_NO_IMPACT;
    double least = INFINITY;
    for (int axis = 0; axis < dims; axis++) {
        double depth = bw_min(-passages[axis].gap, passages[axis].exit);
        if (depth <= passages[axis].rounding)
            return BW_NO_IMPACT;
        if (depth < least)
            contact = contact_at(passages, dims, axis, 0, depth == -passages[axis].gap ? 1 : -1);
        least = bw_min(least, depth);
    }
    return contact;
}

/* The contact with the face across this axis, if the boxes then overlap on the others. */
static bw_impact meet_box_face(const passage *passages, int dims, int axis) {
    const passage *p = &passages[axis];
    if (p->travel == 0 || p->gap < -p->rounding || p->gap > p->travel + p->rounding ||
        p->exit <= p->rounding || (p->travel <= p->rounding && p->gap - p->travel >= -p->rounding))
        return BW_NO_IMPACT;
    double time = bw_clamp(p->gap / p->travel, 0, 1);
    bw_impact contact = contact_at(passages, dims, axis, time, 1);
    contact.doubt = p->rounding / p->travel;
    for (const passage *other = passages; other < passages + dims; other++) {
        double depth = other->travel * time - other->gap;
        if (other != p &&
            (other->exit - other->travel * time <= other->rounding || depth < -other->rounding ||
             (depth <= other->rounding && other->travel <= other->rounding)))
            return BW_NO_IMPACT;
        if (other != p && depth <= other->rounding)
            contact.tip = p->travel;
    }
    for (int attempt = 1; attempt <= RETREATS && p->front + p->travel * contact.t > p->wall;
         attempt++)
        contact.t = retreat(time, attempt, p->rounding, p->travel);
    return contact;
}

bw_impact bw_sweep_box(const bw_box *mover, const bw_point *travel, const bw_box *obstacle) {
    passage passages[BW_MAX_DIMS];
    for (int axis = 0; axis < mover->dims; axis++)
        passages[axis] = passage_along(axis, mover, travel->at[axis], obstacle);
    bw_impact best = least_way_out(passages, mover->dims);
    for (int axis = 0, overlaps = best.t == 0; !overlaps && axis < mover->dims; axis++) {
        bw_impact next = meet_box_face(passages, mover->dims, axis);
        bw_keep_earlier(&best, &next);
    }
    return best;
}
