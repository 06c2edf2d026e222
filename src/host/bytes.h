/* A run of bytes that grows. */
#ifndef BW_HOST_BYTES_H
#define BW_HOST_BYTES_H

#include "boxwood.h"

#include <stdio.h>

/* Start it zeroed. Once anything is appended, even nothing, a NUL follows the bytes. */
typedef struct bw_bytes {
    char *at;
    size_t length, capacity;
} bw_bytes;

/* Its `user` is a bw_bytes. It fails only when out of memory. */
boxwood_writer bw_bytes_append;

/* Both append all that there is to read, and return 0 or an errno value. */
int bw_bytes_read(bw_bytes *bytes, FILE *stream);
int bw_bytes_read_file(bw_bytes *bytes, const char *path);

/* Appends a file's text as bw_decode_text gives it. Returns NULL or what is wrong. */
const char *bw_bytes_decode(bw_bytes *text, const char *encoded, size_t length);

/* For strings in a row, each with its NUL: the first for NULL, and NULL after the last. */
const char *bw_bytes_next_string(const bw_bytes *list, const char *previous);

/* Adds it to such a list. False if it was there already, or when out of memory. */
bool bw_bytes_add_string_once(bw_bytes *list, const char *string);

void bw_bytes_release(bw_bytes *bytes);

#endif
