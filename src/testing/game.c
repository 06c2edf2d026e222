/* Nothing here raises: the module does that once a call has cleaned up. */
#include "testing/game.h"

#include "platform/locale.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static boxwood_status fail(bw_game *game, const char *format,
                                                                 ...) {
    char reason[FILENAME_MAX + 256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return bw_loader_fail(&game->loader, BOXWOOD_FAILED, reason);
}

/* The scene would go on without a mod that failed, and a spec of that mod could pass. */
static boxwood_status check_mods(bw_game *game, boxwood_status status) {
    bw_bytes *notice = &game->loader.notice;
    if (status == BOXWOOD_OK && notice->length > 0)
        status = bw_loader_fail(&game->loader, BOXWOOD_FAILED, notice->at);
    bw_bytes_release(notice);
    return status;
}

boxwood_status bw_game_check(bw_game *game, boxwood_status status) {
    if (status != BOXWOOD_OK)
        bw_loader_fail(&game->loader, status, boxwood_error(game->runtime));
    return check_mods(game, status);
}

boxwood_status bw_game_start(bw_game *game) {
    return check_mods(game,
                      bw_loader_load(&game->loader, &game->storage, &game->held, &game->runtime));
}

boxwood_status bw_game_send(bw_game *game, const bw_input_event *event) {
    boxwood_status status = bw_game_check(game, bw_send_input(game->runtime, event));
    if (status != BOXWOOD_OK)
        return status;
    game->is_touched = true;
    return bw_note_held(&game->held, event) ? BOXWOOD_OK : fail(game, "out of memory");
}

bool bw_game_has_quit(const bw_game *game) {
    return boxwood_get_activity(game->runtime)->wish == BOXWOOD_WISH_QUIT;
}

boxwood_status bw_game_step(bw_game *game, int64_t frames) {
    boxwood_status status = BOXWOOD_OK;
    for (; frames > 0 && status == BOXWOOD_OK && !bw_game_has_quit(game); frames--) {
        game->is_touched = true;
        status = check_mods(game, bw_loader_run_frame(&game->loader, &game->held, &game->runtime));
    }
    return status;
}

/* Recordings */

static boxwood_status read_replay(bw_game *game, const char *path, bw_replay *replay) {
    bw_bytes text = {0};
    bw_replay_error fault;
    int error = bw_bytes_read_file(&text, path);
    bool was_in_c = bw_use_c_locale(true);
    bool is_read = !error && bw_replay_parse(replay, text.at, text.length, &fault);
    bw_use_c_locale(was_in_c);
    bw_bytes_release(&text);
    if (error)
        return fail(game, "cannot read '%s': %s", path, strerror(error));
    return is_read ? BOXWOOD_OK : fail(game, "%s:%zu: %s", path, fault.line, fault.cause);
}

/* Loads the scene again with the recording's start, and moves `*next` past the keys that are held
 * in it. On failure the game is as it was. */
static boxwood_status start_again(bw_game *game, const bw_replay *replay, size_t *next) {
    bw_event_list held = {0};
    boxwood_status status = BOXWOOD_OK;
    for (; *next < replay->events.count && replay->events.at[*next].frame == 0; ++*next)
        if (!bw_note_held(&held, &replay->events.at[*next].input))
            status = fail(game, "out of memory");
    int64_t former_seed = game->loader.seed;
    game->loader.seed = game->options.has_seed ? former_seed : replay->seed;
    const bw_bytes *storage = game->storage.length > 0 ? &game->storage : &replay->storage;
    boxwood_runtime *fresh = NULL;
    if (status == BOXWOOD_OK)
        status = check_mods(game, bw_loader_load(&game->loader, storage, &held, &fresh));
    if (status != BOXWOOD_OK) {
        boxwood_destroy(fresh);
        game->loader.seed = former_seed;
        free(held.at);
        return status;
    }
    boxwood_destroy(game->runtime);
    game->runtime = fresh;
    game->held = held; /* that of an untouched game is empty */
    game->is_touched = true;
    return BOXWOOD_OK;
}

/* As with the command's flags, the options win over the recording. */
static boxwood_status match_start(bw_game *game, const char *path, const bw_replay *replay,
                                  size_t *next) {
    bool needs_seed = !game->options.has_seed && replay->seed != game->loader.seed;
    bool needs_storage = game->storage.length == 0 && replay->storage.length > 0;
    bool holds_keys = replay->events.count > 0 && replay->events.at[0].frame == 0;
    if (!game->is_touched)
        return needs_seed || needs_storage || holds_keys ? start_again(game, replay, next)
                                                         : BOXWOOD_OK;
    if (needs_seed)
        return fail(game,
                    "'%s' starts from another seed: replay it first, or open the scene with "
                    "seed = %" PRId64,
                    path, replay->seed);
    if (needs_storage)
        return fail(game,
                    "'%s' starts from its own storage: replay it first, or open the scene with "
                    "the option storage",
                    path);
    return BOXWOOD_OK;
}

static boxwood_status play(bw_game *game, const bw_replay *replay, size_t next) {
    boxwood_status status = BOXWOOD_OK;
    int64_t frames_run = 0;
    for (; next < replay->events.count && status == BOXWOOD_OK; next++) {
        const bw_replay_event *event = &replay->events.at[next];
        if (event->frame - 1 > frames_run) {
            status = bw_game_step(game, event->frame - 1 - frames_run);
            frames_run = event->frame - 1;
        }
        if (status == BOXWOOD_OK)
            status = bw_game_send(game, &event->input);
    }
    return status == BOXWOOD_OK ? bw_game_step(game, replay->end - frames_run) : status;
}

boxwood_status bw_game_replay(bw_game *game, const char *path) {
    bw_replay replay = {0};
    size_t next = 0;
    boxwood_status status = read_replay(game, path, &replay);
    if (status == BOXWOOD_OK)
        status = match_start(game, path, &replay, &next);
    if (status == BOXWOOD_OK)
        status = play(game, &replay, next);
    bw_replay_release(&replay);
    return status;
}

void bw_game_release(bw_game *game) {
    boxwood_destroy(game->runtime);
    bw_loader_release(&game->loader);
    bw_options_release(&game->options);
    bw_bytes_release(&game->storage);
    free(game->held.at);
    *game = (bw_game){0};
}
