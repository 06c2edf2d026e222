/* The charts that a world keeps, and how they follow its changes. */
#include "world/navigation/search.h"

enum {
    MOST_CHARTS = 16 /* beyond it, the one that has lain unused the longest goes */
};

/* Of the largest radius: how far a change can move the bends round an arc. */
static const double REACH_ALONG_ARCS = 0.25;

typedef struct atlas {
    bw_change_log log; /* first, so that the world's pointer to it leads here */
    bw_chart *charts[MOST_CHARTS];
    uint64_t uses;
    bw_way_search search;
} atlas;

static atlas *atlas_of(const bw_world *world) {
    return (atlas *)(void *)world->change_log;
}

static void drop_chart(bw_chart **place) {
    bw_chart *chart = *place;
    if (!chart)
        return;
    const bw_context *context = chart->context;
    bw_drop_all_links(chart);
    for (size_t i = 0; i < chart->regions.count; i++)
        bw_empty_region(chart, &chart->regions.at[i]);
    BW_RELEASE(context, chart->regions.at, chart->regions.capacity);
    BW_RELEASE(context, chart->bends.at, chart->bends.capacity);
    BW_RELEASE(context, chart->waypoints.at, chart->waypoints.capacity);
    BW_RELEASE(context, chart->order.at, chart->order.capacity);
    BW_RELEASE(context, chart->bodies.ids, chart->bodies.capacity);
    BW_RELEASE(context, chart->seen.at, chart->seen.capacity);
    BW_RELEASE(context, chart->parts.at, chart->parts.capacity);
    BW_RELEASE(context, chart->near_parts.at, chart->near_parts.capacity);
    bw_horizon_release(&chart->horizon);
    BW_RELEASE(context, chart, 1);
    *place = NULL;
}

void bw_drop_charts(bw_world *world) {
    atlas *all = atlas_of(world);
    if (!all)
        return;
    for (int i = 0; i < MOST_CHARTS; i++)
        drop_chart(&all->charts[i]);
    bw_release_way_search(&all->search, &world->context);
    BW_RELEASE(&world->context, all->log.changes.at, all->log.changes.capacity);
    BW_RELEASE(&world->context, all->log.is_listed.at, all->log.is_listed.capacity);
    BW_RELEASE(&world->context, all, 1);
    world->change_log = NULL;
}

struct bw_way_search *bw_shared_way_search(bw_world *world) {
    return &atlas_of(world)->search;
}

/* With the bends round its arcs, which stand a little outside them. */
static bw_rect reach_of(const bw_chart *chart, const bw_change *solid) {
    bw_rect grown = bw_grown_bounds(&chart->walker, &solid->rect);
    double own = solid->is_round ? solid->rect.max[BW_X] - solid->rect.min[BW_X] : 0;
    return bw_inflated(&grown, 0.01 * own);
}

/* False if the chart cannot hold the solid. It may be one that has just gone. */
static bool undo_around(bw_chart *chart, const bw_change *solid) {
    if (!(solid->layer & chart->walker.mask))
        return true;
    bw_rect changed = reach_of(chart, solid);
    if (!bw_rect_contains(&chart->bounds, &changed))
        return false;
    changed = bw_inflated(&changed, REACH_ALONG_ARCS * chart->largest_radius);
    chart->recent_changes[chart->change_count++ % BW_RECENT_CHANGES] = changed;
    bw_undo_regions(chart, &(bw_cell){chart->bounds, 0}, &changed);
    for (uint32_t id = 1; id < chart->bends.count; id++) {
        const bw_waypoint *bend = &chart->waypoints.at[id];
        bw_pair gap =
            bw_pair_max(bw_pair_load(changed.min) - bend->at, bend->at - bw_pair_load(changed.max));
        for (int side = 0;
             bw_max(gap[BW_X], gap[BW_Y]) * chart->bends.at[id].least_nearness <= 1 && side < 2;
             side++)
            if (bend->links[side] &&
                bw_sight_reaches(bw_sight_of(bend->links[side]), bend->at, &changed))
                bw_drop_links(chart, id, side);
    }
    return true;
}

static size_t count_round(const bw_chart *chart, const bw_change *solid) {
    return solid->is_round && (solid->layer & chart->walker.mask);
}

/* False if the chart must be made afresh. */
static bool follow_changes(bw_chart *chart, const bw_change_log *log) {
    bool holds = !log->has_overflowed;
    for (size_t i = 0; holds && i < log->changes.count; i++) {
        const bw_change *was = &log->changes.at[i];
        bw_change is = bw_solid_now(chart->world, was->id);
        chart->round_count += count_round(chart, &is) - count_round(chart, was);
        holds =
            was->id == chart->walker.self || (undo_around(chart, was) && undo_around(chart, &is));
    }
    /* Regions never merge again, so a crowd of solids that travels would leave ever more. */
    return holds && chart->has_rounds == (chart->walker.is_round || chart->round_count > 0) &&
           (chart->change_count < chart->regions.count ||
            chart->regions.count <= 1024 + 8 * (chart->bend_count + chart->world->bodies.count));
}

/* One chart serves solids of one shape in turn: one goes out of it, and the other comes back. */
static bool change_self(bw_chart *chart, bw_id self) {
    bw_change former = bw_solid_now(chart->world, chart->walker.self);
    bw_change latter = bw_solid_now(chart->world, chart->walker.self = self);
    return undo_around(chart, &former) && undo_around(chart, &latter);
}

/* A square with room to spare round all solids. */
static bw_status measure(bw_chart *chart) {
    bw_rect all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (bw_id id = 0; id < chart->world->bodies.count; id++) {
        bw_change solid = bw_solid_now(chart->world, id);
        all = solid.layer & chart->walker.mask ? bw_rect_union(&all, &solid.rect) : all;
        chart->round_count += count_round(chart, &solid);
    }
    chart->has_rounds = chart->walker.is_round || chart->round_count > 0;
    all = bw_grown_bounds(&chart->walker, isinf(all.min[BW_X]) ? &(bw_rect){0} : &all);
    bw_pair size = bw_pair_load(all.max) - bw_pair_load(all.min), middle = bw_middle(&all);
    double reach = bw_max(size[BW_X], size[BW_Y]);
    chart->bounds = bw_rect_of_pairs(middle - reach, middle + reach);
    return bw_largest_coordinate(&all) <= BW_FARTHEST ? BW_OK : BW_OUT_OF_RANGE;
}

static bw_status make_chart(bw_world *world, const bw_walker *walker, bw_chart **place) {
    const bw_context *context = &world->context;
    drop_chart(place);
    bw_chart *chart = *place = bw_allocate(context, 1, sizeof *chart);
    if (!chart)
        return BW_NO_MEMORY;
    *chart = (bw_chart){world, context, *walker, .serial = ++atlas_of(world)->uses,
                        .horizon.context = context};
    bw_status status =
        BW_APPEND(context, chart->regions, (bw_region){0}) ? measure(chart) : BW_NO_MEMORY;
    if (status != BW_OK)
        drop_chart(place);
    return status;
}

static bool suits(const bw_chart *chart, const bw_walker *walker) {
    const bw_walker *own = &chart->walker;
    return bw_same(bw_pair_load(own->size), bw_pair_load(walker->size)) &&
           own->is_round == walker->is_round && own->mask == walker->mask;
}

/* That of the walker's chart, or else the best one to make it in. */
static bw_chart **find_place(atlas *all, const bw_walker *walker) {
    bw_chart **best = all->charts;
    for (bw_chart **place = all->charts; place < all->charts + MOST_CHARTS; place++) {
        if (*place && suits(*place, walker))
            return place;
        if (*best && (!*place || (*place)->last_used < (*best)->last_used))
            best = place;
    }
    return best;
}

static void catch_up(atlas *all) {
    for (int i = 0; i < MOST_CHARTS; i++)
        if (all->charts[i] && !follow_changes(all->charts[i], &all->log))
            drop_chart(&all->charts[i]);
    bw_empty_change_log(&all->log);
}

/* To a step that is well within the rounding which sight lines are allowed. */
static bw_walker with_rounded_size(bw_walker walker) {
    static const double SHIFT = 0x1p15;
    for (int axis = 0; axis < 2; axis++)
        walker.size[axis] =
            walker.size[axis] < SHIFT ? (walker.size[axis] + SHIFT) - SHIFT : walker.size[axis];
    return walker;
}

bw_status bw_open_chart(bw_world *world, const bw_walker *asking, bw_chart **chart) {
    const bw_walker rounded = with_rounded_size(*asking), *walker = &rounded;
    if (!world->change_log)
        world->change_log = bw_duplicate(&world->context, &(atlas){0}, 1, sizeof(atlas));
    atlas *all = atlas_of(world);
    if (!all)
        return BW_NO_MEMORY;
    if (all->log.changes.count > 0 || all->log.has_overflowed)
        catch_up(all);
    bw_chart **place = find_place(all, walker);
    bool is_ready = *place && suits(*place, walker) &&
                    ((*place)->walker.self == walker->self || change_self(*place, walker->self));
    bw_status status = is_ready ? BW_OK : make_chart(world, walker, place);
    if (status != BW_OK)
        return status;
    *chart = *place;
    (*chart)->last_used = ++all->uses;
    (*chart)->true_size = bw_pair_load(asking->size);
    (*chart)->status = BW_OK;
    (*chart)->effort = (bw_effort){&world->context, (*chart)->effort.steps, false};
    return BW_OK;
}
