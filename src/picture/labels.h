/* Where a label's lines go. Everything here is in pixels. */
#ifndef BW_PICTURE_LABELS_H
#define BW_PICTURE_LABELS_H

#include "picture/prose.h"

/* These two work on the label that has been taken up. The first breaks it at its line ends alone.
 * The second gives the least box, of at most that width, that shows it whole. */
void bw_measure_text(bw_picture *picture, double size[2]);
void bw_size_label(bw_picture *picture, double most_width, double size[2]);

/* The pixel that the label of a figure without an area belongs to, and the slant of the figure
 * there, as bw_front_slant gives it. */
typedef struct bw_anchor {
    double at[2], slant;
} bw_anchor;

/* What such a label covers. */
bw_rect bw_place_text(bw_picture *picture, const bw_figure *figure, const bw_look *look,
                      const bw_anchor *anchor);

/* Adds a mark for each of its lines that may show in `window`. */
void bw_mark_text(bw_picture *picture, const bw_figure *figure, const bw_look *look,
                  const bw_anchor *anchor, const bw_rect *window);

/* Adds the marks of a box's label, wrapped and cut to stay within it. */
void bw_mark_label(bw_picture *picture, const bw_style *style, const bw_look *look,
                   const bw_rect *box);

/* The label of a level's text object. `box` is its frame, before that is turned. */
void bw_mark_lettering(bw_picture *picture, const bw_style *style, const bw_look *look,
                       const bw_lettering *frame, const bw_rect *box);

#endif
