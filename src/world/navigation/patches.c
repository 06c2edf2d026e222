/* Patches are listed in the order in which a search settles ties, so both ways of asking agree. */
#include "world/navigation/patches.h"

enum {
    SPARE_PATCHES = 1024,
    PATCHES_PER_BEND = 16,
    ENTRIES_PER_PATCH = 32, /* in the lists, with 2 for a node */
    FEW = 3,                /* patches, for which a leaf is not split */
    MANY = 16,              /* for which it is split at its first visit */
    NO_MORE = 3,            /* visits, of a leaf that cannot be split */
    DEEPEST = 12
};

typedef struct fanning {
    bw_scan scan;
    bw_patches *patches;
    bw_chart *chart;
    double distance;
    uint32_t stop;
} fanning;

static void add_patch(const fanning *fan, bw_pair left, bw_pair right, bw_pair far) {
    bw_pair apex = fan->scan.eye, edges[] = {-bw_left_of(left), bw_left_of(right)};
    bw_pair min = apex, max = apex;
    for (int i = 0; i < 2; i++) {
        double nearness = bw_dot(far, edges[i]) * (1 - 1e-6);
        bw_pair corner = apex + edges[i] / bw_max(nearness, 1e-30 / BW_FARTHEST);
        min = bw_pair_min(min, corner);
        max = bw_pair_max(max, corner);
    }
    if (BW_CHART_APPEND(fan->chart, fan->patches->bounds, bw_rect_of_pairs(min, max)))
        BW_CHART_APPEND(fan->chart, fan->patches->all,
                        (bw_patch){apex, {left, right, far}, fan->distance, fan->stop});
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
    fan->scan.cone = NULL;
}

void bw_make_patches(bw_patches *patches, bw_way_search *search) {
    bw_chart *chart = search->chart;
    fanning fan = {.patches = patches, chart};
    patches->all.count = patches->bounds.count = patches->nodes.count = patches->lists.count = 0;
    size_t most = SPARE_PATCHES + PATCHES_PER_BEND * chart->bend_count;
    patches->frontier = bw_frontier_of(search);
    bw_pair min = bw_pair_load(search->goal.at), max = min;
    for (uint32_t i = 0; i < search->ends.count && patches->all.count <= most; i++) {
        const bw_end *end = &search->ends.at[i];
        fan =
            (fanning){{end->at, .blind = end->radius, .needs_faces = true, .take_face = add_shades},
                      patches,
                      chart,
                      end->rest,
                      i | BW_END_BIT};
        bw_run_scan(chart, &fan.scan);
    }
    for (size_t i = 0; i < search->settled.count && patches->all.count <= most; i++) {
        add_bend(&fan, search, search->settled.at[i]);
        min = bw_pair_min(min, fan.scan.eye);
        max = bw_pair_max(max, fan.scan.eye);
    }
    for (uint32_t i = 0; i < patches->all.count && patches->all.count <= most; i++)
        BW_CHART_APPEND(chart, patches->lists, i);
    bw_pair size = max - min + bw_pair_load(chart->walker.size) * 64 + 1e-6;
    double side = 1.5 * bw_max(size[BW_X], size[BW_Y]);
    patches->corner = (min + max - side) / 2;
    patches->scale = (1 << DEEPEST) / side;
    if (chart->status == BW_OK && patches->all.count <= most)
        BW_CHART_APPEND(chart, patches->nodes,
                        (bw_patch_node){.count = (uint32_t)patches->all.count});
}

/* The square of the cells from `first` on, with room for rounding. */
static bw_rect square_of(const bw_patches *patches, const uint32_t first[2], uint32_t side) {
    bw_rect rect;
    for (int axis = 0; axis < 2; axis++) {
        double corner = patches->corner[axis],
               spare = 1e-6 / patches->scale + bw_tolerance_at(fabs(corner));
        rect.min[axis] =
            first[axis] ? corner + first[axis] / patches->scale - spare : -2 * BW_FARTHEST;
        rect.max[axis] = (first[axis] + side) >> DEEPEST
                             ? 2 * BW_FARTHEST
                             : corner + (first[axis] + side) / patches->scale + spare;
    }
    return rect;
}

typedef enum coverage {
    NONE,
    SOME,
    ALL
} coverage;

static coverage coverage_of(const bw_patches *patches, uint32_t id, const bw_rect *rect) {
    const bw_patch *patch = &patches->all.at[id];
    bw_pair min = bw_pair_load(rect->min) - patch->apex,
            max = bw_pair_load(rect->max) - patch->apex;
    coverage found = bw_rect_intersects(rect, &patches->bounds.at[id]) ? ALL : NONE;
    for (int i = 0; found != NONE && i < 3; i++) {
        bw_pair one = patch->sides[i] * min, other = patch->sides[i] * max;
        bw_pair least = bw_pair_min(one, other), most = bw_pair_max(one, other);
        double limit = i == 2;
        if (least[BW_X] + least[BW_Y] > limit)
            found = NONE;
        else if (most[BW_X] + most[BW_Y] > limit)
            found = SOME;
    }
    return found;
}

/* The shortest or the longest way that the patch gives in the rectangle. */
static double bound_of(const bw_patch *patch, const bw_rect *rect, bool is_longest) {
    bw_pair before = bw_pair_load(rect->min) - patch->apex,
            after = patch->apex - bw_pair_load(rect->max);
    bw_pair way = is_longest ? bw_pair_min(before, after)
                             : bw_pair_max(bw_pair_max(before, after), (bw_pair){0, 0});
    return patch->distance + sqrt(bw_dot(way, way));
}

/* Keeps those that meet the square, but not those that one which covers it beats everywhere. */
static bw_patch_node make_child(bw_patches *patches, const bw_patch_node *parent,
                                const bw_rect *rect) {
    uint32_t *first = patches->lists.at + patches->lists.count, *end = first, *kept = first;
    double longest = INFINITY;
    for (uint32_t i = 0; i < parent->count; i++) {
        uint32_t id = *end = patches->lists.at[parent->first + i];
        coverage covered = coverage_of(patches, id, rect);
        end += covered != NONE;
        if (covered == ALL && patches->all.at[id].distance >= 0)
            longest = bw_min(longest, bound_of(&patches->all.at[id], rect, true));
    }
    for (const uint32_t *id = first; id < end; id++)
        if (bound_of(&patches->all.at[*id], rect, false) <= longest * (1 + 1e-9) + 1e-9)
            *kept++ = *id;
    patches->lists.count += (size_t)(kept - first);
    return (bw_patch_node){(uint32_t)(first - patches->lists.at),
                           .count = (uint32_t)(kept - first)};
}

/* `level` is the number of times that it could still be halved. */
static bool split(bw_patches *patches, const bw_context *context, uint32_t id,
                  const uint32_t cell[2], int level) {
    bw_patch_node node = patches->nodes.at[id];
    if (level == 0 ||
        patches->lists.count + 2 * patches->nodes.count >
            ENTRIES_PER_PATCH * (SPARE_PATCHES + patches->all.count) ||
        !BW_MAKE_ROOM(context, patches->nodes, 4) ||
        !BW_MAKE_ROOM(context, patches->lists, 4 * (size_t)node.count))
        return false;
    patches->nodes.at[id] = (bw_patch_node){(uint32_t)patches->nodes.count, .has_children = true};
    for (uint32_t quarter = 0, half = 1U << (level - 1); quarter < 4; quarter++) {
        uint32_t first[] = {(cell[BW_X] >> level << level) + half * (quarter & 1),
                            (cell[BW_Y] >> level << level) + half * (quarter >> 1)};
        bw_rect square = square_of(patches, first, half);
        bw_patch_node child = make_child(patches, &node, &square);
        patches->nodes.at[patches->nodes.count++] = child;
    }
    return true;
}

static const bw_patch_node *find_leaf(bw_patches *patches, const bw_context *context,
                                      bw_pair point) {
    bw_pair place = (point - patches->corner) * patches->scale;
    uint32_t cell[] = {(uint32_t)bw_clamp(place[BW_X], 0, (1 << DEEPEST) - 1),
                       (uint32_t)bw_clamp(place[BW_Y], 0, (1 << DEEPEST) - 1)};
    uint32_t id = 0;
    for (int level = DEEPEST;;) {
        bw_patch_node *node = &patches->nodes.at[id];
        if (node->has_children) {
            level--;
            id = node->first + (cell[BW_X] >> level & 1) + 2 * (cell[BW_Y] >> level & 1);
        } else if (node->count <= FEW || node->visits == NO_MORE ||
                   (node->visits++ == 0 && node->count <= MANY)) {
            return node;
        } else if (!split(patches, context, id, cell, level)) {
            patches->nodes.at[id].visits = NO_MORE;
        }
    }
}

bw_way bw_look_up_way(bw_patches *patches, bw_way_search *search, bw_pair from) {
    bw_way best = {.distance = INFINITY};
    if (patches->nodes.count == 0)
        return best;
    const bw_patch_node *node = find_leaf(patches, search->chart->context, from);
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        const bw_patch *patch = &patches->all.at[patches->lists.at[i]];
        bw_pair way = from - patch->apex;
        if (bw_max(bw_dot(patch->sides[0], way), bw_dot(patch->sides[1], way)) > 0 ||
            bw_dot(patch->sides[2], way) > 1)
            continue;
        double distance = patch->distance + sqrt(bw_dot(way, way));
        if (bw_is_shorter(distance, best.distance) &&
            (patch->distance >= 0 ||
             !bw_is_blocked(search->chart, bw_point_of_end(search->ends.at, from))))
            best = (bw_way){distance, .stop = patch->stop};
    }
    if (best.distance > patches->frontier ||
        (search->chart->has_rounds &&
         (bw_is_blocked(search->chart, from) || bw_arc_beside(search->chart, from).radius > 0)))
        best.distance = INFINITY;
    return best;
}

void bw_release_patches(bw_patches *patches, const bw_context *context) {
    BW_RELEASE(context, patches->all.at, patches->all.capacity);
    BW_RELEASE(context, patches->bounds.at, patches->bounds.capacity);
    BW_RELEASE(context, patches->nodes.at, patches->nodes.capacity);
    BW_RELEASE(context, patches->lists.at, patches->lists.capacity);
}
