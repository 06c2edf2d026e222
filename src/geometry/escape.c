/* Convex chains part along the line of their closest approach, or else square to a face of one. For
 * others those moves are only guesses, so places in rings around the start are tried too, and each
 * free one is slid back as near to the start as it will go. No move is kept untested. */
#include "geometry/escape.h"

#include "geometry/meeting.h"

enum {
    NUDGES = 14,
    FEW_VERTICES = 64,
    MOST_PAIRS_TRIED = 16,
    SLIDES = 8,
    RING_PLACES = 16
};

typedef struct escaping {
    bw_piece_search search; /* of the mover and the obstacle */
    double radii, rounding;
    int pairs_tried;
    bool only_touches;
    bw_escape best;
} escaping;

static bool is_free(const escaping *self, bw_pair move) {
    bw_chain moved = bw_chain_moved(self->search.a, move);
    return bw_pair_is_finite(move) && !bw_overlaps(self->search.effort, &moved, self->search.b);
}

/* Adds to a move that should end flush the little along `outward` that makes it free. */
static bool loosen(const escaping *self, bw_pair *move, bw_pair outward) {
    if (is_free(self, *move))
        return true;
    for (int i = 0; i < NUDGES; i++) {
        bw_pair nudged = *move + outward * ldexp(self->rounding, i - 4);
        if (is_free(self, nudged)) {
            *move = nudged;
            return true;
        }
    }
    return false;
}

static bool try_move(escaping *self, bw_pair normal, double distance) {
    bw_escape next = {normal * bw_max(distance, 0), normal, bw_max(distance, 0)};
    if (!(distance < self->best.distance) || !loosen(self, &next.move, normal))
        return false;
    self->best = next;
    return true;
}

/* The vertex from `first` to `last` that lies farthest against `normal`. */
static uint32_t deepest_vertex(const bw_chain *chain, uint32_t first, uint32_t last,
                               bw_pair normal) {
    uint32_t deepest = first;
    for (uint32_t i = first + 1; i <= last; i++)
        if (bw_dot(bw_vertex(chain, i) - bw_vertex(chain, deepest), normal) < 0)
            deepest = i;
    return deepest;
}

/* As the faces of one convex chain turn, the deepest vertex of another goes round the same way. */
static uint32_t next_deepest(const bw_chain *chain, uint32_t deepest, bool forward,
                             bw_pair normal) {
    for (uint32_t steps = 1; steps < chain->count; steps++) {
        uint32_t next = (deepest + (forward ? 1 : chain->count - 1)) % chain->count;
        if (bw_dot(bw_vertex(chain, next) - bw_vertex(chain, deepest), normal) > 0)
            break;
        deepest = next;
    }
    return deepest;
}

/* Lowers `least` to the depth of the other chain behind each face. A segment has two faces. */
static void measure_faces(const escaping *self, bool of_mover, bw_escape *least) {
    const bw_chain *faces = of_mover ? self->search.a : self->search.b;
    const bw_chain *other = of_mover ? self->search.b : self->search.a;
    double facing = faces->winding < 0 ? -1 : 1;
    uint32_t deepest = UINT32_MAX;
    for (uint32_t i = 0; i < faces->count && bw_spend(self->search.effort, 1); i++) {
        bw_pair from = bw_vertex(faces, i), to = bw_vertex(faces, i + 1);
        if (bw_same(from, to))
            continue;
        bw_pair normal = bw_left_of(bw_unit(to - from)) * facing;
        deepest = deepest == UINT32_MAX || !faces->winding || other->count <= 4
                      ? deepest_vertex(other, 0, other->count - 1, normal)
                      : next_deepest(other, deepest, faces->winding == other->winding, normal);
        double depth = self->radii - bw_height_over(from, to, bw_vertex(other, deepest)) * facing;
        if (depth < least->distance)
            *least = (bw_escape){.normal = of_mover ? -normal : normal, .distance = depth};
    }
}

static bw_escape shallowest_face(const escaping *self) {
    bw_escape least = {.distance = INFINITY};
    measure_faces(self, false, &least);
    measure_faces(self, true, &least);
    /* Two centres at one place have no faces. A tie goes down, as it does for boxes. */
    return isinf(least.distance) ? (bw_escape){.normal = {0, 1}, .distance = self->radii} : least;
}

/* Chains that touch need no move, only a normal: one that leads out, and whose opposite leads in.
 */
static void try_touching_normal(escaping *self, bw_pair normal) {
    bw_pair step = normal * (64 * self->rounding);
    bool fits = is_free(self, step) && !is_free(self, -step);
    if (fits || isinf(self->best.distance))
        self->best = (bw_escape){.normal = normal};
    if (fits)
        self->search.limit = -1;
}

/* Tries to put the other chain before this face: all of it if it is small, or else its piece. */
static void try_face(escaping *self, bool of_mover, uint32_t piece, uint32_t other_piece) {
    const bw_chain *faces = of_mover ? self->search.a : self->search.b;
    const bw_chain *other = of_mover ? self->search.b : self->search.a;
    bw_pair from = bw_vertex(faces, piece), to = bw_vertex(faces, piece + 1);
    for (int facing = -1; facing <= 1 && !bw_same(from, to); facing += 2) {
        if (facing * faces->winding < 0 || self->search.limit < 0)
            continue;
        bw_pair normal = bw_left_of(bw_unit(to - from)) * (double)facing;
        if (self->only_touches) {
            try_touching_normal(self, of_mover ? -normal : normal);
            continue;
        }
        uint32_t deepest[2] = {deepest_vertex(other, other_piece, other_piece + 1, normal)};
        deepest[1] = other->count <= FEW_VERTICES
                         ? deepest_vertex(other, 0, other->count - 1, normal)
                         : deepest[0];
        for (int i = 0; i < (deepest[0] == deepest[1] ? 1 : 2); i++) {
            double height = bw_height_over(from, to, bw_vertex(other, deepest[i])) * facing;
            if (height <= self->radii + self->rounding)
                try_move(self, of_mover ? -normal : normal, self->radii - height);
        }
    }
}

static void try_pair(bw_piece_search *search, uint32_t i, uint32_t j, double gap) {
    (void)gap;
    escaping *self = (escaping *)search;
    if (self->radii == 0 && !bw_pieces_meet(search->a, i, search->b, j))
        return;
    try_face(self, false, j, i);
    try_face(self, true, i, j);
    if (++self->pairs_tried == MOST_PAIRS_TRIED)
        search->limit = -1;
}

/* From a free place, heads for the start and slides along whatever is in the way. A slide may leave
 * the wall, so the last move is straight, and ends in contact. */
static void slide_back(escaping *self, bw_pair move) {
    bw_pair wall = {0, 0};
    for (int i = 0; i <= SLIDES; i++) {
        if (i == SLIDES)
            wall = (bw_pair){0, 0};
        bw_pair travel = wall * bw_dot(move, wall) - move;
        bw_chain moved = bw_chain_moved(self->search.a, move);
        bw_impact contact = bw_first_contact(self->search.effort, &moved, travel, self->search.b);
        bw_pair next = move + travel * bw_min(contact.t, 1), met = bw_pair_load(contact.normal.at);
        if (!loosen(self, &next, bw_unit(wall + met)))
            break;
        bool is_stuck = i > 0 && bw_length(move) - bw_length(next) <= self->rounding &&
                        (isinf(contact.t) || bw_dot(met, bw_left_of(wall)) == 0) &&
                        !bw_same(wall, (bw_pair){0, 0});
        move = next;
        wall = met;
        if (is_stuck)
            break;
    }
    if (bw_length(move) < self->best.distance - 2 * self->rounding)
        self->best = (bw_escape){move, bw_unit(move), bw_length(move)};
}

static double size_of(const bw_chain *chain) {
    return bw_length(bw_pair_load(chain->bounds.max) - bw_pair_load(chain->bounds.min)) +
           2 * chain->radius;
}

static void try_rings(escaping *self) {
    static const bw_pair quarter[RING_PLACES / 4] = {{0, 1}, {-5, 12}, {-1, 1}, {-12, 5}};
    double size = bw_min(size_of(self->search.a), size_of(self->search.b));
    double radius = bw_clamp(size / 16, self->best.distance * 0x1p-16, self->best.distance / 16);
    for (; radius > 0 && radius < self->best.distance; radius *= 1.5) {
        for (int place = 0; place < RING_PLACES; place++) {
            bw_pair move = bw_unit(quarter[place % 4]) * radius;
            for (int turn = 0; turn < place / 4; turn++)
                move = -bw_left_of(move);
            if (is_free(self, move))
                slide_back(self, move);
        }
    }
}

static void try_leaving_bounds(escaping *self) {
    bw_rect a = bw_whole_stretch(self->search.a).bounds,
            b = bw_whole_stretch(self->search.b).bounds;
    for (int axis = BW_Y; axis >= BW_X; axis--) {
        bw_pair normal = {axis == BW_X, axis == BW_Y};
        try_move(self, normal, b.max[axis] - a.min[axis] + self->radii);
        try_move(self, -normal, a.max[axis] - b.min[axis] + self->radii);
    }
}

static bool is_convex(const bw_chain *chain) {
    return chain->convex && (chain->winding || chain->count <= 2);
}

/* Keeps a move that no other can beat, if it frees the mover. */
static bool try_least(escaping *self, bw_escape least) {
    return try_move(self, least.normal, self->only_touches ? 0 : least.distance);
}

static void search_for_escape(escaping *self) {
    bw_effort *effort = self->search.effort;
    const bw_chain *a = self->search.a, *b = self->search.b;
    bool both_convex = is_convex(a) && is_convex(b);
    bw_approach near = bw_closest_approach(effort, a, b, both_convex ? self->radii : INFINITY);
    bool is_held = near.distance > 0 && bw_one_holds_other(effort, a, b);
    bw_escape direct = {.normal = is_held ? -near.direction : near.direction,
                        .distance = self->radii + (is_held ? near.distance : -near.distance)};
    if (near.distance > 0 && !(is_held && both_convex) && try_least(self, direct))
        return;
    if (both_convex && try_least(self, shallowest_face(self)))
        return;
    try_face(self, false, near.piece_of_b, near.piece_of_a);
    try_face(self, true, near.piece_of_a, near.piece_of_b);
    bw_search_pieces(&self->search);
    if (self->only_touches)
        return;
    try_leaving_bounds(self);
    if (isinf(self->best.distance) || self->best.distance <= BW_ROUNDINGS_DEEP * self->rounding)
        return;
    slide_back(self, self->best.move);
    try_rings(self);
}

bool bw_find_escape(bw_effort *effort, const bw_chain *mover, const bw_chain *obstacle,
                    bw_escape *escape) {
    if (!bw_intersects(effort, mover, obstacle))
        return false;
    double radii = mover->radius + obstacle->radius;
    escaping self = {.search = {mover, obstacle, effort, bw_gap_between, try_pair, radii},
                     .radii = radii,
                     .rounding = bw_rounding_between(mover, obstacle, (bw_pair){0, 0}),
                     .only_touches = !bw_overlaps(effort, mover, obstacle),
                     .best = {.normal = {0, 1}, .distance = INFINITY}};
    search_for_escape(&self);
    *escape = self.best;
    if (self.only_touches)
        escape->distance = 0;
    return true;
}

bw_impact bw_sweep_chain(bw_effort *effort, const bw_chain *mover, bw_pair travel,
                         const bw_chain *obstacle) {
    bw_escape escape;
    if (bw_overlaps(effort, mover, obstacle) && bw_find_escape(effort, mover, obstacle, &escape) &&
        escape.distance > BW_ROUNDINGS_DEEP * bw_rounding_between(mover, obstacle, travel))
        return (bw_impact){.normal = bw_point_of_pair(escape.normal)};
    return bw_first_contact(effort, mover, travel, obstacle);
}
