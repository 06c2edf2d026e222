/* Links each block to the two beside it on its first row. Every other pair that collides is
 * joined by a chain of such links, so memory stays linear however crowded the rows are. */
#include "layout/neighbours/links.h"

#include "layout/neighbours/rank_set.h"

/* Blocks by turn. The one past the last stands for either wall, and heads the list. */
typedef struct neighbours {
    uint32_t left, right;
    uint32_t next;  /* in a list of all blocks from left to right */
    uint32_t place; /* in that list */
} neighbours;

static void sweep(const bw_timeline *timeline, const uint32_t *ranks, bw_rank_set *present,
                  uint32_t *turn_of_rank, neighbours *blocks) {
    uint32_t wall = timeline->count;
    blocks[wall] = (neighbours){wall, wall, wall, wall};
    for (size_t i = 0; i < bw_timeline_event_count(timeline); i++) {
        uint32_t turn = timeline->events[i].turn, rank = ranks[turn];
        if (timeline->events[i].ends) {
            bw_rank_set_remove(present, rank);
            continue;
        }
        uint32_t below = bw_rank_set_below(present, rank), above = bw_rank_set_above(present, rank);
        uint32_t left = below == BW_NO_RANK ? wall : turn_of_rank[below];
        uint32_t right = above == BW_NO_RANK ? wall : turn_of_rank[above];
        /* Straight after its left neighbour is before its right one, and near both in memory. */
        blocks[turn] = (neighbours){.left = left, .right = right, .next = blocks[left].next};
        blocks[left].next = turn;
        turn_of_rank[rank] = turn;
        bw_rank_set_add(present, rank);
    }
}

static void list_links(const bw_timeline *timeline, neighbours *blocks, bw_link *links) {
    uint32_t wall = timeline->count, place = 0;
    for (uint32_t turn = blocks[wall].next; turn != wall; turn = blocks[turn].next)
        blocks[turn].place = place++;
    for (uint32_t turn = 0; turn < wall; turn++) {
        const neighbours *block = &blocks[turn];
        links[block->place] = (bw_link){.left = blocks[block->left].place,
                                        .right = blocks[block->right].place,
                                        .block = timeline->blocks[turn]};
    }
}

bw_status bw_link_neighbours(const bw_context *context, const bw_timeline *timeline,
                             const uint32_t *ranks, bw_link *links) {
    size_t count = timeline->count;
    uint32_t *turn_of_rank = bw_allocate(context, count, sizeof *turn_of_rank);
    neighbours *blocks = bw_allocate(context, count + 1, sizeof *blocks);
    bw_rank_set present;
    bool allocated = bw_rank_set_init(context, &present, timeline->count) && turn_of_rank && blocks;
    if (allocated) {
        sweep(timeline, ranks, &present, turn_of_rank, blocks);
        list_links(timeline, blocks, links);
    }
    bw_rank_set_release(context, &present);
    BW_RELEASE(context, blocks, count + 1);
    BW_RELEASE(context, turn_of_rank, count);
    return allocated ? BW_OK : BW_NO_MEMORY;
}
