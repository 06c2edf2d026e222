/* A viewer smooths the edges of each image, so at most zooms the background would show between two
 * tiles. Tiles that follow each other on one grid of pixels therefore become one image. */
#include "render/common/digest.h"
#include "render/common/snapping.h"
#include "render/images/images.h"

static const double MOST_PIXELS = 32 << 20, LONGEST_SIDE = 16384;
static const double LEAST_COVERED_SHARE = 1.0 / 256; /* emptier ones cost more than they mend */
static const double ROUNDING = 1e-3;                 /* in a tile's pixels */

typedef struct mosaic {
    double x, y, pixel; /* a point of its grid, and the grid's step */
    boxwood_rect box;   /* on that grid */
    double covered;     /* by tiles, in its pixels */
    size_t first, end;  /* its marks */
} mosaic;

static bool is_whole(double number) {
    return fabs(number - round(number)) < ROUNDING;
}

/* Gives the mark in the mosaic's pixels, and the box that it covers. False if it is no tile that
 * lies on them. */
static bool place_on_grid(const mosaic *grid, boxwood_mark *mark, boxwood_rect *box) {
    int turns = bw_quarter_turns(mark->angle);
    if (!mark->image || !mark->image->is_tile || mark->name || mark->clip || turns < 0)
        return false;
    mark->x1 = (mark->x1 - grid->x) / grid->pixel;
    mark->y1 = (mark->y1 - grid->y) / grid->pixel;
    mark->x2 = (mark->x2 - grid->x) / grid->pixel;
    mark->y2 = (mark->y2 - grid->y) / grid->pixel;
    boxwood_mark turned = *mark;
    if (turns % 2 == 1)
        bw_swap_sides(&turned);
    *box = (boxwood_rect){round(turned.x1), round(turned.y1), round(turned.x2), round(turned.y2)};
    return is_whole(turned.x1) && is_whole(turned.y1) &&
           fabs(mark->x2 - mark->x1 - mark->image->width) < ROUNDING &&
           fabs(mark->y2 - mark->y1 - mark->image->height) < ROUNDING;
}

static mosaic find_mosaic(const boxwood_drawing *drawing, size_t first) {
    boxwood_mark mark = *boxwood_drawing_mark(drawing, first);
    mosaic found = {
        .box = {INFINITY, INFINITY, -INFINITY, -INFINITY}, .first = first, .end = first};
    if (!mark.image)
        return found;
    found.pixel = (mark.x2 - mark.x1) / mark.image->width;
    if (bw_quarter_turns(mark.angle) % 2 == 1)
        bw_swap_sides(&mark);
    found.x = mark.x1;
    found.y = mark.y1;
    for (boxwood_rect box; found.end < drawing->mark_count; found.end++) {
        mark = *boxwood_drawing_mark(drawing, found.end);
        if (!place_on_grid(&found, &mark, &box))
            break;
        found.covered += (double)mark.image->width * mark.image->height;
        found.box =
            (boxwood_rect){fmin(found.box.left, box.left), fmin(found.box.top, box.top),
                           fmax(found.box.right, box.right), fmax(found.box.bottom, box.bottom)};
    }
    return found;
}

static bool is_worth_joining(const mosaic *found) {
    double width = found->box.right - found->box.left, height = found->box.bottom - found->box.top;
    return found->end - found->first > 1 && fmax(width, height) <= LONGEST_SIDE &&
           width * height <= fmin(MOST_PIXELS, found->covered / LEAST_COVERED_SHARE);
}

static void undo_premultiplying(uint32_t *pixels, size_t count) {
    for (uint32_t *pixel = pixels; pixel < pixels + count; pixel++) {
        uint32_t alpha = *pixel >> 24, plain = alpha << 24;
        for (int shift = 0; shift < 24 && alpha != 0 && alpha != 0xFF; shift += 8)
            plain |= ((*pixel >> shift & 0xFF) * 0xFF + alpha / 2) / alpha << shift;
        *pixel = alpha == 0xFF ? *pixel : plain;
    }
}

/* The grid begins at the mosaic's corner. Gives the file an id. */
static const char *paint_tiles(const boxwood_drawing *drawing, const mosaic *grid,
                               cairo_surface_t *surface, boxwood_file *file) {
    cairo_t *cairo = cairo_create(surface);
    boxwood_rect view = {0, 0, file->width, file->height}, box;
    const char *failure = NULL;
    for (size_t i = grid->first; i < grid->end && !failure; i++) {
        boxwood_mark mark = *boxwood_drawing_mark(drawing, i);
        bw_fitted_mark fitted;
        place_on_grid(grid, &mark, &box);
        bw_snap_mark(&mark);
        file->id = bw_digest_mark(file->id, &mark, 0, 0);
        if (bw_fit_mark(&mark, &view, &fitted))
            failure = bw_paint_image(cairo, &fitted, &view);
    }
    failure = cairo_status(cairo) == CAIRO_STATUS_SUCCESS ? failure : "out of memory";
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return failure;
}

static const char *take_joined(const boxwood_drawing *drawing, mosaic grid, bw_mark_taker *take,
                               void *user) {
    boxwood_file file = {.name = "tiles",
                         .type = "image/png",
                         .width = (int)(grid.box.right - grid.box.left),
                         .height = (int)(grid.box.bottom - grid.box.top),
                         .orientation = 1};
    grid.x += grid.box.left * grid.pixel;
    grid.y += grid.box.top * grid.pixel;
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, file.width, file.height);
    const char *failure = paint_tiles(drawing, &grid, surface, &file);
    if (!failure) {
        uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
        undo_premultiplying(pixels, (size_t)file.width * file.height);
        file.pixels = pixels;
        boxwood_image whole = {&file, .width = file.width, .height = file.height};
        failure = take(user, &(boxwood_mark){BOXWOOD_MARK_IMAGE, .x1 = grid.x, .y1 = grid.y,
                                             .x2 = grid.x + file.width * grid.pixel,
                                             .y2 = grid.y + file.height * grid.pixel,
                                             .fill = 0xFFFFFFFF, .image = &whole});
    }
    cairo_surface_destroy(surface);
    return failure;
}

const char *bw_take_seamless_marks(const boxwood_drawing *drawing, bw_mark_taker *take,
                                   void *user) {
    const char *failure = NULL;
    for (size_t i = 0; i < drawing->mark_count && !failure;) {
        mosaic found = find_mosaic(drawing, i);
        if (is_worth_joining(&found)) {
            failure = take_joined(drawing, found, take, user);
            i = found.end;
            continue;
        }
        do
            failure = take(user, boxwood_drawing_mark(drawing, i));
        while (++i < found.end && !failure);
    }
    return failure;
}
