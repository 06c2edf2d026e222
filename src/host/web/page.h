/* What the page's JavaScript and its WebAssembly call of each other, beside boxwood.h. Structs stay
 * on this side, so that the scripts know no layout. */
#ifndef BW_HOST_WEB_PAGE_H
#define BW_HOST_WEB_PAGE_H

#include "boxwood.h"

/* The first takes a function of that name from the scripts, and the second gives one to them. */
#ifdef __wasm__
#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define FOR_PAGE __attribute__((used, visibility("default")))
#else /* for the linters */
#define FROM_PAGE(name)
#define FOR_PAGE
#endif

/* As much of a file's id as JavaScript's numbers hold, or 0 for NULL. */
static inline double bw_file_key(const boxwood_file *file) {
    return file ? (double)(file->id >> 12) + 1 : 0;
}

/* Hands over the text that the next call measures or paints. */
void bw_pass_spans(const char *text, const boxwood_span *spans);

#endif
