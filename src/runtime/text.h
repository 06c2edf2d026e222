/* Turns whatever bytes users give us into UTF-8 that every output format can hold. */
#ifndef BW_RUNTIME_TEXT_H
#define BW_RUNTIME_TEXT_H

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

/* Copies the text with U+FFFD in place of invalid UTF-8, NUL and characters that XML forbids.
 * `out` has room for 3 * length + 1 bytes and ends with NUL. Returns its length. */
size_t bw_clean_text(const char *bytes, size_t length, char *out);

/* Whether bw_clean_text would change nothing. */
bool bw_is_clean_text(const char *bytes, size_t length);

/* Pushes a text file's contents: UTF-16 becomes UTF-8 and a byte order mark is dropped; other
 * bytes stay as they are. Raises when out of memory. `decoded_length` may be NULL. */
const char *bw_push_decoded_text(lua_State *L, const char *bytes, size_t length,
                                 size_t *decoded_length);

#endif
