/* string.find, match, gmatch and gsub, on compiled patterns. Each keeps the patterns that it has
 * compiled until the collector next runs. */
#include "bindings/arguments.h"
#include "runtime/limits/owners.h"
#include "runtime/sandbox/libraries.h"
#include "runtime/sandbox/patterns.h"
#include "runtime/sandbox/stock.h"

#include <string.h>

#define COMPILED lua_upvalueindex(2)

enum {
    SUBJECT = 1,
    PATTERN = 2,
    START = 3,
    PLAIN = 4,       /* of find */
    REPLACEMENT = 3, /* of gsub */
    MOST_REPLACED = 4,
    SHORT_NEEDLE = 64 /* Lua finds one in time proportional to the subject */
};

/* Pushes the compiled pattern, and a slot for the record of failures. */
static void begin(lua_State *L, bw_search *search, bw_text subject, size_t from, bool may_anchor) {
    lua_pushvalue(L, PATTERN);
    if (lua_rawget(L, COMPILED) == LUA_TNIL) {
        lua_pushvalue(L, PATTERN);
        bw_push_pattern(L, bw_to_text(L, PATTERN), may_anchor);
        lua_copy(L, -1, -3);
        lua_rawset(L, COMPILED);
    }
    lua_pushnil(L);
    bw_begin_search(search, lua_touserdata(L, -2), subject, from, lua_gettop(L));
}

/* The offset that START names. One beyond the subject finds nothing. */
static size_t check_start(lua_State *L, size_t length) {
    lua_Integer start = luaL_optinteger(L, START, 1), size = (lua_Integer)length;
    if (start < 0)
        return start < -size ? 0 : (size_t)(size + start);
    return start > size + 1 ? length + 1 : (size_t)start - (start > 0);
}

static bw_text whole_match(const bw_search *search) {
    return (bw_text){.bytes = search->subject.bytes + search->start,
                     .length = search->end - search->start};
}

/* A pattern without captures has the whole match as its first. A position has NULL for bytes, and
 * itself as the length. */
static bw_text get_capture(lua_State *L, const bw_search *search, int capture) {
    const bw_pattern *pattern = search->pattern;
    if (capture >= pattern->capture_count) {
        if (capture > 0)
            bw_raise(L, "invalid capture index %%%d", capture + 1);
        return whole_match(search);
    }
    if (pattern->unfinished >> capture & 1)
        bw_raise(L, "unfinished capture");
    const size_t *marks = &search->marks[2 * (size_t)capture];
    if (pattern->positions >> capture & 1)
        return (bw_text){.length = marks[0] + 1};
    return (bw_text){.bytes = search->subject.bytes + marks[0], .length = marks[1] - marks[0]};
}

static void push_capture(lua_State *L, bw_text capture) {
    if (capture.bytes)
        lua_pushlstring(L, capture.bytes, capture.length);
    else
        lua_pushinteger(L, (lua_Integer)capture.length);
}

static int push_captures(lua_State *L, const bw_search *search, int least) {
    int count = search->pattern->capture_count > least ? search->pattern->capture_count : least;
    if (count > LUA_MINSTACK / 2)
        luaL_checkstack(L, count, "too many captures");
    for (int capture = 0; capture < count; capture++)
        push_capture(L, get_capture(L, search, capture));
    return count;
}

static int push_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

/* Lua finds each place where the needle's first bytes stand, and the rest is compared here. */
static int find_long_needle(lua_State *L, bw_text subject, bw_text needle) {
    size_t from = check_start(L, subject.length);
    lua_settop(L, PATTERN);
    lua_pushlstring(L, needle.bytes, SHORT_NEEDLE);
    for (int head = lua_gettop(L);; lua_settop(L, head)) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_pushvalue(L, SUBJECT);
        lua_pushvalue(L, head);
        lua_pushinteger(L, (lua_Integer)from + 1);
        lua_pushboolean(L, true);
        lua_call(L, 4, 1);
        from = (size_t)lua_tointeger(L, -1);
        if (from == 0 || needle.length > subject.length - (from - 1))
            return push_nil(L);
        if (memcmp(subject.bytes + from - 1, needle.bytes, needle.length) == 0) {
            lua_pushinteger(L, (lua_Integer)from - 1 + (lua_Integer)needle.length);
            return 2;
        }
        bw_check_limits(L);
    }
}

/* For find, a lone ")" or "]" is plain text. */
static bool has_magic(bw_text pattern) {
    static const bool is_magic[256] = {['^'] = 1, ['$'] = 1, ['('] = 1, ['%'] = 1, ['.'] = 1,
                                       ['['] = 1, ['*'] = 1, ['+'] = 1, ['-'] = 1, ['?'] = 1};
    for (size_t i = 0; i < pattern.length; i++)
        if (is_magic[(unsigned char)pattern.bytes[i]])
            return true;
    return false;
}

static int find(lua_State *L) {
    bw_text subject = bw_check_text(L, SUBJECT), pattern = bw_check_text(L, PATTERN);
    if (lua_toboolean(L, PLAIN) || !has_magic(pattern))
        return pattern.length <= SHORT_NEEDLE ? bw_continue_as_stock(L)
                                              : find_long_needle(L, subject, pattern);
    bw_search search;
    begin(L, &search, subject, check_start(L, subject.length), true);
    if (!bw_find_match(L, &search))
        return push_nil(L);
    lua_pushinteger(L, (lua_Integer)search.start + 1);
    lua_pushinteger(L, (lua_Integer)search.end);
    return 2 + push_captures(L, &search, 0);
}

static int match(lua_State *L) {
    bw_text subject = bw_check_text(L, SUBJECT);
    bw_check_text(L, PATTERN);
    bw_search search;
    begin(L, &search, subject, check_start(L, subject.length), true);
    return bw_find_match(L, &search) ? push_captures(L, &search, 1) : push_nil(L);
}

/* Its upvalues are the subject, the search, the pattern and the record of failures. */
static int next_match(lua_State *L) {
    bw_search *search = lua_touserdata(L, lua_upvalueindex(2));
    return bw_find_match(L, search) ? push_captures(L, search, 1) : 0;
}

static int gmatch(lua_State *L) {
    bw_text subject = bw_check_text(L, SUBJECT);
    bw_check_text(L, PATTERN);
    size_t from = check_start(L, subject.length);
    lua_pushvalue(L, SUBJECT);
    bw_search *search = lua_newuserdatauv(L, sizeof *search, 0);
    begin(L, search, subject, from, false);
    search->failures_index = lua_upvalueindex(4);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

static void add_text(luaL_Buffer *result, bw_text text) {
    if (text.bytes) {
        luaL_addlstring(result, text.bytes, text.length);
    } else {
        push_capture(result->L, text);
        luaL_addvalue(result);
    }
}

static void add_template(lua_State *L, luaL_Buffer *result, bw_search *search, bw_text template) {
    bw_count_search_work(L, search, template.length);
    for (size_t i = 0; i < template.length; i++) {
        char byte = template.bytes[i];
        /* After a last "%" comes the string's closing zero. */
        if (byte != '%' || template.bytes[++i] == '%')
            luaL_addchar(result, byte);
        else if (template.bytes[i] == '0')
            add_text(result, whole_match(search));
        else if (template.bytes[i] >= '1' && template.bytes[i] <= '9')
            add_text(result, get_capture(L, search, template.bytes[i] - '1'));
        else
            bw_raise(L, "invalid use of '%%' in replacement string");
    }
}

/* Asks the table or function. False if it says to keep the match. */
static bool add_answer(lua_State *L, luaL_Buffer *result, const bw_search *search) {
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(L, get_capture(L, search, 0));
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(L, search, 1), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(result);
        return true;
    }
    if (lua_toboolean(L, -1))
        bw_raise(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_pop(L, 1);
    return false;
}

static int gsub(lua_State *L) {
    bw_text subject = bw_check_text(L, SUBJECT);
    bw_check_text(L, PATTERN);
    lua_Integer most = luaL_optinteger(L, MOST_REPLACED, LUA_MAXINTEGER), count = 0;
    bw_text template = bw_to_text(L, REPLACEMENT);
    luaL_argexpected(
        L, template.bytes || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    bw_search search;
    begin(L, &search, subject, 0, true);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    size_t copied = 0;
    bool has_changed = false;
    for (; count < most && bw_find_match(L, &search); count++) {
        luaL_addlstring(&result, subject.bytes + copied, search.start - copied);
        if (template.bytes)
            add_template(L, &result, &search, template);
        bool is_replaced = template.bytes || add_answer(L, &result, &search);
        copied = is_replaced ? search.end : search.start;
        has_changed |= is_replaced;
    }
    if (has_changed) {
        luaL_addlstring(&result, subject.bytes + copied, subject.length - copied);
        luaL_pushresult(&result);
    } else {
        lua_pushvalue(L, SUBJECT);
    }
    lua_pushinteger(L, count);
    return 2;
}

void bw_open_searches(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", find}, {"match", match}, {"gmatch", gmatch}, {"gsub", gsub}};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        lua_newtable(L);
        bw_weaken(L, "v");
        bw_wrap_stock(L, "string", functions[i].name, functions[i].func, 1);
    }
}
