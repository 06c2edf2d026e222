/* An x and a y that are worked on at once, for the few paths where every instruction counts. Each
 * operation gives the same bits as it would on the two numbers one by one. Loading a pair stalls if
 * its halves were only just stored one by one. */
#ifndef BW_GEOMETRY_PAIR_H
#define BW_GEOMETRY_PAIR_H

#include <float.h>
#include <stdbool.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef double bw_pair __attribute__((vector_size(2 * sizeof(double))));
/* For one in an allocated block, which may be aligned only for doubles. */
typedef bw_pair bw_stored_pair __attribute__((aligned(sizeof(double))));

static inline bw_pair bw_pair_load(const double from[2]) {
    bw_pair pair;
    memcpy(&pair, from, sizeof pair);
    return pair;
}

static inline void bw_pair_store(double to[2], bw_pair pair) {
    memcpy(to, &pair, sizeof pair);
}

/* As bw_min and bw_max, these give `b` where either is NaN. */
static inline bw_pair bw_pair_min(bw_pair a, bw_pair b) {
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return (bw_pair){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
#endif
}

static inline bw_pair bw_pair_max(bw_pair a, bw_pair b) {
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return (bw_pair){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
#endif
}

/* On each axis, `same` if a == b, or else `different`. */
static inline bw_pair bw_pair_where_equal(bw_pair a, bw_pair b, bw_pair same, bw_pair different) {
    typedef __typeof__(a == b) bits;
    return (bw_pair)(((bits)same & (a == b)) | ((bits)different & (a != b)));
}

/* Whether a <= b on both axes. */
static inline bool bw_pair_at_most(bw_pair a, bw_pair b) {
#ifdef __SSE2__
    return _mm_movemask_pd(_mm_cmple_pd(a, b)) == 3;
#else
    return (a[0] <= b[0]) & (a[1] <= b[1]);
#endif
}

static inline bool bw_pair_is_finite(bw_pair a) {
    return bw_pair_at_most(bw_pair_max(-a, a), (bw_pair){DBL_MAX, DBL_MAX});
}

#endif
