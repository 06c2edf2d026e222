/* Text and curves, as tinted masks. A large mark is cut into tiles, and only those in view that an
 * edge crosses need a texture, so the cost follows the length of edge that shows. */
#include "host/window/painter_state.h"

#include <math.h>

static const double STEPS_IN_A_PIXEL = 4; /* a mask serves all the places that round alike */
static const double LARGEST_WHOLE_AREA = 128 * 128, LONGEST_WHOLE_SIDE = 1024;
static const double SHAPE_TILE = 64, TEXT_TILE = 256;
static const double LONGEST_UNCROPPED = 2048;
/* In font sizes: how far glyphs may reach from the baseline and past the ends of the line. */
static const double ASCENT = 1.3, DESCENT = 0.5, OVERHANG = 0.5;

static double stepped(double position) {
    return floor(position * STEPS_IN_A_PIXEL + 0.5) / STEPS_IN_A_PIXEL;
}

/* Positions that the kind does not use are zeroed, as they would tell equal masks apart. */
static void move(boxwood_mark *mark, double dx, double dy) {
    bool has_end = mark->kind != BOXWOOD_MARK_TEXT && mark->kind != BOXWOOD_MARK_CIRCLE;
    bool has_floor = mark->kind == BOXWOOD_MARK_SLOPE;
    mark->x1 = stepped(mark->x1 + dx);
    mark->y1 = stepped(mark->y1 + dy);
    mark->x2 = has_end ? stepped(mark->x2 + dx) : 0;
    mark->y2 = has_end ? stepped(mark->y2 + dy) : 0;
    mark->floor_y1 = has_floor ? stepped(mark->floor_y1 + dy) : 0;
    mark->floor_y2 = has_floor ? stepped(mark->floor_y2 + dy) : 0;
}

static boxwood_rect text_bounds(bw_font *font, const boxwood_mark *mark) {
    double size = mark->font_size, width = bw_font_measure(font, mark->text, size);
    double left = mark->x1 - width * bw_share_before_anchor(mark->align);
    return (boxwood_rect){left - OVERHANG * size, mark->y1 - ASCENT * size,
                          left + width + OVERHANG * size, mark->y1 + DESCENT * size};
}

/* Distances are negative inside. This one is from how far a point lies past two pairs of sides. */
static double distance_past_sides(double x, double y) {
    return x > 0 && y > 0 ? hypot(x, y) : fmax(x, y);
}

/* To a line with square ends that is `half` thick on either side. */
static double distance_to_line(bw_vertex a, bw_vertex b, double half, bw_vertex at) {
    double length = hypot(b.x - a.x, b.y - a.y), x = at.x - a.x, y = at.y - a.y;
    if (length == 0)
        return hypot(x, y);
    double unit_x = (b.x - a.x) / length, unit_y = (b.y - a.y) / length;
    double along = x * unit_x + y * unit_y;
    return distance_past_sides(fmax(-along, along - length), fabs(x * unit_y - y * unit_x) - half);
}

static double distance_to_slope(const bw_fitted_mark *fitted, bw_vertex at) {
    bw_vertex corners[4];
    bw_slope_corners(fitted, corners);
    double least = INFINITY;
    bool inside = at.x > corners[0].x && at.x < corners[1].x;
    for (int i = 0; i < 4; i++) {
        bw_vertex a = corners[i], b = corners[(i + 1) % 4];
        least = fmin(least, distance_to_line(a, b, 0, at));
        inside = inside && (b.x - a.x) * (at.y - a.y) >= (b.y - a.y) * (at.x - a.x);
    }
    return inside ? -least : least;
}

static double distance_to_rounded(const boxwood_mark *mark, bw_vertex at) {
    boxwood_rect box = bw_shape_bounds(mark);
    return distance_past_sides(fmax(box.left - at.x, at.x - box.right) + mark->radius,
                               fmax(box.top - at.y, at.y - box.bottom) + mark->radius) -
           mark->radius;
}

static double distance_to_paint(const bw_fitted_mark *layer, bw_vertex at) {
    const boxwood_mark *mark = &layer->mark;
    double half = mark->stroke_width / 2;
    if (mark->kind == BOXWOOD_MARK_LINE)
        return distance_to_line((bw_vertex){mark->x1, mark->y1}, (bw_vertex){mark->x2, mark->y2},
                                half, at);
    double distance = mark->kind == BOXWOOD_MARK_SLOPE ? distance_to_slope(layer, at)
                                                       : distance_to_rounded(mark, at);
    return mark->fill ? distance : fabs(distance) - half;
}

static void stamp(bw_painter *painter, bw_fitted_mark layer, const boxwood_rect *tile) {
    SDL_Rect to;
    if (!bw_shown_pixels(painter, tile, &to))
        return;
    move(&layer.mark, -tile->left, -tile->top);
    SDL_Texture *mask = bw_texture_for(painter->textures, &layer, (int)(tile->right - tile->left),
                                       (int)(tile->bottom - tile->top));
    if (!mask)
        return;
    boxwood_color color = layer.mark.fill | layer.mark.stroke;
    SDL_SetTextureColorMod(mask, color >> 24, color >> 16 & 0xFF, color >> 8 & 0xFF);
    SDL_SetTextureAlphaMod(mask, bw_alpha(color));
    SDL_Rect from = {to.x - (int)tile->left, to.y - (int)tile->top, to.w, to.h};
    SDL_RenderCopy(painter->renderer, mask, &from, &to);
}

static void paint_tile(bw_painter *painter, const bw_fitted_mark *layer, const boxwood_rect *tile) {
    double distance = 0, reach = SHAPE_TILE * 0.75; /* a little over half the diagonal */
    if (layer->mark.kind != BOXWOOD_MARK_TEXT)
        distance = distance_to_paint(
            layer, (bw_vertex){(tile->left + tile->right) / 2, (tile->top + tile->bottom) / 2});
    if (distance < -reach)
        bw_painter_fill(painter, tile, layer->mark.fill | layer->mark.stroke);
    else if (distance <= reach)
        stamp(painter, *layer, tile);
}

/* The grid moves with the mark, so that panning finds its tiles again. */
static void paint_tiles(bw_painter *painter, const bw_fitted_mark *layer,
                        const boxwood_rect *bounds, const boxwood_rect *seen) {
    double side = layer->mark.kind == BOXWOOD_MARK_TEXT ? TEXT_TILE : SHAPE_TILE;
    double left = floor(seen->left) - fmod(floor(seen->left) - bounds->left, side);
    double top = floor(seen->top) - fmod(floor(seen->top) - bounds->top, side);
    for (int row = 0; top + row * side < seen->bottom; row++)
        for (int column = 0; left + column * side < seen->right; column++) {
            double x = left + column * side, y = top + row * side;
            paint_tile(painter, layer,
                       &(boxwood_rect){x, y, fmin(x + side, bounds->right),
                                       fmin(y + side, bounds->bottom)});
        }
}

/* A layer is a mark with a fill or a stroke, but not both. */
static void paint_layer(bw_painter *painter, const boxwood_mark *mark) {
    boxwood_rect exact =
        mark->kind == BOXWOOD_MARK_TEXT ? text_bounds(painter->font, mark) : bw_shape_bounds(mark);
    double half = mark->stroke_width / 2;
    boxwood_rect bounds = {floor(exact.left - half), floor(exact.top - half),
                           ceil(exact.right + half), ceil(exact.bottom + half)};
    boxwood_rect seen = bw_rect_within(&bounds, &painter->shown);
    if (seen.left >= seen.right || seen.top >= seen.bottom)
        return;
    double width = bounds.right - bounds.left, height = bounds.bottom - bounds.top;
    bw_fitted_mark layer = {*mark, .needs_cropping = fmax(width, height) > LONGEST_UNCROPPED};
    if (width * height <= LARGEST_WHOLE_AREA && fmax(width, height) <= LONGEST_WHOLE_SIDE)
        stamp(painter, layer, &bounds);
    else
        paint_tiles(painter, &layer, &bounds, &seen);
}

void bw_painter_stamp(bw_painter *painter, const bw_fitted_mark *fitted) {
    boxwood_mark outline = fitted->mark;
    outline.clip = NULL;
    move(&outline, fitted->shift_x, fitted->shift_y);
    boxwood_mark inside = outline;
    outline.fill = inside.stroke = 0;
    inside.stroke_width = 0;
    if (inside.fill)
        paint_layer(painter, &inside);
    if (outline.stroke)
        paint_layer(painter, &outline);
}
