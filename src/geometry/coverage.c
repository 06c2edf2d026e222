/* A segment tree of cover counts. */
#include "geometry/coverage.h"

#include <string.h>

bool bw_coverage_init(const bw_context *context, bw_coverage *coverage, size_t cells) {
    coverage->width = 1;
    while (coverage->width < cells)
        coverage->width *= 2;
    coverage->nodes = bw_allocate(context, 2 * coverage->width, sizeof *coverage->nodes);
    if (coverage->nodes)
        memset(coverage->nodes, 0, 2 * coverage->width * sizeof *coverage->nodes);
    return coverage->nodes != NULL;
}

void bw_coverage_release(const bw_context *context, bw_coverage *coverage) {
    BW_RELEASE(context, coverage->nodes, 2 * coverage->width);
}

static void update(bw_coverage *coverage, size_t node, int change) {
    bw_coverage_node *nodes = coverage->nodes;
    nodes[node].ranges += change;
    nodes[node].full = nodes[node].ranges > 0 ||
                       (node < coverage->width && nodes[2 * node].full && nodes[2 * node + 1].full);
}

void bw_coverage_change(bw_coverage *coverage, size_t after, size_t before, int change) {
    size_t low = coverage->width + after, high = coverage->width + before;
    for (; low / 2 != high / 2; low /= 2, high /= 2) {
        if (low % 2 == 0)
            update(coverage, low + 1, change);
        if (high % 2 == 1)
            update(coverage, high - 1, change);
        update(coverage, low / 2, 0);
        update(coverage, high / 2, 0);
    }
    /* The two paths have met, so the climb can end at the first node that stays as it was. */
    for (size_t node = low / 2; node > 0; node /= 2) {
        bool was_full = coverage->nodes[node].full;
        update(coverage, node, 0);
        if (coverage->nodes[node].full == was_full)
            break;
    }
}

size_t bw_coverage_find_bare(const bw_coverage *coverage, size_t cell, bool rising) {
    const bw_coverage_node *nodes = coverage->nodes;
    size_t near_child = rising ? 0 : 1, node = coverage->width + cell;
    /* Start at the highest full ancestor, as the nodes below a range know nothing of it. */
    for (size_t above = node; above > 0; above /= 2)
        if (nodes[above].full)
            node = above;
    while (nodes[node].full) {
        while (node % 2 != near_child)
            node /= 2;
        node ^= 1;
    }
    while (node < coverage->width) {
        node = 2 * node + near_child;
        if (nodes[node].full)
            node ^= 1;
    }
    return node - coverage->width;
}
