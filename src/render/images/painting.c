/* Each part of a file is a surface of its own, so no filter can reach the frame beside it. */
#include "render/common/cache.h"
#include "render/common/cairo_paths.h"
#include "render/common/snapping.h"
#include "render/images/images.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUDGET = 128 << 20 /* bytes */
};

/* In pixels. */
static const double SMALLEST_SIDE = 1e-3, SMALLEST_REPEAT = 1;
/* Past these magnifications Pixman's fixed point shows, so pixels are painted one by one. */
static const double MOST_SHARP_SCALE = 48, MOST_SMOOTH_SCALE = 2048;

bool bw_place_image(const bw_fitted_mark *fitted, bw_image_placing *placing) {
    const boxwood_image *image = fitted->mark.image;
    boxwood_rect box = bw_fitted_bounds(fitted);
    double width = box.right - box.left, height = box.bottom - box.top;
    bool is_tiled = image->tile_width > 0;
    double across = is_tiled ? fmax(image->tile_width, SMALLEST_REPEAT) : width;
    double down = is_tiled ? fmax(image->tile_height, SMALLEST_REPEAT) : height;
    *placing = (bw_image_placing){width, height, across, down,
                                  .part = {image->flip_x ? -across : across, 0, 0,
                                           image->flip_y ? -down : down, image->flip_x ? across : 0,
                                           image->flip_y ? down : 0}};
    double cosine = cos(fitted->mark.angle), sine = sin(fitted->mark.angle);
    if (bw_quarter_turns(fitted->mark.angle) >= 0) {
        cosine = round(cosine);
        sine = round(sine);
    }
    placing->box = (cairo_matrix_t){cosine,
                                    sine,
                                    -sine,
                                    cosine,
                                    box.left + (width * (1 - cosine) + height * sine) / 2,
                                    box.top + (height * (1 - cosine) - width * sine) / 2};
    return image->file->pixels && fitted->mark.fill && fmin(width, height) >= SMALLEST_SIDE;
}

/* As 0xRRGGBBAA. */
static boxwood_color tinted(uint32_t pixel, boxwood_color tint) {
    boxwood_color color = pixel << 8 | pixel >> 24, result = 0;
    for (int shift = 0; shift < 32; shift += 8)
        result |= ((color >> shift & 0xFF) * (tint >> shift & 0xFF) + 0x7F) / 0xFF << shift;
    return result;
}

static uint32_t premultiplied(uint32_t pixel, uint32_t tint) {
    uint32_t alpha = pixel >> 24;
    if (tint != BW_NO_TINT)
        pixel = tinted(pixel, tint << 8) >> 8;
    if (alpha != 0xFF)
        pixel = tinted(pixel, alpha * 0x01010100) >> 8;
    return alpha << 24 | (pixel & 0xFFFFFF);
}

static bool attach(cairo_surface_t *surface, const char *type, const void *bytes, size_t length) {
    unsigned char *copy = malloc(length);
    if (!copy)
        return false;
    memcpy(copy, bytes, length);
    if (cairo_surface_set_mime_data(surface, type, copy, length, free, copy) ==
        CAIRO_STATUS_SUCCESS)
        return true;
    free(copy);
    return false;
}

static bool attach_jpeg(void *surface, const char *bytes, size_t length) {
    return attach(surface, CAIRO_MIME_TYPE_JPEG, bytes, length);
}

static cairo_surface_t *copy_part(const boxwood_image *image, const bw_part_key *key) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    uint32_t *out = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int y = 0; out && y < image->height; y++) {
        const uint32_t *in = bw_pixel_of_part(image, 0, y);
        for (int x = 0; x < image->width; x++)
            *out++ = premultiplied(in[x], key->tint);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* A PDF holds a part once by its id, even if the cache has let go of it, and a photo as JPEG. */
static void prepare_for_paper(cairo_surface_t *surface, const boxwood_image *image,
                              const bw_part_key *key) {
    const unsigned char *id;
    unsigned long length;
    cairo_surface_get_mime_data(surface, CAIRO_MIME_TYPE_UNIQUE_ID, &id, &length);
    if (!id && attach(surface, CAIRO_MIME_TYPE_UNIQUE_ID, key, sizeof *key) &&
        key->tint == BW_NO_TINT && strcmp(image->file->type, "image/jpeg") == 0)
        bw_encode_part(image, attach_jpeg, surface);
}

static void release_surface(void *surface) {
    cairo_surface_destroy(surface);
}

static cairo_surface_t *find_part(const boxwood_mark *mark, bool is_for_paper) {
    static bw_cache parts = {BUDGET, .release = release_surface};
    bw_part_key key = bw_key_of_part(mark->image, mark->fill >> 8);
    cairo_surface_t *surface = bw_cache_find(&parts, &key, sizeof key);
    if (!surface)
        surface = bw_cache_add(&parts, &key, sizeof key, copy_part(mark->image, &key),
                               (size_t)key.width * key.height * sizeof(uint32_t));
    if (surface && is_for_paper)
        prepare_for_paper(surface, mark->image, &key);
    return surface;
}

static void add_placed_rect(cairo_t *cairo, const cairo_matrix_t *placing, boxwood_rect rect,
                            const boxwood_rect *view) {
    bw_vertex corners[] = {{rect.left, rect.top},
                           {rect.right, rect.top},
                           {rect.right, rect.bottom},
                           {rect.left, rect.bottom}};
    for (int i = 0; i < 4; i++)
        cairo_matrix_transform_point(placing, &corners[i].x, &corners[i].y);
    bw_fitted_mark quadrangle = bw_fit_quadrangle(corners);
    bw_add_outline(cairo, &quadrangle, view);
}

static int wrapped(double position, int size) {
    return (int)bw_clamp_between(position - floor(position / size) * size, 0, size - 1);
}

/* `to_part` and `from_part` go between the picture's pixels and the part's. */
static void paint_each_pixel(cairo_t *cairo, const boxwood_mark *mark,
                             const cairo_matrix_t *to_part, const cairo_matrix_t *from_part,
                             const boxwood_rect *view) {
    boxwood_rect seen = {INFINITY, INFINITY, -INFINITY, -INFINITY}, clip;
    cairo_clip_extents(cairo, &clip.left, &clip.top, &clip.right, &clip.bottom);
    for (int i = 0; i < 4; i++) {
        double x = i & 1 ? clip.right : clip.left, y = i & 2 ? clip.bottom : clip.top;
        cairo_matrix_transform_point(to_part, &x, &y);
        seen = (boxwood_rect){fmin(seen.left, floor(x)), fmin(seen.top, floor(y)),
                              fmax(seen.right, ceil(x)), fmax(seen.bottom, ceil(y))};
    }
    const boxwood_image *image = mark->image;
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE); /* or seams would show */
    for (int row = 0; row < seen.bottom - seen.top; row++)
        for (int column = 0; column < seen.right - seen.left; column++) {
            double x = seen.left + column, y = seen.top + row;
            uint32_t pixel =
                *bw_pixel_of_part(image, wrapped(x, image->width), wrapped(y, image->height));
            bw_set_color(cairo, tinted(pixel, mark->fill));
            add_placed_rect(cairo, from_part, (boxwood_rect){x, y, x + 1, y + 1}, view);
            cairo_fill(cairo);
        }
}

static bool paint_part(cairo_t *cairo, const boxwood_mark *mark, cairo_matrix_t to_part) {
    const boxwood_image *image = mark->image;
    cairo_surface_t *part = find_part(mark, !bw_has_pixels(cairo));
    if (!part)
        return false;
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(part);
    if (image->tile_width > 0) {
        to_part.x0 = fmod(to_part.x0, image->width);
        to_part.y0 = fmod(to_part.y0, image->height);
        cairo_pattern_set_extend(pattern, CAIRO_EXTEND_REPEAT);
    } else if (bw_has_pixels(cairo)) { /* on paper, each use would get a padded copy */
        cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    }
    cairo_pattern_set_matrix(pattern, &to_part);
    cairo_pattern_set_filter(pattern, image->smooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_set_source(cairo, pattern);
    cairo_paint_with_alpha(cairo, bw_alpha(mark->fill) / 255.0);
    cairo_pattern_destroy(pattern);
    return true;
}

const char *bw_paint_image(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view) {
    const boxwood_image *image = fitted->mark.image;
    bw_image_placing placing;
    if (!bw_place_image(fitted, &placing))
        return NULL;
    cairo_matrix_t from_part, to_part;
    cairo_matrix_multiply(&from_part, &placing.part, &placing.box);
    cairo_matrix_scale(&from_part, 1.0 / image->width, 1.0 / image->height);
    to_part = from_part;
    if (cairo_matrix_invert(&to_part) != CAIRO_STATUS_SUCCESS)
        return NULL;
    cairo_save(cairo);
    bw_fitted_mark cut;
    if (bw_fit_cut(fitted, &cut)) {
        bw_add_outline(cairo, &cut, view);
        cairo_clip(cairo);
    }
    add_placed_rect(cairo, &placing.box, (boxwood_rect){0, 0, placing.width, placing.height}, view);
    cairo_clip(cairo);
    double scale = fmin(placing.repeat_width / image->width, placing.repeat_height / image->height);
    bool is_painted = true;
    if (scale > (image->smooth || !bw_has_pixels(cairo) ? MOST_SMOOTH_SCALE : MOST_SHARP_SCALE))
        paint_each_pixel(cairo, &fitted->mark, &to_part, &from_part, view);
    else
        is_painted = paint_part(cairo, &fitted->mark, to_part);
    cairo_restore(cairo);
    return is_painted ? NULL : "out of memory";
}
