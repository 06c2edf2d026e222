/* The boxwood program: picks a command by its name. */
#define _XOPEN_SOURCE 700
#include "host/commands.h"
#include "host/options.h"
#include "host/report.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

boxwood_status bw_help_command(int count, char **arguments) {
    (void)count;
    (void)arguments;
    puts("Usage: boxwood run SCENE [OPTION]... [-- ARGS]\n"
         "       boxwood view SCENE [OPTION]... [-- ARGS]    (in a window; reloads on saving)\n"
         "       boxwood new DIR    (writes a starter scene and editor settings)\n"
         "       boxwood --version\n"
         "\n"
         "Runs a scene, and saves it as pictures or as JSON. SCENE is a Lua script, a saved\n"
         ".json scene, a Tiled map, or - for standard input. ARGS go to scene.args.\n"
         "\n"
         "Options:");
    bw_options_print_help();
    puts("\n"
         "Example:\n"
         "  boxwood run scripts/calendar.lua -o week.png -o week.svg\n"
         "\n"
         "Exit status: 0 done; 1 the script, its input or the output failed; 2 wrong usage;\n"
         "3 a limit was hit.");
    return BOXWOOD_OK;
}

static boxwood_status version_command(int count, char **arguments) {
    (void)count;
    (void)arguments;
    printf("boxwood %s\n", boxwood_version());
    return BOXWOOD_OK;
}

static const struct {
    const char *name;
    bw_command *run;
} COMMANDS[] = {
    {"run", bw_run_command},        {"view", bw_view_command},   {"new", bw_new_command},
    {"help", bw_help_command},      {"--help", bw_help_command}, {"-h", bw_help_command},
    {"--version", version_command},
};

static boxwood_status dispatch(const char *name, int count, char **arguments) {
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (strcmp(name, COMMANDS[i].name) == 0)
            return COMMANDS[i].run(count, arguments);
    if (name[0] == '-')
        return bw_report(BOXWOOD_MISUSE, "expected a command, such as 'run', before '%s'", name);
    if (strpbrk(name, "./"))
        return bw_report(BOXWOOD_MISUSE, "unknown command '%s'; did you mean 'boxwood run %s'?",
                         name, name);
    return bw_report(BOXWOOD_MISUSE, "unknown command '%s'", name);
}

/* A file that we open must not take the place of a closed stream, and receive what is printed.
 * Opened for reading, the stand-in fails each write as the closed stream would. */
static void fill_closed_streams(void) {
    int descriptor;
    do
        descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0)
        close(descriptor);
}

int main(int count, char **arguments) {
    fill_closed_streams();
    /* A closed pipe or a file size limit should fail the write, so that it can be reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (count < 2)
        return (int)bw_report(BOXWOOD_MISUSE,
                              "no command given; to run a scene: boxwood run SCENE");
    boxwood_status status = dispatch(arguments[1], count - 2, arguments + 2);
    return (int)(status == BOXWOOD_OK ? bw_flush_printed() : status);
}
