/* Adds Boxwood's globals, and the embedder's, to those of Lua that the sandbox allows. */
#include "runtime/globals/globals.h"

#include "bindings/module.h"
#include "bindings/tables.h"
#include "formats/json/module.h"
#include "looks/looks.h"
#include "runtime/frames/random.h"
#include "runtime/globals/exports.h"
#include "runtime/globals/scene_object.h"
#include "runtime/globals/storage.h"
#include "runtime/limits/limits.h"
#include "runtime/sandbox/environment.h"
#include "runtime/sandbox/media.h"
#include "runtime/sandbox/scripts.h"
#include "runtime/scene/levels.h"

static const bw_kept added = {"the embedder's functions, by name"};

/* A game may have taken any other name before Boxwood did, and so its function hides ours. */
static bool is_taken(lua_State *L, const char *name) {
    static const char *const reserved[] = {"scene", "storage", "mods",  "Point",  "Box",     "Line",
                                           "Ray",   "Segment", "World", "layout", "version", NULL};
    lua_pushstring(L, name);
    return bw_find_name(L, -1, reserved) >= 0 || lua_getglobal(L, name) != LUA_TNIL;
}

bool bw_add_global(lua_State *L, const char *name) {
    const char *dot = strchr(name, '.'), *key = dot ? dot + 1 : name;
    int function = lua_gettop(L), holder = bw_push_kept_table(L, &added);
    const char *global = lua_pushlstring(L, name, strcspn(name, "."));
    bool is_free = !is_taken(L, global);
    if (is_free && dot) {
        is_free = lua_getfield(L, holder, global) != LUA_TFUNCTION;
        if (is_free)
            luaL_getsubtable(L, holder, global);
        holder = lua_gettop(L);
    }
    is_free = is_free && lua_getfield(L, holder, key) == LUA_TNIL;
    lua_pushvalue(L, function);
    if (is_free)
        lua_setfield(L, holder, key);
    lua_settop(L, function - 1);
    return is_free;
}

void bw_push_environment(lua_State *L, const char *folder, bw_owner owner, int own_module) {
    const char *mod = bw_limits_of(L)->owners[owner].name;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bw_push_standard_globals(L, owner);
    int loaded = lua_gettop(L), environment = loaded - 1;
    bw_push_copy_with_members(L, bw_push_module(L));
    bw_copy_entries(L, -1, environment);
    lua_setfield(L, loaded, "boxwood");
    bw_add_look_constructors(L, environment);
    bw_set_media_folder(L, owner, folder);
    bw_push_copy_with_members(L, bw_push_kept_table(L, &added));
    bw_copy_entries(L, lua_gettop(L), environment);
    bw_push_json_module(L);
    lua_setfield(L, loaded, "boxwood.json");
    bw_push_tiled_module(L, folder, owner);
    lua_setfield(L, loaded, "boxwood.tiled");
    bw_push_mods(L);
    lua_setfield(L, environment, "mods");
    bw_push_scene_for(L, owner, folder);
    lua_setfield(L, environment, "scene");
    const char *version = NULL;
    if (mod) {
        lua_pushvalue(L, own_module);
        lua_setfield(L, loaded, "boxwood.mod");
        lua_getfield(L, environment, "math");
        bw_give_own_random(L, lua_gettop(L), mod);
        lua_getfield(L, own_module, "version");
        version = lua_tostring(L, -1);
    }
    bw_claim_storage(L, mod, version, environment);
    bw_push_require(L, folder, environment, loaded, owner);
    lua_setfield(L, environment, "require");
    lua_settop(L, environment);
}
