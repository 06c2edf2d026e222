/* Runs the mods, and clears up after those that are switched off. */
#include "runtime/mods/loading.h"

#include "platform/paths.h"
#include "runtime/frames/frames.h"
#include "runtime/globals/exports.h"
#include "runtime/globals/globals.h"
#include "runtime/globals/storage.h"
#include "runtime/mods/catalog.h"
#include "runtime/mods/dead_functions.h"
#include "runtime/mods/settings.h"
#include "runtime/sandbox/media.h"
#include "runtime/sandbox/paths.h"
#include "runtime/sandbox/scripts.h"
#include "runtime/scene/events.h"
#include "runtime/scene/roster.h"

#define CATALOG_KEY "boxwood.catalog"
#define GLOBALS_KEY "boxwood.mod_globals" /* by owner */

static void switch_off_dependents(lua_State *L, bw_catalog *catalog) {
    int top = lua_gettop(L);
    catalog->cascading = true;
    for (size_t i = 0; i < catalog->count; lua_settop(L, top)) {
        const bw_mod *mod = &catalog->mods[i++];
        const char *need = bw_mod_is_on(L, mod) ? bw_push_unmet_need(L, catalog, mod) : NULL;
        if (need) {
            bw_switch_off(L, mod->owner, BOXWOOD_FAILED, need);
            i = 0;
        }
    }
    catalog->cascading = false;
}

/* `storage` stays, so that a mod's bad day does not cost the player what it had saved. */
static void empty_globals(lua_State *L, bw_owner owner) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, GLOBALS_KEY);
    int globals = lua_gettop(L) + 1;
    if (lua_rawgeti(L, -1, owner) == LUA_TTABLE) {
        lua_pushnil(L);
        lua_setmetatable(L, globals);
        for (lua_pushnil(L); lua_next(L, globals); lua_settop(L, globals + 1)) {
            if (bw_find_name(L, -2, (const char *const[]){"storage", NULL}) >= 0)
                continue;
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, globals);
        }
    }
    lua_settop(L, globals - 2);
}

/* Entities go last, as that fires events, in which other mods may fail in turn. */
static void end_mod(lua_State *L, bw_owner owner) {
    bw_catalog *catalog = bw_runtime(L)->catalog;
    const char *name = bw_limits_of(L)->owners[owner].name;
    boxwood_activity *activity = &bw_frames_of(L)->activity;
    if (bw_limits_of(L)->is_loading) {
        bw_revert_storage(L, name); /* it may be halfway through an upgrade */
        if (activity->wishing_mod == name) {
            activity->wish = BOXWOOD_WISH_NOTHING;
            activity->wishing_mod = NULL;
        }
    }
    empty_globals(L, owner);
    bw_set_media_folder(L, owner, NULL);
    lua_pushnil(L);
    bw_set_export(L, name);
    if (catalog->cascading)
        return;
    switch_off_dependents(L, catalog);
    bw_drop_orphaned_handlers(L);
    bw_drop_orphaned_timers(L);
    bw_drop_orphaned_tweens(L);
    bw_drop_spent_voices(L);
    bw_replace_dead_functions(L);
    bw_drop_orphaned_entities(L);
    lua_gc(L, LUA_GCCOLLECT);
}

static int run_init(lua_State *L) {
    const bw_mod *mod = lua_touserdata(L, 1);
    bw_push_mod_module(L, mod);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, GLOBALS_KEY);
    bw_push_environment(L, mod->folder, mod->owner, 2);
    int globals = lua_gettop(L);
    lua_pushvalue(L, globals);
    lua_rawseti(L, globals - 1, mod->owner);
    const char *path = bw_push_path_within(L, mod->folder, "init.lua", mod->owner);
    bw_push_script_file(L, path, globals, mod->owner);
    lua_call(L, 0, 1);
    if (!lua_toboolean(L, -1))
        lua_newtable(L);
    if (!bw_owner_is_off(L, mod->owner))
        bw_set_export(L, mod->name);
    return 0;
}

static int compile_init(lua_State *L) {
    const bw_mod *mod = lua_touserdata(L, 1);
    lua_newtable(L);
    bw_push_script_file(L, bw_push_path_within(L, mod->folder, "init.lua", mod->owner), 2,
                        mod->owner);
    return 0;
}

static void run_mod(lua_State *L, bw_mod *mod, lua_CFunction job) {
    bw_note_shared_functions(L);
    mod->owner = bw_limits_of(L)->loader = bw_add_owner(L, mod->name, end_mod);
    mod->stage = BW_MOD_RUN;
    lua_pushcfunction(L, job);
    lua_pushlightuserdata(L, mod);
    bool has_loaded = bw_call_as(L, mod->owner, 1, 0);
    bw_limits_of(L)->loader = BW_SCENE_OWNER;
    if (!has_loaded)
        bw_switch_off(L, mod->owner, BOXWOOD_FAILED,
                      "its init.lua was cut short by the failure of another mod");
}

static void run_all(lua_State *L, const char *const *folders, const char *const *skipped,
                    lua_CFunction job) {
    bw_catalog *catalog = bw_push_catalog(L, folders, skipped);
    lua_setfield(L, LUA_REGISTRYINDEX, CATALOG_KEY);
    bw_runtime(L)->catalog = catalog;
    for (; *folders; folders++, lua_pop(L, 1))
        bw_read_settings_file(L, lua_pushfstring(L, "%s%ssettings.conf", *folders,
                                                 bw_path_ends_with(*folders, "/") ? "" : "/"));
    for (bw_mod *mod; (mod = bw_next_mod(L, catalog));)
        run_mod(L, mod, job);
    bw_note_shared_functions(L);
}

void bw_load_mods(lua_State *L, const char *const *folders, const char *const *skipped) {
    bw_limits_of(L)->is_loading = true;
    run_all(L, folders, skipped, run_init);
}

void bw_check_mods(lua_State *L, const char *const *folders) {
    run_all(L, folders, NULL, compile_init);
}

void bw_start_with_mods(lua_State *L) {
    bw_limits_of(L)->is_loading = true;
    bw_begin_round(L, BW_OTHER_ROUND);
    bw_emit(L, "start", 0);
    /* A mod that has noted nothing would ask again at the next load, and at every one after it. */
    const char *wisher = bw_frames_of(L)->activity.wishing_mod;
    if (wisher && bw_storage_is_unchanged(L, wisher))
        bw_switch_off(L, bw_find_owner(L, wisher), BOXWOOD_FAILED,
                      "it calls scene:restart() every time that it loads");
    if (bw_runtime(L)->catalog)
        bw_note_shared_functions(L);
    bw_warn_of_unknown_settings(L, bw_runtime(L)->catalog);
}
