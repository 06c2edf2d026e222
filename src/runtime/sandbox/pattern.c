/* A backtracking matcher that reads the pattern as it goes. `at` is a place in the subject and
 * `item` one in the pattern; a function that matches gives the place after, or NULL. */
#include "runtime/sandbox/pattern.h"

#include "bindings/arguments.h"

#include <ctype.h>
#include <string.h>

enum {
    DEEPEST_CHOICE = 200 /* as in Lua */
};

static const char *match_rest(bw_matcher *matcher, const char *at, const char *item, int depth);

/* Whether the byte is one that %letter stands for. */
static inline bool is_in_class(unsigned char byte, unsigned char letter) {
    enum {
        LOWER_CASE_BIT = 'a' - 'A'
    };
    bool wanted = letter & LOWER_CASE_BIT;
    switch (letter | LOWER_CASE_BIT) {
    case 'a':
        return (isalpha(byte) != 0) == wanted;
    case 'c':
        return (iscntrl(byte) != 0) == wanted;
    case 'd':
        return (isdigit(byte) != 0) == wanted;
    case 'g':
        return (isgraph(byte) != 0) == wanted;
    case 'l':
        return (islower(byte) != 0) == wanted;
    case 'p':
        return (ispunct(byte) != 0) == wanted;
    case 's':
        return (isspace(byte) != 0) == wanted;
    case 'u':
        return (isupper(byte) != 0) == wanted;
    case 'w':
        return (isalnum(byte) != 0) == wanted;
    case 'x':
        return (isxdigit(byte) != 0) == wanted;
    case 'z':
        return (byte == 0) == wanted; /* gone from the manual, but still in Lua */
    default:
        return byte == letter;
    }
}

/* `set` and `after` enclose the brackets. */
static bool is_in_set(unsigned char byte, const char *set, const char *after) {
    bool wanted = set[1] != '^';
    const unsigned char *member = (const unsigned char *)set + (wanted ? 1 : 2);
    const unsigned char *bracket = (const unsigned char *)after - 1;
    while (member < bracket) {
        bool is_class = member[0] == '%', is_range = member[1] == '-' && member + 2 < bracket;
        if (is_class   ? is_in_class(byte, member[1])
            : is_range ? member[0] <= byte && byte <= member[2]
                       : member[0] == byte)
            return wanted;
        member += is_class ? 2 : is_range ? 3 : 1;
    }
    return !wanted;
}

static const char *skip_set(const bw_matcher *matcher, const char *set) {
    const char *first = set + (set[1] == '^' ? 2 : 1);
    for (const char *member = first; member < matcher->pattern_end; member += 1 + (*member == '%'))
        if (*member == ']' && member > first)
            return member + 1;
    bw_raise(matcher->L, "malformed pattern (missing ']')");
}

/* A single is an item that stands for one byte. */
static inline const char *skip_single(const bw_matcher *matcher, const char *item) {
    if (*item != '%')
        return *item == '[' ? skip_set(matcher, item) : item + 1;
    if (item + 1 == matcher->pattern_end)
        bw_raise(matcher->L, "malformed pattern (ends with '%%')");
    return item + 2;
}

static inline bool fits_single(bw_matcher *matcher, const char *at, const char *item,
                               const char *after) {
    bw_count_steps(matcher, after - item);
    if (at == matcher->subject_end)
        return false;
    if (after - item == 1)
        return *item == *at || *item == '.';
    return *item == '%' ? is_in_class(*at, item[1]) : is_in_set(*at, item, after);
}

static const char *match_balanced(bw_matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        bw_raise(matcher->L, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->subject_end || *at != pair[0])
        return NULL;
    const char *next = at + 1;
    size_t open = 1;
    for (; open > 0 && next < matcher->subject_end; next++)
        open = *next == pair[1] ? open - 1 : open + (*next == pair[0]);
    bw_count_steps(matcher, next - at);
    return open == 0 ? next : NULL;
}

static const char *match_frontier(bw_matcher *matcher, const char *at, const char **item) {
    const char *set = *item;
    if (*set != '[')
        bw_raise(matcher->L, "missing '[' after '%%f' in pattern");
    *item = skip_set(matcher, set);
    bw_count_steps(matcher, *item - set);
    unsigned char before = at > matcher->subject ? at[-1] : 0;
    return is_in_set(*at, set, *item) && !is_in_set(before, set, *item) ? at : NULL;
}

static const char *match_copy(bw_matcher *matcher, const char *at, int number) {
    if (number < 1 || number > matcher->capture_count ||
        matcher->captures[number - 1].length == BW_OPEN_CAPTURE)
        bw_raise(matcher->L, "invalid capture index %%%d", number);
    bw_capture original = matcher->captures[number - 1];
    if (original.length == BW_POSITION_CAPTURE || original.length > matcher->subject_end - at)
        return NULL;
    bw_count_steps(matcher, original.length);
    return memcmp(at, original.start, original.length) == 0 ? at + original.length : NULL;
}

static bool is_special_escape(const char *item) {
    return item[0] == '%' &&
           (item[1] == 'b' || item[1] == 'f' || (item[1] >= '0' && item[1] <= '9'));
}

/* Moves `*item` past the escape. */
static const char *match_special_escape(bw_matcher *matcher, const char *at, const char **item) {
    char letter = (*item)[1];
    *item += 2;
    bw_count_steps(matcher, 2);
    if (letter == 'f')
        return match_frontier(matcher, at, item);
    if (letter != 'b')
        return match_copy(matcher, at, letter - '0');
    at = match_balanced(matcher, at, *item);
    *item += 2;
    return at;
}

/* The functions from here to match_rest match all that is left of the pattern. */

static const char *match_opening(bw_matcher *matcher, const char *at, const char *item, int depth) {
    if (matcher->capture_count == BW_MOST_CAPTURES)
        bw_raise(matcher->L, "too many captures");
    bool is_position = item[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (bw_capture){at, is_position ? BW_POSITION_CAPTURE : BW_OPEN_CAPTURE};
    const char *end = match_rest(matcher, at, item + 1 + is_position, depth);
    matcher->capture_count -= !end;
    return end;
}

static const char *match_closing(bw_matcher *matcher, const char *at, const char *item, int depth) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        bw_capture *capture = &matcher->captures[i];
        if (capture->length != BW_OPEN_CAPTURE)
            continue;
        capture->length = at - capture->start;
        const char *end = match_rest(matcher, at, item + 1, depth);
        if (!end)
            capture->length = BW_OPEN_CAPTURE;
        return end;
    }
    bw_raise(matcher->L, "invalid pattern capture");
}

/* For * and +, once the byte at `at` is known to fit. */
static const char *match_longest(bw_matcher *matcher, const char *at, const char *item,
                                 const char *suffix, int depth) {
    ptrdiff_t count = 1, least = *suffix == '+';
    while (fits_single(matcher, at + count, item, suffix))
        count++;
    const char *end = NULL;
    for (; !end && count >= least; count--)
        end = match_rest(matcher, at + count, suffix + 1, depth);
    return end;
}

static const char *match_shortest(bw_matcher *matcher, const char *at, const char *item,
                                  const char *suffix, int depth) {
    for (;; at++) {
        const char *end = match_rest(matcher, at, suffix + 1, depth);
        if (end || !fits_single(matcher, at, item, suffix))
            return end;
    }
}

static const char *match_rest(bw_matcher *matcher, const char *at, const char *item, int depth) {
    if (depth++ == DEEPEST_CHOICE)
        bw_raise(matcher->L, "pattern too complex");
    while (item < matcher->pattern_end) {
        if (*item == '(')
            return match_opening(matcher, at, item, depth);
        if (*item == ')')
            return match_closing(matcher, at, item, depth);
        if (*item == '$' && item + 1 == matcher->pattern_end)
            return at == matcher->subject_end ? at : NULL;
        if (is_special_escape(item)) {
            at = match_special_escape(matcher, at, &item);
            if (!at)
                return NULL;
            continue;
        }
        const char *suffix = skip_single(matcher, item);
        if (!fits_single(matcher, at, item, suffix)) {
            if (*suffix != '*' && *suffix != '-' && *suffix != '?')
                return NULL;
            item = suffix + 1;
        } else if (*suffix == '*' || *suffix == '+') {
            return match_longest(matcher, at, item, suffix, depth);
        } else if (*suffix == '-') {
            return match_shortest(matcher, at, item, suffix, depth);
        } else if (*suffix == '?') {
            item = suffix + 1;
            const char *end = match_rest(matcher, at + 1, item, depth);
            if (end)
                return end;
        } else {
            at++;
            item = suffix;
        }
    }
    return at;
}

bool bw_next_match(bw_matcher *matcher, const char *from) {
    const char *last = matcher->anchored ? from : matcher->subject_end;
    for (const char *at = from; at <= last; at++) {
        bw_count_steps(matcher, 1);
        matcher->capture_count = 0;
        const char *end = match_rest(matcher, at, matcher->pattern, 0);
        if (end && end != matcher->end) {
            matcher->start = at;
            matcher->end = end;
            return true;
        }
    }
    return false;
}
