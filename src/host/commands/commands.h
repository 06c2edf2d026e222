/* The commands that need no window. Each reports its own failure and returns the exit status. */
#ifndef BW_HOST_COMMANDS_COMMANDS_H
#define BW_HOST_COMMANDS_COMMANDS_H

#include "host/options.h"

boxwood_status bw_run_scene(const bw_options *options);
boxwood_status bw_export_scene(const bw_options *options);

/* The folder's name must not be empty. */
boxwood_status bw_new_project(const char *folder);

/* The list ends with NULL. */
boxwood_status bw_list_mods(const char *const *folders);

#endif
