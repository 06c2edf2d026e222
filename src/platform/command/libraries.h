/* Loads a shared library when it is first needed, so that a run without it starts no slower. */
#ifndef BW_PLATFORM_COMMAND_LIBRARIES_H
#define BW_PLATFORM_COMMAND_LIBRARIES_H

#include <stdbool.h>

/* Start it zeroed, but for the first two. */
typedef struct bw_library {
    const char *name;      /* as in libNAME.so.0 */
    const char *functions; /* their names, each ended by a NUL */
    const char *problem;   /* why it could not be loaded */
    bool is_tried;
} bw_library;

/* For a list LIST(X) of functions: the members of a struct that points to them, and their names. */
#define BW_FUNCTION_MEMBER(name) __typeof__(name) *(name);
#define BW_FUNCTION_NAME(name) #name "\0"

/* Fills such a struct, once. Returns NULL, or why it cannot. */
const char *bw_load_library(bw_library *library, void *pointers);

#endif
