/* Building and reading the drawing list. */
#include "picture/marks.h"

#include <string.h>

#define RELEASE(array)                                                                             \
    (BW_RELEASE(context, (array).at, (array).capacity), memset(&(array), 0, sizeof(array)))

void bw_release_marks(bw_picture *picture, const bw_context *context) {
    RELEASE(picture->marks);
    RELEASE(picture->prose.text);
    RELEASE(picture->prose.runs);
    RELEASE(picture->prose.slice);
    RELEASE(picture->prose.lines);
    RELEASE(picture->corners);
    RELEASE(picture->stamps);
    bw_arena_release(context, &picture->stored);
    picture->drawing.mark_count = 0;
}

void bw_picture_release(bw_picture *picture, const bw_context *context) {
    bw_release_marks(picture, context);
    RELEASE(picture->strokes);
    RELEASE(picture->figures);
    bw_release(context, (void *)picture->nearby.at, picture->nearby.capacity, sizeof(bw_entity *));
}

boxwood_mark *bw_add_mark(bw_picture *picture, boxwood_mark_kind kind) {
    /* Copying this is quicker than the string instruction that compilers choose for zeroing. */
    static const boxwood_mark blank = {0};
    const boxwood_mark *volatile source = &blank;
    boxwood_mark *added = BW_PICTURE_RESERVE(picture, marks, picture->marks.count + 1)
                              ? &picture->marks.at[picture->marks.count++]
                              : &picture->no_mark;
    *added = *source;
    added->kind = kind;
    added->clip = picture->clip;
    return added;
}

void *bw_store(bw_picture *picture, size_t size) {
    void *block = bw_arena_take(picture->scene->context, &picture->stored, size);
    if (!block)
        picture->status = BW_NO_MEMORY;
    return block;
}

const char *bw_store_text(bw_picture *picture, bw_text text) {
    char *copy =
        bw_store(picture, bw_is_clean_text(text) ? text.length + 1 : bw_room_to_clean(text));
    if (copy)
        bw_clean_text(text, copy);
    return copy;
}

const boxwood_rect *bw_store_clip(bw_picture *picture, const bw_rect *pixels) {
    boxwood_rect *clip = bw_store(picture, sizeof *clip), own = bw_public_rect(pixels);
    if (!clip)
        return NULL;
    own = bw_project_rect(picture->lens, &own);
    const boxwood_rect *outer = picture->clip ? picture->clip : &own;
    *clip = (boxwood_rect){bw_clamp(own.left, outer->left, outer->right),
                           bw_clamp(own.top, outer->top, outer->bottom),
                           bw_clamp(own.right, outer->left, outer->right),
                           bw_clamp(own.bottom, outer->top, outer->bottom)};
    return clip;
}

void bw_project_mark(boxwood_mark *mark, const bw_lens *lens) {
    mark->x1 = bw_project(lens, BW_X, mark->x1);
    mark->y1 = bw_project(lens, BW_Y, mark->y1);
    mark->radius *= lens->power;
    mark->stroke_width *= lens->power;
    mark->font_size *= lens->power;
    if (mark->kind != BOXWOOD_MARK_TEXT) {
        mark->x2 = bw_project(lens, BW_X, mark->x2);
        mark->y2 = bw_project(lens, BW_Y, mark->y2);
    }
    if (mark->kind == BOXWOOD_MARK_SLOPE) {
        mark->floor_y1 = bw_project(lens, BW_Y, mark->floor_y1);
        mark->floor_y2 = bw_project(lens, BW_Y, mark->floor_y2);
    }
}

const boxwood_mark *boxwood_drawing_mark(const boxwood_drawing *drawing, size_t index) {
    return index < drawing->mark_count ? &((const bw_picture *)drawing)->marks.at[index] : NULL;
}
