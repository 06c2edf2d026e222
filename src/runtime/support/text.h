/* Turns whatever bytes users give us into UTF-8 that every output format can hold. */
#ifndef BW_RUNTIME_SUPPORT_TEXT_H
#define BW_RUNTIME_SUPPORT_TEXT_H

#include "bindings/lua_versions.h"

/* Bytes that something else owns. */
typedef struct bw_text {
    const char *bytes;
    size_t length;
} bw_text;

/* The string or number at `index`; for any other value, `bytes` is NULL. */
static inline bw_text bw_to_text(lua_State *L, int index) {
    bw_text text;
    text.bytes = lua_tolstring(L, index, &text.length);
    return text;
}

static inline bw_text bw_check_text(lua_State *L, int arg) {
    bw_text text;
    text.bytes = luaL_checklstring(L, arg, &text.length);
    return text;
}

/* The most bytes that bw_clean_text can write, with its NUL. */
static inline size_t bw_room_to_clean(bw_text text) {
    return 3 * text.length + 1;
}

/* Copies the text with U+FFFD in place of invalid UTF-8, NUL and characters that XML forbids, and
 * ends it with NUL. Returns the copy's length. */
size_t bw_clean_text(bw_text text, char *out);

/* Whether bw_clean_text would change nothing. */
bool bw_is_clean_text(bw_text text);

/* Pushes a text file's contents: UTF-16 becomes UTF-8 and a byte order mark is dropped; other
 * bytes stay as they are. Raises when out of memory. */
bw_text bw_push_decoded_text(lua_State *L, bw_text file);

#endif
