/* Writes each drawing over the last, comparing as it goes. */
#include "host/window/kept_frame.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_mark {
    boxwood_mark mark; /* without its pointers */
    size_t clip_size, text_size;
} kept_mark;

typedef struct copier {
    bw_kept_frame *kept;
    size_t at;
    bool differs;
} copier;

static bool reserve(bw_kept_frame *kept, size_t size) {
    if (size <= kept->capacity)
        return true;
    char *grown = realloc(kept->bytes, size * 2);
    if (!grown)
        return false;
    kept->bytes = grown;
    kept->capacity = size * 2;
    return true;
}

static void put(copier *copy, const void *bytes, size_t size) {
    if (size == 0)
        return;
    char *place = copy->kept->bytes + copy->at;
    copy->at += size;
    copy->differs =
        copy->differs || copy->at > copy->kept->length || memcmp(place, bytes, size) != 0;
    if (copy->differs)
        memcpy(place, bytes, size);
}

static bool put_mark(copier *copy, const boxwood_mark *mark) {
    kept_mark head = {*mark, mark->clip ? sizeof *mark->clip : 0,
                      mark->text ? strlen(mark->text) + 1 : 0};
    head.mark.name = head.mark.text = NULL;
    head.mark.clip = NULL;
    if (!reserve(copy->kept, copy->at + sizeof head + head.clip_size + head.text_size))
        return false;
    put(copy, &head, sizeof head);
    put(copy, mark->clip, head.clip_size);
    put(copy, mark->text, head.text_size);
    return true;
}

bool bw_kept_frame_replace(bw_kept_frame *kept, const boxwood_drawing *drawing) {
    copier copy = {kept, 0, kept->background != drawing->background};
    kept->background = drawing->background;
    for (size_t i = 0; i < drawing->mark_count; i++) {
        if (!put_mark(&copy, boxwood_drawing_mark(drawing, i))) {
            kept->length = 0;
            return true;
        }
    }
    bool differs = copy.differs || copy.at != kept->length;
    kept->length = copy.at;
    return differs;
}

void bw_kept_frame_paint(const bw_kept_frame *kept, bw_screen *screen) {
    boxwood_drawing empty = {.width = screen->width,
                             .height = screen->height,
                             .background = kept->background,
                             .picture = {0, 0, screen->width, screen->height}};
    bw_painter_draw(screen->painter, &empty);
    for (size_t at = 0; at < kept->length;) {
        kept_mark head;
        boxwood_rect clip;
        memcpy(&head, kept->bytes + at, sizeof head);
        at += sizeof head;
        memcpy(&clip, kept->bytes + at, head.clip_size);
        at += head.clip_size;
        head.mark.clip = head.clip_size ? &clip : NULL;
        head.mark.text = head.text_size ? kept->bytes + at : NULL;
        at += head.text_size;
        bw_painter_mark(screen->painter, &head.mark);
    }
}

void bw_kept_frame_release(bw_kept_frame *kept) {
    free(kept->bytes);
}
