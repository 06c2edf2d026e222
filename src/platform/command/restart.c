/* The bytes go through a nameless file, whose descriptor outlives exec. */
#define _XOPEN_SOURCE 700
#include "platform/command/restart.h"

#include "platform/command/files.h"
#include "platform/command/signals.h"
#include "platform/command/streams.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/auxv.h>
#endif

/* "PROCESS DESCRIPTOR". The id survives exec, and keeps a child from taking it for its own. */
#define HANDOVER_VARIABLE "BOXWOOD_HANDOVER"

static struct {
    bool allowed;
    int descriptor;
    char program[PATH_MAX];
} restart;

/* By the path that it was started with, as /proc may not be mounted. */
const char *bw_find_program(void) {
#ifdef __linux__
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return realpath((const char *)getauxval(AT_EXECFN), restart.program);
#else
    return NULL;
#endif
}

static FILE *open_handover(void) {
    const char *value = getenv(HANDOVER_VARIABLE);
    char *rest;
    if (!value || strtol(value, &rest, 10) != getpid())
        return NULL;
    int descriptor = (int)strtol(rest, NULL, 10);
    return lseek(descriptor, 0, SEEK_SET) == 0 ? fdopen(descriptor, "rb") : NULL;
}

FILE *bw_prepare_restart(void) {
    FILE *handed_over = open_handover(), *file = tmpfile();
    if (!file)
        return handed_over;
    restart.descriptor = dup(fileno(file));
    fclose(file);
    char value[64];
    snprintf(value, sizeof value, "%ld %d", (long)getpid(), restart.descriptor);
    restart.allowed =
        restart.descriptor >= 0 && bw_find_program() && setenv(HANDOVER_VARIABLE, value, true) == 0;
    return handed_over;
}

bool bw_hand_over(const void *bytes, size_t length) {
    return restart.allowed && bw_write_all(restart.descriptor, bytes, length) == 0;
}

void bw_restart(char **command_line) {
    /* The timer's handler blocks its signal, which would outlast exec. Ignoring the signal drops a
     * tick that is pending. */
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, bw_timer_signal());
    signal(bw_timer_signal(), SIG_IGN);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    bw_restore_standard_output();
    execv(restart.program, command_line);
}
