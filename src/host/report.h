/* Messages to the user, on standard error. */
#ifndef BW_HOST_REPORT_H
#define BW_HOST_REPORT_H

#include "boxwood.h"

/* Prints "boxwood: " and the message, and returns `status`. Misuse also points to --help. */
__attribute__((format(printf, 2, 3))) boxwood_status bw_report(boxwood_status status,
                                                               const char *format, ...);

/* Reports a failure to write anything that was printed. */
boxwood_status bw_flush_printed(void);

#endif
