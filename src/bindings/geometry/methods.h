/* The arguments and results of the methods of shapes. These hold the metatables of
 * Point and Box as upvalues, so the pushes here work only inside them. */
#ifndef BW_BINDINGS_GEOMETRY_METHODS_H
#define BW_BINDINGS_GEOMETRY_METHODS_H

#include "bindings/arguments.h"
#include "bindings/userdata.h"

#define BW_POINT_METATABLE lua_upvalueindex(1)
#define BW_BOX_METATABLE lua_upvalueindex(2)

#define BW_MIXED_DIMS "cannot mix 2D and 3D: %dD expected, got %dD"

/* Each raises if the result has overflowed, and otherwise pushes it and returns how many values
 * that is. */
int bw_return_number(lua_State *L, double number);
int bw_return_numbers(lua_State *L, const double *numbers, int count);
int bw_return_point(lua_State *L, const bw_point *point);
int bw_return_box(lua_State *L, const bw_box *box);
int bw_return_pair(lua_State *L, bw_pair pair);
int bw_return_circle(lua_State *L, bw_pair center, double radius);
int bw_return_bounds(lua_State *L, const bw_shape *shape);

/* Raises unless the argument is a value of this kind. */
bw_shape bw_check_kind(lua_State *L, int arg, bw_shape_kind kind);

/* Whether it is a circle, polygon or path. */
bool bw_is_planar(lua_State *L, int index);

/* Any shape but a line or ray. The first returns NULL, or pushes and returns what is wrong. */
const char *bw_read_bounded(lua_State *L, int index, bw_shape *shape);
bw_shape bw_check_bounded(lua_State *L, int arg);

/* Raises unless both are 2D, for what no other shapes do in 3D but points and boxes. */
void bw_check_flat_pair(lua_State *L, const bw_shape *self, const bw_shape *other);

/* Raises if the work was stopped. */
void bw_check_effort(lua_State *L, const bw_effort *effort);

/* One number for each axis from argument 2 on; a missing one is the fallback. */
bw_point bw_check_amounts(lua_State *L, int dims, double fallback);

/* A userdata, or a table with an `x` or a first element. */
bool bw_looks_like_point(lua_State *L, int arg);

/* The arguments of `offset`: those, a point or {dx=, dy=}. */
bw_point bw_check_offset(lua_State *L, int dims);

/* A 2D point. */
bw_pair bw_check_pair(lua_State *L, int arg);

/* Each raises unless the argument has these dimensions. */
void bw_check_dims(lua_State *L, int arg, int got, int dims);
bw_point bw_check_point_in(lua_State *L, int arg, int dims);
bw_box bw_check_box_in(lua_State *L, int arg, int dims);

double bw_check_size(lua_State *L, int arg);
bw_line bw_check_line(lua_State *L, int arg);

/* The bounds of a shape, which must have `dims` dimensions unless that is 0. */
bw_box bw_check_bounds(lua_State *L, int arg, int dims);
bw_box bw_check_bounds_in_list(lua_State *L, int arg, lua_Integer position, int dims);

/* The point under `key` in the table at `arg`. False when there is none. */
bool bw_option_point(lua_State *L, int arg, const char *key, int dims, bw_point *point);

#endif
