/* Moves geometry values between C and the Lua stack. */
#include "bindings/values.h"

#include "bindings/arguments.h"
#include "bindings/core_calls.h"
#include "bindings/shape_tables.h"
#include "bindings/userdata.h"
#include "geometry/box.h"
#include "geometry/self_crossing.h"

#include <limits.h>
#include <stdio.h>

enum {
    MOST_POINTS_SHOWN = 8
};

const char *const bw_type_names[] = {"Point",   "Box",    "Line",    "Ray",
                                     "Segment", "Circle", "Polygon", "Path"};
const char *const bw_type_keys[] = {"boxwood.Point",   "boxwood.Box",     "boxwood.Line",
                                    "boxwood.Ray",     "boxwood.Segment", "boxwood.Circle",
                                    "boxwood.Polygon", "boxwood.Path"};

static void load(double to[BW_MAX_DIMS], const double *from, int dims) {
    to[BW_X] = from[BW_X];
    to[BW_Y] = from[BW_Y];
    to[BW_Z] = dims == 3 ? from[BW_Z] : 0;
}

static void store(double *to, const double from[BW_MAX_DIMS], int dims) {
    to[BW_X] = from[BW_X];
    to[BW_Y] = from[BW_Y];
    if (dims == 3)
        to[BW_Z] = from[BW_Z];
}

static void load_line(bw_line *line, bw_line_kind kind, const double *numbers, int dims) {
    *line = (bw_line){.dims = dims, .kind = kind};
    load(line->origin, numbers, dims);
    load(kind == BW_RAY ? line->direction : line->end, numbers + dims, dims);
    if (kind != BW_RAY)
        for (int axis = 0; axis < dims; axis++)
            line->direction[axis] = line->end[axis] - line->origin[axis];
}

static bool load_planar(bw_shape *shape, bw_type type, const void *content, size_t size) {
    if (size < (type == BW_TYPE_CIRCLE ? sizeof(bw_circle) : sizeof(bw_outline)))
        return false;
    if (type == BW_TYPE_CIRCLE)
        *shape = (bw_shape){.kind = BW_SHAPE_CIRCLE, .circle = *(const bw_circle *)content};
    else
        *shape = bw_shape_of_outline(content);
    return true;
}

bool bw_to_shape(lua_State *L, int index, bw_shape *shape) {
    const bw_block *block = lua_touserdata(L, index);
    size_t size = block ? lua_rawlen(L, index) : 0;
    if (size < sizeof *block || block->tag - bw_tag(BW_TYPE_POINT) >= BW_TYPE_COUNT)
        return false;
    bw_type type = (bw_type)(block->tag - bw_tag(BW_TYPE_POINT));
    if (type >= BW_TYPE_CIRCLE)
        return load_planar(shape, type, block->numbers, size - sizeof *block);
    int dims = size == bw_block_size(type, 2) ? 2 : 3;
    if (size != bw_block_size(type, dims))
        return false;
    if (type == BW_TYPE_POINT) {
        shape->kind = BW_SHAPE_POINT;
        shape->point.dims = dims;
        load(shape->point.at, block->numbers, dims);
    } else if (type == BW_TYPE_BOX) {
        shape->kind = BW_SHAPE_BOX;
        shape->box.dims = dims;
        load(shape->box.min, block->numbers, dims);
        load(shape->box.max, block->numbers + dims, dims);
    } else {
        shape->kind = BW_SHAPE_LINE;
        load_line(&shape->line, (bw_line_kind)(type - BW_TYPE_LINE), block->numbers, dims);
    }
    return true;
}

static const char *wrong_type(lua_State *L, int index, const char *expected) {
    const char *problem =
        lua_pushfstring(L, "%s expected, got %s", expected, bw_describe(L, index));
    lua_remove(L, -2);
    return problem;
}

const char *bw_read_point(lua_State *L, int index, bw_point *point) {
    bw_shape shape;
    if (bw_to_shape(L, index, &shape) && shape.kind == BW_SHAPE_POINT) {
        *point = shape.point;
        return NULL;
    }
    *point = (bw_point){.dims = 2};
    if (lua_istable(L, index))
        return bw_read_point_table(L, lua_absindex(L, index), point);
    return wrong_type(L, index, "point");
}

const char *bw_read_box(lua_State *L, int index, bw_box *box) {
    bw_shape shape;
    if (bw_to_shape(L, index, &shape) && shape.kind == BW_SHAPE_BOX) {
        *box = shape.box;
        return NULL;
    }
    *box = (bw_box){.dims = 2};
    if (lua_istable(L, index))
        return bw_read_box_table(L, lua_absindex(L, index), box);
    return wrong_type(L, index, "box");
}

const char *bw_read_shape(lua_State *L, int index, bw_shape *shape) {
    if (bw_to_shape(L, index, shape))
        return NULL;
    *shape = (bw_shape){.point.dims = 2};
    if (lua_istable(L, index))
        return bw_read_shape_table(L, lua_absindex(L, index), shape);
    return wrong_type(L, index, "shape");
}

static void raise_if(lua_State *L, int arg, const char *problem) {
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
}

bw_point bw_check_point(lua_State *L, int arg) {
    bw_point point;
    raise_if(L, arg, bw_read_point(L, arg, &point));
    return point;
}

bw_box bw_check_box(lua_State *L, int arg) {
    bw_box box;
    raise_if(L, arg, bw_read_box(L, arg, &box));
    return box;
}

bw_shape bw_check_shape(lua_State *L, int arg) {
    bw_shape shape;
    raise_if(L, arg, bw_read_shape(L, arg, &shape));
    return shape;
}

static void push_pair(lua_State *L, bw_type type, const double *a, const double *b, int dims) {
    double *numbers = bw_push_block(L, type, dims);
    store(numbers, a, dims);
    store(numbers + dims, b, dims);
}

void bw_push_point_block(lua_State *L, const bw_point *point) {
    store(bw_push_block(L, BW_TYPE_POINT, point->dims), point->at, point->dims);
}

void bw_push_box_block(lua_State *L, const bw_box *box) {
    push_pair(L, BW_TYPE_BOX, box->min, box->max, box->dims);
}

void bw_push_point(lua_State *L, const bw_point *point) {
    bw_push_point_block(L, point);
    luaL_setmetatable(L, bw_type_keys[BW_TYPE_POINT]);
}

void bw_push_box(lua_State *L, const bw_box *box) {
    bw_push_box_block(L, box);
    luaL_setmetatable(L, bw_type_keys[BW_TYPE_BOX]);
}

static void push_line(lua_State *L, const bw_line *line) {
    bw_type type = bw_type_of_line(line);
    push_pair(L, type, line->origin, bw_second_point(line), line->dims);
    luaL_setmetatable(L, bw_type_keys[type]);
}

static void push_circle(lua_State *L, const bw_circle *circle) {
    bw_block *block = lua_newuserdatauv(L, sizeof *block + sizeof *circle, 0);
    block->tag = bw_tag(BW_TYPE_CIRCLE);
    memcpy(block->numbers, circle, sizeof *circle);
    luaL_setmetatable(L, bw_type_keys[BW_TYPE_CIRCLE]);
}

/* The block has no tag until it is finished, so it cannot pass for a value. */
bw_outline *bw_begin_outline(lua_State *L, size_t count, bool closed) {
    bw_block *block = lua_newuserdatauv(L, sizeof *block + bw_outline_size(count, closed), 0);
    block->tag = 0;
    bw_outline *outline = (void *)block->numbers;
    outline->count = (uint32_t)count;
    outline->closed = closed;
    return outline;
}

void bw_end_outline(lua_State *L, bw_outline *outline) {
    if (!bw_finish_outline(outline))
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_type type = outline->closed ? BW_TYPE_POLYGON : BW_TYPE_PATH;
    ((bw_block *)lua_touserdata(L, -1))->tag = bw_tag(type);
    luaL_setmetatable(L, bw_type_keys[type]);
}

bool bw_fill_outline(lua_State *L, bw_outline *copy, const bw_shape *shape) {
    if (!bw_has_outline(shape) || bw_outline_count(shape) != copy->count ||
        shape->outline->closed != copy->closed)
        return false;
    for (size_t i = 0; i < copy->count; i++)
        bw_pair_store(copy->points[i], bw_outline_point(shape, i));
    bw_end_outline(L, copy);
    return true;
}

void bw_push_shape(lua_State *L, const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        bw_push_point(L, &shape->point);
        break;
    case BW_SHAPE_BOX:
        bw_push_box(L, &shape->box);
        break;
    case BW_SHAPE_LINE:
        push_line(L, &shape->line);
        break;
    case BW_SHAPE_CIRCLE:
        push_circle(L, &shape->circle);
        break;
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        bw_fill_outline(L, bw_begin_outline(L, bw_outline_count(shape), shape->outline->closed),
                        shape);
        break;
    }
}

void bw_push_rects(lua_State *L, const bw_rect *rects, size_t count) {
    luaL_getmetatable(L, bw_type_keys[BW_TYPE_BOX]);
    int metatable = lua_gettop(L);
    lua_createtable(L, count < INT_MAX ? (int)count : INT_MAX, 0);
    for (size_t i = 0; i < count; i++) {
        bw_check_stop(L, i);
        bw_push_rect_with(L, &rects[i], metatable);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_remove(L, metatable);
}

const char *bw_shape_type_name(const bw_shape *shape) {
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        return bw_type_names[BW_TYPE_POINT];
    case BW_SHAPE_BOX:
        return bw_type_names[BW_TYPE_BOX];
    case BW_SHAPE_LINE:
        return bw_type_names[bw_type_of_line(&shape->line)];
    case BW_SHAPE_CIRCLE:
        return bw_type_names[BW_TYPE_CIRCLE];
    case BW_SHAPE_POLYGON:
        return bw_type_names[BW_TYPE_POLYGON];
    case BW_SHAPE_PATH:
        return bw_type_names[BW_TYPE_PATH];
    }
    __builtin_unreachable();
}

static void add_numbers(luaL_Buffer *text, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%.14g", numbers[i] + 0.0);
        bw_use_decimal_point(digits);
        luaL_addstring(text, i ? ", " : "");
        luaL_addstring(text, digits);
    }
}

static void add_points(luaL_Buffer *text, const bw_shape *shape) {
    size_t count = bw_outline_count(shape), shown = count <= MOST_POINTS_SHOWN ? count : 3;
    for (size_t i = 0; i < shown; i++) {
        bw_point point = bw_point_of_pair(bw_outline_point(shape, i));
        luaL_addstring(text, i ? ", {" : "{{");
        add_numbers(text, point.at, 2);
        luaL_addstring(text, "}");
    }
    if (shown < count) {
        luaL_addstring(text, ", ... ");
        add_numbers(text, &(double){(double)(count - shown)}, 1);
        luaL_addstring(text, " more");
    }
    luaL_addstring(text, "}");
}

static void add_arguments(luaL_Buffer *text, const bw_shape *shape) {
    int dims = bw_shape_dims(shape);
    switch (shape->kind) {
    case BW_SHAPE_POINT:
        add_numbers(text, shape->point.at, dims);
        break;
    case BW_SHAPE_BOX: {
        double size[BW_MAX_DIMS];
        for (int axis = 0; axis < BW_MAX_DIMS; axis++)
            size[axis] = bw_box_measure(&shape->box, axis, BW_SIZE);
        add_numbers(text, shape->box.min, dims);
        luaL_addstring(text, ", ");
        add_numbers(text, size, dims);
        break;
    }
    case BW_SHAPE_LINE:
        luaL_addstring(text, "{");
        add_numbers(text, shape->line.origin, dims);
        luaL_addstring(text, "}, {");
        add_numbers(text, bw_second_point(&shape->line), dims);
        luaL_addstring(text, "}");
        break;
    case BW_SHAPE_CIRCLE:
        add_numbers(text, shape->circle.center, 2);
        luaL_addstring(text, ", ");
        add_numbers(text, &shape->circle.radius, 1);
        break;
    case BW_SHAPE_POLYGON:
    case BW_SHAPE_PATH:
        add_points(text, shape);
        break;
    }
}

void bw_push_shape_text(lua_State *L, const bw_shape *shape) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addstring(&text, bw_shape_type_name(shape));
    luaL_addstring(&text, "(");
    add_arguments(&text, shape);
    luaL_addstring(&text, ")");
    luaL_pushresult(&text);
}

const char *bw_find_polygon_fault(lua_State *L, const bw_outline *polygon) {
    if (polygon->count < 3 || (polygon->convex && !polygon->winding))
        return lua_pushfstring(L, "a polygon needs 3 points that are not in one line");
    bw_context context = bw_lua_context(L);
    bw_self_crossing crossing;
    bw_check_status(L, bw_find_self_crossing(&context, polygon, &crossing));
    if (!crossing.found)
        return NULL;
    bw_push_shape_text(L,
                       &(bw_shape){.kind = BW_SHAPE_POINT, .point = bw_point_of_pair(crossing.at)});
    return lua_pushfstring(L, "the polygon %s itself at %s",
                           crossing.only_touches ? "touches or crosses" : "crosses",
                           lua_tostring(L, -1));
}
