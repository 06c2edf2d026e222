/* Building the drawing list. A mark is added in the picture's own pixels and projected afterwards.
 * What it points to is stored as the surface will show it, through the picture's `lens`. */
#ifndef BW_PICTURE_MARKS_H
#define BW_PICTURE_MARKS_H

#include "picture/view.h"

/* A zeroed mark of that kind, within the picture's `clip`. It lasts until the next is added. */
boxwood_mark *bw_add_mark(bw_picture *picture, boxwood_mark_kind kind);

/* These last as long as the drawing, and are NULL when there is no room. */
void *bw_store(bw_picture *picture, size_t size);
const char *bw_store_text(bw_picture *picture, bw_text text);

/* The part of these pixels that lies within the picture's `clip`. */
const boxwood_rect *bw_store_clip(bw_picture *picture, const bw_rect *pixels);

void bw_project_mark(boxwood_mark *mark, const bw_lens *lens);

#endif
