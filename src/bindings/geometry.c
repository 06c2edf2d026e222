/* Builds the geometry types, and holds the behaviour that they have in common. */
#include "bindings/geometry.h"

#include "bindings/core_calls.h"
#include "bindings/module.h"
#include "geometry/box.h"

#include <math.h>
#include <stdio.h>

#define MIXED_DIMS "cannot mix 2D and 3D: %dD expected, got %dD"

int bw_return_number(lua_State *L, double number) {
    if (!isfinite(number))
        bw_check_status(L, BW_OUT_OF_RANGE);
    lua_pushnumber(L, number);
    return 1;
}

int bw_return_point(lua_State *L, const bw_point *point) {
    for (int axis = 0; axis < point->dims; axis++)
        if (!isfinite(point->at[axis]))
            bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_point_block(L, point);
    lua_pushvalue(L, BW_POINT_METATABLE);
    lua_setmetatable(L, -2);
    return 1;
}

int bw_return_box(lua_State *L, const bw_box *box) {
    if (!bw_box_is_valid(box))
        bw_check_status(L, BW_OUT_OF_RANGE);
    bw_push_box_block(L, box);
    lua_pushvalue(L, BW_BOX_METATABLE);
    lua_setmetatable(L, -2);
    return 1;
}

void bw_check_dims(lua_State *L, int arg, int got, int dims) {
    if (got != dims)
        bw_raise_argument(L, arg, MIXED_DIMS, dims, got);
}

bw_point bw_check_point_in(lua_State *L, int arg, int dims) {
    bw_point point = bw_check_point(L, arg);
    bw_check_dims(L, arg, point.dims, dims);
    return point;
}

bw_box bw_check_box_in(lua_State *L, int arg, int dims) {
    bw_box box = bw_check_box(L, arg);
    bw_check_dims(L, arg, box.dims, dims);
    return box;
}

double bw_check_size(lua_State *L, int arg) {
    double size = bw_check_finite(L, arg);
    if (size < 0)
        bw_raise_argument(L, arg, "number of at least 0 expected, got %s", bw_describe(L, arg));
    return size;
}

int bw_return_numbers(lua_State *L, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        bw_return_number(L, numbers[i]);
    return count;
}

static const char *read_bounds(lua_State *L, int index, int dims, bw_box *bounds) {
    bw_shape shape;
    bool is_value = bw_to_shape(L, index, &shape);
    if (is_value ? shape.kind == BW_SHAPE_LINE && shape.line.kind != BW_SEGMENT
                 : !lua_istable(L, index))
        return lua_pushfstring(L, "point or box expected, got %s", bw_describe(L, index));
    const char *problem = is_value ? NULL : bw_read_shape(L, index, &shape);
    if (problem)
        return problem;
    if (shape.kind == BW_SHAPE_LINE)
        *bounds = bw_segment_bounds(&shape.line);
    else
        *bounds =
            shape.kind == BW_SHAPE_BOX ? shape.box : bw_box_between(&shape.point, &shape.point);
    return dims && bounds->dims != dims ? lua_pushfstring(L, MIXED_DIMS, dims, bounds->dims) : NULL;
}

bw_box bw_check_bounds(lua_State *L, int arg, int dims) {
    bw_box bounds = {0};
    const char *problem = read_bounds(L, arg, dims, &bounds);
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
    return bounds;
}

bw_box bw_check_bounds_in_list(lua_State *L, int arg, lua_Integer position, int dims) {
    bw_box bounds = {0};
    lua_geti(L, arg, position);
    const char *problem = read_bounds(L, -1, dims, &bounds);
    if (problem)
        bw_raise_argument(L, arg, "item %d: %s", (int)position, problem);
    lua_pop(L, 1);
    return bounds;
}

bool bw_option_point(lua_State *L, int arg, const char *key, int dims, bw_point *point) {
    if (!bw_push_option(L, arg, key))
        return false;
    const char *problem = bw_read_point(L, -1, point);
    if (problem)
        bw_raise_argument(L, arg, "%s: %s", key, problem);
    bw_check_dims(L, arg, point->dims, dims);
    lua_pop(L, 1);
    return true;
}

static int equal(lua_State *L) {
    bw_shape shape;
    bool same = bw_to_shape(L, 1, &shape) && bw_to_shape(L, 2, &shape) &&
                lua_rawlen(L, 1) == lua_rawlen(L, 2);
    if (same) {
        const bw_block *a = lua_touserdata(L, 1), *b = lua_touserdata(L, 2);
        same = a->tag == b->tag;
        for (size_t i = 0; i < (lua_rawlen(L, 1) - sizeof *a) / sizeof(double); i++)
            same &= a->numbers[i] == b->numbers[i];
    }
    lua_pushboolean(L, same);
    return 1;
}

static bw_type type_of(const bw_shape *shape) {
    if (shape->kind == BW_SHAPE_LINE)
        return (bw_type)(BW_TYPE_LINE + shape->line.kind);
    return shape->kind == BW_SHAPE_BOX ? BW_TYPE_BOX : BW_TYPE_POINT;
}

static void add_numbers(luaL_Buffer *text, const double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char digits[32];
        (void)snprintf(digits, sizeof digits, "%s%.14g", i ? ", " : "", numbers[i] + 0.0);
        luaL_addstring(text, digits);
    }
}

/* Reads as the call that makes the value. */
static int to_string(lua_State *L) {
    bw_shape shape = bw_check_shape(L, 1);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addstring(&text, bw_type_names[type_of(&shape)]);
    luaL_addstring(&text, "(");
    if (shape.kind == BW_SHAPE_POINT) {
        add_numbers(&text, shape.point.at, shape.point.dims);
    } else if (shape.kind == BW_SHAPE_BOX) {
        double size[BW_MAX_DIMS];
        for (int axis = 0; axis < BW_MAX_DIMS; axis++)
            size[axis] = bw_box_measure(&shape.box, axis, BW_SIZE);
        add_numbers(&text, shape.box.min, shape.box.dims);
        luaL_addstring(&text, ", ");
        add_numbers(&text, size, shape.box.dims);
    } else {
        const bw_line *line = &shape.line;
        luaL_addstring(&text, "{");
        add_numbers(&text, line->origin, line->dims);
        luaL_addstring(&text, "}, {");
        add_numbers(&text, line->kind == BW_RAY ? line->direction : line->end, line->dims);
        luaL_addstring(&text, "}");
    }
    luaL_addstring(&text, ")");
    luaL_pushresult(&text);
    return 1;
}

static int refuse_assignment(lua_State *L) {
    bw_shape shape = bw_check_shape(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : bw_describe(L, 2);
    bw_raise(L, "cannot assign %s: a %s never changes; value:with{...} gives a changed copy", key,
             bw_type_names[type_of(&shape)]);
}

static void push_shared_upvalues(lua_State *L) {
    luaL_getmetatable(L, bw_type_keys[BW_TYPE_POINT]);
    luaL_getmetatable(L, bw_type_keys[BW_TYPE_BOX]);
}

static void set_functions(lua_State *L, const luaL_Reg *functions) {
    if (!functions)
        return;
    push_shared_upvalues(L);
    luaL_setfuncs(L, functions, 2);
}

static void push_members(lua_State *L, const bw_type_definition *definition) {
    lua_createtable(L, 0, 128); /* roomy, so that few names share a slot */
    for (size_t i = 0; i < sizeof definition->methods / sizeof(luaL_Reg *); i++)
        set_functions(L, definition->methods[i]);
    for (int position = 0; definition->field_name(position); position++) {
        lua_pushinteger(L, position);
        lua_setfield(L, -2, definition->field_name(position));
    }
}

/* Scripts that share a state must not change one another's values, so the metatable is hidden. */
static void fill_metatable(lua_State *L, bw_type type, const bw_type_definition *definition) {
    static const luaL_Reg shared[] = {
        {"__eq", equal}, {"__tostring", to_string}, {"__newindex", refuse_assignment}, {0}};
    luaL_getmetatable(L, bw_type_keys[type]);
    set_functions(L, shared);
    set_functions(L, definition->operators);
    push_shared_upvalues(L);
    push_members(L, definition);
    lua_pushcclosure(L, definition->index, 3);
    lua_setfield(L, -2, "__index");
    lua_pushstring(L, bw_type_names[type]);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, bw_type_names[type]);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

static void push_callable_type(lua_State *L, const bw_type_definition *definition) {
    lua_newtable(L);
    set_functions(L, (const luaL_Reg[]){{"new", definition->construct}, {0}});
    set_functions(L, definition->functions);
    lua_newtable(L);
    set_functions(L, (const luaL_Reg[]){{"__call", definition->call}, {0}});
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

void bw_open_geometry(lua_State *L) {
    static const bw_type_definition *const definitions[BW_TYPE_COUNT] = {
        &bw_point_type, &bw_box_type, &bw_line_type, &bw_ray_type, &bw_segment_type};
    for (bw_type type = 0; type < BW_TYPE_COUNT; type++)
        luaL_newmetatable(L, bw_type_keys[type]);
    lua_pop(L, BW_TYPE_COUNT);
    for (bw_type type = 0; type < BW_TYPE_COUNT; type++) {
        fill_metatable(L, type, definitions[type]);
        push_callable_type(L, definitions[type]);
        lua_setfield(L, -2, bw_type_names[type]);
    }
}
