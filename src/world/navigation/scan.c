/* Looks round from one place. For each face it goes through the regions from the nearest to the
 * farthest, and passes over those that are hidden, so it costs about what it sees. */
#include "world/navigation/chart.h"

enum {
    /* What the lists of links may take. Past it they are all dropped, and found again as needed. */
    SPARE_LINK_BYTES = 256 << 10,
    LINK_BYTES_PER_BEND = 1024
};

static const double SLIGHTLY = 8 * DBL_EPSILON;

typedef struct sweep {
    bw_chart *chart;
    const bw_scan *scan;
    bw_horizon *horizon;
    bw_pair eye;
    int face;
} sweep;

BW_INLINE bw_rect rect_seen_from(int face, bw_pair eye, const bw_rect *rect) {
    bw_pair one = bw_seen_from(face, bw_pair_load(rect->min) - eye);
    bw_pair other = bw_seen_from(face, bw_pair_load(rect->max) - eye);
    return bw_rect_of_pairs(bw_pair_min(one, other), bw_pair_max(one, other));
}

BW_INLINE bool meets_face(const bw_rect *seen) {
    return (seen->max[BW_X] > 0) & (seen->min[BW_Y] <= seen->max[BW_X]) &
           (-seen->max[BW_Y] <= seen->max[BW_X]);
}

/* The slopes that a box covers, and the nearness of its nearest point. The eye is outside it. */
typedef struct extent {
    double from, to, nearness;
} extent;

BW_INLINE double depth_of(const bw_rect *seen) {
    return bw_max(seen->min[BW_X], bw_max(seen->min[BW_Y], -seen->max[BW_Y]));
}

BW_INLINE extent extent_of(const bw_rect *seen) {
    double left = seen->min[BW_Y], right = seen->max[BW_Y];
    double near = 1 / depth_of(seen), far = 1 / seen->max[BW_X];
    return (extent){bw_min(left * near, left * far), bw_max(right * near, right * far), near};
}

BW_INLINE bool may_show(const sweep *self, const bw_rect *rect) {
    bw_rect seen = rect_seen_from(self->face, self->eye, rect);
    if (!meets_face(&seen) || depth_of(&seen) <= 0)
        return meets_face(&seen);
    extent box = extent_of(&seen);
    return bw_horizon_shows(self->horizon,
                            (bw_shade){box.from - SLIGHTLY, box.nearness * (1 + SLIGHTLY), 0, 0},
                            box.to + SLIGHTLY);
}

/* Only what lies outside the blind circle. */
static void add_edge(const sweep *self, bw_pair from, bw_pair to) {
    double blind = self->scan->blind;
    bw_pair along = blind > 0 ? bw_unit(to - from) : from;
    double aside = fabs(bw_cross(from, along));
    if (aside >= blind) {
        bw_horizon_add_edge(self->horizon, from, to, 0);
        return;
    }
    double middle = -bw_dot(from, along), half = bw_half_chord(blind, aside);
    double length = bw_length(to - from), enters = middle - half, leaves = middle + half;
    if (enters > 0)
        bw_horizon_add_edge(self->horizon, from, enters < length ? from + along * enters : to, 0);
    if (leaves < length)
        bw_horizon_add_edge(self->horizon, leaves > 0 ? from + along * leaves : from, to, 0);
}

/* Two edges stand for a round hull: from one tangent through its core to the other. They hide the
 * same, but for points inside it. */
static void add_round(const sweep *self, const bw_pair *corners, int count, double radius) {
    bw_pair tangents[2] = {0}, middle = (corners[0] + corners[count / 2]) / 2;
    for (int i = 0; i < count; i++) {
        double distance = bw_length(corners[i]), leg = bw_half_chord(distance, radius);
        if (distance <= radius)
            return;
        bw_pair out = corners[i] / distance;
        bw_pair ahead = out * (leg * leg / distance);
        bw_pair aside = bw_left_of(out) * (leg * radius / distance);
        if (i == 0 || bw_cross(ahead + aside, tangents[0]) > 0)
            tangents[0] = ahead + aside;
        if (i == 0 || bw_cross(tangents[1], ahead - aside) > 0)
            tangents[1] = ahead - aside;
    }
    add_edge(self, tangents[0], middle);
    add_edge(self, middle, tangents[1]);
}

static void add_polygon(const sweep *self, const bw_pair *corners, int count) {
    for (int i = 0; i < count; i++)
        add_edge(self, corners[(i + 1) % count], corners[i]);
}

static void add_hull(const sweep *self, const bw_hull *hull) {
    bw_pair corners[BW_MOST_HULL_CORNERS] = {0};
    if (!may_show(self, &hull->bounds))
        return;
    for (int i = 0; i < hull->count; i++)
        corners[i] = bw_seen_from(self->face, hull->corners[i] - self->eye);
    if (hull->radius > 0)
        add_round(self, corners, hull->count, hull->radius);
    else
        add_polygon(self, corners, hull->count);
}

BW_INLINE void add_box(const sweep *self, const bw_rect *box) {
    bw_rect seen = rect_seen_from(self->face, self->eye, box);
    if (!meets_face(&seen))
        return;
    bw_pair min = bw_pair_load(seen.min), max = bw_pair_load(seen.max);
    if (self->scan->blind > 0 || self->scan->needs_faces) {
        add_polygon(self, (bw_pair[]){min, {max[BW_X], min[BW_Y]}, max, {min[BW_X], max[BW_Y]}}, 4);
        return;
    }
    /* One edge from side to side hides the same as the box, but for points inside it. */
    bool is_beside = min[BW_X] <= 0, is_right = min[BW_Y] > 0, is_left = max[BW_Y] < 0;
    bw_pair from = {(is_right ? max : min)[BW_X], (is_left && is_beside ? max : min)[BW_Y]};
    bw_pair to = {(is_left ? max : min)[BW_X], (is_right && is_beside ? min : max)[BW_Y]};
    bw_horizon_add_edge(self->horizon, from, to, 0);
}

/* Between a round bend and its arc, a way turns at it without being a tangent. */
BW_INLINE bool can_turn_at(const bw_bend *bend, bw_pair toward) {
    return bw_is_tangent(bend, toward) || (bend->is_round && bw_dot(bend->normals[0], toward) > 0 &&
                                           bw_dot(bend->pocket, toward) >= -1);
}

/* All that could hide a leaf's bends is in that leaf, or in one that came before. */
static void scan_leaf(const sweep *self, const bw_region *leaf) {
    bw_chart *chart = self->chart;
    for (uint32_t i = 0; i < leaf->box_count; i++)
        add_box(self, &leaf->boxes[i]);
    for (uint32_t i = 0; i < leaf->hull_count; i++)
        add_hull(self, &leaf->hulls[i]);
    for (uint32_t id = self->scan->lists_bends ? leaf->first_bend : 0; id;
         id = chart->bends.at[id].next) {
        const bw_bend *bend = &chart->bends.at[id];
        bw_pair toward = bend->at - self->eye, seen = bw_seen_from(self->face, toward);
        if (bw_is_in_face(seen) && can_turn_at(bend, toward) &&
            bw_horizon_shows_point(self->horizon, seen))
            BW_CHART_APPEND(chart, chart->seen, id);
    }
    bw_chart_goes_on(chart, 1 + leaf->box_count + 4 * (size_t)leaf->hull_count);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void scan_cell(const sweep *self, const bw_cell *cell) {
    bw_chart *chart = self->chart;
    if (chart->status != BW_OK ||
        !(chart->regions.at[cell->region].is_built || bw_build_region(chart, cell)))
        return;
    uint32_t children = chart->regions.at[cell->region].children;
    if (!children) {
        scan_leaf(self, &chart->regions.at[cell->region]);
        return;
    }
    bw_pair middle = bw_middle(&cell->rect);
    unsigned nearest = bw_quarter_at(middle, self->eye);
    for (unsigned i = 0; i < 4; i++) {
        bw_cell child = {bw_quarter_of(&cell->rect, middle, nearest ^ i), children + (nearest ^ i)};
        if (may_show(self, &child.rect))
            scan_cell(self, &child);
    }
}

/* Narrows the slopes to those that lie clockwise of the direction. */
static void keep_clockwise_of(bw_pair seen, double *from, double *to) {
    if (seen[BW_X] > 0)
        *from = bw_max(*from, seen[BW_Y] / seen[BW_X]);
    else if (seen[BW_X] < 0)
        *to = bw_min(*to, seen[BW_Y] / seen[BW_X]);
    else if (seen[BW_Y] > 0)
        *to = -INFINITY;
}

static int sector_of(double slope) {
    return (int)bw_clamp((slope + 1) * (BW_SECTORS / 2.0), 0, BW_SECTORS - 1);
}

static void note_sight(bw_sight *sight, const bw_horizon *horizon, int face) {
    for (const bw_shade *shade = horizon->shades.at;
         shade < horizon->shades.at + horizon->shades.count - 1; shade++) {
        double least =
            shade->level + bw_min(shade->tilt * shade->from, shade->tilt * shade[1].from);
        float nearness = (float)bw_clamp(least * (1 - 1e-6), 0, FLT_MAX);
        for (int sector = sector_of(shade->from); sector <= sector_of(shade[1].from); sector++)
            if (nearness < sight->nearness[face][sector])
                sight->nearness[face][sector] = nearness;
    }
}

void bw_run_scan(bw_chart *chart, bw_scan *scan) {
    chart->seen.count = 0;
    for (int i = 0; scan->sight && i < BW_FACES * BW_SECTORS; i++)
        scan->sight->nearness[i / BW_SECTORS][i % BW_SECTORS] = FLT_MAX;
    for (int face = 0; face < BW_FACES; face++) {
        double from = -1, to = 1;
        for (int i = 0; scan->cone && i < 2; i++)
            keep_clockwise_of(bw_seen_from(face, i ? -scan->cone[i] : scan->cone[i]), &from, &to);
        if (!(from < to) ||
            !bw_chart_has_room(chart, bw_horizon_open(&chart->horizon, from, to, scan->nearness)))
            continue;
        scan_cell(&(sweep){chart, scan, &chart->horizon, scan->eye, face},
                  &(bw_cell){chart->bounds, 0});
        bw_chart_has_room(chart, !chart->horizon.is_out_of_memory);
        if (scan->sight)
            note_sight(scan->sight, &chart->horizon, face);
        if (scan->take_face)
            scan->take_face(scan, &chart->horizon, face);
    }
}

bool bw_sight_reaches(const bw_sight *sight, bw_pair eye, const bw_rect *rect) {
    for (int face = 0; face < BW_FACES; face++) {
        bw_rect seen = rect_seen_from(face, eye, rect);
        if (!meets_face(&seen))
            continue;
        if (depth_of(&seen) <= 0)
            return true;
        extent box = extent_of(&seen);
        for (int sector = sector_of(box.from); sector <= sector_of(box.to); sector++)
            if (sight->nearness[face][sector] <= box.nearness)
                return true;
    }
    return false;
}

typedef struct glance {
    bw_scan scan;
    bw_pair toward;
    bool sees;
} glance;

static void look_for_point(bw_scan *scan, const bw_horizon *horizon, int face) {
    glance *self = (glance *)scan;
    bw_pair seen = bw_seen_from(face, self->toward);
    self->sees |= bw_is_in_face(seen) && bw_horizon_shows_point(horizon, seen);
}

bool bw_sees(bw_chart *chart, bw_pair from, bw_pair to) {
    bw_pair toward = to - from, aside = bw_left_of(toward) * 1e-9;
    double depth = bw_max(fabs(toward[BW_X]), fabs(toward[BW_Y]));
    glance self = {{from, (bw_pair[]){toward + aside, toward - aside}, .nearness = 0.999 / depth,
                    .take_face = look_for_point},
                   toward,
                   depth == 0};
    if (depth > 0)
        bw_run_scan(chart, &self.scan);
    return self.sees;
}

void bw_cone_of(const bw_bend *bend, int side, bw_pair cone[2]) {
    for (int i = 0; i < 2; i++)
        cone[i] = side ? bw_left_of(bend->normals[i]) : -bw_left_of(bend->normals[i]);
}

/* Sorts what the bend has seen into the chart's `order`. */
static bool sort_seen(bw_chart *chart, uint32_t id) {
    size_t count = chart->seen.count;
    const bw_bend *bend = &chart->bends.at[id];
    bw_pair out = bend->normals[0] + bend->normals[1];
    if (!bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, chart->order, 2 * count + 1)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const bw_bend *other = &chart->bends.at[chart->seen.at[i]];
        bw_pair way = other->at - bend->at;
        chart->order.at[i] =
            (bw_sort_entry){bw_slant_of(out, way), 0,
                            chart->seen.at[i] | (bw_side_of(other, way) ? BW_SIDE_BIT : 0)};
    }
    return bw_sort(NULL, chart->order.at, count, chart->order.at + count);
}

const bw_sight_lines *bw_find_links(bw_chart *chart, uint32_t id, int side) {
    bw_sight sight;
    bw_pair cone[2];
    bw_cone_of(&chart->bends.at[id], side, cone);
    bw_run_scan(chart, &(bw_scan){chart->bends.at[id].at, cone, .lists_bends = true, &sight});
    if (chart->link_bytes > SPARE_LINK_BYTES + LINK_BYTES_PER_BEND * chart->bend_count)
        bw_drop_all_links(chart);
    size_t count = chart->seen.count;
    bw_sight_lines *links = chart->status == BW_OK && sort_seen(chart, id)
                                ? bw_allocate(chart->context, bw_sight_lines_size(count), 1)
                                : NULL;
    if (!bw_chart_has_room(chart, links))
        return NULL;
    const bw_bend *bend = &chart->bends.at[id];
    *links = (bw_sight_lines){bend->normals[0] + bend->normals[1], ++chart->clock, count};
    for (size_t i = 0; i < count; i++) {
        const bw_sort_entry *entry = &chart->order.at[i];
        links->at[i] =
            (bw_sight_line){bw_length(chart->bends.at[entry->index & ~BW_SIDE_BIT].at - bend->at),
                            (float)entry->key, entry->index};
    }
    *bw_sight_of(links) = sight;
    float *least = &chart->bends.at[id].least_nearness;
    for (int i = 0; i < BW_FACES * BW_SECTORS; i++)
        *least = (float)bw_min(*least, sight.nearness[i / BW_SECTORS][i % BW_SECTORS]);
    chart->link_bytes += bw_sight_lines_size(count);
    return chart->waypoints.at[id].links[side] = links;
}
