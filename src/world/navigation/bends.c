/* Finds the convex corners of the grown solids, which are where ways bend.
 *
 * An arc hides what it truly hides, and gets bends at the corners of a polygon drawn round it. That
 * polygon has a further side wherever another solid comes close to the arc or cuts it, so that no
 * gap is closed by it and every place on the arc sees a bend. */
#include "world/navigation/chart.h"

enum {
    MOST_NORMALS = 32, /* within one step */
    BISECTIONS = 36
};

/* Arcs are halved to steps of at most 11.5°, so ways round them are up to 0.34% too long. */
static const double COS_OF_STEP = 0.98;
static const double LEAST_TURN = 1e-7; /* between two sides of that polygon, as a sine */

typedef struct survey {
    bw_chart *chart;
    const bw_cell *cell;
    const bw_part *part;
    bw_pair center; /* of the arc in hand */
    double radius;
} survey;

static bool is_in_cell(const bw_cell *cell, bw_pair point) {
    const bw_rect *rect = &cell->rect;
    return point[BW_X] >= rect->min[BW_X] && point[BW_X] < rect->max[BW_X] &&
           point[BW_Y] >= rect->min[BW_Y] && point[BW_Y] < rect->max[BW_Y];
}

/* Whether the side of a box runs on through the point, and buries an edge there: a seam. */
static bool is_on_seam(const bw_region *leaf, bw_pair at, bw_pair first, bw_pair second) {
    double step = 64 * bw_rounding_at(bw_max(fabs(at[BW_X]), fabs(at[BW_Y])));
    bw_pair probes[] = {at + bw_left_of(first) * step, at - bw_left_of(second) * step};
    for (const bw_rect *box = leaf->boxes; box < leaf->boxes + leaf->box_count; box++) {
        bw_pair min = bw_pair_load(box->min), max = bw_pair_load(box->max);
        bw_pair depth = bw_pair_min(at - min, max - at);
        for (int i = 0; bw_max(depth[BW_X], depth[BW_Y]) > step && i < 2; i++)
            if (bw_pair_at_most(min, probes[i]) && bw_pair_at_most(probes[i], max))
                return true;
    }
    return false;
}

static void add_bend(const survey *self, bw_pair at, bw_pair first, bw_pair second) {
    bw_chart *chart = self->chart;
    bw_region *leaf = &chart->regions.at[self->cell->region];
    if (!is_in_cell(self->cell, at) || bw_region_covers(leaf, at) ||
        (self->radius == 0 && is_on_seam(leaf, at, first, second)))
        return;
    double margin = bw_margin_near(at);
    bw_bend bend = {leaf->first_bend,
                    self->radius > 0,
                    FLT_MAX,
                    .at = at,
                    {first + bw_left_of(first) * margin, second - bw_left_of(second) * margin}};
    bend.stand_size = (bw_pair){-1, -1};
    double cosine = bw_dot(first, second), sine = bw_cross(first, second);
    if (bend.is_round)
        bend.pocket = (first + second) * -((1 + cosine) / (self->radius * sine * sine));
    for (uint32_t id = leaf->first_bend; id; id = chart->bends.at[id].next) {
        const bw_bend *known = &chart->bends.at[id];
        if (bw_same(known->at, at) && bw_same(known->normals[0], bend.normals[0]) &&
            bw_same(known->normals[1], bend.normals[1]))
            return;
    }
    bool has_room = BW_RESERVE(chart->context, chart->waypoints.at, chart->waypoints.capacity,
                               chart->bends.count + 2);
    uint32_t id = has_room ? BW_TAKE(chart->context, chart->bends) : 0;
    if (!bw_chart_has_room(chart, id))
        return;
    chart->bends.at[id] = bend;
    chart->waypoints.at[id] = (bw_waypoint){.at = at};
    leaf->first_bend = id;
    chart->bend_count++;
}

typedef struct normals {
    bw_pair at[MOST_NORMALS];
    int count;
} normals;

/* Keeps them in order, between the first and the last. */
static void add_normal(normals *list, bw_pair normal) {
    int place = 1;
    while (place < list->count - 1 && bw_cross(list->at[place], normal) > 0)
        place++;
    if (list->count == MOST_NORMALS || bw_cross(list->at[place - 1], normal) < LEAST_TURN ||
        bw_cross(normal, list->at[place]) < LEAST_TURN)
        return;
    for (int i = list->count++; i > place; i--)
        list->at[i] = list->at[i - 1];
    list->at[place] = normal;
}

static bool is_buried(const survey *self, const bw_hull *hull, bw_pair normal) {
    return bw_height_over_hull(hull, self->center + normal * self->radius, &(bw_pair){0}) < 0;
}

/* The last free normal on the way from a free one to one that the hull buries. */
static bw_pair find_crossing(const survey *self, const bw_hull *hull, bw_pair free,
                             bw_pair buried) {
    for (int i = 0; i < BISECTIONS; i++) {
        bw_pair middle = bw_unit(free + buried);
        *(is_buried(self, hull, middle) ? &buried : &free) = middle;
    }
    return free;
}

static void add_normals_for(const survey *self, const bw_part *other, normals *list) {
    const bw_walker *walker = &self->chart->walker;
    bw_hull exact = bw_grown_hull(walker, other, false), hull = bw_grown_hull(walker, other, true);
    bw_pair probes[3] = {list->at[0], list->at[list->count - 1], list->at[list->count - 1]}, away;
    double gap = bw_height_over_hull(&exact, self->center, &away) - self->radius;
    if (gap > BW_BULGE * self->radius)
        return;
    if (bw_cross(probes[0], -away) > 0 && bw_cross(-away, probes[2]) > 0)
        probes[1] = -away;
    if (!is_buried(self, &hull, probes[1]))
        add_normal(list, probes[1]);
    for (int i = 0; i < 2; i++) {
        bool first_is_buried = is_buried(self, &hull, probes[i]);
        if (first_is_buried == is_buried(self, &hull, probes[i + 1]))
            continue;
        bw_pair free = probes[i + first_is_buried];
        /* Where the arc only leaves a face that it is tangent to, there is no nook. */
        double height = bw_height_over_hull(&exact, self->center + free * self->radius, &away);
        if (height > bw_tolerance_near(self->center) || bw_dot(away, free) < 1 - LEAST_TURN)
            add_normal(list, find_crossing(self, &hull, free, probes[i + !first_is_buried]));
    }
}

static void add_step(const survey *self, bw_pair first, bw_pair last) {
    bw_chart *chart = self->chart;
    bw_pair from = self->center + first * self->radius, to = self->center + last * self->radius;
    bw_rect zone = bw_rect_of_pairs(bw_pair_min(from, to), bw_pair_max(from, to));
    zone = bw_inflated(&zone, 2 * BW_BULGE * self->radius);
    if (!bw_rect_intersects(&zone, &self->cell->rect))
        return;
    normals list = {{first, last}, 2};
    bw_list_parts(chart, &zone, &chart->near_parts);
    for (size_t i = 0; i < chart->near_parts.count && bw_chart_goes_on(chart, 16); i++)
        add_normals_for(self, &chart->near_parts.at[i], &list);
    for (const bw_pair *normal = list.at; normal + 1 < list.at + list.count; normal++)
        add_bend(self,
                 self->center +
                     (normal[0] + normal[1]) * (self->radius / (1 + bw_dot(normal[0], normal[1]))),
                 normal[0], normal[1]);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void add_arc(const survey *self, bw_pair first, bw_pair last) {
    if (bw_dot(first, last) >= COS_OF_STEP) {
        add_step(self, first, last);
        return;
    }
    bw_pair middle = bw_unit(first + last);
    add_arc(self, first, middle);
    add_arc(self, middle, last);
}

/* For normals within one quadrant, in which one corner of the walker touches the vertex. */
static void add_turn(survey *self, bw_pair vertex, bw_pair first, bw_pair last) {
    self->center = bw_grown_point(&self->chart->walker, vertex, first + last);
    if (self->radius > 0)
        add_arc(self, first, last);
    else
        add_bend(self, self->center, first, last);
}

static bw_pair axis_of(int face) {
    return bw_turned_back(face & 3, (bw_pair){1, 0}) + 0.0;
}

static void add_vertex_of_edge(survey *self) {
    const bw_part *edge = self->part;
    bw_pair first = bw_left_of(bw_unit(edge->from - edge->before));
    bw_pair last = bw_left_of(bw_unit(edge->to - edge->from));
    int turn = bw_turn(edge->before, edge->from, edge->to), face = 0;
    if (turn < 0 || (bw_dot(first, last) > 0 && (turn == 0 || bw_cross(first, last) <= 0)) ||
        bw_same(edge->from, edge->to))
        return;
    while (face < 3 && !(bw_dot(first, axis_of(face)) > 0 && bw_dot(first, axis_of(face + 1)) >= 0))
        face++;
    for (int end = face + 3; face < end; first = axis_of(++face)) {
        bool ends_here = bw_dot(last, axis_of(face)) >= 0 && bw_dot(last, axis_of(face + 1)) >= 0;
        add_turn(self, edge->from, first, ends_here ? last : axis_of(face + 1));
        if (ends_here)
            break;
    }
}

void bw_add_bends(bw_chart *chart, const bw_cell *cell, const bw_part *parts, size_t count) {
    for (const bw_part *part = parts; part < parts + count && bw_chart_goes_on(chart, count);
         part++) {
        survey self = {chart, cell, part, .radius = bw_grown_radius(&chart->walker, part)};
        if (part->kind >= BW_PART_EDGE)
            add_vertex_of_edge(&self);
        for (int face = 0; part->kind < BW_PART_EDGE && face < BW_FACES; face++) {
            bw_pair outward = axis_of(face) + axis_of(face + 1);
            bw_pair vertex = {(outward[BW_X] > 0 ? part->to : part->from)[BW_X],
                              (outward[BW_Y] > 0 ? part->to : part->from)[BW_Y]};
            add_turn(&self, vertex, axis_of(face), axis_of(face + 1));
        }
    }
}

void bw_drop_links(bw_chart *chart, uint32_t bend, int side) {
    bw_sight_lines **links = &chart->waypoints.at[bend].links[side];
    size_t bytes = *links ? bw_sight_lines_size((*links)->count) : 0;
    bw_release(chart->context, *links, bytes, 1);
    chart->link_bytes -= bytes;
    *links = NULL;
}

void bw_drop_all_links(bw_chart *chart) {
    for (uint32_t bend = 1; bend < chart->bends.count; bend++)
        for (int side = 0; side < 2; side++)
            bw_drop_links(chart, bend, side);
}
