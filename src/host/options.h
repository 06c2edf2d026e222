/* The arguments that follow a command which runs a scene. */
#ifndef BW_HOST_OPTIONS_H
#define BW_HOST_OPTIONS_H

#include "boxwood.h"

enum {
    BW_LONGEST_ID = 200 /* bytes, so that it can name a file */
};

/* The strings are those of the argument list. */
typedef struct bw_options {
    char **command_line; /* all of it, from the program's name to a NULL */
    const char *scene;
    char *found_scene; /* owns `scene` if a folder was named */
    const char **outputs;
    size_t output_count;
    const char *const *script_args;
    size_t script_arg_count;
    const char *input, *record, *state; /* NULL unless given */
    const char **mod_folders;           /* ends with NULL */
    size_t mod_folder_count;
    char *found_mods; /* owns the folder beside the scene */
    const char *id;
    char found_id[BW_LONGEST_ID + 1];
    const char **mod_settings; /* ends with NULL */
    size_t mod_setting_count;
    double time_limit; /* these two are as in boxwood_options */
    size_t memory_limit;
    double scale;
    int64_t frames, seed;
    bool has_frames, has_seed;
    bool draw, resume, strict, trust, help;
    bool is_for_players; /* play or export */
    bool is_guest;       /* in another program, which has no such flags and keeps its signals */
} bw_options;

/* Takes the arguments of main, and reads those after the command's name. Reports wrong usage.
 * Release the options whether or not it succeeds. */
boxwood_status bw_options_parse(bw_options *options, int count, char **arguments);
void bw_options_release(bw_options *options);

/* A folder stands for its main.lua. Returns NULL, or what is wrong. */
const char *bw_options_set_scene(bw_options *options, const char *path);

/* Settles the id, and adds the folder of mods beside the scene. Reports any failure. */
boxwood_status bw_options_prepare_for_players(bw_options *options);

/* Prints a line for each option. */
void bw_options_print_help(void);

/* Reads decimal digits with an optional minus, and nothing else. */
bool bw_parse_integer(const char *text, int64_t *number);

/* Whether the path is "-", which stands for standard input or output. */
bool bw_is_standard_stream(const char *path);

/* Whether the path leads to the scene's file, which may be redirected to standard input. */
bool bw_is_the_scene(const char *path, const char *scene);

/* The scene's path, or "stdin". */
const char *bw_scene_name(const bw_options *options);

#endif
