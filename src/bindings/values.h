/* Shapes on the Lua stack. Where a point or box is expected, a table that its
 * constructor accepts works too. */
#ifndef BW_BINDINGS_VALUES_H
#define BW_BINDINGS_VALUES_H

#include "bindings/arguments.h"
#include "geometry/kinds.h"

/* Accepts userdata alone. Pushes nothing and never raises. The outline of a polygon or path that is
 * read lies in the userdata, and lasts as long as that does. */
bool bw_to_shape(lua_State *L, int index, bw_shape *shape);

/* Each returns NULL, or pushes and returns what is wrong, for the caller to say where. */
const char *bw_read_point(lua_State *L, int index, bw_point *point);
const char *bw_read_box(lua_State *L, int index, bw_box *box);
const char *bw_read_shape(lua_State *L, int index, bw_shape *shape);

/* Each raises an argument error instead. */
bw_point bw_check_point(lua_State *L, int arg);
bw_box bw_check_box(lua_State *L, int arg);
bw_shape bw_check_shape(lua_State *L, int arg);

/* These work from any C function once luaopen_boxwood has run. An outline is copied. */
void bw_push_point(lua_State *L, const bw_point *point);
void bw_push_box(lua_State *L, const bw_box *box);
void bw_push_shape(lua_State *L, const bw_shape *shape);

/* Pushes a block with room for `count` points, from 1 to BW_MOST_POINTS, to be filled in. */
bw_outline *bw_begin_outline(lua_State *L, size_t count, bool closed);

/* Makes a value of that block, which is on top of the stack. Raises if it is not finite. */
void bw_end_outline(lua_State *L, bw_outline *outline);

/* The same with the shape's points. False, doing nothing, if the block was not begun for such. */
bool bw_fill_outline(lua_State *L, bw_outline *copy, const bw_shape *shape);

/* NULL if the polygon has an area and does not meet itself. Else pushes and returns what is wrong.
 */
const char *bw_find_polygon_fault(lua_State *L, const bw_outline *polygon);

/* Pushes a list of boxes, faster than one by one. */
void bw_push_rects(lua_State *L, const bw_rect *rects, size_t count);

/* "Point", "Ray" and so on. */
const char *bw_shape_type_name(const bw_shape *shape);

/* Pushes text that reads as the call that makes the value. A long outline is cut short. */
void bw_push_shape_text(lua_State *L, const bw_shape *shape);

#endif
