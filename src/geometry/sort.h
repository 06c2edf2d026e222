/* A sort by two numbers. Unlike qsort it is stable, can be stopped, and takes no memory behind the
 * context's back. */
#ifndef BW_GEOMETRY_SORT_H
#define BW_GEOMETRY_SORT_H

#include "geometry/context.h"

#include <stdint.h>

typedef struct bw_sort_entry {
    double key, tie_break;
    uint32_t index;
} bw_sort_entry;

/* `spare` has room for half of the entries. False when told to stop. */
bool bw_sort(const bw_context *context, bw_sort_entry *entries, size_t count, bw_sort_entry *spare);

#endif
