/* What can be known of an image, a font or a sound without decoding it. */
#ifndef BW_LOOKS_HEADERS_H
#define BW_LOOKS_HEADERS_H

#include "boxwood.h"

typedef enum bw_file_kind {
    BW_IMAGE_FILE,
    BW_FONT_FILE,
    BW_SOUND_FILE,
    BW_ANY_FILE
} bw_file_kind;

/* Fills in the type, an image's size and orientation and a sound's length, from the bytes. Returns
 * NULL, or what is wrong. `expected` only words that. */
const char *bw_read_header(boxwood_file *file, bw_file_kind expected);

bw_file_kind bw_kind_of_file(const boxwood_file *file);
const char *bw_wrong_kind(bw_file_kind expected);

#endif
