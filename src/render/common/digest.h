/* Hashes of what decides how a mark looks, to key caches by and to tell whether it has changed. */
#ifndef BW_RENDER_COMMON_DIGEST_H
#define BW_RENDER_COMMON_DIGEST_H

#include "base/hash.h"
#include "boxwood.h"

#include <string.h>

static inline uint64_t bw_digest_word(uint64_t digest, uint64_t word) {
    digest = bw_hash_number(digest ^ word);
    return (digest ^ digest >> 32) + 1;
}

static inline uint64_t bw_digest_number(uint64_t digest, double number) {
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    return bw_digest_word(digest, word);
}

/* The typeface of a span, without its size or colour. */
uint64_t bw_digest_face(uint64_t digest, const boxwood_span *span);

/* All but the mark's name, with its positions taken from `x, y`. */
uint64_t bw_digest_mark(uint64_t digest, const boxwood_mark *mark, double x, double y);

uint64_t bw_digest_drawing(const boxwood_drawing *drawing);

#endif
