/* Writes each drawing over the last, comparing as it goes. */
#include "host/window/kept_frame.h"

#include <string.h>

typedef struct kept_mark {
    boxwood_mark mark; /* without its pointers */
    size_t clip_size, text_size;
} kept_mark;

typedef struct copier {
    bw_bytes *kept;
    size_t at;
    bool differs;
} copier;

/* At the first difference, the rest of the old drawing is dropped. */
static bool put(copier *copy, const void *bytes, size_t size) {
    bw_bytes *kept = copy->kept;
    size_t place = copy->at;
    copy->at += size;
    if (!bytes || (copy->at <= kept->length && memcmp(kept->at + place, bytes, size) == 0))
        return true;
    copy->differs = true;
    kept->length = place;
    return bw_bytes_append(kept, bytes, size);
}

static bool put_mark(copier *copy, const boxwood_mark *mark) {
    kept_mark head = {*mark, mark->clip ? sizeof *mark->clip : 0,
                      mark->text ? strlen(mark->text) + 1 : 0};
    head.mark.name = head.mark.text = NULL;
    head.mark.clip = NULL;
    return put(copy, &head, sizeof head) && put(copy, mark->clip, head.clip_size) &&
           put(copy, mark->text, head.text_size);
}

bool bw_kept_frame_replace(bw_kept_frame *kept, const boxwood_drawing *drawing) {
    copier copy = {&kept->marks, 0, kept->background != drawing->background};
    kept->background = drawing->background;
    for (size_t i = 0; i < drawing->mark_count; i++) {
        if (!put_mark(&copy, boxwood_drawing_mark(drawing, i))) {
            kept->marks.length = 0;
            return true;
        }
    }
    bool differs = copy.differs || copy.at != kept->marks.length;
    kept->marks.length = copy.at;
    return differs;
}

void bw_kept_frame_paint(const bw_kept_frame *kept, bw_painter *painter) {
    bw_painter_draw(painter, &(boxwood_drawing){.background = kept->background});
    for (size_t at = 0; at < kept->marks.length;) {
        kept_mark head;
        boxwood_rect clip;
        memcpy(&head, kept->marks.at + at, sizeof head);
        at += sizeof head;
        memcpy(&clip, kept->marks.at + at, head.clip_size);
        at += head.clip_size;
        head.mark.clip = head.clip_size ? &clip : NULL;
        head.mark.text = head.text_size ? kept->marks.at + at : NULL;
        at += head.text_size;
        bw_painter_mark(painter, &head.mark);
    }
}

void bw_kept_frame_release(bw_kept_frame *kept) {
    bw_bytes_release(&kept->marks);
}
