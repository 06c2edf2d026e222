/* Goes down the tree, giving each node its box. The root and absolute nodes are sized here. */
#include "layout/flex/tree.h"

/* Fills the space on each axis on which that is definite, unless the node has a size of its own. */
static void size_in(bw_flex_tree *tree, uint32_t id, const double space[2],
                    double available_width) {
    const bw_flex_style *style = &tree->nodes[id].style;
    bw_flex_item *item = &tree->items[id];
    const bw_flex_sizing *sizing = &item->sizing;
    bool has_ratio = style->aspect_ratio > 0;
    double width = space[BW_X] - bw_both(sizing->margin[BW_X]),
           height = space[BW_Y] - bw_both(sizing->margin[BW_Y]);
    width = bw_or_else(sizing->size[BW_X], has_ratio && !isnan(sizing->size[BW_Y]) ? NAN : width);
    height = bw_flex_confine(
        sizing, BW_Y, bw_or_else(sizing->size[BW_Y], has_ratio && !isnan(width) ? NAN : height));
    if (isnan(sizing->size[BW_X]))
        width = bw_flex_confine_by_ratio(style, sizing, BW_X, width);
    item->size[BW_X] =
        isnan(width) ? bw_flex_own_width(tree, id, sizing,
                                         available_width - bw_both(sizing->margin[BW_X]), height)
                     : bw_flex_confine(sizing, BW_X, width);
    item->size[BW_Y] =
        isnan(height) ? bw_flex_own_height(tree, id, sizing, item->size[BW_X]) : height;
    item->has_definite_height = has_ratio || !isnan(height);
}

/* Where an absolute node stands without insets, as a share of the free space from the left or top.
 */
static double static_share(const bw_flex_style *container, const bw_flex_style *style, int axis) {
    bool is_reversed = container->is_reversed[axis];
    bw_flex_alignment alignment =
        axis == container->main_axis ? container->justify_content : style->align_self;
    double share = bw_flex_share_before(alignment == BW_ALIGN_BASELINE ? BW_ALIGN_START : alignment,
                                        is_reversed);
    return is_reversed ? 1 - share : share;
}

/* From the corner of the parent's border box. */
static double absolute_position(const bw_flex_tree *tree, uint32_t parent, uint32_t id, int axis) {
    const bw_flex_style *style = &tree->nodes[id].style;
    const bw_flex_item *container = &tree->items[parent], *item = &tree->items[id];
    const double *padding = container->sizing.padding[axis];
    double before = bw_flex_resolve(style->inset[axis][0], container->size[axis]);
    double after = bw_flex_resolve(style->inset[axis][1], container->size[axis]);
    double free = container->size[axis] - bw_flex_outer_size(item, axis);
    if (isnan(before) && isnan(after))
        return padding[0] +
               (free - bw_both(padding)) * static_share(&tree->nodes[parent].style, style, axis);
    if (isnan(before) || isnan(after))
        return bw_or_else(before, free - after);
    double between = bw_max(container->size[axis] - before - after, 0);
    free = between - bw_flex_outer_size(item, axis);
    bool is_auto[] = {bw_flex_is_auto(style, axis, 0), bw_flex_is_auto(style, axis, 1)};
    if (is_auto[0] && is_auto[1])
        return before + (axis == BW_X ? bw_max(free, 0) : free) / 2;
    if (is_auto[0] || is_auto[1] || axis == BW_X || !style->aligns_itself)
        return before + is_auto[0] * free;
    /* One that is too tall for its insets stays within its parent as far as it can. */
    double last = bw_max(before + between, container->size[axis]) - bw_flex_outer_size(item, axis);
    return bw_max(bw_min(before + free * bw_flex_share_before(style->align_self, false), last),
                  bw_min(before, 0));
}

static void place_absolute(bw_flex_tree *tree, uint32_t parent, uint32_t id) {
    const bw_flex_style *style = &tree->nodes[id].style;
    const bw_flex_item *container = &tree->items[parent];
    bw_flex_item *item = &tree->items[id];
    double insets[2][2], space[2];
    for (int axis = 0; axis < 2; axis++) {
        for (int side = 0; side < 2; side++)
            insets[axis][side] = bw_flex_resolve(style->inset[axis][side], container->size[axis]);
        space[axis] = bw_max(0, container->size[axis] - bw_both(insets[axis]));
    }
    if (style->aligns_itself && style->align_self != BW_ALIGN_STRETCH)
        space[BW_Y] = NAN;
    double used = bw_or_else(insets[BW_X][0], insets[BW_X][1]);
    if (isnan(used)) {
        const double *padding = container->sizing.padding[BW_X];
        double share = static_share(&tree->nodes[parent].style, style, BW_X);
        used = share == 0.5 ? fabs(padding[0] - padding[1]) : padding[share > 0];
    }
    item->sizing = bw_flex_sizing_of(style, container->size);
    size_in(tree, id, space, bw_or_else(space[BW_X], container->size[BW_X] - used));
    for (int axis = 0; axis < 2; axis++)
        item->at[axis] = absolute_position(tree, parent, id, axis) + item->sizing.margin[axis][0];
}

/* Measures from the corner of the parent's border box, and applies the insets. */
static void shift_item(bw_flex_tree *tree, uint32_t parent, uint32_t id, const bw_flex_room *room) {
    for (int axis = 0; axis < 2; axis++) {
        const bw_flex_length *inset = tree->nodes[id].style.inset[axis];
        tree->items[id].at[axis] +=
            tree->items[parent].sizing.padding[axis][0] +
            bw_or_else(bw_flex_resolve(inset[0], room->size[axis]),
                       -bw_or_else(bw_flex_resolve(inset[1], room->size[axis]), 0));
    }
}

static void place_children(bw_flex_tree *tree, uint32_t parent) {
    bw_flex_room room = bw_flex_room_of(&tree->items[parent]);
    bw_flex_arrange(tree, parent, &room);
    for (uint32_t id = parent + 1; id < tree->nodes[parent].end; id = tree->nodes[id].end) {
        if (tree->nodes[id].style.is_absolute)
            place_absolute(tree, parent, id);
        else
            shift_item(tree, parent, id, &room);
        for (int axis = 0; axis < 2; axis++)
            tree->items[id].at[axis] += tree->items[parent].at[axis];
    }
}

bw_status bw_layout_flex(const bw_context *context, const bw_flex_node *nodes, uint32_t count,
                         const bw_flex_options *options, bw_rect *boxes) {
    bw_flex_tree tree = {{.context = context}, nodes, .options = options};
    bw_flex_item *root = tree.items = BW_JOB_ARRAY(&tree.job, bw_flex_item, count);
    if (!root)
        return tree.job.status;
    root->sizing = bw_flex_sizing_of(&nodes->style, options->size);
    size_in(&tree, 0, options->size, INFINITY);
    for (int axis = 0; axis < 2; axis++)
        root->at[axis] = options->corner[axis] + root->sizing.margin[axis][0];
    for (uint32_t id = 0; id < count && bw_job_goes_on(&tree.job, 64); id++) {
        bw_pair corner = bw_pair_load(tree.items[id].at);
        boxes[id] = bw_rect_of_pairs(corner, corner + bw_pair_load(tree.items[id].size));
        if (!bw_pair_is_finite(bw_pair_load(boxes[id].max) - corner))
            bw_job_note(&tree.job, BW_OUT_OF_RANGE);
        if (nodes[id].end > id + 1)
            place_children(&tree, id);
    }
    return bw_job_unwind(&tree.job, NULL);
}
