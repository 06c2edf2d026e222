/* What can be known of an image or a font without decoding it. */
#ifndef BW_LOOKS_HEADERS_H
#define BW_LOOKS_HEADERS_H

#include "boxwood.h"

typedef enum bw_file_kind {
    BW_IMAGE_FILE,
    BW_FONT_FILE,
    BW_EITHER_FILE
} bw_file_kind;

/* Fills in the type, and an image's size and orientation, from the bytes. Returns NULL, or what is
 * wrong. `expected` only words that. */
const char *bw_read_header(boxwood_file *file, bw_file_kind expected);

const char *bw_wrong_kind(bw_file_kind expected);

#endif
