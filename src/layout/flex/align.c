/* Places lines in their container, and items in their lines. Distances run with the flow, and are
 * mirrored last where that is reversed. */
#include "layout/flex/tree.h"

// NOLINTBEGIN(misc-no-recursion): as deep as the tree.

double bw_flex_share_before(bw_flex_alignment alignment, bool is_reversed) {
    switch (alignment) {
    case BW_ALIGN_STRETCH:
    case BW_ALIGN_FLEX_START:
    case BW_ALIGN_BASELINE:
    case BW_ALIGN_SPACE_BETWEEN:
        return 0;
    case BW_ALIGN_FLEX_END:
        return 1;
    case BW_ALIGN_START:
        return is_reversed;
    case BW_ALIGN_END:
        return !is_reversed;
    case BW_ALIGN_CENTER:
    case BW_ALIGN_SPACE_AROUND:
    case BW_ALIGN_SPACE_EVENLY:
        break;
    }
    return 0.5;
}

typedef struct spacing {
    double before, between;
} spacing;

static spacing distribute(bw_flex_alignment alignment, bool is_reversed, double free,
                          double count) {
    if (alignment == BW_ALIGN_SPACE_BETWEEN && free > 0 && count > 1)
        return (spacing){0, free / (count - 1)};
    if (alignment == BW_ALIGN_SPACE_AROUND && free > 0)
        return (spacing){free / count / 2, free / count};
    if (alignment == BW_ALIGN_SPACE_EVENLY && free > 0)
        return (spacing){free / (count + 1), free / (count + 1)};
    bool overflows = alignment == BW_ALIGN_SPACE_AROUND || alignment == BW_ALIGN_SPACE_EVENLY;
    return (spacing){
        free * bw_flex_share_before(overflows ? BW_ALIGN_START : alignment, is_reversed), 0};
}

typedef struct arrangement {
    bw_flex_tree *tree;
    uint32_t parent;
    const bw_flex_style *style;
    const bw_flex_room *room;
    double size[2];
} arrangement;

/* For a margin box, auto margins included. */
static double mirrored(const arrangement *self, int axis, double at, double size) {
    return self->style->is_reversed[axis] ? self->size[axis] - at - size : at;
}

static void justify_line(const arrangement *self, uint32_t first) {
    bw_flex_tree *tree = self->tree;
    int main = self->style->main_axis;
    uint32_t end = tree->items[first].line.end;
    double gap = bw_flex_gap(self->style, self->room, main), free = self->size[main] + gap;
    double count = 0, auto_count = 0;
    BW_FOR_ITEMS(id, tree, self->parent, first, end) {
        free -= bw_flex_outer_size(&tree->items[id], main) + gap;
        auto_count += bw_flex_is_auto(&tree->nodes[id].style, main, 0) +
                      bw_flex_is_auto(&tree->nodes[id].style, main, 1);
        count++;
    }
    double auto_margin = auto_count > 0 && free > 0 ? free / auto_count : 0;
    spacing space = distribute(self->style->justify_content, self->style->is_reversed[main],
                               auto_margin > 0 ? 0 : free, count);
    BW_FOR_ITEMS(id, tree, self->parent, first, end) {
        bw_flex_item *item = &tree->items[id];
        double before = bw_flex_is_auto(&tree->nodes[id].style, main, 0) * auto_margin;
        double size = before + bw_flex_outer_size(item, main) +
                      bw_flex_is_auto(&tree->nodes[id].style, main, 1) * auto_margin;
        item->at[main] =
            mirrored(self, main, space.before, size) + before + item->sizing.margin[main][0];
        space.before += size + gap + space.between;
    }
}

static void align_item(const arrangement *self, uint32_t id, const bw_flex_line *line,
                       double line_start) {
    const bw_flex_style *style = &self->tree->nodes[id].style;
    bw_flex_item *item = &self->tree->items[id];
    int cross = !self->style->main_axis;
    bool is_reversed = self->style->is_reversed[cross];
    if (bw_flex_stretches(style, cross)) {
        item->size[cross] = bw_flex_confine(&item->sizing, cross,
                                            line->cross_size - bw_both(item->sizing.margin[cross]));
        item->has_definite_height |= cross == BW_Y;
    }
    double outer = bw_flex_outer_size(item, cross), free = line->cross_size - outer;
    double before = free * bw_flex_share_before(style->align_self, is_reversed);
    if (bw_flex_has_auto_margin(style, cross)) {
        before = bw_max(free, 0) * bw_flex_is_auto(style, cross, 0) /
                 (1 + bw_flex_is_auto(style, cross, 1));
        before = is_reversed ? free - before : before;
    } else if (bw_flex_is_on_baseline(style, cross)) {
        before = line->ascent - item->ascent;
    }
    item->at[cross] =
        mirrored(self, cross, line_start + before, outer) + item->sizing.margin[cross][0];
}

void bw_flex_arrange(bw_flex_tree *tree, uint32_t parent, const bw_flex_room *room) {
    const bw_flex_style *style = &tree->nodes[parent].style;
    arrangement self = {tree, parent, style, room, {room->size[BW_X], room->most_height}};
    int cross = !style->main_axis;
    uint32_t start = bw_flex_item_from(tree, parent, parent + 1), end = tree->nodes[parent].end;
    double free = self.size[cross] - bw_flex_size_items(tree, parent, room, cross), count = 0;
    for (uint32_t first = start; first < end; first = tree->items[first].line.end)
        count++;
    bool stretches = !style->wraps || (style->align_content == BW_ALIGN_STRETCH && free > 0);
    spacing space =
        distribute(style->align_content, style->is_reversed[cross], stretches ? 0 : free, count);
    for (uint32_t first = start; first < end; first = tree->items[first].line.end) {
        bw_flex_line *line = &tree->items[first].line;
        line->cross_size =
            style->wraps ? line->cross_size + (stretches ? free / count : 0) : self.size[cross];
        justify_line(&self, first);
        BW_FOR_ITEMS(id, tree, parent, first, line->end) {
            align_item(&self, id, line, space.before);
        }
        space.before += line->cross_size + bw_flex_gap(style, room, cross) + space.between;
    }
}

// NOLINTEND(misc-no-recursion)
