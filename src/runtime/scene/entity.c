/* The entity userdata, which is known by its size and tag as geometry values are. */
#include "runtime/scene/entity.h"

#include "bindings/hidden_types.h"
#include "picture/view.h"

#define ENTITY_TAG UINT64_C(0xFFF1B0C5D00D5C00)

static const bw_kept entity_type = {"the metatable of entities"};

void bw_open_entity_type(lua_State *L, const luaL_Reg *metamethods) {
    bw_push_hidden_type(L, "Entity", NULL);
    lua_insert(L, -2);
    luaL_setfuncs(L, metamethods, 1);
    bw_keep(L, &entity_type);
}

void bw_push_new_entity(lua_State *L, int shape) {
    bw_shape core = bw_check_shape(L, shape);
    bw_lua_entity *entity = lua_newuserdatauv(L, sizeof *entity, BW_OUTLINE_VALUE);
    *entity = (bw_lua_entity){bw_new_entity(&core), ENTITY_TAG, .owner = bw_running_owner(L)};
    if (bw_has_outline(&core)) {
        lua_pushvalue(L, shape);
        lua_setiuservalue(L, -2, BW_OUTLINE_VALUE);
    }
    bw_push_kept(L, &entity_type);
    lua_setmetatable(L, -2);
}

bw_lua_entity *bw_to_entity(lua_State *L, int index) {
    bw_lua_entity *entity = lua_touserdata(L, index);
    return entity && lua_rawlen(L, index) == sizeof *entity && entity->tag == ENTITY_TAG ? entity
                                                                                         : NULL;
}

bw_lua_entity *bw_check_entity(lua_State *L, int arg) {
    bw_lua_entity *entity = bw_to_entity(L, arg);
    if (!entity)
        bw_raise_argument(L, arg, "entity expected, got %s", bw_describe(L, arg));
    return entity;
}

int bw_push_entity(lua_State *L, const bw_entity *entity) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, ((const bw_lua_entity *)entity)->anchor);
    return lua_gettop(L);
}

uint64_t bw_entity_serial(lua_State *L, int index) {
    const bw_lua_entity *entity = bw_to_entity(L, index);
    return entity ? entity->core.serial : 0;
}

void bw_push_entity_table(lua_State *L, int self, int user_value) {
    if (lua_getiuservalue(L, self, user_value) != LUA_TNIL)
        return;
    lua_newtable(L);
    lua_copy(L, -1, -2);
    lua_setiuservalue(L, self, user_value);
}

void bw_check_picture(lua_State *L) {
    bw_picture *picture = bw_runtime(L)->picture;
    bw_status status = picture->status;
    picture->status = BW_OK;
    bw_check_status(L, status);
}

bw_view bw_scene_view(lua_State *L) {
    bw_view view = bw_find_view(bw_runtime(L)->picture, false);
    bw_check_picture(L);
    return view;
}
