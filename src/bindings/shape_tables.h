/* Tables that stand for points and boxes. `table` is an absolute index. Each reader returns NULL,
 * or pushes and returns what is wrong. */
#ifndef BW_BINDINGS_SHAPE_TABLES_H
#define BW_BINDINGS_SHAPE_TABLES_H

#include "bindings/values.h"

const char *bw_read_point_table(lua_State *L, int table, bw_point *point);
const char *bw_read_box_table(lua_State *L, int table, bw_box *box);
const char *bw_read_shape_table(lua_State *L, int table, bw_shape *shape);

/* Whether the value is a list of shapes, perhaps empty, and not one shape. */
bool bw_is_shape_list(lua_State *L, int index);

#endif
