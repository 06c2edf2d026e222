/* boxwood new: writes a starter scene, its spec and editor settings, and overwrites nothing. */
#include "embedded.h"
#include "host/bytes.h"
#include "host/commands/commands.h"
#include "host/report.h"
#include "platform/command/files.h"
#include "platform/command/restart.h"
#include "platform/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const bw_embedded_file bw_starter_files[], bw_starter_spec_files[], bw_definition_files[];

/* Gives 0 or an errno value. */
static int create_file(const char *path, const bw_embedded_file *file) {
    FILE *stream = fopen(path, "wbx");
    if (!stream)
        return errno;
    int error = fwrite(file->bytes, 1, file->length, stream) == file->length ? 0 : errno;
    if (fclose(stream) != 0 && !error)
        error = errno;
    if (error)
        remove(path);
    return error;
}

static const char *separator_after(const char *folder) {
    return folder[strlen(folder) - 1] == '/' ? "" : "/";
}

/* A string to free, or NULL when out of memory. */
static char *join(const char *folder, const char *within, const char *name) {
    size_t room = strlen(folder) + strlen(within) + strlen(name) + sizeof "/";
    char *path = malloc(room);
    if (path)
        snprintf(path, room, "%s%s%s%s", folder, separator_after(folder), within, name);
    return path;
}

static boxwood_status place_file(const char *folder, const char *within,
                                 const bw_embedded_file *file) {
    char *path = join(folder, within, file->name);
    if (!path)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    int error = bw_make_folders_above(path);
    if (!error)
        error = create_file(path, file);
    boxwood_status status = BOXWOOD_OK;
    if (!error)
        printf("wrote   %s\n", path);
    else if (error == EEXIST)
        printf("skipped %s, which is already there\n", path);
    else
        status = bw_report(BOXWOOD_FAILED, "cannot write %s: %s", path, strerror(error));
    free(path);
    return status;
}

static boxwood_status place_files(const char *folder, const char *within,
                                  const bw_embedded_file *files) {
    boxwood_status status = BOXWOOD_OK;
    for (; files->name && status == BOXWOOD_OK; files++)
        status = place_file(folder, within, files);
    return status;
}

/* A string to free: the boxwood.so that was built or installed with this program. Or NULL. */
static char *find_module(void) {
    static const char *const places[] = {"boxwood.so", "../lib/lua/5.4/boxwood.so", NULL};
    const char *program = bw_find_program();
    for (const char *const *place = places; program && *place; place++) {
        char *path = bw_path_beside(program, *place);
        if (path && bw_is_regular_file(path))
            return path;
        free(path);
    }
    return NULL;
}

static bool put(bw_bytes *text, const char *words) {
    return bw_bytes_append(text, words, strlen(words));
}

static bool put_search_path(bw_bytes *text, const char *module) {
    bool done = put(text, "    -- Where Boxwood's modules are. Lua's usual places come next.\n"
                          "    cpath = \"");
    for (const char *at = module, *end = bw_file_name(module); done && at < end; at++)
        done = (!strchr("\"\\\n", *at) || put(text, "\\")) && bw_bytes_append(text, at, 1);
    return done && put(text, "?.so\",\n");
}

static boxwood_status place_busted_settings(const char *folder) {
    char *module = find_module();
    bw_bytes text = {0};
    bool done = put(&text, "return {\n  _all = {\n"
                           "    lua = _VERSION ~= \"Lua 5.4\" and \"lua5.4\" or nil,\n") &&
                (!module || put_search_path(&text, module)) && put(&text, "  },\n}\n");
    boxwood_status status =
        done ? place_file(folder, "", &(bw_embedded_file){".busted", text.at, text.length})
             : bw_report(BOXWOOD_LIMIT, "out of memory");
    bw_bytes_release(&text);
    free(module);
    return status;
}

/* The spec would fail with any other main.lua. */
static bool holds_starter(const char *folder) {
    const bw_embedded_file *starter = bw_starter_files;
    while (strcmp(starter->name, "main.lua") != 0)
        starter++;
    char *path = join(folder, "", starter->name);
    bw_bytes text = {0};
    bool is_same = path && bw_is_regular_file(path) && bw_bytes_read_file(&text, path) == 0 &&
                   text.length == starter->length &&
                   memcmp(text.at, starter->bytes, text.length) == 0;
    bw_bytes_release(&text);
    free(path);
    return is_same;
}

/* Quoted where a shell needs it, so that the line can be pasted. */
static void print_step(const char *before, const char *folder, const char *after) {
    static const char safe[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = folder[strspn(folder, safe)] ? "'" : "";
    printf("%s%s", before, quote);
    for (const char *at = folder; *at; at++)
        if (*at == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*at);
    printf("%s%s\n", quote, after);
}

boxwood_status bw_new_project(const char *folder) {
    boxwood_status status = place_files(folder, "", bw_starter_files);
    bool has_spec = holds_starter(folder);
    if (status == BOXWOOD_OK && has_spec)
        status = place_files(folder, "spec/", bw_starter_spec_files);
    if (status == BOXWOOD_OK)
        status = place_busted_settings(folder);
    if (status == BOXWOOD_OK)
        status = place_files(folder, ".boxwood/", bw_definition_files);
    if (status == BOXWOOD_OK)
        print_step("\nOpen the scene, then edit it and save:\n  boxwood view ", folder, "");
    if (status == BOXWOOD_OK && has_spec)
        print_step("Run its specs:\n  cd ", folder, " && busted");
    return status;
}
