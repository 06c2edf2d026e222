/* libFuzzer's way into each reader of files; BOXWOOD_FUZZ names the reader. It works in the current
 * folder, which `make fuzz` provides, with the files that a level may refer to. */
#define _XOPEN_SOURCE 700
#include "boxwood.h"
#include "host/session/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef void reader(boxwood_runtime *runtime, const char *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void write_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
        abort();
}

static bool discard(void *user, const char *bytes, size_t length) {
    (void)user;
    (void)bytes;
    (void)length;
    return true;
}

/* What was read must also be fit to use. */
static void use_scene(boxwood_runtime *runtime, const char *path, const char *bytes,
                      size_t length) {
    const boxwood_drawing *drawing;
    if (boxwood_load_text(runtime, path, bytes, length) == BOXWOOD_OK &&
        boxwood_start(runtime) == BOXWOOD_OK && boxwood_run_frame(runtime) == BOXWOOD_OK &&
        boxwood_draw(runtime, &drawing) == BOXWOOD_OK)
        boxwood_write_json(runtime, discard, NULL);
}

static void use_level(boxwood_runtime *runtime, const char *path) {
    char script[512];
    int length = snprintf(script, sizeof script,
                          "local path = '%s' "
                          "for _, layer in ipairs(require('boxwood.tiled').load(path).layers) do "
                          "local _ = layer.tiles end "
                          "scene:load(path) scene:load(path, { art = true, exact = true })",
                          path);
    use_scene(runtime, "scene.lua", script, (size_t)length);
}

static void read_level(boxwood_runtime *runtime, const char *bytes, size_t length) {
    write_file("map.lua", bytes, length); /* the ending that allows every format */
    use_level(runtime, "map.lua");
}

static void read_ldtk(boxwood_runtime *runtime, const char *bytes, size_t length) {
    write_file("game.ldtk", bytes, length);
    use_level(runtime, "game.ldtk");
}

static void read_world(boxwood_runtime *runtime, const char *bytes, size_t length) {
    write_file("game.world", bytes, length);
    use_level(runtime, "game.world");
}

static void read_project(boxwood_runtime *runtime, const char *bytes, size_t length) {
    write_file("game.tiled-project", bytes, length);
    use_level(runtime, "room_1_-2.tmx");
}

static void read_scene(boxwood_runtime *runtime, const char *bytes, size_t length) {
    use_scene(runtime, "scene.json", bytes, length);
}

static void read_state(boxwood_runtime *runtime, const char *bytes, size_t length) {
    if (boxwood_read_state(runtime, "state.json", bytes, length) == BOXWOOD_OK &&
        boxwood_load_text(runtime, "scene.lua", "", 0) == BOXWOOD_OK &&
        boxwood_write_state(runtime, discard, NULL) != BOXWOOD_OK)
        abort(); /* what opens must save again */
}

static void use_mod(boxwood_runtime *runtime, const char *path, const char *bytes, size_t length) {
    static const char script[] = "local setting = require('boxwood.mod').setting "
                                 "setting('speed', 1, { min = 0, max = 9 }) setting('hard', false) "
                                 "setting('name', 'a', { choices = { 'a', 'b c' } })";
    mkdir("mods", S_IRWXU);
    mkdir("mods/one", S_IRWXU);
    write_file("mods/one/init.lua", script, strlen(script));
    write_file(path, bytes, length);
    boxwood_load_text(runtime, "scene.lua", "", 0);
    if (boxwood_load_mods(runtime, (const char *const[]){"mods", NULL}, NULL) != BOXWOOD_OK ||
        boxwood_start(runtime) != BOXWOOD_OK)
        abort(); /* a bad mod is no failure of the scene's */
}

static void read_mod_conf(boxwood_runtime *runtime, const char *bytes, size_t length) {
    use_mod(runtime, "mods/one/mod.conf", bytes, length);
}

static void read_settings(boxwood_runtime *runtime, const char *bytes, size_t length) {
    use_mod(runtime, "mods/settings.conf", bytes, length);
}

static void read_media(boxwood_runtime *runtime, const char *bytes, size_t length) {
    static const char script[] = "pcall(Text, 'a', { font = 'file.ttf' }) "
                                 "pcall(function() Sound('file.ttf'):play() end) "
                                 "scene:add(Box(0, 0, 9, 9), { fill = Image('file.ttf') })";
    write_file("file.ttf", bytes, length);
    use_scene(runtime, "scene.lua", script, strlen(script));
}

static void read_replay(const char *bytes, size_t length) {
    bw_replay replay = {0};
    bw_replay_error error;
    bw_replay_parse(&replay, bytes, length, &error);
    bw_replay_release(&replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const struct {
        const char *name;
        reader *read;
    } readers[] = {
        {"level", read_level},     {"ldtk", read_ldtk},         {"world", read_world},
        {"project", read_project}, {"scene", read_scene},       {"state", read_state},
        {"media", read_media},     {"mod_conf", read_mod_conf}, {"settings_conf", read_settings}};
    const char *name = getenv("BOXWOOD_FUZZ");
    for (size_t i = 0; name && i < sizeof readers / sizeof *readers; i++) {
        if (strcmp(name, readers[i].name) != 0)
            continue;
        boxwood_options options = BOXWOOD_OPTIONS_INIT;
        options.time_limit = 1;
        options.memory_limit = (size_t)128 << 20;
        boxwood_runtime *runtime = boxwood_create(&options);
        readers[i].read(runtime, (const char *)bytes, length);
        boxwood_destroy(runtime);
        return 0;
    }
    if (!name || strcmp(name, "replay") != 0)
        abort();
    read_replay((const char *)bytes, length);
    return 0;
}
