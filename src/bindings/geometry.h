/* What the bindings of points, boxes and lines share. Their functions hold the metatables of Point
 * and Box as upvalues, so the pushes here work only inside them. */
#ifndef BW_BINDINGS_GEOMETRY_H
#define BW_BINDINGS_GEOMETRY_H

#include "bindings/arguments.h"
#include "bindings/blocks.h"

#define BW_POINT_METATABLE lua_upvalueindex(1)
#define BW_BOX_METATABLE lua_upvalueindex(2)
/* Only __index has this one. It maps a name to a method, or to the position of a field. */
#define BW_MEMBERS lua_upvalueindex(3)

typedef struct bw_type_definition {
    lua_CFunction construct, call, index;
    const char *(*field_name)(int position);            /* NULL past the last */
    const luaL_Reg *methods[3], *operators, *functions; /* any may be NULL */
} bw_type_definition;

extern const bw_type_definition bw_point_type, bw_box_type, bw_line_type, bw_ray_type,
    bw_segment_type;

/* The first step of __index: replaces the key with its member. Returns the position of a field, or
 * -1 when the answer, a method or nil, is already on top. */
static inline int bw_find_field(lua_State *L) {
    return lua_rawget(L, BW_MEMBERS) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
}

/* Each raises if the result has overflowed, and otherwise pushes it and returns 1. */
int bw_return_number(lua_State *L, double number);
int bw_return_point(lua_State *L, const bw_point *point);
int bw_return_box(lua_State *L, const bw_box *box);

/* Each raises unless the argument has these dimensions. */
void bw_check_dims(lua_State *L, int arg, int got, int dims);
bw_point bw_check_point_in(lua_State *L, int arg, int dims);
bw_box bw_check_box_in(lua_State *L, int arg, int dims);

double bw_check_size(lua_State *L, int arg);
bw_line bw_check_line(lua_State *L, int arg);

/* Pushes the numbers and returns how many there are. */
int bw_return_numbers(lua_State *L, const double *numbers, int count);

/* The bounds of a point, box or segment, which must have `dims` dimensions unless that is 0. */
bw_box bw_check_bounds(lua_State *L, int arg, int dims);
bw_box bw_check_bounds_in_list(lua_State *L, int arg, lua_Integer position, int dims);

/* The point under `key` in the table at `arg`. False when there is none. */
bool bw_option_point(lua_State *L, int arg, const char *key, int dims, bw_point *point);

/* The parts of Box and Point that have files of their own. */
extern const luaL_Reg bw_box_functions[], bw_box_query_methods[], bw_box_change_methods[],
    bw_box_resolve_methods[], bw_point_resolve_methods[];
int bw_lua_box_with(lua_State *L);

#endif
