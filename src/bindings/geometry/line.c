/* The Line, Ray and Segment types. Each is two points, and they differ in what the second means. */
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "geometry/box.h"

enum {
    FIRST,
    SECOND,
    BOUNDS
};

static const char *const field_names[][4] = {
    [BW_LINE] = {"a", "b"},
    [BW_RAY] = {"origin", "direction"},
    [BW_SEGMENT] = {"a", "b", "bounds"},
};

static int return_line(lua_State *L, bw_line_kind kind, const bw_point points[2]) {
    bw_shape shape;
    const char *fault = bw_make_line(kind, points, &shape);
    if (fault)
        bw_raise(L, "%s", fault);
    bw_push_shape(L, &shape);
    return 1;
}

static int construct(lua_State *L, bw_line_kind kind) {
    bw_point points[2] = {bw_check_point(L, 1)};
    points[SECOND] = bw_check_point_in(L, 2, points[FIRST].dims);
    return return_line(L, kind, points);
}

static bw_point point_of(const bw_line *line, int field) {
    bw_point point = {.dims = line->dims};
    memcpy(point.at, field == FIRST ? line->origin : bw_second_point(line), sizeof point.at);
    return point;
}

static int get_member(lua_State *L) {
    int field = bw_find_field(L);
    if (field < 0)
        return 1;
    bw_line line = bw_check_line(L, 1);
    if (field == BOUNDS) {
        bw_box bounds = bw_segment_bounds(&line);
        return bw_return_box(L, &bounds);
    }
    bw_point point = point_of(&line, field);
    return bw_return_point(L, &point);
}

static int with(lua_State *L) {
    bw_line line = bw_check_line(L, 1);
    const char *const keys[] = {field_names[line.kind][FIRST], field_names[line.kind][SECOND],
                                NULL};
    luaL_checktype(L, 2, LUA_TTABLE);
    bw_check_options(L, 2, keys);
    bw_point points[2] = {point_of(&line, FIRST), point_of(&line, SECOND)};
    for (int field = FIRST; field <= SECOND; field++)
        bw_option_point(L, 2, keys[field], line.dims, &points[field]);
    return return_line(L, line.kind, points);
}

static int length(lua_State *L) {
    bw_line line = bw_check_line(L, 1);
    bw_point way = {{line.direction[BW_X], line.direction[BW_Y], line.direction[BW_Z]}, line.dims};
    return bw_return_number(L, bw_point_length(&way));
}

static const luaL_Reg methods[] = {{"with", with}, {0}};
static const luaL_Reg segment_methods[] = {{"with", with}, {"length", length}, {0}};

#define DEFINE_LINE_TYPE(name, kind, ...)                                                          \
    static int construct_##name(lua_State *L) {                                                    \
        return construct(L, kind);                                                                 \
    }                                                                                              \
    static int call_##name(lua_State *L) {                                                         \
        lua_remove(L, 1);                                                                          \
        return construct(L, kind);                                                                 \
    }                                                                                              \
    static const char *name##_field_name(int position) {                                           \
        return field_names[kind][position];                                                        \
    }                                                                                              \
    const bw_type_definition bw_##name##_type = {.construct = construct_##name,                    \
                                                 .call = call_##name,                              \
                                                 .index = get_member,                              \
                                                 .field_name = name##_field_name,                  \
                                                 .methods = {__VA_ARGS__}}

DEFINE_LINE_TYPE(line, BW_LINE, methods);
DEFINE_LINE_TYPE(ray, BW_RAY, methods);
DEFINE_LINE_TYPE(segment, BW_SEGMENT, bw_transform_methods, bw_relation_methods, segment_methods);
