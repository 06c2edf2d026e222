/* The sizes that a node takes from its style and its content. */
#include "layout/flex/tree.h"

// NOLINTBEGIN(misc-no-recursion): as deep as the tree.

bw_flex_sizing bw_flex_sizing_of(const bw_flex_style *style, const double container[2]) {
    bw_flex_sizing sizing;
    for (int axis = 0; axis < 2; axis++) {
        for (int side = 0; side < 2; side++) { /* on both axes, percentages are of the width */
            sizing.margin[axis][side] =
                bw_or_else(bw_flex_resolve(style->margin[axis][side], container[BW_X]), 0);
            sizing.padding[axis][side] =
                bw_or_else(bw_flex_resolve(style->padding[axis][side], container[BW_X]), 0);
        }
        sizing.size[axis] = bw_flex_resolve(style->size[axis], container[axis]);
        sizing.most[axis] =
            bw_or_else(bw_flex_resolve(style->most[axis], container[axis]), INFINITY);
        sizing.least[axis] = bw_flex_resolve(style->least[axis], container[axis]);
        if (style->least[axis].is_percentage)
            sizing.least[axis] = bw_or_else(sizing.least[axis], 0);
    }
    return sizing;
}

/* Of a border box with that width, and that height if it is definite. */
static bw_flex_room room_in(const bw_flex_sizing *sizing, double width, double height) {
    double padding = bw_both(sizing->padding[BW_Y]);
    return (bw_flex_room){{bw_max(0, width - bw_both(sizing->padding[BW_X])), height - padding},
                          bw_or_else(height, bw_flex_confine(sizing, BW_Y, 0)) - padding,
                          bw_or_else(height, bw_flex_confine(sizing, BW_Y, INFINITY)) - padding};
}

bw_flex_room bw_flex_room_of(const bw_flex_item *item) {
    bw_flex_room room = room_in(&item->sizing, item->size[BW_X], item->size[BW_Y]);
    room.size[BW_Y] = item->has_definite_height ? room.size[BW_Y] : NAN;
    return room;
}

static bool is_same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

typedef void answerer(bw_flex_tree *tree, uint32_t id, const bw_flex_room *room, double values[2]);

static bw_span ask(bw_flex_tree *tree, uint32_t id, bw_flex_question question, bw_flex_room room,
                   answerer *find_answer) {
    bw_flex_item *item = &tree->items[id];
    for (const bw_flex_answer *kept = item->answers; kept < item->answers + BW_KEPT_ANSWERS; kept++)
        if (kept->question == question && is_same(kept->room.size[BW_X], room.size[BW_X]) &&
            is_same(kept->room.size[BW_Y], room.size[BW_Y]) &&
            kept->room.least_height == room.least_height &&
            kept->room.most_height == room.most_height)
            return (bw_span){kept->values[0], kept->values[1]};
    bw_flex_answer answer = {question, room, {0, 0}};
    if (bw_job_goes_on(&tree->job, 64))
        find_answer(tree, id, &room, answer.values);
    item->answers[item->next_answer++ % BW_KEPT_ANSWERS] = answer;
    return (bw_span){answer.values[0], answer.values[1]};
}

static void measure(bw_flex_tree *tree, uint32_t id, const bw_flex_room *room, double size[2]) {
    if (!tree->options->measure(tree->options->user, id, room->size[BW_X], size))
        bw_job_note(&tree->job, BW_CALLBACK_FAILED);
}

/* As a width and a height. */
static bw_span measured_size(bw_flex_tree *tree, uint32_t id, double most_width) {
    return ask(tree, id, BW_CONTENT_HEIGHT, (bw_flex_room){.size = {most_width, NAN}}, measure);
}

double bw_flex_transfer(const bw_flex_style *style, const bw_flex_sizing *sizing, int axis,
                        double other) {
    double ratio = style->aspect_ratio > 0 ? style->aspect_ratio : NAN;
    return bw_max(bw_both(sizing->padding[axis]), axis == BW_X ? other * ratio : other / ratio);
}

double bw_flex_confine_by_ratio(const bw_flex_style *style, const bw_flex_sizing *sizing, int axis,
                                double size) {
    double least = bw_flex_transfer(style, sizing, axis, bw_flex_confine(sizing, !axis, 0));
    double most = bw_flex_transfer(style, sizing, axis, bw_flex_confine(sizing, !axis, INFINITY));
    return bw_max(least, bw_min(most, size));
}

/* What an item adds to the row that holds it. One that cannot flex towards the width of its content
 * stays at its basis. */
static double contribution_of(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                              double available, double height, bool is_on_main_axis) {
    const bw_flex_style *style = &tree->nodes[id].style;
    const bw_flex_item *item = &tree->items[id];
    double width = bw_flex_own_width(tree, id, sizing, available, height);
    if (is_on_main_axis && !isnan(bw_flex_resolve(style->basis, NAN)) &&
        ((style->shrink == 0 && item->base_size > width) ||
         (style->grow == 0 && item->base_size < width)))
        width = item->size[BW_X];
    return width + bw_both(sizing->margin[BW_X]);
}

static void find_content_widths(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room,
                                double widths[2]) {
    const bw_flex_style *style = &tree->nodes[parent].style;
    bool is_row = style->main_axis == BW_X;
    double gap = 0;
    if (is_row)
        bw_flex_prepare_items(tree, parent, room);
    BW_FOR_ITEMS(id, tree, parent, parent + 1, tree->nodes[parent].end) {
        const bw_flex_style *own = &tree->nodes[id].style;
        bw_flex_sizing sizing = bw_flex_sizing_of(own, room->size);
        double height = sizing.size[BW_Y];
        if (is_row && !style->wraps && bw_flex_stretches(own, BW_Y))
            height = room->size[BW_Y] - bw_both(sizing.margin[BW_Y]);
        height = bw_flex_confine(&sizing, BW_Y, height);
        double least = contribution_of(tree, id, &sizing, 0, height, is_row && !style->wraps);
        double most = contribution_of(tree, id, &sizing, INFINITY, height, is_row);
        widths[0] = is_row && !style->wraps ? widths[0] + gap + least : bw_max(widths[0], least);
        widths[1] = is_row ? widths[1] + gap + most : bw_max(widths[1], most);
        gap = bw_flex_gap(style, room, BW_X);
    }
    if (!is_row && style->wraps)
        widths[1] = bw_flex_size_items(tree, parent, room, BW_X);
    widths[0] = bw_max(widths[0], 0);
    widths[1] = bw_max(widths[1], widths[0]);
}

bw_span bw_flex_content_widths(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                               double height) {
    bw_span widths = {0, 0};
    if (tree->nodes[id].style.is_measured) {
        widths.right = measured_size(tree, id, INFINITY).left;
        widths.left = bw_min(measured_size(tree, id, 0).left, widths.right);
    } else if (tree->nodes[id].end > id + 1) {
        widths =
            ask(tree, id, BW_CONTENT_WIDTHS, room_in(sizing, NAN, height), find_content_widths);
    }
    double padding = bw_both(sizing->padding[BW_X]);
    return (bw_span){widths.left + padding, widths.right + padding};
}

static void find_content_height(bw_flex_tree *tree, uint32_t id, const bw_flex_room *room,
                                double height[2]) {
    height[0] = bw_max(bw_flex_size_items(tree, id, room, BW_Y), 0);
}

double bw_flex_content_height(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                              double width, double height) {
    bw_flex_room room = room_in(sizing, width, height);
    double content = 0;
    if (tree->nodes[id].style.is_measured) { /* rounding alone must not wrap a text */
        bw_span whole = measured_size(tree, id, INFINITY);
        bool fits = whole.left <= room.size[BW_X] + 1e-9 * width;
        content = fits ? whole.right : measured_size(tree, id, room.size[BW_X]).right;
    } else if (tree->nodes[id].end > id + 1) {
        content = ask(tree, id, BW_CONTENT_HEIGHT, room, find_content_height).left;
    }
    return content + bw_both(sizing->padding[BW_Y]);
}

double bw_flex_own_width(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                         double available, double height) {
    if (!isnan(sizing->size[BW_X]))
        return bw_flex_confine(sizing, BW_X, sizing->size[BW_X]);
    const bw_flex_style *style = &tree->nodes[id].style;
    bw_span content = bw_flex_content_widths(tree, id, sizing, height);
    double width = bw_flex_transfer(style, sizing, BW_X, height);
    if (!isnan(width))
        return bw_flex_confine(sizing, BW_X,
                               isnan(sizing->least[BW_X]) ? bw_max(width, content.left) : width);
    width = bw_clamp(available, content.left, content.right);
    return bw_flex_confine(sizing, BW_X, bw_flex_confine_by_ratio(style, sizing, BW_X, width));
}

double bw_flex_own_height(bw_flex_tree *tree, uint32_t id, const bw_flex_sizing *sizing,
                          double width) {
    if (!isnan(sizing->size[BW_Y]))
        return bw_flex_confine(sizing, BW_Y, sizing->size[BW_Y]);
    double height = bw_flex_confine(sizing, BW_Y,
                                    bw_flex_transfer(&tree->nodes[id].style, sizing, BW_Y, width));
    if (isnan(height) || isnan(sizing->least[BW_Y]))
        height = bw_max(height, bw_flex_content_height(tree, id, sizing, width, height));
    return bw_flex_confine(sizing, BW_Y, height);
}

/* That of the first item on a baseline in the top line, or else of the item nearest its start. */
static void find_baseline(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room,
                          double baseline[2]) {
    const bw_flex_style *style = &tree->nodes[parent].style;
    int cross = !style->main_axis;
    uint32_t first = bw_flex_item_from(tree, parent, parent + 1), chosen = 0;
    bw_flex_arrange(tree, parent, room);
    while (style->is_reversed[cross] && tree->items[first].line.end < tree->nodes[parent].end)
        first = tree->items[first].line.end;
    BW_FOR_ITEMS(id, tree, parent, first, tree->items[first].line.end) {
        bool is_on_baseline = bw_flex_is_on_baseline(&tree->nodes[id].style, cross);
        chosen = !chosen || is_on_baseline || style->is_reversed[!cross] ? id : chosen;
        if (is_on_baseline)
            break;
    }
    baseline[0] = tree->items[chosen].at[BW_Y] + bw_flex_baseline(tree, chosen);
}

double bw_flex_baseline(bw_flex_tree *tree, uint32_t id) {
    const bw_flex_item *item = &tree->items[id];
    if (bw_flex_item_from(tree, id, id + 1) == tree->nodes[id].end)
        return item->size[BW_Y];
    return item->sizing.padding[BW_Y][0] +
           ask(tree, id, BW_BASELINE, bw_flex_room_of(item), find_baseline).left;
}

// NOLINTEND(misc-no-recursion)
