/* Turns the art of a level's entities into marks. */
#ifndef BW_PICTURE_TILES_H
#define BW_PICTURE_TILES_H

#include "picture/view.h"

/* Marks the art of the first figure, and of those after it that are drawn as one layer with it, and
 * returns their number. `area` is what shows of their coordinates. The marks are already projected
 * through the picture's lens. */
size_t bw_mark_tiles(bw_picture *picture, const bw_figure *figures, size_t count,
                     const bw_view *view, const bw_rect *area);

#endif
