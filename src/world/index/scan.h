/* Tests the eight rectangles of a chunk against a window, portably and with AVX2. */
#ifndef BW_WORLD_INDEX_SCAN_H
#define BW_WORLD_INDEX_SCAN_H

#include "world/index/structure.h"
#include "world/index/vector.h"

/* Writes the ids that the window meets to `out`, which has room for all lanes, and returns their
 * number. Returns BW_TIED instead if the floats cannot tell. */
typedef size_t bw_chunk_scan(const bw_chunk *chunk, const bw_rounded *window, bw_id *out);

#define BW_TIED SIZE_MAX

BW_INLINE size_t bw_scan_portably(const bw_chunk *chunk, const bw_rounded *window, bw_id *out) {
    const float *min = window->min, *max = window->max;
    int meets[BW_LANES], tied = 0;
    for (int lane = 0; lane < BW_LANES; lane++) {
        float left = chunk->min[BW_X][lane], right = chunk->max[BW_X][lane];
        float top = chunk->min[BW_Y][lane], bottom = chunk->max[BW_Y][lane];
        meets[lane] =
            (left <= max[BW_X]) & (right >= min[BW_X]) & (top <= max[BW_Y]) & (bottom >= min[BW_Y]);
        tied |= meets[lane] & ((left == max[BW_X]) | (right == min[BW_X]) | (top == max[BW_Y]) |
                               (bottom == min[BW_Y]));
    }
    if (tied)
        return BW_TIED;
    size_t count = 0;
#pragma GCC unroll 8
    for (int lane = 0; lane < BW_LANES; lane++) {
        out[count] = chunk->ids[lane];
        count += (size_t)meets[lane];
    }
    return count;
}

#if BW_HAS_AVX2
/* For each mask, the lanes of its set bits, lowest first, a byte each. BW_LANES_BELOW_n lists the
 * masks of n lanes, where `rest` has the set lanes above those. */
#define BW_LANES_BELOW_1(rest) (rest), (rest) << 8
#define BW_LANES_BELOW_2(rest) BW_LANES_BELOW_1(rest), BW_LANES_BELOW_1((rest) << 8 | 1)
#define BW_LANES_BELOW_3(rest) BW_LANES_BELOW_2(rest), BW_LANES_BELOW_2((rest) << 8 | 2)
#define BW_LANES_BELOW_4(rest) BW_LANES_BELOW_3(rest), BW_LANES_BELOW_3((rest) << 8 | 3)
#define BW_LANES_BELOW_5(rest) BW_LANES_BELOW_4(rest), BW_LANES_BELOW_4((rest) << 8 | 4)
#define BW_LANES_BELOW_6(rest) BW_LANES_BELOW_5(rest), BW_LANES_BELOW_5((rest) << 8 | 5)
#define BW_LANES_BELOW_7(rest) BW_LANES_BELOW_6(rest), BW_LANES_BELOW_6((rest) << 8 | 6)
static const uint64_t bw_lanes_in[256] = {BW_LANES_BELOW_7(UINT64_C(0)),
                                          BW_LANES_BELOW_7(UINT64_C(7))};

BW_AVX2 BW_INLINE size_t bw_scan_with_avx2(const bw_chunk *chunk, const bw_rounded *window,
                                           bw_id *out) {
    __m256 meets[2], surely[2];
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; axis++) {
        __m256 low = _mm256_load_ps(chunk->min[axis]), high = _mm256_load_ps(chunk->max[axis]);
        __m256 from = _mm256_set1_ps(window->min[axis]), to = _mm256_set1_ps(window->max[axis]);
        meets[axis] = _mm256_and_ps(_mm256_cmp_ps(low, to, _CMP_LE_OQ),
                                    _mm256_cmp_ps(high, from, _CMP_GE_OQ));
        surely[axis] = _mm256_and_ps(_mm256_cmp_ps(low, to, _CMP_LT_OQ),
                                     _mm256_cmp_ps(high, from, _CMP_GT_OQ));
    }
    unsigned mask = (unsigned)_mm256_movemask_ps(_mm256_and_ps(meets[BW_X], meets[BW_Y]));
    unsigned sure = (unsigned)_mm256_movemask_ps(_mm256_and_ps(surely[BW_X], surely[BW_Y]));
    if (__builtin_expect(mask != sure, 0))
        return BW_TIED;
    __m256i lanes = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&bw_lanes_in[mask]));
    __m256i ids = _mm256_load_si256((const void *)chunk->ids);
    _mm256_storeu_si256((void *)out, _mm256_permutevar8x32_epi32(ids, lanes));
    return (size_t)__builtin_popcount(mask);
}
#endif

#endif
