/* A library stays loaded to the end of the process. */
#define _XOPEN_SOURCE 700
#include "platform/command/libraries.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#ifdef __APPLE__
#define FILE_PATTERN "lib%s.0.dylib"
#else
#define FILE_PATTERN "lib%s.so.0"
#endif

static bool find_functions(const bw_library *library, char *pointers) {
    char file[64];
    snprintf(file, sizeof file, FILE_PATTERN, library->name);
    void *handle = dlopen(file, RTLD_LAZY);
    for (const char *name = library->functions; handle && *name; name += strlen(name) + 1) {
        void *function = dlsym(handle, name);
        if (!function)
            return false;
        memcpy(pointers, &function, sizeof function);
        pointers += sizeof function;
    }
    return handle != NULL;
}

const char *bw_load_library(bw_library *library, void *pointers) {
    if (!library->is_tried && !find_functions(library, pointers)) {
        const char *reason = strdup(dlerror());
        library->problem = reason ? reason : "out of memory";
    }
    library->is_tried = true;
    return library->problem;
}
