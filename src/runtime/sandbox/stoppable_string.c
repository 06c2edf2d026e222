/* string.find, match, gmatch, gsub and rep. */
#include "bindings/arguments.h"
#include "runtime/sandbox/pattern.h"
#include "runtime/sandbox/stoppable.h"

#include <limits.h>
#include <string.h>

enum {
    SUBJECT = 1,
    PATTERN,
    REPLACEMENT,
    BYTES_PER_STEP = 16, /* of memchr and memcmp */
    LONGEST_COPY = 1 << 20
};

static void check_matcher(lua_State *L, bw_matcher *matcher) {
    size_t length;
    matcher->L = L;
    matcher->subject = luaL_checklstring(L, SUBJECT, &length);
    matcher->subject_end = matcher->subject + length;
    matcher->pattern = luaL_checklstring(L, PATTERN, &length);
    matcher->pattern_end = matcher->pattern + length;
    matcher->anchored = false;
    matcher->steps_left = BW_STEPS_BETWEEN_CHECKS;
    matcher->end = NULL;
}

static void take_anchor(bw_matcher *matcher) {
    matcher->anchored = matcher->pattern[0] == '^';
    matcher->pattern += matcher->anchored;
}

/* Where the third argument says to begin, or NULL if that is past the end. */
static const char *check_beginning(const bw_matcher *matcher) {
    lua_Integer place = luaL_optinteger(matcher->L, 3, 1);
    ptrdiff_t length = matcher->subject_end - matcher->subject;
    if (place > 0)
        return place - 1 <= length ? matcher->subject + (place - 1) : NULL;
    return place == 0 || place < -length ? matcher->subject : matcher->subject_end + place;
}

/* The whole match stands in for the first capture of a pattern that has none. */
static void push_capture(const bw_matcher *matcher, int index) {
    bw_capture capture = {matcher->start, matcher->end - matcher->start};
    if (index < matcher->capture_count)
        capture = matcher->captures[index];
    else if (index > 0)
        bw_raise(matcher->L, "invalid capture index %%%d", index + 1);
    if (capture.length == BW_OPEN_CAPTURE)
        bw_raise(matcher->L, "unfinished capture");
    if (capture.length == BW_POSITION_CAPTURE)
        lua_pushinteger(matcher->L, capture.start - matcher->subject + 1);
    else
        lua_pushlstring(matcher->L, capture.start, capture.length);
}

static int push_captures(const bw_matcher *matcher, int at_least) {
    int count = matcher->capture_count > at_least ? matcher->capture_count : at_least;
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i);
    return count;
}

static bool is_plain(const bw_matcher *matcher) {
    for (const char *part = matcher->pattern; part < matcher->pattern_end; part++) {
        part += strcspn(part, "^$*+?.([%-");
        if (*part)
            return false;
    }
    return true;
}

static bool find_plain(bw_matcher *matcher, const char *from) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    for (; matcher->subject_end - from >= length; from++) {
        if (length > 0)
            from = memchr(from, matcher->pattern[0], matcher->subject_end - from - length + 1);
        if (!from)
            return false;
        if (memcmp(from, matcher->pattern, length) == 0) {
            matcher->start = from;
            matcher->end = from + length;
            matcher->capture_count = 0;
            return true;
        }
        bw_count_steps(matcher, 1 + length / BYTES_PER_STEP);
    }
    return false;
}

static int find(lua_State *L) {
    bw_matcher matcher;
    check_matcher(L, &matcher);
    const char *from = check_beginning(&matcher);
    bool plain = lua_toboolean(L, 4) || is_plain(&matcher);
    if (!plain)
        take_anchor(&matcher);
    if (!from || !(plain ? find_plain(&matcher, from) : bw_next_match(&matcher, from))) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, matcher.start - matcher.subject + 1);
    lua_pushinteger(L, matcher.end - matcher.subject);
    return 2 + push_captures(&matcher, 0);
}

static int match(lua_State *L) {
    bw_matcher matcher;
    check_matcher(L, &matcher);
    take_anchor(&matcher);
    const char *from = check_beginning(&matcher);
    if (from && bw_next_match(&matcher, from))
        return push_captures(&matcher, 1);
    lua_pushnil(L);
    return 1;
}

typedef struct iteration {
    bw_matcher matcher;
    const char *from; /* NULL when that is past the end */
} iteration;

static int iterate(lua_State *L) {
    iteration *state = lua_touserdata(L, lua_upvalueindex(3));
    state->matcher.L = L;
    if (!state->from || !bw_next_match(&state->matcher, state->from))
        return 0;
    state->from = state->matcher.end;
    return push_captures(&state->matcher, 1);
}

static int gmatch(lua_State *L) {
    iteration state;
    check_matcher(L, &state.matcher);
    state.from = check_beginning(&state.matcher);
    lua_settop(L, PATTERN); /* as upvalues, the two strings stay alive */
    memcpy(lua_newuserdatauv(L, sizeof state, 0), &state, sizeof state);
    lua_pushcclosure(L, iterate, 3);
    return 1;
}

static void add_escape(bw_matcher *matcher, luaL_Buffer *result, char letter) {
    if (letter == '%') {
        luaL_addchar(result, '%');
    } else if (letter == '0') {
        luaL_addlstring(result, matcher->start, matcher->end - matcher->start);
    } else if (letter >= '1' && letter <= '9') {
        push_capture(matcher, letter - '1');
        luaL_addvalue(result);
    } else {
        bw_raise(matcher->L, "invalid use of '%%' in replacement string");
    }
    bw_count_steps(matcher, 1 + (matcher->end - matcher->start) / BYTES_PER_STEP);
}

static void add_template(bw_matcher *matcher, luaL_Buffer *result) {
    size_t length;
    const char *text = lua_tolstring(matcher->L, REPLACEMENT, &length), *end = text + length;
    bw_count_steps(matcher, (ptrdiff_t)length / BYTES_PER_STEP);
    for (const char *escape; (escape = memchr(text, '%', end - text)); text = escape + 2) {
        luaL_addlstring(result, text, escape - text);
        add_escape(matcher, result, escape[1]);
    }
    luaL_addlstring(result, text, end - text);
}

/* Adds what the table or function gives for the match. */
static void add_answer(const bw_matcher *matcher, luaL_Buffer *result) {
    lua_State *L = matcher->L;
    bw_check_limits(L);
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, 0);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, 1), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(result);
        return;
    }
    if (lua_toboolean(L, -1))
        bw_raise(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_pop(L, 1);
    luaL_addlstring(result, matcher->start, matcher->end - matcher->start);
}

static int gsub(lua_State *L) {
    bw_matcher matcher;
    check_matcher(L, &matcher);
    take_anchor(&matcher);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    bool is_template = lua_isstring(L, REPLACEMENT);
    luaL_argexpected(L,
                     is_template || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    most = matcher.anchored && most > 1 ? 1 : most;
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    const char *from = matcher.subject;
    for (; count < most && bw_next_match(&matcher, from); count++, from = matcher.end) {
        luaL_addlstring(&result, from, matcher.start - from);
        if (is_template)
            add_template(&matcher, &result);
        else
            add_answer(&matcher, &result);
    }
    if (count > 0) {
        luaL_addlstring(&result, from, matcher.subject_end - from);
        luaL_pushresult(&result);
    } else {
        lua_pushvalue(L, SUBJECT);
    }
    lua_pushinteger(L, count);
    return 2;
}

/* Copies what it has so far, so the time goes by the bytes and not by the count. */
static int rep(lua_State *L) {
    size_t length, gap;
    const char *text = luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    const char *separator = luaL_optlstring(L, 3, "", &gap);
    size_t period = length + gap;
    if (count <= 0 || period == 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    if ((lua_Integer)period > INT_MAX / count)
        bw_raise(L, "resulting string too large");
    size_t total = (size_t)count * period - gap, stride = period;
    luaL_Buffer result;
    char *bytes = luaL_buffinitsize(L, &result, total);
    memcpy(bytes, text, length);
    memcpy(bytes + length, separator, count > 1 ? gap : 0);
    for (size_t done = period; done < total;) {
        memcpy(bytes + done, bytes, stride < total - done ? stride : total - done);
        done += stride;
        if (stride < LONGEST_COPY)
            stride = done;
        else
            bw_check_limits(L);
    }
    luaL_pushresultsize(&result, total);
    return 1;
}

void bw_make_string_stoppable(lua_State *L) {
    static const luaL_Reg functions[] = {{"find", find}, {"match", match}, {"gmatch", gmatch},
                                         {"gsub", gsub}, {"rep", rep},     {NULL, NULL}};
    lua_getglobal(L, "string");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
