/* Each field is taken by itself, as the padding between them may hold anything. */
#include "render/common/digest.h"

#include <math.h>

static const double STEPS_IN_A_PIXEL = 256; /* so that the rounding of a move changes nothing */

static uint64_t digest_text(uint64_t digest, const char *text) {
    return text ? bw_digest_word(digest, bw_hash_bytes(text, strlen(text))) : digest;
}

static uint64_t digest_place(uint64_t digest, double x, double y) {
    return bw_digest_number(bw_digest_number(digest, floor(x * STEPS_IN_A_PIXEL + 0.5)),
                            floor(y * STEPS_IN_A_PIXEL + 0.5));
}

static uint64_t packed(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

uint64_t bw_digest_face(uint64_t digest, const boxwood_span *span) {
    digest = bw_digest_word(digest, span->font ? span->font->id : 0);
    return digest_text(bw_digest_word(digest, packed(span->bold, span->italic)), span->family);
}

static uint64_t digest_spans(uint64_t digest, const boxwood_span *span) {
    for (; span; span = span->next) {
        digest = bw_digest_word(bw_digest_face(digest, span), packed(span->length, span->color));
        digest = bw_digest_number(digest, span->font_size);
    }
    return digest;
}

static uint64_t digest_line_style(uint64_t digest, const boxwood_line_style *style) {
    for (size_t i = 0; i < style->dash_count; i++)
        digest = bw_digest_number(digest, style->dashes[i]);
    return digest_place(bw_digest_word(digest, packed(style->cap, style->join)), style->dash_offset,
                        0);
}

static uint64_t digest_image(uint64_t digest, const boxwood_image *image, double x, double y) {
    digest = bw_digest_word(digest, image->file->id);
    digest = bw_digest_word(digest,
                            packed(image->x << 16 | image->y, image->width << 16 | image->height));
    digest = bw_digest_word(digest, image->flip_x << 2 | image->flip_y << 1 | image->smooth);
    digest = bw_digest_number(bw_digest_number(digest, image->tile_width), image->tile_height);
    return image->cut ? bw_digest_mark(digest, image->cut, x, y) : digest;
}

uint64_t bw_digest_mark(uint64_t digest, const boxwood_mark *mark, double x, double y) {
    digest = bw_digest_word(digest, packed(mark->kind, mark->align << 8 | mark->direction));
    digest = bw_digest_word(digest, packed(mark->fill, mark->stroke));
    digest = bw_digest_number(bw_digest_number(digest, mark->radius), mark->stroke_width);
    digest = digest_place(bw_digest_number(digest, mark->angle), mark->x1 - x, mark->y1 - y);
    if (mark->kind == BOXWOOD_MARK_TEXT)
        digest = digest_spans(digest_text(bw_digest_number(digest, mark->font_size), mark->text),
                              mark->spans);
    else if (mark->kind != BOXWOOD_MARK_CIRCLE)
        digest = digest_place(digest, mark->x2 - x, mark->y2 - y);
    if (mark->kind == BOXWOOD_MARK_SLOPE)
        digest = digest_place(digest, mark->floor_y1 - y, mark->floor_y2 - y);
    for (size_t i = 0; i < mark->point_count; i++)
        digest = digest_place(digest, mark->points[2 * i] - x, mark->points[2 * i + 1] - y);
    if (mark->clip)
        digest = digest_place(digest_place(digest, mark->clip->left - x, mark->clip->top - y),
                              mark->clip->right - x, mark->clip->bottom - y);
    if (mark->line_style)
        digest = digest_line_style(digest, mark->line_style);
    return mark->image ? digest_image(digest, mark->image, x, y) : digest;
}

uint64_t bw_digest_drawing(const boxwood_drawing *drawing) {
    uint64_t digest = bw_digest_word(0, drawing->background);
    for (size_t i = 0; i < drawing->mark_count; i++)
        digest = bw_digest_word(digest, bw_digest_mark(0, boxwood_drawing_mark(drawing, i), 0, 0));
    return digest;
}
