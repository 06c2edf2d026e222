/* One table drives parsing and --help, and through tools/describe_flags.awk the man page and the
 * completions. */
#include "host/options.h"

#include "host/report.h"
#include "platform/command/files.h"
#include "platform/paths.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum option_trait {
    PLAIN,
    REPEATS,
    LIMIT
} option_trait;

/* What each trait adds to the help. */
static const char *const TRAIT_HELP[] = {
    [PLAIN] = "",
    [REPEATS] = "; may be repeated",
    [LIMIT] = ", or none",
};

/* A string that does not apply is empty. */
typedef struct option {
    const char *short_name, *long_name, *value_name;
    option_trait trait;
    const char *commands;    /* that take it */
    const char *help, *more; /* only the man page has room for more */
    boxwood_status (*apply)(bw_options *options, const char *value);
} option;

static boxwood_status add_output(bw_options *options, const char *path) {
    for (size_t i = 0; i < options->output_count; i++)
        if (strcmp(options->outputs[i], path) == 0)
            return BOXWOOD_OK;
    options->outputs[options->output_count++] = path;
    return BOXWOOD_OK;
}

bool bw_parse_integer(const char *text, int64_t *number) {
    const char *digits = text + (text[0] == '-');
    errno = 0;
    *number = strtoll(text, NULL, 10);
    return errno == 0 && digits[0] && !digits[strspn(digits, "0123456789")];
}

static boxwood_status set_frames(bw_options *options, const char *value) {
    options->has_frames = true;
    if (bw_parse_integer(value, &options->frames) && options->frames >= 0)
        return BOXWOOD_OK;
    return bw_report(BOXWOOD_MISUSE, "--frames needs a whole number from 0 up, got '%s'", value);
}

static boxwood_status set_seed(bw_options *options, const char *value) {
    options->has_seed = true;
    if (bw_parse_integer(value, &options->seed))
        return BOXWOOD_OK;
    return bw_report(BOXWOOD_MISUSE, "--seed needs a whole number of up to 64 bits, got '%s'",
                     value);
}

static boxwood_status set_file(const char **file, const char *name, const char *path) {
    if (*file)
        return bw_report(BOXWOOD_MISUSE, "%s is given twice", name);
    if (!path[0] || path[0] == '-')
        return bw_report(BOXWOOD_MISUSE, "%s needs a FILE, got '%s'", name, path);
    *file = path;
    return BOXWOOD_OK;
}

static boxwood_status set_input(bw_options *options, const char *path) {
    return set_file(&options->input, "--input", path);
}

static boxwood_status set_record(bw_options *options, const char *path) {
    return set_file(&options->record, "--record", path);
}

static boxwood_status set_state(bw_options *options, const char *path) {
    return set_file(&options->state, "--state", path);
}

static boxwood_status set_id(bw_options *options, const char *id) {
    options->id = id;
    if (id[0] && id[0] != '-' && !strchr(id, '/') && strlen(id) <= BW_LONGEST_ID)
        return BOXWOOD_OK;
    return bw_report(BOXWOOD_MISUSE,
                     "--id needs a NAME of up to %d bytes without a slash, got '%s'", BW_LONGEST_ID,
                     id);
}

static boxwood_status add_mod_folder(bw_options *options, const char *path) {
    if (!path[0] || path[0] == '-')
        return bw_report(BOXWOOD_MISUSE, "--mods needs a DIR, got '%s'", path);
    options->mod_folders[options->mod_folder_count++] = path;
    return BOXWOOD_OK;
}

static boxwood_status add_mod_setting(bw_options *options, const char *setting) {
    size_t dot = strcspn(setting, "."), equals = strcspn(setting, "=");
    if (dot == 0 || dot + 1 >= equals || !setting[equals])
        return bw_report(BOXWOOD_MISUSE, "--set needs MOD.NAME=VALUE, got '%s'", setting);
    options->mod_settings[options->mod_setting_count++] = setting;
    return BOXWOOD_OK;
}

/* Reads a decimal number from 0 up, and nothing else. */
static bool parse_amount(const char *text, double *amount) {
    char *end;
    *amount = strtod(text, &end);
    return end > text && !*end && !text[strspn(text, "0123456789.eE+-")] && *amount >= 0;
}

static boxwood_status set_scale(bw_options *options, const char *value) {
    if (parse_amount(value, &options->scale) && options->scale >= 0.001 && options->scale <= 1000)
        return BOXWOOD_OK;
    return bw_report(BOXWOOD_MISUSE, "--scale needs a number from 0.001 to 1000, got '%s'", value);
}

/* No limit is INFINITY. */
static boxwood_status parse_limit(const char *name, const char *unit, const char *text,
                                  double *limit) {
    if (!parse_amount(text, limit) && strcmp(text, "none") != 0)
        return bw_report(BOXWOOD_MISUSE, "%s needs a number of %s, or none, got '%s'", name, unit,
                         text);
    *limit = *limit > 0 ? *limit : INFINITY;
    return BOXWOOD_OK;
}

static boxwood_status set_time_limit(bw_options *options, const char *value) {
    return parse_limit("--time-limit", "seconds", value, &options->time_limit);
}

static boxwood_status set_memory_limit(bw_options *options, const char *value) {
    double megabytes;
    boxwood_status status = parse_limit("--memory-limit", "megabytes", value, &megabytes);
    if (status != BOXWOOD_OK)
        return status;
    if (megabytes < 1)
        return bw_report(BOXWOOD_MISUSE, "--memory-limit needs at least 1 MB, got '%s'", value);
    double bytes = megabytes * (1 << 20);
    options->memory_limit = bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    return BOXWOOD_OK;
}

static boxwood_status set_resume(bw_options *options, const char *value) {
    (void)value;
    options->resume = true;
    return BOXWOOD_OK;
}

static boxwood_status set_draw(bw_options *options, const char *value) {
    (void)value;
    options->draw = true;
    return BOXWOOD_OK;
}

static boxwood_status set_strict(bw_options *options, const char *value) {
    (void)value;
    options->strict = true;
    return BOXWOOD_OK;
}

static boxwood_status set_trust(bw_options *options, const char *value) {
    (void)value;
    options->trust = true;
    return BOXWOOD_OK;
}

static boxwood_status set_help(bw_options *options, const char *value) {
    (void)value;
    options->help = true;
    return BOXWOOD_OK;
}

/* The script reads these rows as text: keep to plain literals, without quotes or brackets in them.
 */
static const option OPTIONS[] = {
    {"-o", "--output", "FILE", REPEATS, "run, view, play, export",
     "save as .svg, .png, .pdf or .json; - prints JSON", "", add_output},
    {"", "--scale", "N", PLAIN, "run, view, play", "give a PNG N times the pixels on a side", "",
     set_scale},
    {"", "--frames", "N", PLAIN, "run, view, play", "run N frames of 1/60 s, then end", "",
     set_frames},
    {"", "--draw", "", PLAIN, "run, view, play", "fire the draw event in every frame", "",
     set_draw},
    {"", "--input", "FILE", PLAIN, "run, view, play", "replay recorded input", "", set_input},
    {"", "--record", "FILE", PLAIN, "view", "record all input", "", set_record},
    {"", "--resume", "", PLAIN, "view", "on saving, carry on from the same frame",
     "The new code is run through the input so far.", set_resume},
    {"", "--state", "FILE", PLAIN, "run, view, play",
     "load storage from FILE, and save it there at the end",
     "The file need not exist, is saved only on a clean end, and serves one run at a time.",
     set_state},
    {"", "--id", "NAME", PLAIN, "play, export", "keep storage under NAME",
     "By default it is FOLDER-SCRIPT, from the scene's path.", set_id},
    {"", "--seed", "N", PLAIN, "run, view, play, export",
     "seed math.random; by default as in --input, or 0", "", set_seed},
    {"", "--mods", "DIR", REPEATS, "run, view, play, export", "load every mod in DIR",
     "Mods load after the scene.", add_mod_folder},
    {"", "--set", "MOD.NAME=VALUE", REPEATS, "run, view, play, export", "change a setting of a mod",
     "It wins over settings.conf in a folder of mods.", add_mod_setting},
    {"", "--strict", "", PLAIN, "run, view, play", "fail if a mod does", "No output is then saved.",
     set_strict},
    {"", "--time-limit", "SECONDS", LIMIT, "run, view, play, export",
     "for each call into a script; 10 by default", "", set_time_limit},
    {"", "--memory-limit", "MB", LIMIT, "run, view, play, export",
     "for the scene and its mods; 1024 by default", "", set_memory_limit},
    {"", "--trust", "", PLAIN, "run, view, play", "give the script all of Lua's standard library",
     "", set_trust},
    {"-h", "--help", "", PLAIN, "run, view, play, export", "show this help", "", set_help},
};

enum {
    OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS
};

bool bw_is_standard_stream(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *bw_scene_name(const bw_options *options) {
    return bw_is_standard_stream(options->scene) ? "stdin" : options->scene;
}

bool bw_is_the_scene(const char *path, const char *scene) {
    return bw_is_standard_stream(scene) ? bw_is_standard_input(path) : bw_is_same_file(path, scene);
}

/* `value` is set for the forms --name=VALUE and -nVALUE. */
static const option *find_option(const char *word, const char **value) {
    for (const option *known = OPTIONS; known < OPTIONS + OPTION_COUNT; known++) {
        size_t length = strlen(known->long_name);
        if (strncmp(word, known->long_name, length) == 0 && strchr("=", word[length])) {
            *value = word[length] ? word + length + 1 : NULL;
            return known;
        }
        if (known->short_name[0] && word[1] == known->short_name[1]) {
            *value = word[2] ? word + 2 : NULL;
            /* A long name with one hyphen is a slip, not a short name and its value. */
            bool slip = strcmp(word, known->long_name + 1) == 0;
            return slip || (*value && !known->value_name[0]) ? NULL : known;
        }
    }
    return NULL;
}

static boxwood_status refuse(const option *known, const char *command) {
    if (strcmp(known->commands, "view") == 0 && strcmp(command, "run") == 0)
        return bw_report(BOXWOOD_MISUSE, "%s needs a window: use it with 'boxwood view'",
                         known->long_name);
    return bw_report(BOXWOOD_MISUSE, "%s is not for 'boxwood %s', but only for: %s",
                     known->long_name, command, known->commands);
}

/* Takes the option at `*at`, and moves `*at` on if its value follows it. */
static boxwood_status take_option(bw_options *options, int count, char **arguments, int *at) {
    const char *word = arguments[*at], *value = NULL;
    const option *found = find_option(word, &value);
    if (!found)
        return bw_report(BOXWOOD_MISUSE, "unknown option '%s'", word);
    if (!strstr(found->commands, arguments[1]))
        return refuse(found, arguments[1]);
    if (!found->value_name[0] && value)
        return bw_report(BOXWOOD_MISUSE, "%s takes no value", found->long_name);
    if (found->value_name[0] && !value) {
        bool is_number = found->trait == LIMIT || strcmp(found->value_name, "N") == 0;
        if (++*at == count)
            return bw_report(BOXWOOD_MISUSE, "%s needs a %s", word,
                             is_number ? "number" : found->value_name);
        value = arguments[*at];
    }
    return found->apply(options, value);
}

static boxwood_status take_scene(bw_options *options, const char *word) {
    if (options->scene)
        return bw_report(BOXWOOD_MISUSE,
                         "unexpected '%s' after the scene '%s': put -o before a file to save, or "
                         "-- before the script's arguments",
                         word, options->scene);
    options->scene = word;
    return BOXWOOD_OK;
}

const char *bw_options_set_scene(bw_options *options, const char *path) {
    options->scene = path;
    if (bw_is_standard_stream(path) || !bw_is_folder(path))
        return NULL;
    size_t length = strlen(path), room = length + sizeof "/main.lua";
    options->found_scene = malloc(room);
    if (!options->found_scene)
        return "out of memory";
    snprintf(options->found_scene, room, "%s%smain.lua", path, path[length - 1] == '/' ? "" : "/");
    options->scene = options->found_scene;
    return bw_path_exists(options->scene) ? NULL : "it is a folder without a main.lua";
}

/* FOLDER-SCRIPT, without the script's ending. */
static void name_after_scene(bw_options *options, const char *real_folder) {
    const char *script = bw_file_name(options->scene), *dot = strrchr(script, '.');
    snprintf(options->found_id, sizeof options->found_id, "%s-%.*s", bw_file_name(real_folder),
             (int)(dot ? (size_t)(dot - script) : strlen(script)), script);
    options->id = options->found_id;
}

boxwood_status bw_options_prepare_for_players(bw_options *options) {
    if (bw_is_standard_stream(options->scene))
        return bw_report(BOXWOOD_MISUSE, "'boxwood %s' needs a file, not standard input",
                         options->command_line[1]);
    char *folder = bw_real_folder_of(options->scene);
    int error = folder && bw_path_exists(options->scene) ? 0 : errno;
    if (folder && !options->id)
        name_after_scene(options, folder);
    free(folder);
    if (error)
        return bw_report_file("read", options->scene, error);
    const char *mods = options->found_mods = bw_path_beside(options->scene, "mods");
    bool is_new = mods && bw_is_folder(mods);
    for (size_t i = 0; is_new && i < options->mod_folder_count; i++)
        is_new = !bw_is_same_file(mods, options->mod_folders[i]);
    if (is_new)
        options->mod_folders[options->mod_folder_count++] = mods;
    options->is_for_players = true;
    return mods ? BOXWOOD_OK : bw_report(BOXWOOD_LIMIT, "out of memory");
}

boxwood_status bw_options_parse(bw_options *options, int count, char **arguments) {
    *options = (bw_options){.command_line = arguments,
                            .scale = 1,
                            .outputs = calloc(count, sizeof *options->outputs),
                            .mod_folders = calloc(count, sizeof *options->mod_folders),
                            .mod_settings = calloc(count, sizeof *options->mod_settings)};
    if (!options->outputs || !options->mod_folders || !options->mod_settings)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    for (int at = 2; at < count && !options->help; at++) {
        const char *word = arguments[at];
        if (strcmp(word, "--") == 0) {
            options->script_args = (const char *const *)arguments + at + 1;
            options->script_arg_count = count - at - 1;
            break;
        }
        bool is_option = word[0] == '-' && !bw_is_standard_stream(word);
        boxwood_status status =
            is_option ? take_option(options, count, arguments, &at) : take_scene(options, word);
        if (status != BOXWOOD_OK)
            return status;
    }
    if (options->help)
        return BOXWOOD_OK;
    const char *named = options->scene;
    if (!named)
        return bw_report(BOXWOOD_MISUSE, "no scene given: name a script, a .json file or -");
    const char *problem = bw_options_set_scene(options, named);
    return problem ? bw_report(BOXWOOD_FAILED, "cannot run '%s': %s", named, problem) : BOXWOOD_OK;
}

void bw_options_release(bw_options *options) {
    free(options->found_scene);
    free(options->found_mods);
    free(options->outputs);
    free(options->mod_folders);
    free(options->mod_settings);
}

void bw_options_print_help(void) {
    enum {
        HELP_COLUMN = 28
    };
    for (const option *known = OPTIONS; known < OPTIONS + OPTION_COUNT; known++) {
        int width = known->short_name[0] ? printf("  %s, ", known->short_name) : printf("      ");
        width += printf("%s %s", known->long_name, known->value_name);
        printf("%*s%s%s", HELP_COLUMN - width, "", known->help, TRAIT_HELP[known->trait]);
        if (!strstr(known->commands, "run"))
            printf(" (%s only)", known->commands);
        putchar('\n');
    }
}
