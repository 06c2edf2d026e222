/* The chart's quadtree, whose regions are built when a scan first comes to them. */
#include "world/navigation/chart.h"

#include <string.h>

enum {
    MOST_MERGED = 400, /* bodies that are listed and merged at once */
    MOST_IN_LEAF = 16, /* parts that halving the leaf would part */
    MOST_SHIFTS = 8,
    LEAD_BISECTIONS = 40,
    DEEPEST_TOUCH = 512 /* in tolerances: all that parts are grown by beyond the truth */
};

void bw_empty_region(bw_chart *chart, bw_region *region) {
    BW_RELEASE(chart->context, region->boxes, region->box_count);
    BW_RELEASE(chart->context, region->hulls, region->hull_count);
    *region = (bw_region){region->children, .first_bend = region->first_bend};
}

static bool is_plain_box(const bw_chart *chart, const bw_part *part) {
    return part->kind == BW_PART_BOX && !chart->walker.is_round;
}

static bw_rect bounds_of(const bw_chart *chart, const bw_part *part) {
    bw_rect rect = bw_rect_of_pairs(bw_pair_min(part->from, part->to) - part->radius,
                                    bw_pair_max(part->from, part->to) + part->radius);
    return bw_grown_bounds(&chart->walker, &rect);
}

static void fill_leaf(bw_chart *chart, const bw_cell *cell, const bw_part *parts, size_t count) {
    bw_region *leaf = &chart->regions.at[cell->region];
    for (const bw_part *part = parts; part < parts + count; part++)
        *(is_plain_box(chart, part) ? &leaf->box_count : &leaf->hull_count) +=
            part->kind != BW_PART_BACK;
    bw_rect *box = leaf->boxes =
        leaf->box_count ? bw_allocate(chart->context, leaf->box_count, sizeof *box) : NULL;
    bw_hull *hull = leaf->hulls =
        leaf->hull_count ? bw_allocate(chart->context, leaf->hull_count, sizeof *hull) : NULL;
    if (bw_chart_has_room(chart, (box || !leaf->box_count) && (hull || !leaf->hull_count))) {
        for (const bw_part *part = parts; part < parts + count; part++)
            if (box && is_plain_box(chart, part))
                *box++ = bw_grown_box(&chart->walker, part, true);
            else if (hull && part->kind != BW_PART_BACK)
                *hull++ = bw_grown_hull(&chart->walker, part, true);
        for (size_t i = 0; hull && i < leaf->hull_count; i++)
            chart->largest_radius = bw_max(chart->largest_radius, leaf->hulls[i].radius);
        bw_add_bends(chart, cell, parts, count);
    }
    leaf->is_built = chart->status == BW_OK;
    if (!leaf->is_built)
        bw_empty_region(chart, leaf);
}

/* Hands on the bends that have outlasted a change. */
static bool split(bw_chart *chart, const bw_cell *cell) {
    if (!bw_chart_has_room(chart, BW_MAKE_ROOM(chart->context, chart->regions, 4)))
        return false;
    bw_region *region = &chart->regions.at[cell->region];
    bw_region *children = memset(chart->regions.at + chart->regions.count, 0, 4 * sizeof *region);
    region->children = (uint32_t)chart->regions.count;
    region->is_built = true;
    chart->regions.count += 4;
    for (uint32_t id; (id = region->first_bend);) {
        bw_bend *bend = &chart->bends.at[id];
        bw_region *child = &children[bw_quarter_at(bw_middle(&cell->rect), bend->at)];
        region->first_bend = bend->next;
        bend->next = child->first_bend;
        child->first_bend = id;
    }
    return true;
}

static bw_cell child_of(const bw_chart *chart, const bw_cell *cell, unsigned quarter) {
    return (bw_cell){bw_quarter_of(&cell->rect, bw_middle(&cell->rect), quarter),
                     chart->regions.at[cell->region].children + quarter};
}

/* A pile of parts that are larger than half of the cell is no reason to split it. */
static bool is_crowded(const bw_chart *chart, const bw_cell *cell, size_t first) {
    bw_pair half = (bw_pair_load(cell->rect.max) - bw_pair_load(cell->rect.min)) / 2;
    size_t small = 0;
    for (size_t i = first; i < chart->parts.count; i++) {
        bw_rect bounds = bounds_of(chart, &chart->parts.at[i]);
        small += bw_pair_at_most(bw_pair_load(bounds.max) - bw_pair_load(bounds.min), half);
    }
    return small > MOST_IN_LEAF;
}

/* The cell's parts are the chart's from `first` on, which serve as a stack. */
// NOLINTNEXTLINE(misc-no-recursion)
static void fill(bw_chart *chart, const bw_cell *cell, size_t first) {
    size_t end = chart->parts.count;
    if (!is_crowded(chart, cell, first)) {
        fill_leaf(chart, cell, end > first ? chart->parts.at + first : NULL, end - first);
        return;
    }
    if (!split(chart, cell))
        return;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        bw_cell child = child_of(chart, cell, quarter);
        for (size_t i = first; i < end; i++) {
            bw_part part = chart->parts.at[i];
            bw_rect bounds = bounds_of(chart, &part);
            if (bw_rect_intersects(&bounds, &child.rect))
                BW_CHART_APPEND(chart, chart->parts, part);
        }
        if (bw_chart_goes_on(chart, end - first))
            fill(chart, &child, end);
        chart->parts.count = end;
    }
}

bool bw_build_region(bw_chart *chart, const bw_cell *cell) {
    if (chart->regions.at[cell->region].is_built)
        return true;
    bool is_listed = bw_list_merged_parts(chart, &cell->rect, MOST_MERGED, &chart->parts);
    if (chart->status == BW_OK && is_listed)
        fill(chart, cell, 0);
    else if (chart->status == BW_OK)
        split(chart, cell);
    return chart->status == BW_OK;
}

// NOLINTNEXTLINE(misc-no-recursion)
void bw_undo_regions(bw_chart *chart, const bw_cell *cell, const bw_rect *changed) {
    bw_region *region = &chart->regions.at[cell->region];
    if (!bw_rect_intersects(&cell->rect, changed))
        return;
    for (unsigned quarter = 0; region->children && quarter < 4; quarter++) {
        bw_cell child = child_of(chart, cell, quarter);
        bw_undo_regions(chart, &child, changed);
    }
    if (!region->children)
        bw_empty_region(chart, region);
    for (uint32_t *link = &region->first_bend, id; (id = *link);) {
        bw_bend *bend = &chart->bends.at[id];
        bw_rect spot = bw_rect_of_pairs(bend->at, bend->at);
        if (!bw_rect_intersects(&spot, changed)) {
            link = &bend->next;
            continue;
        }
        *link = bend->next;
        for (int side = 0; side < 2; side++)
            bw_drop_links(chart, id, side);
        chart->bend_count--;
        BW_GIVE(chart->bends, id);
    }
}

bool bw_region_covers(const bw_region *leaf, bw_pair point) {
    bw_rect spot = bw_rect_of_pairs(point, point);
    for (uint32_t i = 0; i < leaf->box_count; i++)
        if (bw_rect_intersects(&spot, &leaf->boxes[i]))
            return true;
    for (uint32_t i = 0; i < leaf->hull_count; i++)
        if (bw_rect_intersects(&spot, &leaf->hulls[i].bounds) &&
            bw_height_over_hull(&leaf->hulls[i], point, &(bw_pair){0}) <= 0)
            return true;
    return false;
}

/* NULL on failure. */
static const bw_region *leaf_at(bw_chart *chart, bw_pair point) {
    bw_cell cell = {chart->bounds, 0};
    while (bw_build_region(chart, &cell) && chart->regions.at[cell.region].children)
        cell = child_of(chart, &cell, bw_quarter_at(bw_middle(&cell.rect), point));
    return chart->status == BW_OK ? &chart->regions.at[cell.region] : NULL;
}

bool bw_is_blocked(bw_chart *chart, bw_pair point) {
    const bw_region *leaf = leaf_at(chart, point);
    return !leaf || bw_region_covers(leaf, point);
}

bw_arc bw_arc_beside(bw_chart *chart, bw_pair point) {
    const bw_region *leaf = chart->has_rounds ? leaf_at(chart, point) : NULL;
    bw_rect spot = bw_rect_of_pairs(point, point);
    bw_arc nearest = {.radius = 0};
    double lowest = INFINITY;
    for (uint32_t i = 0; leaf && i < leaf->hull_count; i++) {
        const bw_hull *hull = &leaf->hulls[i];
        bw_rect bounds = bw_inflated(&hull->bounds, bw_tolerance(&hull->bounds));
        for (int k = 0; hull->radius > 0 && k < hull->count && bw_rect_intersects(&spot, &bounds);
             k++) {
            bw_pair out = point - hull->corners[k];
            double height = bw_length(out) - hull->radius;
            if (height < bw_min(lowest, BW_BULGE * hull->radius) &&
                bw_dot(out, hull->corners[(k + 1) % hull->count] - hull->corners[k]) <= 0 &&
                bw_dot(out, hull->corners[(k + hull->count - 1) % hull->count] -
                                hull->corners[k]) <= 0) {
                nearest = (bw_arc){hull->corners[k], hull->radius};
                lowest = height;
            }
        }
    }
    return nearest;
}

bool bw_lead_off(bw_chart *chart, const bw_arc *arc, bw_pair point, double far, bw_pair *lead) {
    bw_pair out = point - arc->center;
    *lead = point + out * (1e-4 * far * far) - bw_left_of(out) * far; /* it rises, to be clear */
    bw_pair free = point;
    for (int i = bw_is_blocked(chart, *lead) ? LEAD_BISECTIONS : 0; i > 0; i--) {
        bw_pair middle = (free + *lead) / 2;
        *(bw_is_blocked(chart, middle) ? lead : &free) = middle;
    }
    return bw_get_off_solids(chart, lead) &&
           bw_length(*lead - point) > 64 * bw_tolerance_near(point) && bw_sees(chart, point, *lead);
}

bool bw_get_off_solids(bw_chart *chart, bw_pair *point) {
    if (!bw_is_blocked(chart, *point))
        return true;
    bw_pair start = *point;
    bw_rect spot = bw_rect_of_pairs(start, start);
    bw_list_parts(chart, &spot, &chart->near_parts);
    for (int shift = 0; shift < MOST_SHIFTS; shift++) {
        for (size_t i = 0; i < chart->near_parts.count && bw_chart_goes_on(chart, 4); i++) {
            bw_hull hull = bw_grown_hull(&chart->walker, &chart->near_parts.at[i], false);
            bw_pair normal;
            double depth = -bw_height_over_hull(&hull, *point, &normal);
            double deepest = chart->near_parts.at[i].is_slope ? DEEPEST_TOUCH : 8;
            if (depth > deepest * bw_tolerance(&hull.bounds))
                return false;
            /* Going further each time gets it out of a wedge. */
            *point += depth > 0 ? normal * (depth * (shift + 1)) : (bw_pair){0, 0};
        }
        if (!bw_is_blocked(chart, *point))
            return true;
    }
    return false;
}
