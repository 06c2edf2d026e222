/* Text, curves and cut images. A large mark is cut into tiles, and of a shape only those in view
 * that an edge crosses need a texture, so the cost follows the length of edge that shows. A shape's
 * texture is white, and serves every colour. */
#include "host/painter/canvas.h"
#include "render/common/digest.h"
#include "render/paint.h"
#include "render/text/text.h"

static const double STEPS_IN_A_PIXEL = 4; /* a texture serves all the places that round alike */
static const double LARGEST_WHOLE_AREA = 128 * 128, LONGEST_WHOLE_SIDE = 1024;
static const double SHAPE_TILE = 64, OTHER_TILE = 256;
static const double LONGEST_UNCROPPED = 2048;

enum {
    MOST_CORNERS_MEASURED = 512 /* beyond them, every tile is painted */
};

/* A mark with a fill or a stroke, but not both. */
typedef struct layer {
    bw_fitted_mark fitted;
    boxwood_color tint;
    boxwood_rect bounds; /* in whole pixels */
    uint64_t digest;     /* of how it lies in them */
} layer;

static bool is_shape(const boxwood_mark *mark) {
    return mark->kind != BOXWOOD_MARK_TEXT && mark->kind != BOXWOOD_MARK_IMAGE;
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

static double distance_to_legs(const bw_fitted_mark *fitted, double half, bw_vertex at) {
    double least = INFINITY;
    int winding = 0;
    size_t count = bw_mark_corner_count(&fitted->mark);
    for (size_t i = 0; i + !bw_is_closed(&fitted->mark) < count; i++) {
        bw_vertex a = bw_mark_corner(fitted, i),
                  b = bw_mark_corner(fitted, i + 1 < count ? i + 1 : 0);
        least = fmin(least, distance_to_line(a, b, half, at));
        if ((a.y <= at.y) != (b.y <= at.y) && a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x) > at.x)
            winding += a.y < b.y ? 1 : -1;
    }
    return fitted->mark.fill && winding != 0 ? -least : least;
}

static double distance_to_rounded(const bw_fitted_mark *fitted, bw_vertex at) {
    boxwood_rect box = bw_fitted_bounds(fitted);
    double radius = fitted->mark.radius;
    return distance_past_sides(fmax(box.left - at.x, at.x - box.right) + radius,
                               fmax(box.top - at.y, at.y - box.bottom) + radius) -
           radius;
}

/* It errs towards 0, which asks for a texture. */
static double distance_to_paint(const bw_fitted_mark *fitted, bw_vertex at) {
    const boxwood_mark *mark = &fitted->mark;
    double half = mark->stroke_width / 2, distance;
    if (bw_is_box_or_circle(mark))
        distance = mark->fill ? distance_to_rounded(fitted, at)
                              : fabs(distance_to_rounded(fitted, at)) - half;
    else
        distance = distance_to_legs(fitted, half, at);
    if (mark->fill || (!mark->line_style && !mark->points && mark->kind != BOXWOOD_MARK_SLOPE))
        return distance;
    bool is_solid = fitted->line.dash_count == 0 && !bw_is_box_or_circle(mark);
    return distance < 0 && is_solid ? distance : fmax(distance - bw_stroke_reach(fitted), 0);
}

static uint32_t unpremultiplied(uint32_t pixel) {
    uint32_t alpha = pixel >> 24, result = pixel & 0xFF000000;
    for (int shift = 0; shift < 24 && alpha > 0; shift += 8)
        result |= SDL_min(((pixel >> shift & 0xFF) * 0xFF + alpha / 2) / alpha, 0xFF) << shift;
    return result;
}

static SDL_Texture *paint_texture(const bw_painter *painter, const layer *self,
                                  const boxwood_rect *tile, int width, int height) {
    bw_fitted_mark moved = self->fitted;
    moved.shift_x -= tile->left;
    moved.shift_y -= tile->top;
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cairo = cairo_create(surface);
    bool is_painted = !bw_paint_mark(cairo, &moved, &(boxwood_rect){0, 0, width, height});
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    bool is_white = is_shape(&moved.mark);
    for (int i = 0; is_painted && i < width * height; i++)
        pixels[i] = is_white ? pixels[i] | 0xFFFFFF : unpremultiplied(pixels[i]);
    SDL_Texture *texture =
        is_painted ? bw_create_texture(painter, pixels, width, height, width) : NULL;
    cairo_surface_destroy(surface);
    return texture;
}

static void stamp(bw_painter *painter, const layer *self, const boxwood_rect *tile) {
    SDL_Rect to;
    if (!bw_shown_pixels(painter, tile, &to))
        return;
    int width = (int)(tile->right - tile->left), height = (int)(tile->bottom - tile->top);
    uint64_t key = bw_digest_word(self->digest, (uint64_t)width << 32 | (unsigned)height);
    key = bw_digest_number(bw_digest_number(key, tile->left - self->bounds.left),
                           tile->top - self->bounds.top);
    SDL_Texture *texture = bw_cache_find(&painter->stamps, &key, sizeof key);
    if (!texture)
        texture = bw_cache_add(&painter->stamps, &key, sizeof key,
                               paint_texture(painter, self, tile, width, height),
                               bw_texture_cost(width, height));
    if (!texture)
        return;
    bw_tint_texture(texture, self->tint);
    SDL_Rect from = {to.x - (int)tile->left, to.y - (int)tile->top, to.w, to.h};
    SDL_RenderCopy(painter->renderer, texture, &from, &to);
}

/* The grid moves with the mark, so that panning finds its tiles again. */
static void paint_tiles(bw_painter *painter, const layer *self, const boxwood_rect *seen) {
    const boxwood_rect *bounds = &self->bounds;
    bool is_measured =
        is_shape(&self->fitted.mark) && self->fitted.mark.point_count <= MOST_CORNERS_MEASURED;
    double side = is_measured ? SHAPE_TILE : OTHER_TILE;
    double reach = side * 0.75; /* a little over half the diagonal */
    double left = floor(seen->left) - fmod(floor(seen->left) - bounds->left, side);
    double top = floor(seen->top) - fmod(floor(seen->top) - bounds->top, side);
    for (int row = 0; top + row * side < seen->bottom; row++)
        for (int column = 0; left + column * side < seen->right; column++) {
            double x = left + column * side, y = top + row * side;
            boxwood_rect tile = {x, y, fmin(x + side, bounds->right),
                                 fmin(y + side, bounds->bottom)};
            bw_vertex middle = {(tile.left + tile.right) / 2, (tile.top + tile.bottom) / 2};
            double distance = is_measured ? distance_to_paint(&self->fitted, middle) : 0;
            if (distance < -reach)
                bw_fill_rect(painter, &tile, self->tint);
            else if (distance <= reach)
                stamp(painter, self, &tile);
        }
}

static boxwood_rect bounds_of(const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    if (is_shape(mark))
        return bw_grown_rect(bw_fitted_bounds(fitted), bw_stroke_reach(fitted));
    bool is_text = mark->kind == BOXWOOD_MARK_TEXT;
    boxwood_rect level = is_text ? bw_level_text_bounds(fitted) : bw_fitted_bounds(fitted);
    bw_vertex anchor = {mark->x1 + fitted->shift_x, mark->y1 + fitted->shift_y};
    bw_vertex middle = {(level.left + level.right) / 2, (level.top + level.bottom) / 2};
    return bw_turned_bounds(&level, mark->angle, is_text ? anchor : middle);
}

static void paint_layer(bw_painter *painter, const bw_fitted_mark *fitted, boxwood_color tint) {
    boxwood_rect exact = bounds_of(fitted);
    layer self = {
        *fitted, tint,
        .bounds = {floor(exact.left), floor(exact.top), ceil(exact.right), ceil(exact.bottom)}};
    boxwood_rect seen = bw_rect_within(&self.bounds, &painter->shown);
    if (seen.left >= seen.right || seen.top >= seen.bottom)
        return;
    self.digest = bw_digest_mark(0, &fitted->mark, self.bounds.left - fitted->shift_x,
                                 self.bounds.top - fitted->shift_y);
    double width = self.bounds.right - self.bounds.left,
           height = self.bounds.bottom - self.bounds.top;
    self.fitted.needs_cropping = fmax(width, height) > LONGEST_UNCROPPED;
    if (width * height <= LARGEST_WHOLE_AREA && fmax(width, height) <= LONGEST_WHOLE_SIDE)
        stamp(painter, &self, &self.bounds);
    else
        paint_tiles(painter, &self, &seen);
}

static double step_from(double position) {
    return floor(position * STEPS_IN_A_PIXEL + 0.5) / STEPS_IN_A_PIXEL - position;
}

void bw_stamp_mark(bw_painter *painter, const bw_fitted_mark *fitted) {
    const boxwood_color white = 0xFFFFFFFF, fill = fitted->mark.fill, stroke = fitted->mark.stroke;
    bw_fitted_mark own = *fitted;
    boxwood_mark *mark = &own.mark;
    mark->clip = NULL;
    own.shift_x += step_from(mark->x1);
    own.shift_y += step_from(mark->y1);
    mark->stroke = 0;
    mark->stroke_width = 0;
    mark->fill = is_shape(mark) ? white : fill | 0xFF;
    if (fill || mark->spans)
        paint_layer(painter, &own, is_shape(mark) ? fill : mark->spans ? white : fill | 0xFFFFFF00);
    mark->fill = 0;
    mark->stroke = white;
    mark->stroke_width = fitted->mark.stroke_width;
    if (stroke)
        paint_layer(painter, &own, stroke);
}
