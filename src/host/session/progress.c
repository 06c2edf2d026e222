/* There is one terminal, so there is one progress line. */
#define _XOPEN_SOURCE 700
#include "host/session/progress.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double first_delay = 1, interval = 0.1; /* seconds */

static struct {
    bool on_terminal;
    int64_t frame_count;
    double next_update;
    int width; /* of what is showing */
} line;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void bw_progress_begin(int64_t frame_count) {
    line.on_terminal = isatty(STDERR_FILENO);
    line.frame_count = frame_count;
    line.next_update = now() + first_delay;
}

void bw_progress_show(int64_t frame) {
    if (!line.on_terminal || now() < line.next_update)
        return;
    line.next_update = now() + interval;
    fflush(stdout);
    line.width = fprintf(stderr, "\rframe %" PRId64 " of %" PRId64 " (%d%%)", frame,
                         line.frame_count, (int)(100 * (double)frame / (double)line.frame_count));
}

void bw_progress_hide(void) {
    if (line.width > 0)
        fprintf(stderr, "\r%*s\r", line.width, "");
    line.width = 0;
}
