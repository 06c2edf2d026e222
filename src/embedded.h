/* Files that tools/embed.sh compiles in. A list of them ends with a NULL name. */
#ifndef BW_EMBEDDED_H
#define BW_EMBEDDED_H

#include <stddef.h>

typedef struct bw_embedded_file {
    const char *name;
    const char *bytes; /* followed by a NUL that `length` does not count */
    size_t length;
} bw_embedded_file;

#endif
