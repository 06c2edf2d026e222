/* A line meets an edge when the edge's ends are not on one side of it. Two edges share that answer
 * for their common end, so no line slips between them. */
#include "geometry/piercing.h"

#include "geometry/crossing.h"
#include "geometry/meeting.h"

typedef struct piercer {
    bw_piece_search search;
    const bw_line *line;
    bw_pair origin, direction, heading;
    double length, padding, first_t, last_t;
    bw_piercing best;
    double squareness; /* of the best; it picks between the two faces of a corner */
} piercer;

static double time_abreast(const piercer *self, bw_pair point) {
    return bw_dot(point - self->origin, self->heading) / self->length;
}

static int side_of(const piercer *self, bw_pair point) {
    return self->line->kind == BW_RAY
               ? bw_turn((bw_pair){0, 0}, self->direction, point - self->origin)
               : bw_turn(self->origin, bw_pair_load(self->line->end), point);
}

static void note(piercer *self, double t, bw_pair normal, double squareness) {
    t = bw_clamp(t, self->first_t, self->last_t);
    if (t < self->best.t || (t == self->best.t && squareness > self->squareness)) {
        self->best = (bw_piercing){t, normal};
        self->squareness = squareness;
        self->search.limit = bw_min(t, DBL_MAX);
    }
}

static void meet_edge(bw_piece_search *search, uint32_t unused, uint32_t piece, double earliest) {
    (void)unused;
    (void)earliest;
    piercer *self = (piercer *)search;
    bw_pair from = bw_vertex(search->b, piece), to = bw_vertex(search->b, piece + 1);
    int sides[2] = {side_of(self, from), side_of(self, to)};
    double times[2] = {time_abreast(self, from), time_abreast(self, to)};
    double near = bw_min(times[0], times[1]), far = bw_max(times[0], times[1]);
    if (sides[0] == sides[1]) {
        if (sides[0] == 0 && near >= self->first_t && near <= self->last_t) /* end on */
            note(self, near, -self->heading, 0);
        return;
    }
    int way = sides[1] > sides[0] ? 1 : -1;
    bw_line_kind kind = self->line->kind;
    bool leaves = way == search->b->winding;
    if ((kind != BW_LINE && bw_turn(from, to, self->origin) == -way) ||
        (kind == BW_SEGMENT && bw_turn(from, to, bw_pair_load(self->line->end)) == way) || leaves)
        return;
    bw_pair edge = to - from, normal = bw_left_of(bw_unit(edge)) * (double)-way;
    double t =
        bw_clamp(bw_cross(from - self->origin, edge) / bw_cross(self->direction, edge), near, far);
    if (sides[0] == 0 || sides[1] == 0)
        t = times[sides[0] != 0];
    note(self, bw_turn(from, to, self->origin) == 0 ? 0 : t, normal,
         -bw_dot(normal, self->heading));
}

static double earliest_time(const bw_piece_search *search, const bw_rect *unused,
                            const bw_rect *bounds) {
    (void)unused;
    const piercer *self = (const piercer *)search;
    bw_rect padded = bw_inflated(bounds, self->padding);
    bw_box box = bw_box_of_rect(&padded);
    bw_crossing crossing;
    return bw_box_cross(&box, self->line, &crossing) ? crossing.enter : INFINITY;
}

static void meet_disc(piercer *self, const bw_chain *disc, bool starts_within) {
    bw_pair to_center = bw_vertex(disc, 0) - self->origin;
    double ahead = bw_dot(to_center, self->heading), aside = bw_cross(self->heading, to_center);
    bw_line_kind kind = self->line->kind;
    bw_chain segment = bw_chain_of_segment(self->origin, bw_pair_load(self->line->end));
    if (kind == BW_SEGMENT ? !bw_intersects(self->search.effort, &segment, disc)
                           : fabs(aside) > disc->radius)
        return;
    if ((kind != BW_LINE && ahead < 0) || (starts_within && bw_length(to_center) < disc->radius))
        return;
    double half_chord = bw_half_chord(disc->radius, fabs(aside));
    bw_pair outward = bw_left_of(self->heading) * aside - self->heading * half_chord;
    note(self, starts_within ? 0 : (ahead - half_chord) / self->length,
         bw_length(outward) > 0 ? bw_unit(outward) : -self->heading, 1);
}

bw_piercing bw_pierce(bw_effort *effort, const bw_line *line, const bw_chain *chain) {
    bw_pair origin = bw_pair_load(line->origin), direction = bw_pair_load(line->direction);
    bw_chain start = bw_chain_of_disc(origin, 0);
    bool starts_within = line->kind != BW_LINE && bw_intersects(effort, &start, chain);
    piercer self = {
        .search = {&start, chain, effort, earliest_time, meet_edge, starts_within ? 0 : DBL_MAX},
        .line = line,
        .origin = origin,
        .direction = direction,
        .heading = bw_unit(direction),
        .length = bw_length(direction),
        .padding = 4 * bw_rounding_between(&start, chain, (bw_pair){0, 0}),
        .first_t = line->kind == BW_LINE ? -INFINITY : 0,
        .last_t = line->kind == BW_SEGMENT ? 1 : INFINITY,
        .best = {starts_within ? 0 : INFINITY},
        .squareness = -1};
    if (self.length > 0 && chain->radius > 0)
        meet_disc(&self, chain, starts_within);
    else if (self.length > 0)
        bw_search_pieces(&self.search);
    return (bw_piercing){self.best.t + 0.0, self.best.normal + 0.0}; /* no -0 */
}
