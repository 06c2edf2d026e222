/* What SDL2 can fill or copy, it does; the rest is stamped from textures that Cairo paints. */
#include "host/painter/canvas.h"
#include "render/common/snapping.h"

#include <stdlib.h>

enum {
    STAMP_BUDGET = 64 << 20, /* bytes */
    SHEET_BUDGET = 512 << 20,
    FRAMES_KEPT = 300,
    LONGEST_TEXTURE = 8192
};

static void release_texture(void *texture) {
    SDL_DestroyTexture(texture);
}

bw_painter *bw_painter_create(SDL_Renderer *renderer) {
    bw_painter *painter = malloc(sizeof *painter);
    if (!painter)
        return NULL;
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    int longest = SDL_min(info.max_texture_width, info.max_texture_height);
    *painter = (bw_painter){renderer, .is_software = info.flags & SDL_RENDERER_SOFTWARE,
                            .longest_texture =
                                longest > 0 ? SDL_min(longest, LONGEST_TEXTURE) : LONGEST_TEXTURE,
                            .stamps = {STAMP_BUDGET, .release = release_texture},
                            .sheets = {SHEET_BUDGET, .release = release_texture}};
    return painter;
}

void bw_painter_destroy(bw_painter *painter) {
    if (!painter)
        return;
    bw_cache_clear(&painter->stamps);
    bw_cache_clear(&painter->sheets);
    free(painter);
}

/* Boxes, their outlines and level or upright lines, as SDL2 rectangles. A box's edges go to the
 * nearest pixel, so they stay sharp and tiles leave no seams. */

/* Four sides of one whole width, which do not overlap, as the colour may be translucent. */
static void outline_box(bw_painter *painter, const boxwood_rect *box, double width,
                        boxwood_color color) {
    double whole = fmax(round(width), 1), half = whole / 2;
    color = bw_thinned(color, width / whole);
    boxwood_rect outer = {box->left - half, box->top - half, box->right + half, box->bottom + half};
    boxwood_rect inner = {box->left + half, box->top + half, box->right - half, box->bottom - half};
    if (inner.left >= inner.right || inner.top >= inner.bottom) {
        bw_fill_rect(painter, &outer, color);
        return;
    }
    const boxwood_rect sides[] = {{outer.left, outer.top, outer.right, inner.top},
                                  {outer.left, inner.bottom, outer.right, outer.bottom},
                                  {outer.left, inner.top, inner.left, inner.bottom},
                                  {inner.right, inner.top, outer.right, inner.bottom}};
    for (int i = 0; i < 4; i++)
        bw_fill_rect(painter, &sides[i], color);
}

/* As three strips: the whole pixels across it, and those on either side that it partly covers. */
static void paint_straight_line(bw_painter *painter, const boxwood_rect *ends, double width,
                                boxwood_color color) {
    bool level = ends->top == ends->bottom;
    double middle = level ? ends->top : ends->left;
    double low = middle - width / 2, high = middle + width / 2;
    const double cuts[] = {floor(low), ceil(low), fmax(floor(high), ceil(low)), ceil(high)};
    for (int i = 0; i < 3; i++) {
        boxwood_rect strip = *ends;
        *(level ? &strip.top : &strip.left) = cuts[i];
        *(level ? &strip.bottom : &strip.right) = cuts[i + 1];
        double coverage = fmin(high, cuts[i + 1]) - fmax(low, cuts[i]);
        if (coverage > 0)
            bw_fill_rect(painter, &strip, bw_thinned(color, coverage));
    }
}

static void paint_fitted(bw_painter *painter, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    boxwood_rect box = bw_fitted_bounds(fitted);
    bool is_straight =
        mark->kind == BOXWOOD_MARK_LINE && (mark->x1 == mark->x2 || mark->y1 == mark->y2);
    if (!mark->line_style && bw_is_square_box(mark)) {
        bw_fill_rect(painter, &box, mark->fill);
        if (mark->stroke)
            outline_box(painter, &box, mark->stroke_width, mark->stroke);
    } else if (!mark->line_style && is_straight) {
        paint_straight_line(painter, &box, mark->stroke_width, mark->stroke);
    } else {
        bw_stamp_mark(painter, fitted);
    }
}

static void paint(bw_painter *painter, const boxwood_mark *mark) {
    painter->shown = mark->clip ? bw_rect_within(mark->clip, &painter->view) : painter->view;
    boxwood_mark snapped = *mark;
    bw_snap_mark(&snapped);
    if (bw_is_square_box(mark)) { /* its fill needs no fitting */
        bw_fill_rect(painter, &(boxwood_rect){snapped.x1, snapped.y1, snapped.x2, snapped.y2},
                     mark->fill);
        if (!mark->stroke)
            return;
        snapped.fill = 0;
    } else if (mark->kind == BOXWOOD_MARK_IMAGE && bw_copy_sprite(painter, &snapped)) {
        return;
    }
    bw_fitted_mark fitted;
    if (bw_fit_mark(&snapped, &painter->view, &fitted))
        paint_fitted(painter, &fitted);
}

/* The window may have been resized, and others may have used the renderer. */
static void take_up_renderer(bw_painter *painter) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(painter->renderer, &width, &height);
    painter->view = (boxwood_rect){0, 0, width, height};
    painter->blending = SDL_BLENDMODE_INVALID;
}

static Uint8 over_white(boxwood_color color, int shift) {
    return (Uint8)(0xFF - ((0xFF - (color >> shift & 0xFF)) * bw_alpha(color) + 0x7F) / 0xFF);
}

void bw_painter_draw(bw_painter *painter, const boxwood_drawing *drawing) {
    take_up_renderer(painter);
    boxwood_color back = drawing->background;
    SDL_SetRenderDrawColor(painter->renderer, over_white(back, 24), over_white(back, 16),
                           over_white(back, 8), 0xFF);
    SDL_RenderClear(painter->renderer);
    for (size_t i = 0; i < drawing->mark_count; i++)
        paint(painter, boxwood_drawing_mark(drawing, i));
}

void bw_painter_mark(bw_painter *painter, const boxwood_mark *mark) {
    take_up_renderer(painter);
    paint(painter, mark);
}

void bw_painter_end_frame(bw_painter *painter) {
    SDL_RenderFlush(painter->renderer);
    bw_cache_age(&painter->stamps, FRAMES_KEPT);
    bw_cache_age(&painter->sheets, FRAMES_KEPT);
    painter->sheet.texture = NULL;
}
