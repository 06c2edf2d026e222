/* Takes solids apart into boxes, discs and edges, and grows each by the walker. A polygon is only
 * its edges: nothing gets past them to its inside. */
#include "base/sort.h"
#include "world/contours.h"
#include "world/layers.h"
#include "world/navigation/chart.h"

/* In tolerances. A walker without thickness gets some, or it would slip between two tiles. */
static const double THINNEST = 4;
/* In tolerances. `move` sticks to a slope that it touches, so ways keep above them. */
static const double SLOPE_CLEARANCE = 4;

static double grown_coordinate(double at, double size, double sign) {
    double least = THINNEST * bw_tolerance_at(fabs(at));
    return bw_flush(at, size, -sign) + (size < least ? sign * least : 0);
}

bw_pair bw_grown_point(const bw_walker *walker, bw_pair point, bw_pair normal) {
    if (walker->is_round)
        return point - walker->size[BW_X] / 2;
    for (int axis = 0; axis < 2; axis++)
        point[axis] = grown_coordinate(point[axis], walker->size[axis], normal[axis] > 0 ? 1 : -1);
    return point;
}

double bw_grown_radius(const bw_walker *walker, const bw_part *part) {
    return part->radius + (walker->is_round ? walker->size[BW_X] / 2 : 0);
}

static double spare_room(const bw_rect *rect) {
    return 1000 * bw_tolerance(rect);
}

bw_rect bw_grown_bounds(const bw_walker *walker, const bw_rect *bounds) {
    bw_rect grown = *bounds;
    bw_pair_store(grown.min, bw_pair_load(bounds->min) - bw_pair_load(walker->size));
    return bw_inflated(&grown, spare_room(&grown));
}

bw_rect bw_grown_box(const bw_walker *walker, const bw_part *box, bool is_shrunk) {
    bw_rect rect = bw_rect_of_pairs(bw_grown_point(walker, box->from, (bw_pair){-1, -1}),
                                    bw_grown_point(walker, box->to, (bw_pair){1, 1}));
    for (int axis = 0; is_shrunk && !walker->is_round && axis < 2; axis++) {
        rect.min[axis] += bw_rounding_at(rect.min[axis]);
        rect.max[axis] -= bw_rounding_at(rect.max[axis]);
    }
    return rect;
}

static void add_hull_corner(bw_hull *hull, bw_pair corner) {
    if (hull->count == 0 ||
        (!bw_same(corner, hull->corners[hull->count - 1]) && !bw_same(corner, hull->corners[0])))
        hull->corners[hull->count++] = corner;
}

/* Each corner of the walker goes with the end or ends of the edge that are outermost its way. */
static void sweep_along(const bw_walker *walker, const bw_part *part, double inset, bw_hull *hull) {
    bw_pair along = part->to - part->from;
    for (int face = 0; face < BW_FACES; face++) {
        bw_pair sides[] = {bw_turned_back(face, (bw_pair){1, 0}),
                           bw_turned_back(face, (bw_pair){0, 1})};
        bw_pair outward = sides[0] + sides[1];
        for (int i = 0; i < 2; i++) {
            double reach = bw_dot(along, sides[i]);
            bw_pair end = (reach != 0 ? reach : bw_dot(along, outward)) > 0 ? part->to : part->from;
            add_hull_corner(hull, bw_grown_point(walker, end, outward) - outward * inset);
        }
    }
}

bw_hull bw_grown_hull(const bw_walker *walker, const bw_part *part, bool is_shrunk) {
    bw_hull hull = {.radius = bw_grown_radius(walker, part)};
    bw_rect core =
        bw_rect_of_pairs(bw_pair_min(part->from, part->to), bw_pair_max(part->from, part->to));
    double reach = hull.radius + bw_max(walker->size[BW_X], walker->size[BW_Y]);
    double inset = is_shrunk ? bw_rounding_at(bw_largest_coordinate(&core) + reach) : 0;
    if (part->kind == BW_PART_BOX) {
        bw_rect box = bw_grown_box(walker, part, is_shrunk);
        for (int i = 0; i < 4; i++)
            add_hull_corner(&hull, (bw_pair){(i == 1 || i == 2 ? box.max : box.min)[BW_X],
                                             (i >= 2 ? box.max : box.min)[BW_Y]});
    } else {
        sweep_along(walker, part, hull.radius > inset ? 0 : inset, &hull);
    }
    hull.radius = bw_max(hull.radius - inset, 0);
    bw_pair min = hull.corners[0], max = min;
    for (int i = 1; i < hull.count; i++) {
        min = bw_pair_min(min, hull.corners[i]);
        max = bw_pair_max(max, hull.corners[i]);
    }
    hull.bounds = bw_rect_of_pairs(min - hull.radius, max + hull.radius);
    return hull;
}

double bw_height_over_hull(const bw_hull *hull, bw_pair point, bw_pair *normal) {
    double highest = -INFINITY;
    bw_pair away = point - hull->corners[0];
    for (int i = 0; hull->count > 1 && i < hull->count; i++) {
        bw_pair from = hull->corners[i], to = hull->corners[(i + 1) % hull->count];
        bw_pair along = bw_unit(to - from);
        double height = bw_cross(point - from, along), past = bw_dot(point - from, along);
        if (height > highest) {
            highest = height;
            *normal = bw_left_of(along);
        }
        if (height >= 0 && past >= 0 && bw_dot(point - to, along) <= 0) {
            *normal = bw_left_of(along);
            return height - hull->radius;
        }
        away = bw_length(point - to) < bw_length(away) ? point - to : away;
    }
    if (hull->count > 2 && highest <= 0)
        return highest - hull->radius;
    *normal = bw_same(away, (bw_pair){0, 0}) ? (bw_pair){1, 0} : bw_unit(away);
    return bw_length(away) - hull->radius;
}

typedef struct edge_search {
    bw_chart *chart;
    bw_part_list *parts;
    bool is_slope;
} edge_search;

static void add_edges(edge_search *self, const bw_chain *chain, uint32_t piece) {
    for (int is_back = 0; is_back < 2; is_back++) {
        if (chain->winding == (is_back ? 1 : -1))
            continue;
        bw_corner corner = bw_corner_at(chain, piece + is_back, 0);
        bw_pair to = bw_vertex(chain, piece + !is_back);
        bw_pair before = is_back && !chain->winding ? corner.after : corner.before;
        BW_CHART_APPEND(self->chart, *self->parts,
                        (bw_part){corner.at, to, bw_same(before, corner.at) ? to : before,
                                  .kind = is_back && !chain->winding ? BW_PART_BACK : BW_PART_EDGE,
                                  .is_slope = self->is_slope});
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void add_stretch(edge_search *self, const bw_chain *chain, const bw_stretch *stretch,
                        const bw_rect *reach) {
    if (!bw_rect_intersects(&stretch->bounds, reach) || !bw_chart_goes_on(self->chart, 1))
        return;
    if (stretch->pieces == 1) {
        add_edges(self, chain, stretch->first);
        return;
    }
    bw_stretch halves[2];
    bw_halve(chain, stretch, halves);
    for (int i = 0; i < 2; i++)
        add_stretch(self, chain, &halves[i], reach);
}

/* A ramp's tip stays where it is, and gets a short upright edge. */
static void raise_slope(bw_chain *slope) {
    bw_pair top[] = {slope->few[0], slope->few[1]}, along = top[1] - top[0];
    double rise = SLOPE_CLEARANCE * bw_tolerance(&slope->bounds) *
                  (1 + bw_min(fabs(along[BW_Y] / along[BW_X]), 100));
    slope->bounds.min[BW_Y] -= rise;
    *slope = bw_chain_of_rect(&slope->bounds);
    for (int i = 0; i < 2; i++)
        slope->few[i][BW_Y] = top[i][BW_Y] - rise;
}

static void add_body(bw_chart *chart, bw_id id, const bw_rect *reach, bw_part_list *parts) {
    const bw_body *body = bw_body_of(chart->world, id);
    const bw_rect *rect = bw_index_rect(chart->world->index, id);
    if (body->build == BW_BOXY && !(body->flags & BW_SLOPED)) {
        BW_CHART_APPEND(
            chart, *parts,
            (bw_part){bw_pair_load(rect->min), bw_pair_load(rect->max), .kind = BW_PART_BOX});
        return;
    }
    bw_chain chain = bw_world_chain(chart->world, id, true);
    bw_pair first = bw_vertex(&chain, 0);
    edge_search search = {chart, parts, body->build == BW_BOXY && chain.closed};
    if (search.is_slope)
        raise_slope(&chain);
    bw_stretch whole = bw_whole_stretch(&chain);
    if (bw_same(bw_pair_load(whole.bounds.min), bw_pair_load(whole.bounds.max)))
        BW_CHART_APPEND(chart, *parts,
                        (bw_part){first, first, .radius = chain.radius, .kind = BW_PART_DISC});
    else
        add_stretch(&search, &chain, &whole, reach);
}

void bw_find_solids(bw_chart *chart, const bw_rect *window) {
    const bw_walker *walker = &chart->walker;
    bw_id_list *found = &chart->bodies;
    bw_status status = bw_world_collect(chart->world, window, walker->mask, found);
    size_t kept = 0;
    for (size_t i = 0; bw_chart_has_room(chart, status == BW_OK) && i < found->count; i++) {
        bw_id id = found->ids[kept] = found->ids[i];
        const bw_body *body = bw_body_of(chart->world, id);
        kept += body->kind == BW_SOLID && (body->layer & walker->mask) && id != walker->self;
    }
    found->count = kept;
}

/* Lists the solids that may be grown into the window, and gives the area that they meet. */
static bw_rect find_solids(bw_chart *chart, const bw_rect *window) {
    bw_rect reach = *window;
    bw_pair_store(reach.max, bw_pair_load(window->max) + bw_pair_load(chart->walker.size));
    reach = bw_inflated(&reach, spare_room(&reach));
    bw_find_solids(chart, &reach);
    return reach;
}

static void add_bodies(bw_chart *chart, const bw_rect *reach, bw_part_list *parts) {
    parts->count = 0;
    for (size_t i = 0; i < chart->bodies.count && bw_chart_goes_on(chart, 1); i++)
        add_body(chart, chart->bodies.ids[i], reach, parts);
}

void bw_list_parts(bw_chart *chart, const bw_rect *window, bw_part_list *parts) {
    bw_rect reach = find_solids(chart, window);
    bw_status sorted = bw_index_sort(chart->world->index, &chart->bodies);
    chart->status = chart->status == BW_OK ? sorted : chart->status;
    add_bodies(chart, &reach, parts);
}

/* Boxes come first. Those with the same extent across the axis are together, in order along it. */
BW_INLINE bool precedes_along(void *user, const bw_part *a, const bw_part *b) {
    int axis = *(const int *)user;
    if (a->kind != b->kind)
        return a->kind < b->kind;
    if (a->from[!axis] != b->from[!axis])
        return a->from[!axis] < b->from[!axis];
    return a->to[!axis] != b->to[!axis] ? a->to[!axis] < b->to[!axis]
                                        : a->from[axis] < b->from[axis];
}

BW_DEFINE_SORT(sort_along, bw_part, precedes_along)

static void merge_along(bw_chart *chart, int axis, bw_part_list *parts) {
    if (parts->count < 2 ||
        !bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, *parts, parts->count / 2)))
        return;
    sort_along(NULL, &axis, parts->at, parts->count, parts->at + parts->count);
    bw_part *last = parts->at;
    for (const bw_part *part = last + 1; part < parts->at + parts->count; part++)
        if (part->kind == BW_PART_BOX && part->from[!axis] == last->from[!axis] &&
            part->to[!axis] == last->to[!axis] && part->from[axis] <= last->to[axis])
            last->to[axis] = bw_max(last->to[axis], part->to[axis]);
        else
            *++last = *part;
    parts->count = (size_t)(last + 1 - parts->at);
}

/* Whether halving the window would part more than that many of the bodies found. */
static bool has_more_small_bodies(const bw_chart *chart, const bw_rect *window, size_t most) {
    bw_pair half = (bw_pair_load(window->max) - bw_pair_load(window->min)) / 2;
    size_t count = 0;
    for (size_t i = 0; chart->bodies.count > most && i < chart->bodies.count && count <= most; i++)
        count += bw_pair_at_most(bw_pair_load(bw_world_size(chart->world, chart->bodies.ids[i])) +
                                     bw_pair_load(chart->walker.size),
                                 half);
    return count > most;
}

bool bw_list_merged_parts(bw_chart *chart, const bw_rect *window, size_t most,
                          bw_part_list *parts) {
    bw_rect reach = find_solids(chart, window);
    if (has_more_small_bodies(chart, window, most))
        return false;
    add_bodies(chart, &reach, parts);
    for (int axis = 0; axis < 2; axis++)
        merge_along(chart, axis, parts);
    return true;
}
