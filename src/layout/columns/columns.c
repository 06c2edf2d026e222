/* Column layout in four steps: sort the rows, rank the blocks, link neighbours, share the width. */
#include "layout/columns.h"

#include "geometry/box.h"
#include "layout/columns/fill.h"
#include "layout/columns/widths.h"
#include "layout/neighbours/links.h"
#include "layout/neighbours/rank_set.h"

#include <math.h>

typedef struct workspace {
    bw_timeline timeline;
    uint32_t *ranks;
    bw_link *links;
    bw_span *spans;
} workspace;

static bw_status extend_rows(bw_rect *blocks, uint32_t count, double min_height) {
    for (uint32_t i = 0; i < count; i++) {
        double top = blocks[i].min[BW_Y], least_bottom = top + min_height;
        if (!isfinite(least_bottom))
            return BW_OUT_OF_RANGE;
        /* 0.1 to 0.3 is 0.2 high, and must not come to collide with a block that starts at 0.3. */
        if (least_bottom - blocks[i].max[BW_Y] > bw_span_slack(top, least_bottom))
            blocks[i].max[BW_Y] = least_bottom;
    }
    return BW_OK;
}

/* Gives each block in turn the lowest free rank, so no chain is longer than the fullest row. */
static bw_status rank_first_fit(const bw_context *context, const bw_timeline *timeline,
                                uint32_t *ranks) {
    bw_rank_set vacated;
    if (!bw_rank_set_init(context, &vacated, timeline->count))
        return BW_NO_MEMORY;
    uint32_t never_used = 0;
    for (size_t i = 0; i < bw_timeline_event_count(timeline); i++) {
        bw_row_event event = timeline->events[i];
        if (event.ends) {
            bw_rank_set_add(&vacated, ranks[event.turn]);
            continue;
        }
        uint32_t rank = bw_rank_set_least(&vacated);
        if (rank == BW_NO_RANK)
            rank = never_used++;
        else
            bw_rank_set_remove(&vacated, rank);
        ranks[event.turn] = rank;
    }
    bw_rank_set_release(context, &vacated);
    return BW_OK;
}

static bw_status rank_blocks(const bw_context *context, workspace *work, const uint32_t *given) {
    if (!given)
        return rank_first_fit(context, &work->timeline, work->ranks);
    for (uint32_t i = 0; i < work->timeline.count; i++)
        work->ranks[i] = given[work->timeline.blocks[i]];
    return BW_OK;
}

/* Each span holds a block and the gap to its right. Rounding keeps the order of the edges, so
 * blocks stay apart exactly. */
static bw_status place_blocks(const workspace *work, bw_rect *blocks,
                              const bw_columns_options *options) {
    double x = options->x, gap = options->gap, total = options->width + gap;
    double no_room = gap + total * BW_WIDTH_TOLERANCE, right_edge = x + options->width;
    for (uint32_t i = 0; i < work->timeline.count; i++) {
        bw_span span = work->spans[i];
        if (gap > 0 && span.right - span.left <= no_room)
            return BW_NO_ROOM;
        bw_rect *block = &blocks[work->links[i].block];
        block->min[BW_X] = x + span.left;
        block->max[BW_X] = span.right == total ? right_edge : x + (span.right - gap);
    }
    return BW_OK;
}

/* Leaves in `spans` the span of each link's block. */
static bw_status find_spans(const bw_context *context, workspace *work, const bw_rect *blocks,
                            const bw_columns_options *options) {
    const bw_timeline *timeline = &work->timeline;
    double total = options->width + options->gap;
    bw_status status = rank_blocks(context, work, options->ranks);
    if (status != BW_OK)
        return status;
    if (options->fill) {
        for (uint32_t turn = 0; turn < timeline->count; turn++)
            work->links[turn].block = timeline->blocks[turn];
        return bw_fill_width(context, timeline, blocks, work->ranks, total, work->spans);
    }
    status = bw_link_neighbours(context, timeline, work->ranks, work->links);
    if (status != BW_OK)
        return status;
    return bw_share_width(context, work->links, timeline->count, total, work->spans);
}

bw_status bw_layout_columns(const bw_context *context, bw_rect *blocks, uint32_t count,
                            const bw_columns_options *options) {
    if (!isfinite(options->x + options->width) || !isfinite(options->width + options->gap))
        return BW_OUT_OF_RANGE;
    workspace work = {0};
    bw_status status = extend_rows(blocks, count, options->min_height);
    if (status == BW_OK)
        status = bw_timeline_build(context, blocks, count, &work.timeline);
    if (status != BW_OK)
        return status;

    work.ranks = bw_allocate(context, count, sizeof *work.ranks);
    work.links = bw_allocate(context, count, sizeof *work.links);
    work.spans = bw_allocate(context, count, sizeof *work.spans);
    bool allocated = work.ranks && work.links && work.spans;
    status = allocated ? find_spans(context, &work, blocks, options) : BW_NO_MEMORY;
    if (status == BW_OK)
        status = place_blocks(&work, blocks, options);
    BW_RELEASE(context, work.spans, count);
    BW_RELEASE(context, work.links, count);
    BW_RELEASE(context, work.ranks, count);
    bw_timeline_release(context, &work.timeline);
    return status;
}
