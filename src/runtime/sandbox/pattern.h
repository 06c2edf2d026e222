/* Lua's patterns, as section 6.4.1 of its manual has them, under the limits. */
#ifndef BW_RUNTIME_SANDBOX_PATTERN_H
#define BW_RUNTIME_SANDBOX_PATTERN_H

#include "runtime/limits/owners.h"

enum {
    BW_MOST_CAPTURES = 32,
    BW_STEPS_BETWEEN_CHECKS = 1 << 14,
    /* As the length of a capture: */
    BW_OPEN_CAPTURE = -1,
    BW_POSITION_CAPTURE = -2
};

typedef struct bw_capture {
    const char *start;
    ptrdiff_t length;
} bw_capture;

/* The subject and the pattern are Lua strings, so a NUL follows each. */
typedef struct bw_matcher {
    lua_State *L;
    const char *subject, *subject_end, *pattern, *pattern_end;
    bool anchored;
    ptrdiff_t steps_left;    /* until the limits are checked */
    const char *start, *end; /* of the latest match; `end` is NULL before the first */
    int capture_count;
    bw_capture captures[BW_MOST_CAPTURES];
} bw_matcher;

static inline void bw_count_steps(bw_matcher *matcher, ptrdiff_t steps) {
    matcher->steps_left -= steps;
    if (matcher->steps_left < 0) {
        matcher->steps_left = BW_STEPS_BETWEEN_CHECKS;
        bw_check_limits(matcher->L);
    }
}

/* Finds the first match from `from` on that does not end where the latest did. Raises on reaching
 * a malformed part of the pattern. */
bool bw_next_match(bw_matcher *matcher, const char *from);

#endif
