/* Whether AVX2 code is compiled in, and how to mark it. Each index decides whether to run it. */
#ifndef BW_WORLD_INDEX_VECTOR_H
#define BW_WORLD_INDEX_VECTOR_H

#include "world/index.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define BW_HAS_AVX2 1
#define BW_AVX2 __attribute__((target("avx2,popcnt")))
#include <immintrin.h>

enum {
    BW_MOST_NETWORK_SORTED = 512
};

/* network.c. The array has room for twice the count, and at least for 16. */
void bw_network_sort(uint32_t *keys, size_t count);
#else
#define BW_HAS_AVX2 0
#endif

#endif
