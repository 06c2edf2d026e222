/* Shapes to and from JSON. */
#include "formats/json/shape_json.h"

#include "bindings/core_calls.h"

#include <math.h>
#include <string.h>

/* "radius" is a field of an entity's style. */
#define RADIUS_KEY "r"

/* Marks a polygon that Polygon() would refuse, since scaling or rounding has crushed it. */
#define CRUSHED_KEY "crushed"

typedef const char *const axis_keys[BW_MAX_DIMS];

static axis_keys location = {"x", "y", "z"}, sizes = {"width", "height", "depth"},
                 far_edges = {"right", "bottom", "back"}, first_point = {"x1", "y1", "z1"},
                 second_point = {"x2", "y2", "z2"}, direction = {"dx", "dy", "dz"};

static const struct line_form {
    const char *type;
    const char *const *first, *const *second;
} line_forms[] = {
    [BW_LINE] = {"line", first_point, second_point},
    [BW_RAY] = {"ray", location, direction},
    [BW_SEGMENT] = {"segment", first_point, second_point},
};

static void write_axes(bw_json_writer *out, axis_keys keys, const double *values, int dims) {
    for (int axis = 0; axis < dims && axis < BW_MAX_DIMS; axis++) {
        bw_json_next_key(out, keys[axis]);
        bw_json_number(out, values[axis]);
    }
}

static void write_type(bw_json_writer *out, const char *type) {
    bw_json_raw(out, "\"type\": ");
    bw_json_text(out, (bw_text){type, strlen(type)});
}

static void write_box(bw_json_writer *out, const bw_box *box) {
    double size[BW_MAX_DIMS];
    for (int axis = 0; axis < BW_MAX_DIMS; axis++)
        size[axis] = box->max[axis] - box->min[axis];
    write_type(out, "box");
    write_axes(out, location, box->min, box->dims);
    write_axes(out, sizes, size, box->dims);
    write_axes(out, far_edges, box->max, box->dims);
}

static void write_line(bw_json_writer *out, const bw_line *line) {
    const struct line_form *form = &line_forms[line->kind];
    write_type(out, form->type);
    write_axes(out, form->first, line->origin, line->dims);
    write_axes(out, form->second, line->kind == BW_RAY ? line->direction : line->end, line->dims);
}

static bool is_crushed(lua_State *L, const bw_shape *polygon) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bw_shape placed;
    bw_push_shape(L, polygon);
    bool crushed = bw_to_shape(L, -1, &placed) && bw_find_polygon_fault(L, placed.outline);
    lua_settop(L, top);
    return crushed;
}

static void write_outline(bw_json_writer *out, const bw_shape *shape) {
    write_type(out, shape->kind == BW_SHAPE_POLYGON ? "polygon" : "path");
    bw_json_next_key(out, "points");
    for (size_t i = 0; i < bw_outline_count(shape); i++) {
        bw_check_stop(out->L, i);
        bw_json_raw(out, i ? ", [" : "[[");
        bw_json_number(out, bw_outline_point(shape, i)[BW_X]);
        bw_json_raw(out, ", ");
        bw_json_number(out, bw_outline_point(shape, i)[BW_Y]);
        bw_json_raw(out, "]");
    }
    bw_json_raw(out, "]");
    if (shape->kind == BW_SHAPE_POLYGON && is_crushed(out->L, shape)) {
        bw_json_next_key(out, CRUSHED_KEY);
        bw_json_raw(out, "true");
    }
}

void bw_write_shape_members(bw_json_writer *out, const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        write_type(out, "point");
        write_axes(out, location, shape->point.at, shape->point.dims);
        break;
    case BW_SHAPE_BOX:
        write_box(out, &shape->box);
        break;
    case BW_SHAPE_LINE:
        write_line(out, &shape->line);
        break;
    case BW_SHAPE_CIRCLE:
        write_type(out, "circle");
        write_axes(out, location, shape->circle.center, 2);
        bw_json_next_key(out, RADIUS_KEY);
        bw_json_number(out, shape->circle.radius);
        break;
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        write_outline(out, shape);
        break;
    }
}

static double take_number(lua_State *L, json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_number(value))
        bw_raise(L, "\"%s\" %s", key, value ? "must be a number" : "is missing");
    double number = json_number_value(value);
    json_object_del(object, key);
    return number;
}

static bw_point take_point(lua_State *L, json_t *object, axis_keys keys) {
    bw_point point = {.dims = json_object_get(object, keys[BW_Z]) ? 3 : 2};
    for (int axis = 0; axis < point.dims; axis++)
        point.at[axis] = take_number(L, object, keys[axis]);
    return point;
}

static bw_box take_box(lua_State *L, json_t *object) {
    bw_point min = take_point(L, object, location);
    bw_box box = {.dims = min.dims};
    for (int axis = 0; axis < box.dims && axis < BW_MAX_DIMS; axis++) {
        bool has_edge = json_object_get(object, far_edges[axis]);
        double given = take_number(L, object, has_edge ? far_edges[axis] : sizes[axis]);
        json_object_del(object, sizes[axis]);
        box.min[axis] = min.at[axis];
        box.max[axis] = has_edge ? given : min.at[axis] + given;
        double size = box.max[axis] - box.min[axis];
        if (size < 0 || (!has_edge && given < 0) || !isfinite(size))
            bw_raise(L, "\"%s\" is %f, which gives the box a %s %s",
                     has_edge ? far_edges[axis] : sizes[axis], given,
                     isfinite(size) ? "negative" : "boundless", sizes[axis]);
    }
    return box;
}

static bw_shape take_line(lua_State *L, json_t *object, bw_line_kind kind) {
    bw_point points[2] = {take_point(L, object, line_forms[kind].first)};
    points[1] = take_point(L, object, line_forms[kind].second);
    bw_shape shape;
    const char *problem = points[0].dims == points[1].dims
                              ? bw_make_line(kind, points, &shape)
                              : "one of its points is 2D and the other 3D";
    if (problem)
        bw_raise(L, "%s", problem);
    return shape;
}

static bw_shape take_circle(lua_State *L, json_t *object) {
    bw_pair center;
    for (int axis = BW_X; axis <= BW_Y; axis++)
        center[axis] = take_number(L, object, location[axis]);
    double radius = take_number(L, object, RADIUS_KEY);
    bw_shape shape;
    if (radius < 0 || !bw_make_circle(center, radius, &shape))
        bw_raise(L, "\"" RADIUS_KEY "\" is %s, which gives the circle a %s size",
                 bw_spell(L, radius).text, radius < 0 ? "negative" : "boundless");
    return shape;
}

/* Pushes the value. */
static bw_shape take_outline(lua_State *L, json_t *object, bool closed) {
    const json_t *points = json_object_get(object, "points");
    size_t count = json_array_size(points);
    if (count == 0 || count > BW_MOST_POINTS)
        bw_raise(L, "\"points\" must be a list of 1 to %d points", BW_MOST_POINTS);
    bw_outline *outline = bw_begin_outline(L, count, closed);
    for (size_t i = 0; i < count; i++) {
        const json_t *point = json_array_get(points, i);
        for (int axis = BW_X; axis <= BW_Y; axis++) {
            if (json_array_size(point) != 2 || !json_is_number(json_array_get(point, axis)))
                bw_raise(L, "item %d of \"points\" must be a list of two numbers", (int)i + 1);
            outline->points[i][axis] = json_number_value(json_array_get(point, axis));
        }
    }
    bw_end_outline(L, outline);
    json_object_del(object, "points");
    if (closed && json_is_true(json_object_get(object, CRUSHED_KEY)))
        json_object_del(object, CRUSHED_KEY);
    else if (closed && bw_find_polygon_fault(L, outline))
        bw_raise(L, "%s", lua_tostring(L, -1));
    return bw_shape_of_outline(outline);
}

static bool take_type(json_t *object, const char *type) {
    const char *given = json_string_value(json_object_get(object, "type"));
    return given && strcmp(given, type) == 0 && json_object_del(object, "type") == 0;
}

static bw_shape take_plain_shape(lua_State *L, json_t *object) {
    if (take_type(object, "circle"))
        return take_circle(L, object);
    if (take_type(object, "box"))
        return (bw_shape){.kind = BW_SHAPE_BOX, .box = take_box(L, object)};
    if (take_type(object, "point"))
        return (bw_shape){.kind = BW_SHAPE_POINT, .point = take_point(L, object, location)};
    for (size_t i = 0; i < sizeof line_forms / sizeof *line_forms; i++)
        if (take_type(object, line_forms[i].type))
            return take_line(L, object, i);
    const char *type = lua_pushstring(L, json_string_value(json_object_get(object, "type")));
    bw_raise(
        L, "\"type\" must be one of box, point, line, ray, segment, circle, polygon, path, got %s",
        type ? bw_describe(L, -1) : "none");
}

bw_shape bw_take_shape_members(lua_State *L, json_t *object) {
    if (!json_is_object(object))
        bw_raise(L, "an object with a \"type\" expected");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool is_polygon = take_type(object, "polygon");
    if (is_polygon || take_type(object, "path"))
        return take_outline(L, object, is_polygon);
    bw_shape shape = take_plain_shape(L, object);
    bw_push_shape(L, &shape);
    return shape;
}
