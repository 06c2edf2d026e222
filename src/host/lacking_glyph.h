/* Tells the user when a PNG or PDF shows a placeholder for a character. */
#ifndef BW_HOST_LACKING_GLYPH_H
#define BW_HOST_LACKING_GLYPH_H

#include "boxwood.h"

/* Names the first character of the drawing that the font lacks, if there is one. */
void bw_report_lacking_glyph(const boxwood_drawing *drawing);

#endif
