/* How the files of this folder describe their types to types.c, which builds them. */
#ifndef BW_BINDINGS_GEOMETRY_TYPES_H
#define BW_BINDINGS_GEOMETRY_TYPES_H

#include "bindings/lua_versions.h"

/* The last upvalue of __index. It maps a name to a method, or to the position of a field. */
#define BW_MEMBERS lua_upvalueindex(3)

typedef struct bw_type_definition {
    lua_CFunction construct, call, index;
    const char *(*field_name)(int position);            /* NULL past the last */
    const luaL_Reg *methods[5], *operators, *functions; /* any may be NULL; later methods win */
} bw_type_definition;

extern const bw_type_definition bw_point_type, bw_box_type, bw_line_type, bw_ray_type,
    bw_segment_type, bw_circle_type, bw_polygon_type, bw_path_type;

/* The first step of __index: replaces the key with its member. Returns the position of a field, or
 * -1 when the answer, a method or nil, is already on top. */
static inline int bw_find_field(lua_State *L) {
    return lua_rawget(L, BW_MEMBERS) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : -1;
}

/* The parts of Box and Point that have files of their own. */
extern const luaL_Reg bw_box_functions[], bw_box_methods[], bw_box_resolve_methods[],
    bw_point_resolve_methods[];

/* What every shape but a line or ray can do. Box and Point have quicker or older forms of some, and
 * call these for the arguments that those do not take. */
extern const luaL_Reg bw_transform_methods[], bw_relation_methods[];
int bw_overlaps_method(lua_State *L);
int bw_distance_method(lua_State *L);
int bw_resolve_method(lua_State *L);

#endif
