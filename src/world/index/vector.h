/* Whether AVX2 code is compiled in, and how to mark it. Each index decides whether to run it. */
#ifndef BW_WORLD_INDEX_VECTOR_H
#define BW_WORLD_INDEX_VECTOR_H

#if defined(__x86_64__) && defined(__GNUC__)
#define BW_HAS_AVX2 1
#define BW_AVX2 __attribute__((target("avx2,popcnt")))
#include <immintrin.h>
#else
#define BW_HAS_AVX2 0
#endif

#endif
