/* Builds the geometry types, and holds the metamethods that they have in common. */
#include "bindings/geometry/types.h"

#include "bindings/geometry/methods.h"
#include "bindings/module.h"

/* The numbers that say which value of its type this is. Gives how many there are. */
static size_t numbers_of(lua_State *L, int index, const bw_shape *shape, const double **numbers) {
    const bw_block *block = lua_touserdata(L, index);
    *numbers = bw_has_outline(shape) ? (const double *)shape->outline->points : block->numbers;
    return bw_has_outline(shape) ? 2 * bw_outline_count(shape)
                                 : (lua_rawlen(L, index) - sizeof *block) / sizeof(double);
}

static bool are_equal(lua_State *L) {
    bw_shape a, b;
    if (!bw_to_shape(L, 1, &a) || !bw_to_shape(L, 2, &b))
        return false;
    const bw_block *first = lua_touserdata(L, 1), *second = lua_touserdata(L, 2);
    const double *of_a, *of_b;
    size_t count = numbers_of(L, 1, &a, &of_a);
    bool same = count == numbers_of(L, 2, &b, &of_b) && first->tag == second->tag;
    for (size_t i = 0; same && i < count; i++)
        same = of_a[i] == of_b[i];
    return same;
}

static int equal(lua_State *L) {
    lua_pushboolean(L, are_equal(L));
    return 1;
}

static int to_string(lua_State *L) {
    bw_shape shape = bw_check_shape(L, 1);
    bw_push_shape_text(L, &shape);
    return 1;
}

static int refuse_assignment(lua_State *L) {
    bw_shape shape = bw_check_shape(L, 1);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : bw_describe(L, 2);
    bw_raise(L, "cannot assign %s: a %s never changes; value:with{...} gives a changed copy", key,
             bw_shape_type_name(&shape));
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
        &bw_point_type,   &bw_box_type,    &bw_line_type,    &bw_ray_type,
        &bw_segment_type, &bw_circle_type, &bw_polygon_type, &bw_path_type};
    for (bw_type type = 0; type < BW_TYPE_COUNT; type++)
        luaL_newmetatable(L, bw_type_keys[type]);
    lua_pop(L, BW_TYPE_COUNT);
    for (bw_type type = 0; type < BW_TYPE_COUNT; type++) {
        fill_metatable(L, type, definitions[type]);
        push_callable_type(L, definitions[type]);
        lua_setfield(L, -2, bw_type_names[type]);
    }
}
