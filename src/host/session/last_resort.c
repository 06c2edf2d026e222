/* All that bw_give_up needs is made ready beforehand, as it may have interrupted malloc or stdio.
 * The handover goes through a nameless file, whose descriptor outlives exec. */
#define _XOPEN_SOURCE 700
#include "host/session/last_resort.h"

#include "host/files.h"
#include "host/session/outputs.h"
#include "host/session/state.h"
#include "host/staged_file.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/auxv.h>
#endif

/* "PROCESS DESCRIPTOR". The id survives exec, and keeps a child from taking it for its own. */
#define HANDOVER_VARIABLE "BOXWOOD_HANDOVER"

enum {
    TIME_PER_COPYING_TIME = 100
};

static struct {
    bool allowed;
    int descriptor;
    char program[PATH_MAX];
} restart;

static bool write_to_errors(void *unused, const char *bytes, size_t length) {
    (void)unused;
    return bw_write_all(STDERR_FILENO, bytes, length) == 0;
}

static void write_texts(boxwood_writer *write_text, void *user, const char *const *texts) {
    for (; *texts; texts++)
        write_text(user, *texts, strlen(*texts));
}

static void describe(const bw_options *options, const char *mod, boxwood_writer *write_text,
                     void *user) {
    write_texts(
        write_text, user,
        (const char *[]){mod ? mod : bw_scene_name(options), mod ? ": the mod" : ": the script",
                         " was stuck in one call past the time limit (--time-limit)", NULL});
}

void bw_describe_stuck(const bw_options *options, const char *mod, bw_bytes *message) {
    describe(options, mod, bw_bytes_append, message);
}

/* `addition` may be NULL, and goes in with its NUL. */
static bool write_part(const bw_bytes *part, const char *addition) {
    size_t added = addition ? strlen(addition) + 1 : 0, length = part->length + added;
    return bw_write_all(restart.descriptor, &length, sizeof length) == 0 &&
           bw_write_all(restart.descriptor, part->at, part->length) == 0 &&
           bw_write_all(restart.descriptor, addition, added) == 0;
}

static bool read_part(int descriptor, bw_bytes *part) {
    size_t left;
    if (read(descriptor, &left, sizeof left) != sizeof left)
        return false;
    while (left > 0) {
        char bytes[8192];
        ssize_t count = read(descriptor, bytes, left < sizeof bytes ? left : sizeof bytes);
        if (count <= 0 || !bw_bytes_append(part, bytes, count))
            return false;
        left -= count;
    }
    return true;
}

static bool take_over(bw_handover *handover) {
    const char *value = getenv(HANDOVER_VARIABLE);
    char *rest;
    if (!value || strtol(value, &rest, 10) != getpid())
        return false;
    int descriptor = (int)strtol(rest, NULL, 10);
    bool taken = lseek(descriptor, 0, SEEK_SET) == 0 && read_part(descriptor, &handover->state) &&
                 read_part(descriptor, &handover->piped) &&
                 read_part(descriptor, &handover->wanted) &&
                 read_part(descriptor, &handover->stuck);
    close(descriptor);
    if (!taken)
        bw_handover_release(handover);
    return taken;
}

/* By the path that it was started with, as /proc may not be mounted. */
static bool find_program(void) {
#ifdef __linux__
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return realpath((const char *)getauxval(AT_EXECFN), restart.program);
#else
    return false;
#endif
}

bool bw_allow_restart(bw_handover *handover) {
    bool is_restart = take_over(handover);
    FILE *file = tmpfile();
    if (!file)
        return is_restart;
    restart.descriptor = dup(fileno(file));
    fclose(file);
    char value[64];
    snprintf(value, sizeof value, "%ld %d", (long)getpid(), restart.descriptor);
    restart.allowed =
        restart.descriptor >= 0 && find_program() && setenv(HANDOVER_VARIABLE, value, true) == 0;
    return is_restart;
}

/* The handler's mask would outlast exec. Ignoring the signal drops a tick that is pending. */
static void release_timer_signal(void) {
#ifdef SIGRTMIN
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, SIGRTMIN);
    signal(SIGRTMIN, SIG_IGN);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
#endif
}

void bw_give_up(const bw_options *options, const bw_handover *handover, const char *mod) {
    write_texts(write_to_errors, NULL, (const char *[]){"boxwood: ", NULL});
    describe(options, mod, write_to_errors, NULL);
    write_to_errors(NULL, "\n", 1);
    bw_staged_remove_temporaries();
    if (restart.allowed && write_part(&handover->state, NULL) &&
        write_part(&handover->piped, NULL) && write_part(&handover->wanted, NULL) &&
        write_part(&handover->stuck, mod ? mod : "")) {
        release_timer_signal();
        bw_restore_standard_output();
        execv(restart.program, options->command_line);
    }
    _exit(BOXWOOD_LIMIT);
}

void bw_handover_note_file(bw_handover *handover, const char *path) {
    for (const char *known = NULL; (known = bw_bytes_next_string(&handover->wanted, known));)
        if (strcmp(known, path) == 0)
            return;
    bw_bytes_append(&handover->wanted, path, strlen(path) + 1);
}

void bw_handover_note_storage(bw_handover *handover, boxwood_runtime *runtime) {
    if (time(NULL) < handover->next_copy)
        return;
    clock_t started = clock();
    bw_state_copy(&handover->state, runtime);
    handover->next_copy =
        time(NULL) + 1 + (clock() - started) * TIME_PER_COPYING_TIME / CLOCKS_PER_SEC;
}

void bw_handover_release(bw_handover *handover) {
    bw_bytes_release(&handover->state);
    bw_bytes_release(&handover->piped);
    bw_bytes_release(&handover->wanted);
    bw_bytes_release(&handover->stuck);
}
