/* Keeps LeakSanitizer quiet about memory that libraries lose. */
#ifndef BW_RENDER_LEAK_SUPPRESSIONS_H
#define BW_RENDER_LEAK_SUPPRESSIONS_H

#include <stdbool.h>

/* What is allocated between a call with true and one with false is never reported. It serves where
 * a suppression by name cannot, as a library without frame pointers hides who called it. */
void bw_excuse_leaks(bool excused);

#endif
