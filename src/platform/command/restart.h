/* Replacing this process with a fresh one, which is handed some bytes. */
#ifndef BW_PLATFORM_COMMAND_RESTART_H
#define BW_PLATFORM_COMMAND_RESTART_H

#include <stdbool.h>
#include <stdio.h>

/* The whole path of this program, without links, or NULL if it is unknown. */
const char *bw_find_program(void);

/* Makes ready for a restart. If this process is one, it returns what was handed over, as a stream
 * to close; otherwise NULL. */
FILE *bw_prepare_restart(void);

/* These two are safe in a signal handler. The first fails unless a restart was made ready, and the
 * second returns only if it fails. */
bool bw_hand_over(const void *bytes, size_t length);
void bw_restart(char **command_line);

#endif
