/* The World type: its constructor, metatable and `gravity` property. */
#include "bindings/module.h"
#include "bindings/userdata.h"
#include "bindings/world/handle.h"

void bw_raise_not_world(lua_State *L) {
    bw_raise_argument(L, 1, "World expected, got %s; call its methods with a colon",
                      bw_describe(L, 1));
}

static int world_collect(lua_State *L) {
    bw_world_handle *self = lua_touserdata(L, 1);
    bw_world_destroy(self->world);
    bw_address_map_release(&self->by_address, &self->context);
    BW_RELEASE(&self->context, self->ids.ids, self->ids.capacity);
    BW_RELEASE(&self->context, self->ranked.entries, self->ranked.capacity);
    *self = (bw_world_handle){0};
    return 0;
}

static int world_length(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)bw_index_count(bw_world_index(bw_check_world(L)->world)));
    return 1;
}

static int world_to_string(lua_State *L) {
    int count = (int)bw_index_count(bw_world_index(bw_check_world(L)->world));
    lua_pushfstring(L, "World(%d %s)", count, count == 1 ? "body" : "bodies");
    return 1;
}

/* Gravity sits among the methods, as an __index function would slow every call. */
void bw_set_gravity(lua_State *L, int world, const double gravity[2]) {
    bw_world_handle *self = lua_touserdata(L, world);
    luaL_getmetafield(L, world, "__index");
    bw_push_point(L, &(bw_point){{gravity[BW_X], gravity[BW_Y]}, 2});
    lua_setfield(L, -2, "gravity");
    lua_pop(L, 1);
    for (int axis = 0; axis < 2; axis++)
        bw_world_gravity(self->world)[axis] = gravity[axis];
}

#define JUDGE_KEY "boxwood.wildness_judge"

void bw_set_wildness_judge(lua_State *L, lua_CFunction judge) {
    lua_pushcfunction(L, judge);
    lua_setfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
}

const char *bw_refuse_wild(lua_State *L, double a, double b) {
    static const double tamest = 1e30;
    if (a >= -tamest && a <= tamest && b >= -tamest && b <= tamest)
        return NULL;
    lua_getfield(L, LUA_REGISTRYINDEX, JUDGE_KEY);
    lua_CFunction judge = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return judge && judge(L) ? "a mod's velocity, gravity or gravity_scale must be within 1e30"
                             : NULL;
}

bw_point bw_check_gravity(lua_State *L, int index) {
    bw_point gravity;
    const char *problem = bw_read_point(L, index, &gravity);
    problem = problem ? problem : bw_refuse_wild(L, gravity.at[BW_X], gravity.at[BW_Y]);
    if (problem || gravity.dims != 2)
        bw_raise(L, "bad gravity (%s)", problem ? problem : "a world is 2D, got a 3D point");
    return gravity;
}

static int world_assign(lua_State *L) {
    bw_check_world(L);
    if (bw_find_name(L, 2, (const char *const[]){"gravity", NULL}) < 0)
        bw_raise(L, "cannot assign field %s of a World; only gravity can be", bw_describe(L, 2));
    bw_point gravity = bw_check_gravity(L, 3);
    bw_set_gravity(L, 1, gravity.at);
    return 0;
}

static void push_metatable(lua_State *L) {
    static const luaL_Reg operators[] = {{"__gc", world_collect},
                                         {"__len", world_length},
                                         {"__tostring", world_to_string},
                                         {"__newindex", world_assign},
                                         {NULL, NULL}};
    lua_createtable(L, 0, 7);
    luaL_setfuncs(L, operators, 0);
    lua_pushliteral(L, "World");
    lua_setfield(L, -2, "__name");
    lua_pushliteral(L, "World");
    lua_setfield(L, -2, "__metatable");
    lua_createtable(L, 0, 64); /* roomy, so that few names collide */
    luaL_setfuncs(L, bw_world_movement_methods, 0);
    luaL_setfuncs(L, bw_world_item_methods, 0);
    luaL_setfuncs(L, bw_world_query_methods, 0);
    luaL_setfuncs(L, bw_world_navigation_methods, 0);
    luaL_setfuncs(L, bw_world_snapshot_methods, 0);
    lua_setfield(L, -2, "__index");
}

#define FILTER_CALLER_KEY "boxwood.filter_caller"

void bw_set_filter_caller(lua_State *L, lua_CFunction caller) {
    lua_pushcfunction(L, caller);
    lua_setfield(L, LUA_REGISTRYINDEX, FILTER_CALLER_KEY);
}

bw_world *bw_push_world(lua_State *L) {
    bw_world_handle *self = lua_newuserdatauv(L, sizeof *self, BW_WORLD_VALUE_COUNT);
    *self = (bw_world_handle){.tag = BW_WORLD_TAG, .context = bw_lua_context(L)};
    lua_getfield(L, LUA_REGISTRYINDEX, FILTER_CALLER_KEY);
    self->call_filter = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    push_metatable(L);
    lua_setmetatable(L, -2);
    for (int value = 1; value <= BW_TABLE_COUNT; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, value);
    }
    self->world = bw_world_create(&self->context);
    bw_check_status(L, self->world ? BW_OK : BW_NO_MEMORY);
    bw_set_gravity(L, lua_gettop(L), (double[]){0, 0});
    return self->world;
}

static int world_new(lua_State *L) {
    bw_point gravity = {.dims = 2};
    if (bw_check_options(L, 1, (const char *const[]){"gravity", NULL}) &&
        bw_push_option(L, 1, "gravity"))
        gravity = bw_check_gravity(L, lua_gettop(L));
    bw_push_world(L);
    bw_set_gravity(L, lua_gettop(L), gravity.at);
    return 1;
}

static int world_call(lua_State *L) {
    if (lua_gettop(L) > 0)
        lua_remove(L, 1);
    return world_new(L);
}

void bw_open_world(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, world_new);
    lua_setfield(L, -2, "new");
    lua_newtable(L);
    lua_pushcfunction(L, world_call);
    lua_setfield(L, -2, "__call");
    lua_pushliteral(L, "World");
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "World");
}
