/* Reads the lists that layout functions take. Errors name the argument and the position. */
#ifndef BW_BINDINGS_LAYOUT_LISTS_H
#define BW_BINDINGS_LAYOUT_LISTS_H

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "bindings/values.h"

#include <stdint.h>

enum {
    BW_MOST_ENTRIES = 10000000
};

/* The length of the list at `arg`, which holds what `plural` names. */
uint32_t bw_check_list(lua_State *L, int arg, const char *plural);

/* Reads the entry at the absolute index `entry`, the top of the stack. Returns NULL and leaves the
 * stack as it was, or returns what is wrong. */
typedef const char *bw_entry_reader(lua_State *L, int entry, void *element);

/* Reads that list into an array, which it leaves on the stack. */
void *bw_check_entries(lua_State *L, int arg, uint32_t count, const char *noun,
                       bw_entry_reader *read, size_t element_size);

/* Complains of the entry at `index`, counted from 0. */
_Noreturn void bw_raise_entry(lua_State *L, int arg, const char *noun, uint32_t index,
                              const char *problem);

/* The same for the option `obstacles`, which may be left out. */
void *bw_option_obstacles(lua_State *L, int arg, bw_entry_reader *read, size_t element_size,
                          uint32_t *count);

/* Each returns NULL, or pushes and returns what is wrong. A size is the top of the stack. */
const char *bw_read_rect(lua_State *L, int index, bw_rect *rect);
const char *bw_read_size(lua_State *L, int entry, double size[2]);

/* Both fill a bw_rect, and a size is one at the origin. */
bw_entry_reader bw_read_rect_entry, bw_read_size_entry;

/* Gives `rect`, or NULL if the option is not set. */
const bw_rect *bw_option_rect(lua_State *L, int arg, const char *key, bw_rect *rect);

/* The number in a string such as "2fr" or "50%"; NaN for any other string. */
double bw_number_before(lua_State *L, int entry, const char *unit);

#endif
