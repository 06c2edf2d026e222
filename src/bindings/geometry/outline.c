/* The Polygon and Path types. Each is a list of points, and they differ in whether it is closed. */
#include "bindings/core_calls.h"
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "geometry/curves.h"
#include "geometry/hull.h"

enum {
    POINTS,
    BOUNDS,
    CENTER
};

static const char *const field_names[] = {"points", "bounds", "center", NULL};

static const char *polygon_field_name(int position) {
    return field_names[position];
}

static const char *path_field_name(int position) {
    return position < CENTER ? field_names[position] : NULL;
}

static void read_number(lua_State *L, int arg, int list, size_t position, double *number) {
    lua_geti(L, list, (lua_Integer)position);
    if (!bw_to_finite(L, -1, number))
        bw_raise_argument(L, arg, "item %d: finite number expected, got %s", (int)position,
                          bw_describe(L, -1));
    lua_pop(L, 1);
}

static void read_point(lua_State *L, int arg, int list, size_t position, double at[2]) {
    bw_point point;
    lua_geti(L, list, (lua_Integer)position);
    const char *problem = bw_read_point(L, -1, &point);
    if (problem || point.dims != 2)
        bw_raise_argument(L, arg, "item %d: %s", (int)position,
                          problem ? problem : lua_pushfstring(L, BW_MIXED_DIMS, 2, point.dims));
    bw_pair_store(at, bw_pair_load(point.at));
    lua_pop(L, 1);
}

/* Begins an outline with the points or numbers of the table at `list`. Errors blame `arg`. */
static bw_outline *begin_from_list(lua_State *L, int arg, int list, bool closed) {
    if (list == 1 && lua_gettop(L) > 1) /* or Path({0, 0}, {1, 1}) would be a single point */
        bw_raise(L, "one list of points expected, got %d arguments", lua_gettop(L));
    if (!lua_istable(L, list))
        bw_raise_argument(L, arg, "list of points expected, got %s", bw_describe(L, list));
    lua_Integer length = luaL_len(L, list);
    bool is_flat = lua_geti(L, list, 1) == LUA_TNUMBER;
    lua_pop(L, 1);
    lua_Integer count = is_flat ? length / 2 : length;
    if (count > BW_MOST_POINTS)
        bw_raise_argument(L, arg, "at most %d points expected, got %s", BW_MOST_POINTS,
                          (lua_pushinteger(L, count), bw_describe(L, -1)));
    if (is_flat && length % 2 != 0)
        bw_raise_argument(L, arg, "an x and a y for each point expected, got %d numbers",
                          (int)length);
    if (count < 1)
        bw_raise_argument(L, arg, "list of points expected, got an empty one");
    bw_outline *outline = bw_begin_outline(L, (size_t)count, closed);
    for (size_t i = 0; i < outline->count; i++) {
        bw_check_stop(L, i);
        if (!is_flat)
            read_point(L, arg, list, i + 1, outline->points[i]);
        for (int axis = BW_X; is_flat && axis <= BW_Y; axis++)
            read_number(L, arg, list, 2 * i + axis + 1, &outline->points[i][axis]);
    }
    return outline;
}

static int return_checked(lua_State *L, int arg, bw_outline *outline) {
    bw_end_outline(L, outline);
    const char *fault = outline->closed ? bw_find_polygon_fault(L, outline) : NULL;
    if (fault)
        bw_raise_argument(L, arg, "%s", fault);
    return 1;
}

static int construct_polygon(lua_State *L) {
    return return_checked(L, 1, begin_from_list(L, 1, 1, true));
}

static int construct_path(lua_State *L) {
    return return_checked(L, 1, begin_from_list(L, 1, 1, false));
}

static int call_polygon(lua_State *L) {
    lua_remove(L, 1);
    return construct_polygon(L);
}

static int call_path(lua_State *L) {
    lua_remove(L, 1);
    return construct_path(L);
}

static bw_shape check_outline(lua_State *L) {
    bw_shape shape;
    if (!bw_to_shape(L, 1, &shape) || !bw_has_outline(&shape))
        bw_raise_argument(L, 1, "Polygon or Path expected, got %s", bw_describe(L, 1));
    return shape;
}

static int get_member(lua_State *L) {
    int field = bw_find_field(L);
    if (field < 0)
        return 1;
    bw_shape shape = check_outline(L);
    if (field == BOUNDS)
        return bw_return_bounds(L, &shape);
    if (field == CENTER)
        return bw_return_pair(L, bw_pair_load(shape.outline->center));
    lua_createtable(L, (int)bw_outline_count(&shape), 0);
    for (size_t i = 0; i < bw_outline_count(&shape); i++) {
        bw_check_stop(L, i);
        bw_return_pair(L, bw_outline_point(&shape, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

/* New points come first; then a centre moves the polygon there. */
static int with(lua_State *L) {
    bw_shape shape = check_outline(L);
    bool closed = shape.outline->closed;
    luaL_checktype(L, 2, LUA_TTABLE);
    bw_check_options(L, 2, (const char *const[]){"points", closed ? "center" : NULL, NULL});
    lua_pushvalue(L, 1);
    if (bw_push_option(L, 2, "points"))
        return_checked(L, 2, begin_from_list(L, 2, lua_gettop(L), closed));
    bw_point center;
    if (closed && bw_option_point(L, 2, "center", 2, &center) && bw_to_shape(L, -1, &shape)) {
        bw_pair_store(shape.offset, bw_pair_load(center.at) - bw_pair_load(shape.outline->center));
        bw_push_shape(L, &shape);
    }
    return 1;
}

static int hull(lua_State *L) {
    bw_outline *all = begin_from_list(L, 1, 1, true);
    bw_context context = bw_lua_context(L);
    bw_check_status(L, bw_keep_hull(&context, all));
    bw_outline *corners = bw_begin_outline(L, all->count, true); /* often far smaller */
    memcpy(corners->points, all->points, all->count * sizeof *all->points);
    return return_checked(L, 1, corners);
}

static int is_convex(lua_State *L) {
    lua_pushboolean(L, bw_check_kind(L, 1, BW_SHAPE_POLYGON).outline->convex);
    return 1;
}

static int arc(lua_State *L) {
    bw_circle circle;
    bw_pair_store(circle.center, bw_check_pair(L, 1));
    circle.radius = bw_check_size(L, 2);
    double from = bw_check_finite(L, 3), to = bw_check_finite(L, 4);
    size_t count = bw_trace_arc(&circle, from, to, NULL);
    if (count > BW_MOST_POINTS)
        bw_raise_argument(L, 4, "an arc from %s to %s radians needs more than %d points",
                          bw_spell(L, from).text, bw_spell(L, to).text, BW_MOST_POINTS);
    bw_outline *path = bw_begin_outline(L, count, false);
    bw_trace_arc(&circle, from, to, path->points);
    return return_checked(L, 1, path);
}

static int bezier(lua_State *L) {
    bw_pair controls[4];
    for (int i = 0; i < 4; i++)
        controls[i] = bw_check_pair(L, i + 1);
    bw_outline *path = bw_begin_outline(L, bw_trace_bezier(controls, NULL), false);
    bw_trace_bezier(controls, path->points);
    return return_checked(L, 1, path);
}

static const bw_outline *check_path(lua_State *L) {
    return bw_check_kind(L, 1, BW_SHAPE_PATH).outline;
}

static int smooth(lua_State *L) {
    const bw_outline *path = check_path(L);
    bw_outline *curve = bw_begin_outline(L, bw_trace_smooth(path, NULL), false);
    bw_trace_smooth(path, curve->points);
    return return_checked(L, 1, curve);
}

static int length(lua_State *L) {
    return bw_return_number(L, bw_path_length(check_path(L)));
}

static int at(lua_State *L) {
    const bw_outline *path = check_path(L);
    bw_pair direction;
    bw_return_pair(L, bw_path_at(path, bw_check_finite(L, 2), &direction));
    return 1 + bw_return_pair(L, direction);
}

static const luaL_Reg polygon_methods[] = {{"with", with}, {"is_convex", is_convex}, {0}},
                      polygon_functions[] = {{"hull", hull}, {0}};

static const luaL_Reg path_methods[] = {
    {"with", with}, {"length", length}, {"at", at}, {"smooth", smooth}, {0}};

static const luaL_Reg path_functions[] = {{"arc", arc}, {"bezier", bezier}, {0}};

const bw_type_definition bw_polygon_type = {
    .construct = construct_polygon,
    .call = call_polygon,
    .index = get_member,
    .field_name = polygon_field_name,
    .methods = {bw_transform_methods, bw_relation_methods, polygon_methods},
    .functions = polygon_functions,
};

const bw_type_definition bw_path_type = {
    .construct = construct_path,
    .call = call_path,
    .index = get_member,
    .field_name = path_field_name,
    .methods = {bw_transform_methods, bw_relation_methods, path_methods},
    .functions = path_functions,
};
