/* Breaks a container's items into lines, and shares out each line's length among them. */
#include "layout/flex/tree.h"

// NOLINTBEGIN(misc-no-recursion): as deep as the tree.

/* What the content asks for on the main axis, as the least and the most. With an aspect ratio, a
 * cross size counts too, unless it only follows from the main size. */
static bw_span content_size(bw_flex_tree *tree, uint32_t id, int main, double cross_size,
                            bool follows) {
    const bw_flex_style *style = &tree->nodes[id].style;
    const bw_flex_sizing *sizing = &tree->items[id].sizing;
    double transferred = bw_flex_transfer(style, sizing, main, cross_size);
    bw_span size;
    if (main == BW_X)
        size = bw_flex_content_widths(tree, id, sizing, cross_size);
    else
        size.left = size.right = bw_flex_content_height(tree, id, sizing, cross_size, NAN);
    if (!isnan(transferred))
        size = (bw_span){follows ? size.left : bw_max(size.left, transferred), transferred};
    return (bw_span){bw_flex_confine_by_ratio(style, sizing, main, size.left),
                     bw_flex_confine_by_ratio(style, sizing, main, size.right)};
}

static double confine_main(const bw_flex_item *item, int main, double size) {
    return bw_max(item->least_main_size, bw_min(size, item->sizing.most[main]));
}

static void prepare_item(bw_flex_tree *tree, uint32_t id, const bw_flex_style *container,
                         const bw_flex_room *room) {
    const bw_flex_style *style = &tree->nodes[id].style;
    bw_flex_item *item = &tree->items[id];
    const bw_flex_sizing *sizing = &item->sizing;
    int main = container->main_axis, cross = !main;
    item->sizing = bw_flex_sizing_of(style, room->size);
    double across = room->size[cross] - bw_both(sizing->margin[cross]);
    bool fills = !container->wraps && bw_flex_stretches(style, cross);
    double cross_size = bw_flex_confine(sizing, cross, fills ? across : sizing->size[cross]);
    bool follows = isnan(cross_size) && !isnan(sizing->size[main]);
    if (main == BW_Y && isnan(cross_size))
        cross_size = bw_flex_own_width(tree, id, sizing, bw_or_else(across, INFINITY),
                                       bw_flex_confine(sizing, BW_Y, sizing->size[BW_Y]));
    double base = isnan(style->basis.amount) ? sizing->size[main]
                                             : bw_flex_resolve(style->basis, room->size[main]);
    item->has_definite_height =
        main == BW_X ? !isnan(cross_size) : !isnan(base) || !isnan(room->size[BW_Y]);
    item->least_main_size = sizing->least[main];
    if (isnan(base) || isnan(item->least_main_size)) {
        bw_span content = content_size(tree, id, main, cross_size, follows);
        base = bw_or_else(base, content.right);
        item->least_main_size =
            bw_or_else(item->least_main_size,
                       bw_min(bw_min(sizing->size[main], content.left), sizing->most[main]));
    }
    item->base_size = bw_max(base, bw_both(sizing->padding[main]));
    item->least_main_size = bw_max(item->least_main_size, bw_both(sizing->padding[main]));
    item->size[main] = confine_main(item, main, item->base_size);
    item->size[cross] = cross_size;
}

void bw_flex_prepare_items(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room) {
    BW_FOR_ITEMS(id, tree, parent, parent + 1, tree->nodes[parent].end) {
        prepare_item(tree, id, &tree->nodes[parent].style, room);
    }
}

/* Gives the length of the longest line. */
static double break_lines(bw_flex_tree *tree, uint32_t parent, double limit, double gap) {
    const bw_flex_node *node = &tree->nodes[parent];
    bw_flex_line *line = NULL;
    double length = 0, longest = 0;
    BW_FOR_ITEMS(id, tree, parent, parent + 1, node->end) {
        double size = bw_flex_outer_size(&tree->items[id], node->style.main_axis);
        if (line && !(node->style.wraps && length + gap + size > limit * (1 + 1e-9))) {
            length += gap + size;
            continue;
        }
        if (line)
            line->end = id;
        longest = bw_max(longest, length);
        line = &tree->items[id].line;
        *line = (bw_flex_line){.end = node->end};
        length = size;
    }
    return bw_max(longest, length);
}

typedef struct flexing {
    bw_flex_tree *tree;
    uint32_t parent, first, end;
    int main;
    double length; /* of the line, without its gaps */
    bool grows;
} flexing;

static double factor_of(const flexing *self, uint32_t id) {
    const bw_flex_style *style = &self->tree->nodes[id].style;
    return self->grows ? style->grow : style->shrink;
}

static double weight_of(const flexing *self, uint32_t id) {
    const bw_flex_item *item = &self->tree->items[id];
    return factor_of(self, id) *
           (self->grows ? 1 : item->base_size - bw_both(item->sizing.padding[self->main]));
}

static double free_space_of(const flexing *self) {
    double free = self->length;
    BW_FOR_ITEMS(id, self->tree, self->parent, self->first, self->end) {
        const bw_flex_item *item = &self->tree->items[id];
        free -= (item->is_frozen ? item->size[self->main] : item->base_size) +
                bw_both(item->sizing.margin[self->main]);
    }
    return free;
}

/* One round of 9.7. False once all sizes are final. */
static bool share_out(const flexing *self, double first_free_space) {
    bw_flex_item *items = self->tree->items;
    double free = free_space_of(self), factors = 0, weights = 0, violation = 0;
    BW_FOR_ITEMS(id, self->tree, self->parent, self->first, self->end) {
        factors += items[id].is_frozen ? 0 : factor_of(self, id);
        weights += items[id].is_frozen ? 0 : weight_of(self, id);
    }
    if (factors < 1 && fabs(first_free_space * factors) < fabs(free))
        free = first_free_space * factors;
    double unit = weights > 0 && (free > 0) == self->grows ? free / weights : 0;
    BW_FOR_ITEMS(id, self->tree, self->parent, self->first, self->end) {
        if (items[id].is_frozen)
            continue;
        double target = items[id].base_size + unit * weight_of(self, id);
        items[id].size[self->main] = confine_main(&items[id], self->main, target);
        violation += items[id].size[self->main] - target;
    }
    bool froze = false;
    BW_FOR_ITEMS(id, self->tree, self->parent, self->first, self->end) {
        double target = items[id].base_size + unit * weight_of(self, id);
        if (!items[id].is_frozen && (items[id].size[self->main] - target) * violation > 0)
            froze = items[id].is_frozen = true;
    }
    return froze;
}

static void flex_line(flexing self, double gap) {
    bw_flex_item *items = self.tree->items;
    double used = 0;
    BW_FOR_ITEMS(id, self.tree, self.parent, self.first, self.end) {
        used += bw_flex_outer_size(&items[id], self.main);
        self.length -= id == self.first ? 0 : gap;
    }
    self.grows = used < self.length;
    BW_FOR_ITEMS(id, self.tree, self.parent, self.first, self.end) {
        double change = items[id].size[self.main] - items[id].base_size;
        items[id].is_frozen = factor_of(&self, id) == 0 || (self.grows ? change < 0 : change > 0);
    }
    double free = free_space_of(&self);
    while (share_out(&self, free) && bw_job_goes_on(&self.tree->job, self.end - self.first))
        continue;
}

static void find_cross_size(bw_flex_tree *tree, uint32_t id, int cross, const bw_flex_room *room,
                            bool is_single_line) {
    const bw_flex_style *style = &tree->nodes[id].style;
    bw_flex_item *item = &tree->items[id];
    if (cross == BW_Y && isnan(item->size[BW_Y]))
        item->size[BW_Y] = bw_flex_own_height(tree, id, &item->sizing, item->size[BW_X]);
    else if (cross == BW_X && !isnan(room->size[BW_X]) && item->has_definite_height &&
             !(is_single_line && bw_flex_stretches(style, BW_X)))
        item->size[BW_X] = bw_flex_own_width(tree, id, &item->sizing,
                                             room->size[BW_X] - bw_both(item->sizing.margin[BW_X]),
                                             item->size[BW_Y]);
    item->has_definite_height |= style->aspect_ratio > 0;
}

static double size_line(bw_flex_tree *tree, uint32_t parent, uint32_t first,
                        const bw_flex_room *room) {
    const bw_flex_style *container = &tree->nodes[parent].style;
    bw_flex_line *line = &tree->items[first].line;
    int cross = !container->main_axis;
    double descent = -INFINITY;
    line->ascent = -INFINITY;
    BW_FOR_ITEMS(id, tree, parent, first, line->end) {
        bw_flex_item *item = &tree->items[id];
        find_cross_size(tree, id, cross, room, !container->wraps);
        double outer = bw_flex_outer_size(item, cross);
        if (bw_flex_is_on_baseline(&tree->nodes[id].style, cross)) {
            double above = item->sizing.margin[BW_Y][0] + bw_flex_baseline(tree, id);
            item->ascent = container->is_reversed[BW_Y] ? outer - above : above;
            line->ascent = bw_max(line->ascent, item->ascent);
            descent = bw_max(descent, outer - item->ascent);
        }
        line->cross_size = bw_max(bw_max(line->cross_size, outer), line->ascent + descent);
    }
    return line->cross_size;
}

double bw_flex_size_items(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room, int axis) {
    const bw_flex_node *node = &tree->nodes[parent];
    int main = node->style.main_axis;
    double gap = bw_flex_gap(&node->style, room, main), across = 0;
    bw_flex_prepare_items(tree, parent, room);
    double longest =
        break_lines(tree, parent, main == BW_X ? room->size[BW_X] : room->most_height, gap);
    if (axis == main)
        return longest;
    double length =
        main == BW_X ? room->size[BW_X] : bw_clamp(longest, room->least_height, room->most_height);
    for (uint32_t first = bw_flex_item_from(tree, parent, parent + 1), end; first < node->end;
         first = end) {
        end = tree->items[first].line.end;
        flex_line((flexing){tree, parent, first, end, main, .length = length}, gap);
        across += size_line(tree, parent, first, room) +
                  (end < node->end ? bw_flex_gap(&node->style, room, axis) : 0);
    }
    return across;
}

// NOLINTEND(misc-no-recursion)
