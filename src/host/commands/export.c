/* boxwood export: appends a game to the template of a page. All that comes from the user goes in
 * compressed and in base 64, so none of it can be taken for markup. host/web/pack.js reads it. */
#include "base/base64.h"
#include "host/commands/commands.h"
#include "host/commands/packing.h"
#include "host/report.h"
#include "platform/command/files.h"
#include "platform/command/restart.h"
#include "platform/command/staged_file.h"
#include "platform/paths.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Where the page keeps the scene's folder, and works from. */
#define GAME "/game"

/* It lies beside a program that has been built, and under the prefix of one that is installed. */
static boxwood_status read_template(bw_bytes *page) {
    static const char *const PLACES[] = {"page.html", "../share/boxwood/page.html", NULL};
    const char *program = bw_find_program();
    for (const char *const *place = PLACES; program && *place; place++) {
        char *path = bw_path_beside(program, *place);
        int error = path ? bw_bytes_read_file(page, path) : ENOMEM;
        boxwood_status status = bw_report_file("read", path, error == ENOENT ? 0 : error);
        free(path);
        if (error != ENOENT)
            return status;
    }
    return bw_report(BOXWOOD_FAILED,
                     "cannot export without the page's template. In Boxwood's sources, run "
                     "'make web', and then 'make install' if this boxwood is installed");
}

static boxwood_status pack_scene(bw_pack *pack, const bw_options *options, const char *folder) {
    char place[FILENAME_MAX];
    snprintf(place, sizeof place, GAME "/%s", bw_file_name(options->scene));
    boxwood_status status = bw_pack_folder(pack, folder, GAME, "");
    if (status != BOXWOOD_OK || bw_pack_has(pack, place))
        return status;
    return bw_report(BOXWOOD_FAILED,
                     "cannot export '%s': the scene must be an ordinary file with a name in UTF-8, "
                     "and neither hidden nor a link out of its folder",
                     options->scene);
}

/* Packs the folder unless the scene's holds it, and adds its path in the page to `folders`. The one
 * beside the scene counts only if it came with the scene's folder. */
static boxwood_status pack_mods(bw_pack *pack, const char *mods, bool is_named,
                                const char *scene_folder, json_t *folders) {
    char place[FILENAME_MAX], shown[FILENAME_MAX], *real = bw_real_path(mods);
    if (!real)
        return bw_report_file("read", mods, errno);
    bool is_within = bw_lies_within(scene_folder, real) && bw_is_folder(real);
    snprintf(place, sizeof place, GAME "%s", real + (is_within ? strlen(scene_folder) : 0));
    boxwood_status status = BOXWOOD_OK;
    if (is_within && bw_pack_has(pack, place)) {
        json_array_append_new(folders,
                              json_string(place[strlen(GAME)] ? place + strlen(GAME "/") : "."));
    } else if (is_named) {
        snprintf(place, sizeof place, "/mods%zu", json_array_size(folders) + 1);
        snprintf(shown, sizeof shown, "%s%s", mods, bw_path_ends_with(mods, "/") ? "" : "/");
        status = bw_pack_folder(pack, real, place, shown);
        json_array_append_new(folders, json_string(place));
    }
    free(real);
    return status;
}

static boxwood_status pack_files(bw_pack *pack, const bw_options *options, json_t *mod_folders) {
    char *folder = bw_real_folder_of(options->scene);
    if (!folder)
        return bw_report_file("read", options->scene, errno);
    boxwood_status status = pack_scene(pack, options, folder);
    for (const char **mods = options->mod_folders; *mods && status == BOXWOOD_OK; mods++)
        status = pack_mods(pack, *mods, *mods != options->found_mods, folder, mod_folders);
    free(folder);
    return status;
}

/* NULL unless all are UTF-8. */
static json_t *list_of(const char *const *strings, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(strings[i]));
    if (json_array_size(list) == count)
        return list;
    json_decref(list);
    return NULL;
}

/* A string to free, or NULL. No limit is written as null. */
static char *describe(const bw_options *options, const bw_pack *pack, json_t *mod_folders) {
    json_t *game =
        json_pack("{ss ss so so so sO sO so? sf}", "id", options->id, "scene",
                  bw_file_name(options->scene), "seed", json_sprintf("%" PRId64, options->seed),
                  "args", list_of(options->script_args, options->script_arg_count), "settings",
                  list_of(options->mod_settings, options->mod_setting_count), "mods", mod_folders,
                  "files", pack->files, "time_limit", json_real(options->time_limit),
                  "memory_limit", (double)options->memory_limit);
    char *text = json_dumps(game, JSON_COMPACT);
    json_decref(game);
    return text;
}

static bool append_text(bw_bytes *bytes, const char *text) {
    return bw_bytes_append(bytes, text, strlen(text));
}

static bool append_game(bw_bytes *page, const char *description, const bw_bytes *contents) {
    bw_bytes game = {0};
    bool is_made = append_text(&game, description) && append_text(&game, "\n") &&
                   bw_bytes_append(&game, contents->at, contents->length);
    uLongf length = compressBound(game.length);
    char *packed = is_made ? malloc(length) : NULL;
    is_made = packed && compress((Bytef *)packed, &length, (Bytef *)game.at, game.length) == Z_OK &&
              append_text(page, "<script id=\"game\" type=\"text/plain\">");
    for (size_t at = 0; is_made && at < length; at += 3) {
        char digits[4];
        bw_base64_group(packed + at, length - at, digits);
        is_made = bw_bytes_append(page, digits, sizeof digits);
    }
    free(packed);
    bw_bytes_release(&game);
    return is_made && append_text(page, "</script>\n");
}

static boxwood_status write_page(const bw_options *options, bw_bytes *page, const bw_pack *pack,
                                 json_t *mod_folders) {
    char *description = describe(options, pack, mod_folders);
    if (!description)
        return bw_report(BOXWOOD_MISUSE,
                         "the id '%s', --set and the script's arguments must be UTF-8",
                         options->id);
    int error = append_game(page, description, &pack->contents)
                    ? bw_staged_save(pack->output, page->at, page->length)
                    : ENOMEM;
    free(description);
    if (!error)
        printf("%sWrote %s: %zu KB, with %zu file%s. Its storage has the id '%s'.\n",
               pack->listing.at, pack->output, (page->length + 1023) / 1024, pack->file_count,
               pack->file_count == 1 ? "" : "s", options->id);
    return bw_report_file("write", pack->output, error);
}

boxwood_status bw_export_scene(const bw_options *options) {
    const char *output = options->output_count == 1 ? options->outputs[0] : "";
    if (!bw_path_ends_with(output, ".html") && !bw_path_ends_with(output, ".htm"))
        return bw_report(BOXWOOD_MISUSE,
                         "name one page to write: boxwood export SCENE -o FILE.html");
    if (bw_is_the_scene(output, options->scene))
        return bw_report(BOXWOOD_MISUSE, "'%s' is the scene itself", output);
    bw_bytes page = {0};
    bw_pack pack = {output, .files = json_array()};
    json_t *mod_folders = json_array();
    boxwood_status status = bw_report_file("write", output, bw_staged_check(output));
    if (status == BOXWOOD_OK)
        status = read_template(&page);
    if (status == BOXWOOD_OK)
        status = pack_files(&pack, options, mod_folders);
    if (status == BOXWOOD_OK)
        status = write_page(options, &page, &pack, mod_folders);
    json_decref(mod_folders);
    bw_pack_release(&pack);
    bw_bytes_release(&page);
    return status;
}
