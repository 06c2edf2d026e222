/* Creates the runtime and feeds it a file or standard input. */
#include "host/loaded_scene.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static boxwood_status fail(bw_loaded_scene *scene, const char *action, int error) {
    snprintf(scene->host_error, sizeof scene->host_error, "cannot %s: %s", action, strerror(error));
    return error == ENOMEM ? BOXWOOD_LIMIT : BOXWOOD_FAILED;
}

static bool print(void *scene, const char *bytes, size_t length) {
    if (fwrite(bytes, 1, length, stdout) == length)
        return true;
    fail(scene, "write to standard output", errno);
    return false;
}

static double measure_text(void *user, const char *text, double font_size) {
    bw_loaded_scene *scene = user;
    return bw_font_measure(&scene->font, text, font_size);
}

/* Returns 0 or an errno value. Free `bytes` either way. */
static int read_all(FILE *stream, char **bytes, size_t *length) {
    for (size_t capacity = 65536;; capacity *= 2) {
        char *grown = realloc(*bytes, capacity);
        if (!grown)
            return ENOMEM;
        *bytes = grown;
        *length += fread(grown + *length, 1, capacity - *length, stream);
        if (*length < capacity)
            return ferror(stream) ? errno : 0;
    }
}

/* No Lua chunk opens with a bracket. What is skipped is white space, byte order marks and, as
 * strchr also finds the terminator, the NULs of UTF-16. */
static bool looks_like_json(const char *bytes, size_t length) {
    size_t at = 0;
    while (at < length && strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", bytes[at]))
        at++;
    return at < length && (bytes[at] == '{' || bytes[at] == '[');
}

static boxwood_status load_standard_input(bw_loaded_scene *scene) {
    char *bytes = NULL;
    size_t length = 0;
    int error = read_all(stdin, &bytes, &length);
    const char *name = looks_like_json(bytes, length) ? "stdin.json" : "stdin";
    boxwood_status status = BOXWOOD_FAILED;
    if (error)
        status = fail(scene, "read standard input", error);
    else if (length == 0) /* most likely the command before us in a pipeline failed */
        snprintf(scene->host_error, sizeof scene->host_error, "standard input is empty");
    else
        status = boxwood_load_text(scene->runtime, name, bytes, length);
    free(bytes);
    return status;
}

boxwood_status bw_loaded_scene_open(bw_loaded_scene *scene, const bw_options *options) {
    boxwood_options settings = BOXWOOD_OPTIONS_INIT;
    settings.user = scene;
    settings.print = print;
    settings.measure_text = measure_text;
    settings.args = options->script_args;
    settings.arg_count = options->script_arg_count;
    settings.trust = options->trust;
    *scene = (bw_loaded_scene){0};
    scene->runtime = boxwood_create(&settings);
    if (!scene->runtime)
        return fail(scene, "start Lua", ENOMEM);
    boxwood_status status = bw_is_standard_stream(options->scene)
                                ? load_standard_input(scene)
                                : boxwood_load_file(scene->runtime, options->scene);
    return status == BOXWOOD_OK ? boxwood_start(scene->runtime) : status;
}

const char *bw_loaded_scene_error(const bw_loaded_scene *scene) {
    return scene->host_error[0] ? scene->host_error : boxwood_error(scene->runtime);
}

void bw_loaded_scene_close(bw_loaded_scene *scene) {
    if (scene->runtime)
        boxwood_destroy(scene->runtime);
    bw_font_release(&scene->font);
}
