/* Preloaded after the sanitizer's runtime, this keeps it out of the shells and other programs that
 * specs start, whose leaks are not ours. */
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>

__attribute__((constructor)) static void forget_preload(void) {
    unsetenv("LD_PRELOAD");
}
