/* The one place that words the start and end of a message. */
#include "host/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

boxwood_status bw_report(boxwood_status status, const char *format, ...) {
    fflush(stdout); /* what the script printed came first */
    fputs("boxwood: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(status == BOXWOOD_MISUSE ? "\nTry 'boxwood --help'.\n" : "\n", stderr);
    return status;
}

boxwood_status bw_report_file(const char *action, const char *path, int error) {
    return error ? bw_report(BOXWOOD_FAILED, "cannot %s '%s': %s", action, path, strerror(error))
                 : BOXWOOD_OK;
}

boxwood_status bw_report_no_window(const char *reason, const char *scene) {
    return bw_report(BOXWOOD_FAILED,
                     "cannot open a window: %s\n"
                     "To save a picture instead: boxwood run %s -o picture.png",
                     reason, scene);
}

boxwood_status bw_flush_printed(void) {
    errno = EIO; /* the cause of an earlier failure is no longer known */
    if (fflush(stdout) == 0 && !ferror(stdout))
        return BOXWOOD_OK;
    return bw_report(BOXWOOD_FAILED, "cannot write to standard output: %s", strerror(errno));
}
