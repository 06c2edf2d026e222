/* Chooses where a grid lies and how it is divided, from a sample of what it will hold. */
#include "world/index/structure.h"

enum {
    SAMPLE_SIZE = 48,
    SMALL_SAMPLE_SIZE = 16,
    LARGE_COUNT = 768
};

typedef struct axis_survey {
    double low, extent, typical_size;
} axis_survey;

static void insert_sorted(double *sorted, size_t count, double value) {
    for (; count > 0 && sorted[count - 1] > value; count--)
        sorted[count] = sorted[count - 1];
    sorted[count] = value;
}

/* One from each equal run of the list, at a scattered offset, as tile maps repeat in strides. */
static size_t sample_position(size_t nth, size_t samples, size_t count) {
    size_t start = nth * count / samples, end = (nth + 1) * count / samples;
    return start + ((uint32_t)nth * 2654435761U >> 8) % (end - start);
}

static axis_survey survey(const bw_rect *rects, const bw_id *ids, size_t count, int axis,
                          const bw_rect *corners) {
    double positions[SAMPLE_SIZE], sizes[SAMPLE_SIZE];
    size_t samples = count < LARGE_COUNT ? SMALL_SAMPLE_SIZE : SAMPLE_SIZE;
    samples = count < samples ? count : samples;
    for (size_t i = 0; i < samples; i++) {
        const bw_rect *rect = &rects[ids[sample_position(i, samples, count)]];
        insert_sorted(positions, i, rect->min[axis]);
        insert_sorted(sizes, i, rect->max[axis] - rect->min[axis]);
    }
    /* Outliers are left to the border cells, or one would put all the rest in a single cell. */
    double low = positions[samples / 16], high = positions[samples - 1 - samples / 16];
    double slack = high > low ? (high - low) / 2 : INFINITY;
    low = bw_max(low - slack, corners->min[axis]);
    high = bw_min(high + slack, corners->max[axis]);
    return (axis_survey){low, bw_min(high - low, DBL_MAX), sizes[samples * 7 / 10]};
}

static bw_rect corner_bounds(const bw_rect *rects, const bw_id *ids, size_t count) {
    bw_rect bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        const double *min = rects[ids[i]].min;
        bounds = bw_rect_union(&bounds, &(bw_rect){{min[BW_X], min[BW_Y]}, {min[BW_X], min[BW_Y]}});
    }
    return bounds;
}

/* Cells are square for small rectangles, and take on the shape of large ones. */
static void divide(const axis_survey axes[2], double cells, double slots[2]) {
    const axis_survey *x = &axes[BW_X], *y = &axes[BW_Y];
    double columns = x->extent > 0 ? cells : 1;
    if (x->extent > 0 && y->extent > 0) {
        double side = sqrt(x->extent) * sqrt(y->extent / cells);
        double tallness = (side + y->typical_size) / (side + x->typical_size);
        columns = sqrt(cells * tallness * (x->extent / y->extent));
    }
    slots[BW_X] = floor(bw_min(bw_max(columns + 0.5, 1), cells));
    slots[BW_Y] = y->extent > 0 ? floor(cells / slots[BW_X]) : 1;
}

void bw_grid_plan(bw_grid *grid, const bw_rect *rects, const bw_id *ids, size_t count,
                  size_t cells) {
    *grid = (bw_grid){.bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                      .size_limit = {INFINITY, INFINITY},
                      .columns = 1,
                      .oversize_cell = 1};
    if (count == 0)
        return;
    bw_rect corners = corner_bounds(rects, ids, count);
    axis_survey axes[2] = {survey(rects, ids, count, BW_X, &corners),
                           survey(rects, ids, count, BW_Y, &corners)};
    double slots[2];
    divide(axes, (double)cells, slots);
    for (int axis = 0; axis < 2; axis++) {
        grid->origin[axis] = axes[axis].low;
        grid->last_cell[axis] = slots[axis] - 1;
        if (slots[axis] == 1)
            continue;
        grid->cells_per_unit[axis] = bw_min(slots[axis] / axes[axis].extent, DBL_MAX);
        grid->size_limit[axis] =
            bw_max(0.75 * axes[axis].extent / slots[axis], 2 * axes[axis].typical_size);
    }
    grid->columns = (uint32_t)slots[BW_X];
    grid->oversize_cell = (uint32_t)(slots[BW_X] * slots[BW_Y]);
}
