/* Files are kept without their bytes and pixels: the painter still has the textures. */
#include "host/window/kept_frame.h"

#include "render/common/digest.h"

#include <stdlib.h>

static void *allocate(void *unused, void *block, size_t old_size, size_t new_size) {
    (void)unused;
    (void)old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static const bw_context HEAP = {.allocate = allocate};

/* NULL for NULL, or when out of memory. */
static void *copy_of(bw_kept_frame *kept, const void *source, size_t size) {
    if (!source)
        return NULL;
    void *copy = bw_arena_take(&HEAP, &kept->copies, size);
    if (!copy)
        kept->count = 0;
    return copy ? memcpy(copy, source, size) : NULL;
}

#define COPY_OF(kept, source) copy_of(kept, source, sizeof *(source))

static const char *copy_text(bw_kept_frame *kept, const char *text) {
    return text ? copy_of(kept, text, strlen(text) + 1) : NULL;
}

static const boxwood_file *copy_file(bw_kept_frame *kept, const boxwood_file *file) {
    return file ? COPY_OF(kept,
                          &((boxwood_file){file->id, .width = file->width, .height = file->height}))
                : NULL;
}

static void copy_spans(bw_kept_frame *kept, const boxwood_span **link) {
    for (boxwood_span *span; (*link = span = COPY_OF(kept, *link)); link = &span->next) {
        span->family = copy_text(kept, span->family);
        span->font = copy_file(kept, span->font);
    }
}

/* Gives the mark its own copy of all that it points to. */
static void detach(bw_kept_frame *kept, boxwood_mark *mark) {
    mark->name = NULL;
    mark->text = copy_text(kept, mark->text);
    mark->clip = COPY_OF(kept, mark->clip);
    mark->points = copy_of(kept, mark->points, sizeof(double[2]) * mark->point_count);
    copy_spans(kept, &mark->spans);
    boxwood_line_style *line = COPY_OF(kept, mark->line_style);
    if ((mark->line_style = line))
        line->dashes = copy_of(kept, line->dashes, line->dash_count * sizeof(double));
    boxwood_image *image = COPY_OF(kept, mark->image);
    if (!(mark->image = image))
        return;
    image->file = copy_file(kept, image->file);
    boxwood_mark *cut = COPY_OF(kept, image->cut);
    if ((image->cut = cut))
        detach(kept, cut);
}

bool bw_kept_frame_replace(bw_kept_frame *kept, const boxwood_drawing *drawing) {
    uint64_t digest = bw_digest_drawing(drawing);
    if (digest == kept->digest)
        return false;
    kept->digest = digest;
    kept->background = drawing->background;
    bw_arena_empty(&HEAP, &kept->copies);
    kept->marks = bw_arena_take(&HEAP, &kept->copies, drawing->mark_count * sizeof *kept->marks);
    kept->count = kept->marks ? drawing->mark_count : 0;
    for (size_t i = 0; i < kept->count; i++) {
        kept->marks[i] = *boxwood_drawing_mark(drawing, i);
        detach(kept, &kept->marks[i]);
    }
    return true;
}

void bw_kept_frame_paint(const bw_kept_frame *kept, bw_painter *painter) {
    bw_painter_draw(painter, &(boxwood_drawing){.background = kept->background});
    for (size_t i = 0; i < kept->count; i++)
        bw_painter_mark(painter, &kept->marks[i]);
}

void bw_kept_frame_release(bw_kept_frame *kept) {
    bw_arena_release(&HEAP, &kept->copies);
}
