/* A line on the terminal that tells how far a long run has come. */
#ifndef BW_HOST_SESSION_PROGRESS_H
#define BW_HOST_SESSION_PROGRESS_H

#include <stdint.h>

/* Nothing shows unless standard error is a terminal, nor in the first second. */
void bw_progress_begin(int64_t frame_count);
void bw_progress_show(int64_t frame);

/* Wipes the line, so that something else can be printed. The next update brings it back. */
void bw_progress_hide(void);

#endif
