/* The polygon that can be seen from a point: one search of the index, and a horizon of the edges
 * that it finds. Each edge is lengthened by the world's tolerance, which closes the seams of tiles.
 */
#include "geometry/meeting.h"
#include "geometry/self_crossing.h"
#include "world/navigation.h"
#include "world/shaped.h"
#include "world/sight/horizon.h"
#include "world/state.h"

#include <string.h>

enum {
    RIM_EDGES = 32,   /* in each face */
    ROUND_EDGES = 32, /* on the side of a circle that faces the eye; a power of two */
    EYE_GAP = 16,     /* in tolerances: an eye on an outline is put this far off it */
    SNAP = 4          /* in tolerances: so near the end of an edge is at it */
};

typedef struct edge {
    bw_stored_pair from, to;
} edge;

typedef struct view {
    bw_world *world;
    bw_pair eye;
    double radius, tolerance;
    bw_effort effort;
    bw_id_list bodies;
    BW_ARRAY(edge) edges; /* that face the eye, clockwise */
    bw_horizon horizon;
    bw_point_list *outline;
    bool is_out_of_memory;
} view;

static bool is_inside(view *self, bw_pair point, bw_id id) {
    bw_rect spot = bw_rect_of_pairs(point, point);
    spot = bw_inflated(&spot, 2 * self->tolerance);
    if (!bw_rect_intersects(&spot, bw_index_rect(self->world->index, id)))
        return false;
    bw_chain body = bw_world_chain(self->world, id, true), probe = bw_chain_of_rect(&spot);
    return bw_intersects(&self->effort, &probe, &body);
}

/* An actor that holds the eye is most likely the one who looks. */
static void keep_blockers(view *self, const bw_ray_options *options) {
    size_t kept = 0;
    for (size_t i = 0; i < self->bodies.count; i++) {
        bw_id id = self->bodies.ids[i];
        bw_kind kind = bw_body_of(self->world, id)->kind;
        if (kind != BW_TRIGGER && !(options->ignores && options->ignores(options->user, id)) &&
            (kind == BW_SOLID || !is_inside(self, self->eye, id)))
            self->bodies.ids[kept++] = id;
    }
    self->bodies.count = kept;
}

typedef struct edge_search {
    bw_piece_search search; /* of the eye and a body */
    view *view;
    bw_pair outward;
} edge_search;

static void add_normal(bw_piece_search *search, uint32_t unused, uint32_t piece, double gap) {
    (void)unused, (void)gap;
    edge_search *self = (edge_search *)search;
    bw_pair from = bw_vertex(search->b, piece), to = bw_vertex(search->b, piece + 1);
    if (search->b->winding && fabs(bw_height_over(from, to, self->view->eye)) <= search->limit)
        self->outward += bw_left_of(bw_unit(to - from)) * (double)search->b->winding;
}

/* From a corner, only the way between its two edges' normals keeps both in sight. */
static bw_pair way_off_outlines(view *self) {
    bw_chain eye = bw_chain_of_disc(self->eye, 0);
    edge_search edges = {.view = self};
    for (size_t i = 0; i < self->bodies.count; i++) {
        bw_chain body = bw_world_chain(self->world, self->bodies.ids[i], true);
        edges.search = (bw_piece_search){&eye,           &body,      &self->effort,
                                         bw_gap_between, add_normal, 3 * self->tolerance};
        bw_search_pieces(&edges.search);
    }
    return bw_unit(edges.outward);
}

static bool find_room_for_eye(view *self) {
    bw_pair steps[] = {{0, 0}, {0, 0},   {0, -1}, {0, 1},  {-1, 0},
                       {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (size_t step = 0; step < sizeof steps / sizeof *steps; step++) {
        bw_pair way = step == 1 ? way_off_outlines(self) : steps[step];
        bw_pair eye = self->eye + way * (EYE_GAP * self->tolerance);
        size_t clear = 0;
        while (clear < self->bodies.count && !is_inside(self, eye, self->bodies.ids[clear]))
            clear++;
        if (clear == self->bodies.count) {
            self->eye = eye;
            return true;
        }
    }
    return false;
}

static void add_edge(view *self, bw_pair from, bw_pair to) {
    if (bw_cross(from - self->eye, to - from) > 0)
        self->is_out_of_memory |= !BW_APPEND(&self->world->context, self->edges, (edge){from, to});
}

/* Halves the arc between two unit vectors until it is in `count` edges. */
// NOLINTNEXTLINE(misc-no-recursion)
static void add_arc(view *self, bw_pair center, double radius, bw_pair from, bw_pair to,
                    int count) {
    if (count == 1) {
        add_edge(self, center + from * radius, center + to * radius);
        return;
    }
    bw_pair middle = bw_unit(from + to);
    add_arc(self, center, radius, from, middle, count / 2);
    add_arc(self, center, radius, middle, to, count / 2);
}

/* From one tangent to the other, so that its shadow is exact. */
static void add_circle(view *self, bw_pair center, double radius) {
    bw_pair to_eye = self->eye - center, out = bw_unit(to_eye);
    double distance = bw_length(to_eye);
    bw_pair ahead = out * (radius / distance);
    bw_pair aside = bw_left_of(out) * (bw_half_chord(distance, radius) / distance);
    add_arc(self, center, radius, ahead - aside, out, ROUND_EDGES / 2);
    add_arc(self, center, radius, out, ahead + aside, ROUND_EDGES / 2);
}

static void add_piece(bw_piece_search *search, uint32_t unused, uint32_t piece, double gap) {
    (void)unused, (void)gap;
    view *self = ((edge_search *)search)->view;
    bw_pair from = bw_vertex(search->b, piece), to = bw_vertex(search->b, piece + 1);
    if (search->b->winding <= 0)
        add_edge(self, from, to);
    if (search->b->winding >= 0)
        add_edge(self, to, from);
}

static void list_edges(view *self) {
    bw_chain eye = bw_chain_of_disc(self->eye, 0);
    for (int face = 0; face < BW_FACES; face++)
        add_arc(self, self->eye, self->radius, bw_turned_back(face, (bw_pair){1, 0}),
                bw_turned_back(face, (bw_pair){0, 1}), RIM_EDGES);
    for (size_t i = 0; i < self->bodies.count; i++) {
        bw_chain body = bw_world_chain(self->world, self->bodies.ids[i], true);
        edge_search edges = {{&eye, &body, &self->effort, bw_gap_between, add_piece, self->radius},
                             .view = self};
        if (body.radius > 0)
            add_circle(self, bw_vertex(&body, 0), body.radius);
        else
            bw_search_pieces(&edges.search);
    }
}

static bool is_near(const view *self, bw_pair a, bw_pair b) {
    double most = SNAP * self->tolerance;
    return bw_pair_at_most(bw_pair_max(a - b, b - a), (bw_pair){most, most});
}

/* Where the sight line meets the edge, exactly so on what is level or upright. */
static bw_pair point_on(const view *self, const edge *on, bw_pair sight) {
    bw_pair along = on->to - on->from;
    double share = bw_cross(sight, self->eye - on->from) / bw_cross(sight, along);
    bw_pair point = on->from + along * bw_clamp(share, 0, 1);
    return is_near(self, point, on->from) ? on->from
           : is_near(self, point, on->to) ? on->to
                                          : point;
}

/* Whether the middle one adds nothing: it repeats, lies in line, or is the tip of a needle. */
static bool is_idle(const view *self, bw_pair before, bw_pair middle, bw_pair after) {
    return is_near(self, before, middle) || is_near(self, before, after) ||
           bw_turn(before, middle, after) == 0 ||
           fabs(bw_height_over(before, after, middle)) <= self->tolerance;
}

static void add_corner(view *self, bw_pair corner) {
    bw_point_list *list = self->outline;
    while (list->count >= 2 &&
           is_idle(self, list->at[list->count - 2], list->at[list->count - 1], corner))
        list->count--;
    self->is_out_of_memory |= !BW_APPEND(&self->world->context, *list, corner);
}

/* Right by the eye, a whole tolerance would hide a wide angle. */
static double overhang(const view *self, bw_pair end) {
    return bw_min(self->tolerance, 1e-5 * (fabs(end[BW_X]) + fabs(end[BW_Y])));
}

static void trace_face(view *self, int face) {
    bw_horizon *horizon = &self->horizon;
    if (!bw_horizon_open(horizon, -1, 1, 0))
        return;
    for (uint32_t i = 0; i < self->edges.count && bw_spend(&self->effort, 1); i++) {
        bw_pair from = bw_seen_from(face, self->edges.at[i].from - self->eye);
        bw_pair to = bw_seen_from(face, self->edges.at[i].to - self->eye);
        if (from[BW_Y] > fabs(from[BW_X]) || to[BW_Y] < -fabs(to[BW_X]))
            continue;
        bw_pair along = bw_unit(to - from);
        bw_horizon_add_edge(horizon, from - along * overhang(self, from),
                            to + along * overhang(self, to), i + 1);
    }
    for (const bw_shade *shade = horizon->shades.at;
         shade < &horizon->shades.at[horizon->shades.count - 1]; shade++)
        for (int end = 0; shade->tag && end < 2; end++)
            add_corner(self, point_on(self, &self->edges.at[shade->tag - 1],
                                      bw_turned_back(face, (bw_pair){1, shade[end].from})));
}

static void drop_corner(bw_point_list *list, size_t at) {
    memmove(list->at + at, list->at + at + 1, (--list->count - at) * sizeof *list->at);
}

static void close_outline(view *self) {
    bw_point_list *list = self->outline;
    while (list->count > 3) {
        const bw_stored_pair *first = list->at, *last = first + list->count - 1;
        if (is_idle(self, last[-1], *last, *first))
            list->count--;
        else if (is_idle(self, *last, *first, first[1]))
            drop_corner(list, 0);
        else
            break;
    }
}

/* Rounding may fold the two sides of a very thin ray over each other, which no polygon may do. */
static bw_status untangle(view *self) {
    const bw_context *context = &self->world->context;
    bw_point_list *list = self->outline;
    size_t size = bw_outline_size(list->count, true);
    bw_outline *polygon = bw_allocate(context, size, 1);
    bw_status status = polygon ? BW_OK : BW_NO_MEMORY;
    for (bw_self_crossing crossing = {.found = true};
         status == BW_OK && crossing.found && list->count > 3;) {
        *polygon = (bw_outline){.count = (uint32_t)list->count, .closed = true};
        memcpy(polygon->points, list->at, list->count * sizeof *list->at);
        status = bw_finish_outline(polygon) ? bw_find_self_crossing(context, polygon, &crossing)
                                            : BW_OUT_OF_RANGE;
        size_t nearest = 0;
        for (size_t i = 1; crossing.found && i < list->count; i++)
            if (bw_length(list->at[i] - crossing.at) < bw_length(list->at[nearest] - crossing.at))
                nearest = i;
        if (crossing.found)
            drop_corner(list, nearest);
        if (!bw_spend(&self->effort, list->count))
            status = BW_STOPPED;
    }
    bw_release(context, polygon, size, 1);
    return status;
}

static bw_status trace(view *self) {
    list_edges(self);
    for (int face = 0; face < BW_FACES && !self->horizon.is_out_of_memory; face++)
        trace_face(self, face);
    if (self->is_out_of_memory || self->horizon.is_out_of_memory)
        return BW_NO_MEMORY;
    close_outline(self);
    if (self->outline->count < 3) /* there is no room to see anything in */
        self->outline->count = 0;
    return self->outline->count > BW_MOST_POINTS ? BW_TOO_MANY : untangle(self);
}

bw_status bw_world_visible(bw_world *world, const double eye[2], double radius,
                           const bw_ray_options *options, bw_point_list *outline) {
    bw_rect spot = bw_rect_of_pairs(bw_pair_load(eye), bw_pair_load(eye));
    bw_rect window = bw_inflated(&spot, radius);
    if (!(bw_largest_coordinate(&window) <= BW_FARTHEST))
        return BW_OUT_OF_RANGE;
    view self = {world,
                 bw_pair_load(eye),
                 radius,
                 bw_tolerance(&window),
                 {.context = &world->context},
                 .horizon.context = &world->context,
                 .outline = outline};
    outline->count = 0;
    bw_status status = bw_world_query(world, &window, options->mask, &self.bodies);
    if (status == BW_OK)
        keep_blockers(&self, options);
    if (status == BW_OK && find_room_for_eye(&self))
        status = trace(&self);
    BW_RELEASE(&world->context, self.bodies.ids, self.bodies.capacity);
    BW_RELEASE(&world->context, self.edges.at, self.edges.capacity);
    bw_horizon_release(&self.horizon);
    return self.effort.stopped ? BW_STOPPED : status;
}
