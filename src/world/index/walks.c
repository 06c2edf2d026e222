/* Searches that narrow as they go: along a path, and outward from a point. Their cost follows the
 * cells passed, which the number of rectangles bounds, not the distance. */
#include "world/index/structure.h"

/* Covers the rounding of the few operations behind each bound, here and in the visitor. */
#define SLACK (16 * DBL_EPSILON)

typedef struct interval {
    double from, to;
} interval;

typedef struct walk {
    const bw_index *index;
    bw_visitor *visit;
    void *user;
    double limit; /* the visitor's latest answer */
    const bw_path *path;
    const double *point;
} walk;

/* All that anything filed under a slot can cover on that axis. */
static interval slot_cover(const bw_grid *grid, int axis, uint32_t slot) {
    interval cover = {grid->bounds.min[axis], grid->bounds.max[axis]};
    if (grid->last_cell[axis] == 0)
        return cover;
    double size = 1 / grid->cells_per_unit[axis], start = grid->origin[axis] + slot * size;
    double slack = SLACK * (fabs(grid->origin[axis]) + (slot + 1) * size + grid->reach[axis]);
    if (slot > 0)
        cover.from = bw_max(start - slack, cover.from);
    if (slot < grid->last_cell[axis])
        cover.to = bw_min(start + size + grid->reach[axis] + slack, cover.to);
    return cover;
}

static void visit_chain(walk *search, const bw_grid *grid, const bw_chunk *chunk,
                        const bw_rect *window) {
    bw_rounded rounded = bw_grid_round(grid, window);
    const float *min = rounded.min, *max = rounded.max;
    for (; chunk; chunk = bw_chunk_next(search->index, chunk))
        for (uint32_t lane = 0; lane < chunk->used; lane++)
            if ((chunk->min[BW_X][lane] <= max[BW_X]) & (chunk->max[BW_X][lane] >= min[BW_X]) &
                (chunk->min[BW_Y][lane] <= max[BW_Y]) & (chunk->max[BW_Y][lane] >= min[BW_Y]))
                search->limit = search->visit(search->user, chunk->ids[lane]);
}

/* Narrows `times` to when the path is within `cover` on one axis; false when it never is. */
static bool clip_times(const bw_path *path, int axis, interval cover, interval *times) {
    double low = path->rect.min[axis], high = path->rect.max[axis];
    double ahead = cover.from - high - SLACK * (fabs(cover.from) + fabs(high));
    double behind = cover.to - low + SLACK * (fabs(cover.to) + fabs(low));
    double speed = path->direction[axis];
    if (speed == 0)
        return ahead <= 0 && behind >= 0 && times->from <= times->to;
    times->from = bw_max((speed > 0 ? ahead : behind) / speed, times->from);
    times->to = bw_min((speed > 0 ? behind : ahead) / speed, times->to);
    return times->from <= times->to;
}

static bw_rect swept_window(const bw_path *path, interval times) {
    bw_rect window = path->rect;
    for (int axis = 0; axis < 2; axis++) {
        double speed = path->direction[axis];
        if (speed == 0)
            continue;
        double least = (speed > 0 ? times.from : times.to) * speed;
        double most = (speed > 0 ? times.to : times.from) * speed;
        double *min = &window.min[axis], *max = &window.max[axis];
        *min = bw_max(*min + least - SLACK * (fabs(*min) + fabs(least)), -INFINITY);
        *max = bw_min(*max + most + SLACK * (fabs(*max) + fabs(most)), INFINITY);
    }
    return window;
}

static void trace_grid(walk *search, const bw_grid *grid, interval times);

static void trace_cell(walk *search, const bw_grid *grid, uint32_t cell, interval times,
                       const bw_rect *window) {
    const bw_chunk *head = &search->index->chunks[cell];
    if (head->nested)
        trace_grid(search, &search->index->grids[head->nested], times);
    else if (head->used)
        visit_chain(search, grid, head, window);
}

/* Goes slot by slot along the axis on which the path passes more of them. */
static void trace_grid(walk *search, const bw_grid *grid, interval times) {
    const bw_path *path = search->path;
    times.to = bw_min(times.to, search->limit);
    for (int axis = 0; axis < 2; axis++) {
        interval cover = {grid->bounds.min[axis], grid->bounds.max[axis]};
        if (cover.from > cover.to || !clip_times(path, axis, cover, &times))
            return;
    }
    bw_rect window = swept_window(path, times);
    trace_cell(search, grid, grid->oversize_cell, times, &window);
    uint32_t first[2], last[2], slot[2];
    bw_grid_span(grid, &window, first, last);
    int along = last[BW_Y] - first[BW_Y] > last[BW_X] - first[BW_X], across = !along;
    for (uint32_t passed = 0; passed <= last[along] - first[along]; passed++) {
        slot[along] = path->direction[along] < 0 ? last[along] - passed : first[along] + passed;
        interval within = {times.from, bw_min(times.to, search->limit)};
        if (!clip_times(path, along, slot_cover(grid, along, slot[along]), &within)) {
            if (within.from > search->limit)
                return;
            continue;
        }
        window = swept_window(path, within);
        uint32_t from[2], to[2];
        bw_grid_span(grid, &window, from, to);
        for (slot[across] = from[across]; slot[across] <= to[across]; slot[across]++)
            trace_cell(search, grid, bw_grid_cell(grid, slot), within, &window);
    }
}

bw_status bw_index_trace(bw_index *index, const bw_path *path, bw_visitor *visit, void *user) {
    bw_status status = bw_index_refresh(index);
    walk search = {index, visit, user, INFINITY, path, NULL};
    if (status == BW_OK)
        trace_grid(&search, index->grids, (interval){path->from, path->to});
    return status;
}

static double gap_to(double position, double from, double to) {
    return bw_max(bw_max(from - position, position - to), 0);
}

static bool is_beyond(const walk *search, const double gaps[2]) {
    double limit = search->limit * (1 + SLACK);
    return gaps[BW_X] * gaps[BW_X] + gaps[BW_Y] * gaps[BW_Y] > limit * limit + DBL_MIN;
}

static void spread_grid(walk *search, const bw_grid *grid);

static void spread_cell(walk *search, const bw_grid *grid, uint32_t cell) {
    const bw_chunk *head = &search->index->chunks[cell];
    if (head->nested) {
        spread_grid(search, &search->index->grids[head->nested]);
    } else if (head->used) {
        const double *at = search->point;
        double radius = search->limit * (1 + SLACK);
        bw_rect window = {{at[BW_X] - radius, at[BW_Y] - radius},
                          {at[BW_X] + radius, at[BW_Y] + radius}};
        visit_chain(search, grid, head, &window);
    }
}

/* Takes the rows, or the cells of one row, alternately before and after the point's own. */
static void spread_slots(walk *search, const bw_grid *grid, int axis, uint32_t slot[2],
                         double gaps[2]) {
    double position = search->point[axis], least_gap = gaps[axis];
    uint32_t home[2];
    bw_grid_slots(grid, bw_pair_load(search->point), home);
    int64_t next[2] = {home[axis], (int64_t)home[axis] + 1};
    bool open[2] = {true, true};
    for (int side = 0; open[0] || open[1]; side = !side) {
        if (!open[side] || next[side] < 0 || next[side] > grid->last_cell[axis]) {
            open[side] = false;
            continue;
        }
        slot[axis] = (uint32_t)next[side];
        next[side] += side ? 1 : -1;
        interval cover = slot_cover(grid, axis, slot[axis]);
        gaps[axis] = gap_to(position, cover.from, cover.to);
        if (is_beyond(search, gaps))
            open[side] = side ? position > cover.from : position < cover.to;
        else if (axis == BW_Y)
            spread_slots(search, grid, BW_X, slot, gaps);
        else
            spread_cell(search, grid, bw_grid_cell(grid, slot));
    }
    gaps[axis] = least_gap;
}

static void spread_grid(walk *search, const bw_grid *grid) {
    double gaps[2];
    for (int axis = 0; axis < 2; axis++)
        gaps[axis] = gap_to(search->point[axis], grid->bounds.min[axis], grid->bounds.max[axis]);
    if (is_beyond(search, gaps))
        return;
    uint32_t slot[2] = {0, 0};
    spread_slots(search, grid, BW_Y, slot, gaps);
    spread_cell(search, grid, grid->oversize_cell);
}

bw_status bw_index_spread(bw_index *index, const double point[2], bw_visitor *visit, void *user) {
    bw_status status = bw_index_refresh(index);
    walk search = {index, visit, user, INFINITY, NULL, point};
    if (status == BW_OK)
        spread_grid(&search, index->grids);
    return status;
}
