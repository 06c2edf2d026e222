/* A field is a search that is kept, for as long as neither its goal nor anything that it has seen
 * changes. It answers by scanning until it has been asked often enough for patches to pay. */
#include "world/navigation/patches.h"

enum {
    SCANS_BEFORE_PATCHES = 4,
    BENDS_PER_SCAN = 8, /* making their patches costs about as much as one scan */
    REACHED = 32        /* in tolerances: a walker so near a bend is sent on to the next */
};

struct bw_field {
    bw_context context;
    bw_world *world;
    bw_walker walker;
    bw_way_search search;
    bw_patches patches;
    size_t scans, patched_bends; /* since the patches were made, and what they cover */
    /* The chart's, when it was last used. A serial of 0 has it begin again. */
    uint64_t serial, clock, change_count;
};

bw_field *bw_field_create(bw_world *world, const bw_walker *walker, const bw_goal *goal) {
    bw_field field = {world->context, world, *walker, .search.goal = *goal};
    return bw_duplicate(&world->context, &field, 1, sizeof field);
}

void bw_field_destroy(bw_field *field) {
    if (!field)
        return;
    bw_context context = field->context;
    bw_release_way_search(&field->search, &context);
    bw_release_patches(&field->patches, &context);
    BW_RELEASE(&context, field, 1);
}

void bw_field_aim(bw_field *field, const double at[2]) {
    if (!bw_same(bw_pair_load(at), bw_pair_load(field->search.goal.at)))
        field->serial = 0;
    bw_pair_store(field->search.goal.at, bw_pair_load(at));
}

void bw_field_set_self(bw_field *field, bw_id self) {
    field->walker.self = self;
}

static bool have_ends_seen(const bw_way_search *search, const bw_rect *changed) {
    bw_pair goal = bw_pair_load(search->goal.at);
    bw_rect area = bw_rect_of_pairs(goal - search->goal.within, goal + search->goal.within);
    for (size_t i = 0; i < search->ends.count; i++)
        if (bw_sight_reaches(&search->ends.at[i].sight, search->ends.at[i].at, changed))
            return true;
    return bw_rect_intersects(&area, changed);
}

/* A bend that has seen a change has lost its links, or has newer ones. */
static bool has_seen_changes(const bw_field *field, const bw_chart *chart) {
    const bw_way_search *search = &field->search;
    if (chart->change_count - field->change_count > BW_RECENT_CHANGES)
        return true;
    for (uint64_t i = field->change_count; i < chart->change_count; i++)
        if (have_ends_seen(search, &chart->recent_changes[i % BW_RECENT_CHANGES]))
            return true;
    for (size_t i = 0; i < search->settled.count; i++) {
        uint32_t id = search->settled.at[i];
        bw_approaches ways = bw_approaches_to(search, id);
        for (int side = ways.first_side; side <= ways.last_side; side++) {
            const bw_sight_lines *links = chart->waypoints.at[id].links[side];
            if (!links || links->made > field->clock)
                return true;
        }
    }
    return false;
}

static void follow_chart(bw_field *field, bw_chart *chart) {
    field->search.chart = chart;
    if (field->serial == chart->serial &&
        (field->change_count == chart->change_count || !has_seen_changes(field, chart)))
        return;
    field->patches.nodes.count = field->scans = 0;
    field->patched_bends = SIZE_MAX;
    bw_begin_way_search(&field->search);
}

static bw_way find_way(bw_field *field, bw_pair from) {
    bw_way_search *search = &field->search;
    bw_way way = bw_look_up_way(&field->patches, search, from);
    bw_pair free = from;
    if (way.distance < INFINITY || search->ends.count == 0 ||
        !bw_get_off_solids(search->chart, &free))
        return way;
    way = bw_find_way(search, free);
    if (bw_lifts_off_slope(search->chart, from, free))
        way = (bw_way){way.distance, way.stop, true, free};
    if (++field->scans > SCANS_BEFORE_PATCHES + search->settled.count / BENDS_PER_SCAN &&
        field->patched_bends != search->settled.count) {
        bw_make_patches(&field->patches, search);
        field->patched_bends = search->settled.count;
        field->scans = 0;
    }
    return way;
}

static bw_pair head_for(bw_way_search *search, const bw_way *way, bw_pair from) {
    double reached = REACHED * bw_tolerance_near(from);
    uint32_t stop = way->stop;
    for (; bw_stop_after(search, stop); stop = bw_stop_after(search, stop)) {
        bw_pair left = bw_place_of(search, stop, from) - from;
        if (!bw_pair_at_most(bw_pair_max(left, -left), (bw_pair){reached, reached}))
            break;
    }
    return way->has_lead ? way->lead : bw_stand_for(search, stop, from).flush;
}

bw_status bw_field_next(bw_field *field, const double from[2], double toward[2], double *distance) {
    bw_pair place = bw_pair_load(from);
    if (!bw_is_in_range(place) || !bw_is_in_range(bw_pair_load(field->search.goal.at)))
        return BW_OUT_OF_RANGE;
    bw_chart *chart;
    bw_status status = bw_open_chart(field->world, &field->walker, &chart);
    if (status != BW_OK)
        return status;
    follow_chart(field, chart);
    if (bw_is_at_goal(&field->search.goal, place)) {
        bw_pair_store(toward, place);
        *distance = bw_get_off_solids(chart, &place) ? 0 : INFINITY;
    } else {
        bw_way way = find_way(field, place);
        if (way.distance < INFINITY && chart->status == BW_OK)
            bw_pair_store(toward, head_for(&field->search, &way, place));
        *distance = way.distance;
    }
    field->serial = chart->status == BW_OK ? chart->serial : 0;
    field->clock = chart->clock;
    field->change_count = chart->change_count;
    return chart->status;
}
