/* The steps follow "CSS Flexible Box Layout", section 9, and keep its words. Throughout, NaN is a
 * size that is `auto` or indefinite.
 *
 * Widths come first: a node's min-content and max-content widths follow from its children's. Its
 * height follows from its width, by arranging its children. Each node remembers those answers, so
 * that nesting does not multiply the work. */
#ifndef BW_LAYOUT_FLEX_TREE_H
#define BW_LAYOUT_FLEX_TREE_H

#include "layout/flex.h"
#include "layout/job.h"

#include <math.h>

/* A node's style, resolved against the box that contains it. */
typedef struct bw_flex_sizing {
    double size[2], least[2], most[2];
    double margin[2][2], padding[2][2]; /* an auto margin is 0 */
} bw_flex_sizing;

/* A content box in which to arrange children. */
typedef struct bw_flex_room {
    double size[2];
    double least_height, most_height; /* for a height that is indefinite; they may be equal */
} bw_flex_room;

/* A line is kept in its first item. */
typedef struct bw_flex_line {
    uint32_t end; /* the first item of the next */
    double cross_size, ascent;
} bw_flex_line;

typedef enum bw_flex_question {
    BW_CONTENT_WIDTHS = 1,
    BW_CONTENT_HEIGHT,
    BW_BASELINE
} bw_flex_question;

typedef struct bw_flex_answer {
    bw_flex_question question;
    bw_flex_room room;
    double values[2];
} bw_flex_answer;

enum {
    BW_KEPT_ANSWERS = 6
};

typedef struct bw_flex_item {
    /* As its parent's latest arrangement left them. */
    bw_flex_sizing sizing;
    bw_flex_line line;
    double base_size, least_main_size, ascent;
    double at[2], size[2]; /* from the corner of the parent's content box */
    bool is_frozen, has_definite_height;

    uint32_t next_answer;
    bw_flex_answer answers[BW_KEPT_ANSWERS];
} bw_flex_item;

typedef struct bw_flex_tree {
    bw_job job;
    const bw_flex_node *nodes;
    bw_flex_item *items;
    const bw_flex_options *options;
} bw_flex_tree;

static inline double bw_flex_resolve(bw_flex_length length, double whole) {
    return length.is_percentage ? length.amount * whole / 100 : length.amount;
}

static inline double bw_or_else(double value, double fallback) {
    return isnan(value) ? fallback : value;
}

static inline double bw_both(const double sides[2]) {
    return sides[0] + sides[1];
}

/* Of the margin on that side. */
static inline bool bw_flex_is_auto(const bw_flex_style *style, int axis, int side) {
    return isnan(style->margin[axis][side].amount);
}

static inline bool bw_flex_has_auto_margin(const bw_flex_style *style, int axis) {
    return bw_flex_is_auto(style, axis, 0) || bw_flex_is_auto(style, axis, 1);
}

/* The minimum wins over the maximum, and the padding over both. */
static inline double bw_flex_confine(const bw_flex_sizing *sizing, int axis, double size) {
    double least = bw_max(bw_or_else(sizing->least[axis], 0), bw_both(sizing->padding[axis]));
    return bw_max(least, bw_min(sizing->most[axis], size));
}

/* The first child from `id` on that is not absolute, or the parent's end. */
static inline uint32_t bw_flex_item_from(const bw_flex_tree *tree, uint32_t parent, uint32_t id) {
    while (id < tree->nodes[parent].end && tree->nodes[id].style.is_absolute)
        id = tree->nodes[id].end;
    return id;
}

#define BW_FOR_ITEMS(id, tree, parent, first, last)                                                \
    for (uint32_t id = bw_flex_item_from(tree, parent, first); (id) < (last);                      \
         (id) = bw_flex_item_from(tree, parent, (tree)->nodes[id].end))

/* sizes.c */

bw_flex_sizing bw_flex_sizing_of(const bw_flex_style *style, const double container[2]);

/* For an item that has been arranged. */
bw_flex_room bw_flex_room_of(const bw_flex_item *item);

/* The min-content and max-content widths of the border box, which has that height if definite. */
bw_span bw_flex_content_widths(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                               double height);

/* That of the border box, whatever the node's own height and limits. */
double bw_flex_content_height(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                              double width, double height);

/* The size that a node takes when nothing stretches or flexes it. */
double bw_flex_own_width(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                         double available, double height);
double bw_flex_own_height(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                          double width);

/* The size that the aspect ratio gives for that one on the other axis. NaN without a ratio. */
double bw_flex_transfer(const bw_flex_style *style, const bw_flex_sizing *sizing, int axis,
                        double other);

/* Keeps a size within what the limits of the other axis give through the aspect ratio, if any. */
double bw_flex_confine_by_ratio(const bw_flex_style *style, const bw_flex_sizing *sizing, int axis,
                                double size);

/* From the top of the border box of an item that has been sized. */
double bw_flex_baseline(bw_flex_tree *tree, uint32_t id);

/* lines.c */

/* Gives the items their base sizes, and their hypothetical main sizes. */
void bw_flex_prepare_items(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room);

/* Breaks the items into lines and flexes them. Gives the size that they need on that axis. */
double bw_flex_size_items(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room, int axis);

/* align.c */

/* Sizes, stretches and places the items. */
void bw_flex_arrange(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room);

/* The share of the free space that goes before a lone item, in the direction of the flow. */
double bw_flex_share_before(bw_flex_alignment alignment, bool is_reversed);

/* Whether `align_self` stretches it across its line. */
static inline bool bw_flex_stretches(const bw_flex_style *style, int cross) {
    return style->align_self == BW_ALIGN_STRETCH && isnan(style->size[cross].amount) &&
           !bw_flex_has_auto_margin(style, cross);
}

static inline bool bw_flex_is_on_baseline(const bw_flex_style *style, int cross) {
    return cross == BW_Y && style->align_self == BW_ALIGN_BASELINE &&
           !bw_flex_has_auto_margin(style, cross);
}

static inline double bw_flex_outer_size(const bw_flex_item *item, int axis) {
    return item->size[axis] + bw_both(item->sizing.margin[axis]);
}

static inline double bw_flex_gap(const bw_flex_style *style, const bw_flex_room *room, int axis) {
    return bw_or_else(bw_flex_resolve(style->gap[axis], room->size[axis]), 0);
}

#endif
