/* Messages to the user, on standard error. */
#ifndef BW_HOST_REPORT_H
#define BW_HOST_REPORT_H

#include "boxwood.h"

/* Prints "boxwood: " and the message, and returns `status`. Misuse also points to --help. */
__attribute__((format(printf, 2, 3))) boxwood_status bw_report(boxwood_status status,
                                                               const char *format, ...);

/* Reports "cannot ACTION 'PATH'", unless the errno value is 0. */
boxwood_status bw_report_file(const char *action, const char *path, int error);

/* Also tells how to get a picture without a window. */
boxwood_status bw_report_no_window(const char *reason, const char *scene);

/* Reports a failure to write anything that was printed. */
boxwood_status bw_flush_printed(void);

#endif
