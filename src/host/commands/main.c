/* The boxwood program: picks a command by its name. */
#include "host/commands/commands.h"
#include "host/report.h"
#include "host/window/window.h"
#include "platform/command/streams.h"

#include <stdio.h>
#include <string.h>

static boxwood_status print_help(void) {
    puts("Usage: boxwood run SCENE [OPTION]... [-- ARGS]\n"
         "       boxwood view SCENE [OPTION]... [-- ARGS]    (in a window; reloads on saving)\n"
         "       boxwood play SCENE [OPTION]... [-- ARGS]    (in a window for players)\n"
         "       boxwood export SCENE -o FILE.html [OPTION]... [-- ARGS]    (as one web page)\n"
         "       boxwood new DIR    (writes a starter scene, a spec and editor settings)\n"
         "       boxwood mods DIR...    (lists the mods there in order, with any faults)\n"
         "       boxwood --version\n"
         "\n"
         "Runs a scene, and saves it as pictures or as JSON. SCENE is a Lua script, a folder\n"
         "with a main.lua, a saved .json scene, a Tiled or LDtk level, or - for standard\n"
         "input. ARGS go to scene.args.\n"
         "\n"
         "Options:");
    bw_options_print_help();
    puts("\n"
         "Example:\n"
         "  boxwood run scripts/drawing/calendar.lua -o week.png -o week.svg\n"
         "\n"
         "Exit status: 0 done; 1 the script, its input or the output failed; 2 wrong usage;\n"
         "3 a limit was hit.");
    return BOXWOOD_OK;
}

static boxwood_status print_version(void) {
    printf("boxwood %s\n", boxwood_version());
    return BOXWOOD_OK;
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static boxwood_status view_scene(const bw_options *options) {
#ifdef BW_HAS_WINDOW
    return bw_window_show(options);
#else
    return bw_report_no_window("this boxwood was built without SDL2, which 'make view' installs",
                               options->scene);
#endif
}

static boxwood_status with_options(int count, char **arguments,
                                   boxwood_status (*command)(const bw_options *options),
                                   bool is_for_players) {
    bw_options options;
    boxwood_status status = bw_options_parse(&options, count, arguments);
    if (status == BOXWOOD_OK && is_for_players && !options.help)
        status = bw_options_prepare_for_players(&options);
    if (status == BOXWOOD_OK)
        status = options.help ? print_help() : command(&options);
    bw_options_release(&options);
    return status;
}

static boxwood_status without_options(int count, char **arguments,
                                      boxwood_status (*command)(int count, char **arguments)) {
    for (int i = 2; i < count; i++) {
        if (asks_for_help(arguments[i]))
            return print_help();
        if (arguments[i][0] == '-')
            return bw_report(BOXWOOD_MISUSE, "unknown option '%s'", arguments[i]);
    }
    return command(count, arguments);
}

static boxwood_status list_mods(int count, char **arguments) {
    if (count < 3)
        return bw_report(BOXWOOD_MISUSE, "name a folder of mods: boxwood mods DIR...");
    return bw_list_mods((const char *const *)arguments + 2);
}

static boxwood_status new_project(int count, char **arguments) {
    if (count != 3 || !arguments[2][0])
        return bw_report(BOXWOOD_MISUSE, "name one folder for the scene: boxwood new DIR");
    return bw_new_project(arguments[2]);
}

static boxwood_status dispatch(int count, char **arguments) {
    if (count < 2)
        return bw_report(BOXWOOD_MISUSE, "no command given; to run a scene: boxwood run SCENE");
    const char *name = arguments[1];
    if (strcmp(name, "run") == 0)
        return with_options(count, arguments, bw_run_scene, false);
    if (strcmp(name, "view") == 0)
        return with_options(count, arguments, view_scene, false);
    if (strcmp(name, "play") == 0)
        return with_options(count, arguments, view_scene, true);
    if (strcmp(name, "export") == 0)
        return with_options(count, arguments, bw_export_scene, true);
    if (strcmp(name, "new") == 0)
        return without_options(count, arguments, new_project);
    if (strcmp(name, "mods") == 0)
        return without_options(count, arguments, list_mods);
    if (strcmp(name, "help") == 0 || asks_for_help(name))
        return print_help();
    if (strcmp(name, "--version") == 0)
        return print_version();
    if (name[0] == '-')
        return bw_report(BOXWOOD_MISUSE, "expected a command, such as 'run', before '%s'", name);
    if (strpbrk(name, "./"))
        return bw_report(BOXWOOD_MISUSE, "unknown command '%s'; did you mean 'boxwood run %s'?",
                         name, name);
    return bw_report(BOXWOOD_MISUSE, "unknown command '%s'", name);
}

int main(int count, char **arguments) {
    bw_prepare_streams();
    boxwood_status status = dispatch(count, arguments);
    return (int)(status == BOXWOOD_OK ? bw_flush_printed() : status);
}
