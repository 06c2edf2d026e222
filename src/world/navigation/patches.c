/* Patches are listed in the order in which a search settles ties, so both ways of asking agree. */
#include "world/navigation/patches.h"

enum {
    SPARE_PATCHES = 1024,
    PATCHES_PER_BEND = 16,
    ENTRIES_PER_PATCH = 32, /* in the lists, with 16 for a node */
    FEW = 4,                /* patches, for which a leaf is not split */
    VISITS_TO_SPLIT = 2,
    DEEPEST = 24
};

typedef struct fanning {
    bw_scan scan;
    bw_patches *patches;
    bw_chart *chart;
    double distance;
    uint32_t stop;
} fanning;

static void add_patch(const fanning *fan, bw_pair left, bw_pair right, bw_pair far) {
    BW_CHART_APPEND(fan->chart, fan->patches->all,
                    (bw_patch){fan->scan.eye, {left, right, far}, fan->distance, fan->stop});
}

static void add_shades(bw_scan *scan, const bw_horizon *horizon, int face) {
    const bw_shade *last = horizon->shades.at + horizon->shades.count - 1;
    for (const bw_shade *shade = horizon->shades.at, *end; shade < last; shade = end) {
        for (end = shade + 1; end < last && end->level == shade->level && end->tilt == shade->tilt;)
            end++;
        add_patch((fanning *)scan, bw_turned_back(face, (bw_pair){shade->from, -1}),
                  bw_turned_back(face, (bw_pair){-end->from, 1}),
                  bw_turned_back(face, (bw_pair){shade->level, shade->tilt}));
    }
}

static void add_bend(fanning *fan, const bw_way_search *search, uint32_t id) {
    bw_bend bend = fan->chart->bends.at[id];
    bw_approaches ways = bw_approaches_to(search, id);
    bw_pair cone[2];
    fan->scan = (bw_scan){bend.at, cone, .needs_faces = true, .take_face = add_shades};
    fan->distance = search->distances.at[id];
    fan->stop = id;
    for (int side = ways.first_side; side <= ways.last_side; side++) {
        bw_cone_of(&bend, side, cone);
        if (bw_cross(cone[0], ways.straight_on) > 0 && bw_cross(ways.straight_on, cone[1]) > 0)
            cone[side] = ways.straight_on;
        bw_run_scan(fan->chart, &fan->scan);
    }
    if (bend.is_round) /* between it and its arc */
        add_patch(fan, bend.normals[0], bend.normals[1], bend.pocket);
    fan->scan.cone = NULL;
}

void bw_make_patches(bw_patches *patches, bw_way_search *search) {
    bw_chart *chart = search->chart;
    fanning fan = {.patches = patches, chart};
    patches->all.count = patches->nodes.count = patches->lists.count = 0;
    patches->most = SPARE_PATCHES + PATCHES_PER_BEND * chart->bend_count;
    patches->frontier = bw_frontier_of(search);
    bw_pair min = bw_pair_load(search->goal.at), max = min;
    for (uint32_t i = 0; i < search->ends.count && patches->all.count <= patches->most; i++) {
        const bw_end *end = &search->ends.at[i];
        fan = (fanning){{end->at, .blind = end->radius, .needs_faces = true, .take_face = add_shades}, patches, chart,
                        -end->radius, i | BW_END_BIT};
        bw_run_scan(chart, &fan.scan);
    }
    for (size_t i = 0; i < search->settled.count && patches->all.count <= patches->most; i++) {
        add_bend(&fan, search, search->settled.at[i]);
        min = bw_pair_min(min, fan.scan.eye);
        max = bw_pair_max(max, fan.scan.eye);
    }
    for (uint32_t i = 0; i < patches->all.count && patches->all.count <= patches->most; i++)
        BW_CHART_APPEND(chart, patches->lists, i);
    double reach = bw_max(max[BW_X] - min[BW_X], max[BW_Y] - min[BW_Y]);
    if (search->settled.count < FEW)
        reach = bw_max(reach, chart->bounds.max[BW_X] - chart->bounds.min[BW_X]);
    if (chart->status == BW_OK && patches->all.count <= patches->most)
        BW_CHART_APPEND(chart, patches->nodes,
                        (bw_patch_node){(min + max) / 2, reach, .count = (uint32_t)patches->all.count});
}

/* Whether a side of the patch has all of the rectangle, given from its apex, beyond it. */
static bool is_beyond(bw_pair side, double limit, bw_pair min, bw_pair max) {
    bw_pair least = bw_pair_min(side * min, side * max);
    return least[BW_X] + least[BW_Y] > limit + 1e-12 * (fabs(least[BW_X]) + fabs(least[BW_Y]));
}

static bool may_meet(const bw_patch *patch, const bw_rect *rect) {
    bw_pair min = bw_pair_load(rect->min) - patch->apex, max = bw_pair_load(rect->max) - patch->apex;
    /* A thin patch's two sides do not rule out what lies behind its apex. */
    bw_pair behind = bw_left_of(patch->sides[0]) - bw_left_of(patch->sides[1]);
    return !is_beyond(patch->sides[0], 0, min, max) && !is_beyond(patch->sides[1], 0, min, max) &&
           !is_beyond(patch->sides[2], 1, min, max) && !is_beyond(behind, 0, min, max);
}

/* Splits the leaf that holds the point. */
static void split(bw_patches *patches, bw_chart *chart, bw_pair point) {
    bw_rect rect = {{-2 * BW_FARTHEST, -2 * BW_FARTHEST}, {2 * BW_FARTHEST, 2 * BW_FARTHEST}};
    uint32_t id = 0, depth = 0;
    for (; patches->nodes.at[id].children; depth++) {
        unsigned quarter = bw_quarter_at(patches->nodes.at[id].middle, point);
        rect = bw_quarter_of(&rect, patches->nodes.at[id].middle, quarter);
        id = patches->nodes.at[id].children + quarter;
    }
    bw_patch_node node = patches->nodes.at[id];
    if (depth == DEEPEST ||
        patches->lists.count + 16 * patches->nodes.count >
            ENTRIES_PER_PATCH * (SPARE_PATCHES + patches->all.count) ||
        !BW_MAKE_ROOM(chart->context, patches->nodes, 4) ||
        !BW_MAKE_ROOM(chart->context, patches->lists, 4 * (size_t)node.count))
        return;
    patches->nodes.at[id].children = (uint32_t)patches->nodes.count;
    for (unsigned quarter = 0; quarter < 4; quarter++) {
        bw_rect part = bw_quarter_of(&rect, node.middle, quarter);
        bw_pair way = {quarter & 1 ? 0.5 : -0.5, quarter & 2 ? 0.5 : -0.5};
        bw_patch_node *child = &patches->nodes.at[patches->nodes.count++];
        *child = (bw_patch_node){node.middle + way * node.reach, node.reach / 2,
                                 .first = (uint32_t)patches->lists.count};
        uint32_t *list = patches->lists.at;
        for (uint32_t i = node.first; i < node.first + node.count; i++)
            if (may_meet(&patches->all.at[list[i]], &part))
                list[child->first + child->count++] = list[i];
        patches->lists.count += child->count;
    }
}

bw_way bw_look_up_way(bw_patches *patches, bw_way_search *search, bw_pair from) {
    bw_way best = {INFINITY, 0};
    if (patches->nodes.count == 0)
        return best;
    bw_patch_node *node = patches->nodes.at;
    while (node->children)
        node = &patches->nodes.at[node->children + bw_quarter_at(node->middle, from)];
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const bw_patch *patch = &patches->all.at[patches->lists.at[i]];
        bw_pair way = from - patch->apex;
        if (!((bw_dot(patch->sides[0], way) <= 0) & (bw_dot(patch->sides[1], way) <= 0) &
              (bw_dot(patch->sides[2], way) <= 1)))
            continue;
        double distance = patch->distance + sqrt(bw_dot(way, way));
        if (bw_is_shorter(distance, best.distance) &&
            (patch->distance >= 0 ||
             !bw_is_blocked(search->chart, bw_point_of_end(search->ends.at, from))))
            best = (bw_way){distance, patch->stop};
    }
    if (node->count > FEW && ++node->visits == VISITS_TO_SPLIT)
        split(patches, search->chart, from);
    if (best.distance > patches->frontier ||
        (search->chart->has_rounds && bw_is_blocked(search->chart, from)))
        best.distance = INFINITY;
    return best;
}

void bw_release_patches(bw_patches *patches, const bw_context *context) {
    BW_RELEASE(context, patches->all.at, patches->all.capacity);
    BW_RELEASE(context, patches->nodes.at, patches->nodes.capacity);
    BW_RELEASE(context, patches->lists.at, patches->lists.capacity);
}
