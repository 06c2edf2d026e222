/* The text that is being laid out, which is the picture's `prose`. The host measures and breaks it
 * a piece at a time, so that no more is asked for than is needed. Sizes are in pixels. */
#ifndef BW_PICTURE_PROSE_H
#define BW_PICTURE_PROSE_H

#include "picture/look.h"

#define BW_LINE_HEIGHT 1.25 /* in font sizes */
#define BW_ELLIPSIS "\xE2\x80\xA6"
#define BW_SOFT_HYPHEN "\xC2\xAD"

/* Takes up the style's label as valid text with one kind of line end, and no tabs. */
void bw_take_up_label(bw_picture *picture, const bw_style *style, const bw_look *look);

/* Fills `lines` with those between line ends, unmeasured, and returns their height. */
double bw_split_lines(bw_picture *picture);

/* Fills `lines` with those of that width that fit the height, and returns their height. The first
 * always fits. */
double bw_wrap_lines(bw_picture *picture, double width, double height);

/* Measures the start of an unmeasured line, which is all of it unless it is very long. */
bw_text_line bw_measure_piece(bw_picture *picture, bw_text_line line);
double bw_measure_line(bw_picture *picture, bw_text_line line);

/* Ends the line with an ellipsis, after as much of its paragraph as fits. False if not even the
 * ellipsis does. */
bool bw_cut_line_short(bw_picture *picture, bw_text_line *line, double width);

/* The styles from `start` to `end`, linked. They last until the next call of any function here. */
boxwood_span *bw_slice_spans(bw_picture *picture, size_t start, size_t end);

/* Copies a line or a part of one as it is shown, and returns the length, which is no greater. */
size_t bw_copy_shown(const bw_picture *picture, size_t start, size_t end, char *out);

/* plain_breaks.c stands in for a host that has no `lay_out_text`. */
void bw_lay_out_plainly(const bw_picture *picture, const boxwood_paragraph *paragraph);

#endif
