/* The functions of boxwood.h that make, load, start and save a runtime. */
#include "runtime/calls.h"
#include "runtime/environment.h"
#include "runtime/files.h"
#include "runtime/json/scene_json.h"
#include "runtime/levels/levels.h"
#include "runtime/library/library.h"
#include "runtime/mods/filters.h"
#include "runtime/printing.h"
#include "runtime/scene/events.h"
#include "runtime/scene/methods.h"
#include "runtime/scripts.h"

#include <lualib.h>
#include <string.h>

static int open_state(lua_State *L) {
    boxwood_runtime *runtime = bw_runtime(L);
    for (int i = 0; i < BW_KEPT_COUNT; i++) {
        lua_pushboolean(L, false);
        runtime->kept[i] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    bw_open_limits(L);
    bw_open_filters(L);
    runtime->context = bw_lua_context(L);
    lua_newtable(L);
    bw_keep(L, BW_KEPT_LONG_PATHS);
    luaL_openlibs(L);
    bw_guard_coroutines(L);
    bw_guard_string_library(L);
    bw_guard_table_library(L);
    bw_open_printing(L);
    lua_pushcfunction(L, luaopen_boxwood);
    lua_call(L, 0, 1);
    bw_keep(L, BW_KEPT_MODULE);
    lua_newtable(L);
    bw_keep(L, BW_KEPT_FUNCTIONS);
    bw_open_events(L);
    bw_open_entities(L);
    bw_open_scene(L);
    bw_open_frames(L);
    bw_open_scene_methods(L);
    bw_open_pen(L);
    return 0;
}

boxwood_runtime *boxwood_create(const boxwood_options *options) {
    boxwood_options own = {0};
    if (options)
        memcpy(&own, options, options->size < sizeof own ? options->size : sizeof own);
    boxwood_runtime *runtime = bw_reallocate(&own, NULL, 0, sizeof *runtime);
    if (!runtime)
        return NULL;
    *runtime = (boxwood_runtime){.error = "", .options = own};
    runtime->limits.options = &runtime->options;
    bw_init_memory(&runtime->limits, runtime->options.memory_limit);
    bw_init_clock(&runtime->limits.clock, runtime->options.time_limit);
    runtime->L = lua_newstate(bw_allocate_within_limit, &runtime->limits);
    if (runtime->L) {
        *(boxwood_runtime **)lua_getextraspace(runtime->L) = runtime;
        if (bw_protect(runtime, open_state, NULL) == BOXWOOD_OK)
            return runtime;
    }
    boxwood_destroy(runtime);
    return NULL;
}

void boxwood_destroy(boxwood_runtime *runtime) {
    if (!runtime)
        return;
    /* Lua goes first, because a trusted script's finalizers may still use the scene. */
    if (runtime->L)
        lua_close(runtime->L);
    bw_release_scene(&runtime->context, &runtime->scene);
    bw_release_frames(&runtime->context, &runtime->frames);
    bw_release_pen(&runtime->context, &runtime->pen);
    bw_release_marks(&runtime->context, &runtime->marks);
    bw_release_clock(&runtime->limits.clock);
    bw_reallocate(&runtime->options, runtime, sizeof *runtime, 0);
}

const char *boxwood_error(const boxwood_runtime *runtime) {
    return runtime ? runtime->error : "not enough memory";
}

typedef struct source {
    const char *path;
    const char *bytes; /* NULL when the file is still to be read */
    size_t length;
} source;

/* Its tilesets may lie anywhere, as they do in real projects. */
static int load_named_level(lua_State *L) {
    bw_load_level(L, lua_tostring(L, 1), NULL, BW_SCENE_OWNER, 0);
    return 0;
}

static int load_source(lua_State *L) {
    source file = *(const source *)lua_touserdata(L, 1);
    lua_pushstring(L, file.path);
    bw_keep(L, BW_KEPT_SCENE_PATH);
    bool is_on_disk = !file.bytes;
    if (is_on_disk) {
        if (!bw_push_file(L, file.path))
            return lua_error(L);
        file.bytes = lua_tolstring(L, -1, &file.length);
    }
    const char *folder = bw_push_folder_of(L, file.path);
    if (is_on_disk && bw_is_level(L, file.path, file.bytes, file.length)) {
        lua_pushcfunction(L, load_named_level);
        lua_pushstring(L, file.path);
        bw_call_as(L, BW_SCENE_OWNER, 1, 0);
        return 0;
    }
    if (bw_path_ends_with(file.path, ".json")) {
        bw_load_scene_json(L, file.path, file.bytes, file.length);
        return 0;
    }
    bool trusted = bw_runtime(L)->options.trust;
    bw_push_environment(L, folder, BW_SCENE_OWNER);
    int environment = lua_gettop(L);
    if (!trusted)
        bw_share_string_methods(L, environment);
    bw_push_script(L, file.path, file.bytes, file.length, environment);
    bw_call_as(L, BW_SCENE_OWNER, 0, 0);
    return 0;
}

static boxwood_status load(boxwood_runtime *runtime, source file) {
    if (!file.path)
        return bw_misuse(runtime, "a scene needs a path");
    if (runtime->stage != BW_STAGE_EMPTY)
        return bw_misuse(runtime, "a runtime loads one scene; create another");
    runtime->stage = BW_STAGE_BROKEN;
    boxwood_status status = bw_protect(runtime, load_source, &file);
    if (status == BOXWOOD_OK)
        runtime->stage = BW_STAGE_LOADED;
    return status;
}

boxwood_status boxwood_load_file(boxwood_runtime *runtime, const char *path) {
    return load(runtime, (source){.path = path});
}

boxwood_status boxwood_load_text(boxwood_runtime *runtime, const char *path, const char *bytes,
                                 size_t length) {
    if (!bytes && length > 0)
        return bw_misuse(runtime, "the text of the scene is NULL");
    return load(runtime, (source){path, bytes ? bytes : "", length});
}

static int fire_start(lua_State *L) {
    bw_emit(L, "start", 0);
    return 0;
}

boxwood_status boxwood_start(boxwood_runtime *runtime) {
    if (runtime->stage != BW_STAGE_LOADED)
        return bw_misuse(runtime, "a scene starts once, after it has loaded");
    runtime->stage = BW_STAGE_STARTED;
    return bw_protect(runtime, fire_start, NULL);
}

static int write_json(lua_State *L) {
    bw_write_scene_json(L, lua_touserdata(L, 1));
    return 0;
}

boxwood_status boxwood_write_json(boxwood_runtime *runtime, boxwood_writer *write, void *user) {
    if (runtime->stage < BW_STAGE_LOADED || !write)
        return bw_misuse(runtime, "writing JSON needs a loaded scene and a writer");
    bw_json_writer writer = {.write = write, .user = user};
    return bw_protect(runtime, write_json, &writer);
}
