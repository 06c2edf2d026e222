/* Creates and destroys a runtime, and gives it a fresh Lua state when a mod has spoilt one. */
#include "bindings/module.h"
#include "platform/locale.h"
#include "runtime/api/entry.h"
#include "runtime/globals/scene_object.h"
#include "runtime/mods/filters.h"
#include "runtime/mods/listing.h"
#include "runtime/mods/settings.h"
#include "runtime/sandbox/libraries.h"
#include "runtime/sandbox/media.h"
#include "runtime/sandbox/printing.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/pen.h"

#include <string.h>

static double measure_text(void *user, const char *line, double font_size) {
    const boxwood_options *options = user;
    double width;
    BW_IN_GAMES_LOCALE(width = options->measure_text(options->user, line, font_size));
    return width;
}

static void lay_out_text(void *user, const boxwood_paragraph *paragraph) {
    const boxwood_options *options = user;
    BW_IN_GAMES_LOCALE(options->lay_out_text(options->user, paragraph));
}

static int open_state(lua_State *L) {
    boxwood_runtime *runtime = bw_whole_runtime(L);
    lua_pushboolean(L, false);
    bw_keep_report(L);
    runtime->is_open = true;
    bw_open_limits(L);
    bw_open_filters(L);
    luaL_openlibs(L);
    bw_guard_coroutines(L);
    bw_open_bounded_calls(L);
    bw_open_searches(L);
    bw_open_table_sort(L);
    bw_open_pairs(L, bw_entity_serial);
    bw_open_printing(L);
    bw_push_module(L);
    bw_open_fields(L);
    bw_open_scene(L);
    bw_open_frames(L);
    bw_open_random(L);
    bw_open_scene_object(L, bw_scene_mods);
    bw_open_settings(L);
    bw_open_pen(L);
    bw_open_media(L);
    return 0;
}

static void close_runtime(boxwood_runtime *runtime) {
    if (!runtime->L)
        return;
    /* Lua goes first, because a trusted script's finalizers may still use the scene. */
    bw_use_c_locale(true);
    lua_close(runtime->L);
    bw_use_c_locale(false);
    bw_parts *parts = &runtime->parts;
    bw_scene_release(&runtime->scene);
    bw_release_frames(&parts->context, &runtime->frames);
    bw_picture_release(&runtime->picture, &parts->context);
    BW_RELEASE(&parts->context, parts->body_owners.at, parts->body_owners.capacity);
    bw_release_abandoned_blocks(&runtime->limits);
    bw_release_clock(&runtime->limits.clock);
    runtime->L = NULL;
    runtime->stage = BW_STAGE_BROKEN;
    runtime->error = "not enough memory";
}

/* It keeps the options, and what outlasts a Lua state. False when out of memory. */
static bool open_runtime(boxwood_runtime *runtime) {
    boxwood_options options = runtime->parts.options;
    memset(runtime, 0, offsetof(boxwood_runtime, attempts));
    runtime->parts = (bw_parts){options,           .limits = &runtime->limits, &runtime->scene,
                                &runtime->picture, &runtime->events,           &runtime->frames,
                                &runtime->attempts};
    runtime->error = "not enough memory";
    runtime->limits.frame = &runtime->frames.activity.frame;
    runtime->limits.options = &runtime->parts.options;
    runtime->picture = (bw_picture){.scene = &runtime->scene,
                                    options.measure_text ? measure_text : NULL,
                                    options.lay_out_text ? lay_out_text : NULL,
                                    &runtime->parts.options};
    bw_init_memory(&runtime->limits, options.memory_limit);
    bw_init_clock(&runtime->limits.clock, options.time_limit);
    runtime->L = lua_newstate(bw_allocate_within_limit, &runtime->limits);
    if (runtime->L)
        *(bw_parts **)lua_getextraspace(runtime->L) = &runtime->parts;
    if (bw_protect(runtime, open_state, NULL) == BOXWOOD_OK) {
        runtime->error = "";
        return true;
    }
    close_runtime(runtime);
    runtime->stage = BW_STAGE_BROKEN;
    return false;
}

boxwood_runtime *boxwood_create(const boxwood_options *options) {
    boxwood_options own = {0};
    if (options)
        memcpy(&own, options, options->size < sizeof own ? options->size : sizeof own);
    boxwood_runtime *runtime = bw_reallocate(&own, NULL, 0, sizeof *runtime);
    if (!runtime)
        return NULL;
    memset(runtime, 0, sizeof *runtime);
    boxwood_options *kept = &runtime->parts.options;
    *kept = own;
    bw_init_attempts(&runtime->attempts, kept);
    bool whole = true;
    if (own.reload_without_failed_mods) {
        kept->args = bw_remember_list(&runtime->attempts, own.args, own.arg_count, &whole);
        kept->mod_settings =
            bw_remember_list(&runtime->attempts, own.mod_settings, SIZE_MAX, &whole);
    }
    if (whole && open_runtime(runtime))
        return runtime;
    boxwood_destroy(runtime);
    return NULL;
}

void boxwood_destroy(boxwood_runtime *runtime) {
    if (!runtime)
        return;
    close_runtime(runtime);
    bw_end_attempts(&runtime->attempts);
    bw_reallocate(&runtime->parts.options, runtime, sizeof *runtime, 0);
}

/* A copy that owns all that it points to, or NULL when out of memory. */
static bw_deed *remember_deed(bw_attempts *attempts, bw_deed deed) {
    bool whole = true;
    deed.name = bw_remember_string(attempts, deed.name, &whole);
    deed.text.bytes = bw_remember(attempts, deed.text.bytes, deed.text.length, &whole);
    deed.folders = bw_remember_list(attempts, deed.folders, SIZE_MAX, &whole);
    deed.skipped = bw_remember_list(attempts, deed.skipped, SIZE_MAX, &whole);
    deed.refused = NULL;
    bw_deed *copy = bw_remember(attempts, &deed, sizeof deed, &whole);
    return whole ? copy : NULL;
}

static boxwood_status load_again(boxwood_runtime *runtime) {
    close_runtime(runtime);
    bw_begin_next_attempt(&runtime->attempts);
    boxwood_status status = open_runtime(runtime) ? BOXWOOD_OK : BOXWOOD_FAILED;
    for (bw_deed *deed = runtime->first_deed; deed && status == BOXWOOD_OK; deed = deed->next)
        status = bw_protect(runtime, deed->job, deed);
    return status;
}

boxwood_status bw_perform(boxwood_runtime *runtime, bw_deed deed) {
    bw_attempts *attempts = &runtime->attempts;
    if (!attempts->may_reload || runtime->limits.busy)
        return bw_protect(runtime, deed.job, &deed);
    bw_deed *copy = remember_deed(attempts, deed);
    if (!copy) {
        runtime->error = "not enough memory";
        return BOXWOOD_FAILED;
    }
    boxwood_status status = bw_protect(runtime, deed.job, &deed);
    if (status == BOXWOOD_OK || attempts->is_due)
        runtime->last_deed =
            *(runtime->last_deed ? &runtime->last_deed->next : &runtime->first_deed) = copy;
    while (attempts->is_due)
        status = load_again(runtime);
    if (runtime->stage == BW_STAGE_STARTED || runtime->stage == BW_STAGE_BROKEN)
        bw_end_attempts(attempts);
    return status;
}

const char *boxwood_error(const boxwood_runtime *runtime) {
    return runtime ? runtime->error : "not enough memory";
}
