/* Tells whether the files that a scene has read still hold the same. */
#ifndef BW_HOST_SESSION_SOURCES_H
#define BW_HOST_SESSION_SOURCES_H

#include "host/bytes.h"

/* Start it zeroed. */
typedef struct bw_sources {
    bw_bytes paths;
    uint64_t digest;
} bw_sources;

/* Of a file's bytes, or of the names of a folder's subfolders; else 0. */
uint64_t bw_hash_of_file(const char *path);

/* The file need not exist. */
void bw_note_source(bw_sources *sources, const char *path);
bool bw_sources_have_changed(const bw_sources *sources);
void bw_sources_release(bw_sources *sources);

#endif
