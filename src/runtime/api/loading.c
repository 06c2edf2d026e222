/* The functions of boxwood.h that load the state, the scene and the mods, start them and save them.
 */
#include "runtime/mods/loading.h"
#include "formats/levels/levels.h"
#include "runtime/api/entry.h"
#include "runtime/globals/globals.h"
#include "runtime/globals/storage.h"
#include "runtime/mods/listing.h"
#include "runtime/sandbox/environment.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/sandbox/scripts.h"
#include "runtime/scene/levels.h"
#include "runtime/scene/loading.h"

static const bw_kept scene_globals = {
    "the scene script's globals; until there are any, its folder"};

void bw_push_scene_globals(lua_State *L) {
    int kept = bw_push_kept(L, &scene_globals);
    if (lua_istable(L, kept))
        return;
    bw_push_environment(L, lua_tostring(L, kept), BW_SCENE_OWNER, 0);
    lua_replace(L, kept);
    lua_pushvalue(L, kept);
    bw_keep(L, &scene_globals);
}

/* Its tilesets may lie anywhere, as they do in real projects. */
static int load_named_level(lua_State *L) {
    bw_load_level(L, lua_tostring(L, 1), NULL, BW_SCENE_OWNER, 0);
    return 0;
}

/* The text has no bytes when the file is still to be read. */
static void load_source(lua_State *L, bw_deed file) {
    bw_note_scene_path(L, file.name);
    bool is_on_disk = !file.text.bytes;
    if (is_on_disk) {
        if (!bw_push_file(L, file.name))
            lua_error(L);
        file.text = bw_to_text(L, -1);
    }
    lua_pushstring(L, bw_push_folder_of(L, file.name));
    bw_keep(L, &scene_globals);
    if (is_on_disk && bw_is_level(L, file.name, file.text)) {
        lua_pushcfunction(L, load_named_level);
        lua_pushstring(L, file.name);
        bw_call_as(L, BW_SCENE_OWNER, 1, 0);
        return;
    }
    if (bw_path_ends_with(file.name, ".json")) {
        bw_load_saved_scene(L, file.name, file.text);
        return;
    }
    bw_push_scene_globals(L);
    int environment = lua_gettop(L);
    if (!bw_is_trusted(L, BW_SCENE_OWNER))
        bw_share_string_methods(L, environment);
    bw_push_script(L, file.name, file.text, environment);
    bw_call_as(L, BW_SCENE_OWNER, 0, 0);
}

static int load_scene(lua_State *L) {
    bw_whole_runtime(L)->stage = BW_STAGE_BROKEN;
    load_source(L, *(const bw_deed *)lua_touserdata(L, 1));
    bw_whole_runtime(L)->stage = BW_STAGE_LOADED;
    return 0;
}

static boxwood_status load(boxwood_runtime *runtime, const char *path, bw_text text) {
    if (!path)
        return bw_misuse(runtime, "a scene needs a path");
    if (runtime->stage != BW_STAGE_EMPTY)
        return bw_misuse(runtime, "a runtime loads one scene; create another");
    return bw_perform(runtime, (bw_deed){load_scene, .name = path, .text = text});
}

boxwood_status boxwood_load_file(boxwood_runtime *runtime, const char *path) {
    return load(runtime, path, (bw_text){0});
}

boxwood_status boxwood_load_text(boxwood_runtime *runtime, const char *path, const char *bytes,
                                 size_t length) {
    if (!bytes && length > 0)
        return bw_misuse(runtime, "the text of the scene is NULL");
    return load(runtime, path, (bw_text){bytes ? bytes : "", length});
}

static int load_mods(lua_State *L) {
    const bw_deed *wanted = lua_touserdata(L, 1);
    bw_whole_runtime(L)->has_mods = true;
    if (wanted->folders && *wanted->folders)
        bw_load_mods(L, wanted->folders, wanted->skipped);
    return 0;
}

boxwood_status boxwood_load_mods(boxwood_runtime *runtime, const char *const *folders,
                                 const char *const *skipped) {
    if (runtime->stage != BW_STAGE_LOADED || runtime->has_mods)
        return bw_misuse(runtime, "mods load once, between loading the scene and starting it");
    return bw_perform(runtime, (bw_deed){load_mods, .folders = folders, .skipped = skipped});
}

static int check_mods(lua_State *L) {
    bw_whole_runtime(L)->stage = BW_STAGE_BROKEN;
    bw_check_mods(L, lua_touserdata(L, 1));
    return 0;
}

boxwood_status boxwood_check_mods(boxwood_runtime *runtime, const char *const *folders) {
    if (runtime->stage != BW_STAGE_EMPTY || !folders)
        return bw_misuse(runtime, "checking mods needs a fresh runtime and a list of folders");
    return bw_protect(runtime, check_mods, (void *)folders);
}

const boxwood_mod *boxwood_get_mod(boxwood_runtime *runtime, size_t index) {
    return runtime->L ? bw_describe_mod(runtime->L, index) : NULL;
}

static int fire_start(lua_State *L) {
    bw_whole_runtime(L)->stage = BW_STAGE_STARTED;
    bw_start_with_mods(L);
    return 0;
}

boxwood_status boxwood_start(boxwood_runtime *runtime) {
    if (runtime->stage != BW_STAGE_LOADED)
        return bw_misuse(runtime, "a scene starts once, after it has loaded");
    return bw_perform(runtime, (bw_deed){.job = fire_start});
}

static int read_state(lua_State *L) {
    const bw_deed *file = lua_touserdata(L, 1);
    bw_load_storage(L, file->name, file->text);
    return 0;
}

boxwood_status boxwood_read_state(boxwood_runtime *runtime, const char *name, const char *bytes,
                                  size_t length) {
    if (runtime->stage != BW_STAGE_EMPTY || !name || (!bytes && length > 0))
        return bw_misuse(runtime,
                         "reading a state needs its name and bytes, and comes before the scene");
    return bw_perform(runtime,
                      (bw_deed){read_state, .name = name, .text = {bytes ? bytes : "", length}});
}

typedef struct saving {
    void (*save)(bw_json_writer *out);
    bw_json_writer out;
} saving;

static int save(lua_State *L) {
    saving *job = lua_touserdata(L, 1);
    bw_begin_round(L, BW_OTHER_ROUND);
    job->save(&job->out);
    return 0;
}

boxwood_status boxwood_write_json(boxwood_runtime *runtime, boxwood_writer *write, void *user) {
    if (runtime->stage < BW_STAGE_LOADED || !write)
        return bw_misuse(runtime, "writing JSON needs a loaded scene and a writer");
    return bw_protect(runtime, save, &(saving){bw_save_scene, {write, user, .L = runtime->L}});
}

boxwood_status boxwood_write_state(boxwood_runtime *runtime, boxwood_writer *write, void *user) {
    if (!write)
        return bw_misuse(runtime, "writing the state needs a writer");
    return bw_protect(runtime, save, &(saving){bw_save_storage, {write, user, .L = runtime->L}});
}
