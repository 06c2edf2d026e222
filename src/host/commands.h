/* The commands of the boxwood program. Each reports its own failure and returns the exit status. */
#ifndef BW_HOST_COMMANDS_H
#define BW_HOST_COMMANDS_H

#include "host/options.h"

/* `arguments` are those after the command's name. */
typedef boxwood_status bw_command(int count, char **arguments);

bw_command bw_run_command, bw_view_command, bw_new_command, bw_help_command;

/* Parses the options of a command that runs a scene, then prints help or calls `use`. */
boxwood_status bw_with_options(int count, char **arguments,
                               boxwood_status (*use)(const bw_options *options));

#endif
