/* The arguments and results of the methods of shapes. These hold the metatables of
 * Point and Box as upvalues, so the pushes here work only inside them. */
#ifndef BW_BINDINGS_GEOMETRY_METHODS_H
#define BW_BINDINGS_GEOMETRY_METHODS_H

#include "bindings/arguments.h"
#include "bindings/userdata.h"

#define BW_POINT_METATABLE lua_upvalueindex(1)
#define BW_BOX_METATABLE lua_upvalueindex(2)

/* Each raises if the result has overflowed, and otherwise pushes it and returns how many values
 * that is. */
int bw_return_number(lua_State *L, double number);
int bw_return_numbers(lua_State *L, const double *numbers, int count);
int bw_return_point(lua_State *L, const bw_point *point);
int bw_return_box(lua_State *L, const bw_box *box);

/* Raises unless the argument is a value of this kind. */
bw_shape bw_check_kind(lua_State *L, int arg, bw_shape_kind kind);

/* A 2D point. */
bw_pair bw_check_pair(lua_State *L, int arg);
int bw_return_pair(lua_State *L, bw_pair pair);
int bw_return_bounds(lua_State *L, const bw_shape *shape);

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
