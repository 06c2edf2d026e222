/* A body's settings as the table that `world:add`, `world:configure` and `entity.body` use. */
#ifndef BW_BINDINGS_WORLD_BODY_FIELDS_H
#define BW_BINDINGS_WORLD_BODY_FIELDS_H

#include "bindings/lua_versions.h"
#include "world/world.h"

/* Ended by NULL. */
extern const char *const bw_body_field_names[];

/* A bit for each position in that list. */
typedef uint32_t bw_body_field_set;

/* Merges the table at that absolute index into `settings`, and notes the fields that it names.
 * Returns NULL and pushes its filter: a function, false for none, or nil if it does not say. Or
 * else pushes and returns what is wrong. */
const char *bw_read_body(lua_State *L, int table, bw_body_settings *settings,
                         bw_body_field_set *named);

/* NULL if a body can have both this shape and these settings. Else pushes and returns why not. */
const char *bw_find_mismatch(lua_State *L, const bw_shape *shape, const bw_body_settings *settings);

/* Whether the value at `index` is one that the field at this position could take. */
bool bw_suits_body_field(lua_State *L, int position, int index);

/* Pushes a table of the fields that are `named` or not at their defaults, and returns how many.
 * `filter` is the absolute index of the body's filter, which the core does not hold. */
int bw_push_body_fields(lua_State *L, const bw_body_settings *settings, int filter,
                        bw_body_field_set named);

/* The bw_response that a filter means by this value, or -1. */
int bw_read_answer(lua_State *L, int index);

/* Reads a set of 32 bits from an options table. */
uint32_t bw_option_bits(lua_State *L, int arg, const char *key, uint32_t fallback);

#endif
