/* Decodes and paints images. A file's pixels are 0xAARRGGBB, not premultiplied, and upright. */
#ifndef BW_RENDER_IMAGES_IMAGES_H
#define BW_RENDER_IMAGES_IMAGES_H

#include "render/common/fitting.h"

#include <cairo.h>

/* Fits boxwood_options. */
const char *bw_decode_image(void *user, const boxwood_file *file, uint32_t *pixels);

/* Gives the part that the image shows to `write`, as a file of the same type. The
 * whole of an ordinary file is its own bytes. Returns NULL, or why it failed. */
const char *bw_encode_part(const boxwood_image *image, boxwood_writer *write, void *user);

/* Tells parts apart. A tint is 0xRRGGBB. */
typedef struct bw_part_key {
    uint64_t file;
    int32_t x, y, width, height;
    uint32_t tint, is_transposed;
} bw_part_key;

enum {
    BW_NO_TINT = 0xFFFFFF
};

static inline bw_part_key bw_key_of_part(const boxwood_image *image, uint32_t tint) {
    return (bw_part_key){image->file->id, image->x, image->y, image->width, image->height, tint, 0};
}

static inline const uint32_t *bw_pixel_of_part(const boxwood_image *image, int x, int y) {
    return image->file->pixels + (size_t)(image->y + y) * image->file->width + image->x + x;
}

/* Where an image mark's box lies, and where the part lies in that box. */
typedef struct bw_image_placing {
    double width, height;
    double repeat_width, repeat_height; /* the same, unless it is tiled */
    cairo_matrix_t box;                 /* from the box's own corner to the picture */
    cairo_matrix_t part;                /* from a square of side 1 to the box */
} bw_image_placing;

/* False if nothing of it can show. */
bool bw_place_image(const bw_fitted_mark *fitted, bw_image_placing *placing);

/* Returns NULL, or why it failed. */
const char *bw_paint_image(cairo_t *cairo, const bw_fitted_mark *fitted, const boxwood_rect *view);

typedef const char *bw_mark_taker(void *user, const boxwood_mark *mark);

/* For output without pixels. Gives `take` each mark, with a level's tiles joined into few images,
 * until it returns why it failed. */
const char *bw_take_seamless_marks(const boxwood_drawing *drawing, bw_mark_taker *take, void *user);

#endif
