/* CSS flexbox, for a tree in which every node is a flex container with a border box. */
#ifndef BW_LAYOUT_FLEX_H
#define BW_LAYOUT_FLEX_H

#include "base/context.h"
#include "geometry/shapes.h"

#include <stdint.h>

/* An amount of NaN is `auto`. */
typedef struct bw_flex_length {
    double amount;
    bool is_percentage;
} bw_flex_length;

typedef enum bw_flex_alignment {
    BW_ALIGN_STRETCH,
    BW_ALIGN_FLEX_START,
    BW_ALIGN_FLEX_END,
    BW_ALIGN_START,
    BW_ALIGN_END,
    BW_ALIGN_CENTER,
    BW_ALIGN_BASELINE,
    BW_ALIGN_SPACE_BETWEEN,
    BW_ALIGN_SPACE_AROUND,
    BW_ALIGN_SPACE_EVENLY
} bw_flex_alignment;

/* Arrays go by axis, and then by side: left or top, and right or bottom. */
typedef struct bw_flex_style {
    bw_flex_length size[2], least[2], most[2], gap[2], basis;
    bw_flex_length inset[2][2], margin[2][2], padding[2][2];
    double grow, shrink, aspect_ratio; /* the last is 0 for none */
    bw_flex_alignment justify_content, align_items, align_self, align_content;
    int main_axis;
    bool is_reversed[2]; /* by axis */
    bool aligns_itself;  /* `align_self` is its own, and not its parent's */
    bool wraps, is_absolute, is_measured;
} bw_flex_style;

/* Nodes are listed depth first, so a node's children lie between it and its `end`. */
typedef struct bw_flex_node {
    bw_flex_style style;
    uint32_t end;
} bw_flex_node;

typedef struct bw_flex_options {
    double corner[2];
    double size[2]; /* that the root fills; NaN where it is to fit its content */
    /* The size of a measured node's content, when that may be so wide. False if it failed. */
    bool (*measure)(void *user, uint32_t node, double most_width, double size[2]);
    void *user;
} bw_flex_options;

/* Fills one box for each node. It recurses as deep as the tree is. */
bw_status bw_layout_flex(const bw_context *context, const bw_flex_node *nodes, uint32_t count,
                         const bw_flex_options *options, bw_rect *boxes);

#endif
