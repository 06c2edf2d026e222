/* Hashes the files that a scene was made from. */
#include "host/session/sources.h"

#include "base/hash.h"
#include "platform/paths.h"

#include <string.h>

static uint64_t hash_of_bytes(const char *path) {
    bw_bytes bytes = {0};
    bw_bytes_read_file(&bytes, path);
    uint64_t hash = bw_hash_bytes(bytes.at, bytes.length);
    bw_bytes_release(&bytes);
    return hash;
}

/* Only these can be mods. Files are left out, or an editor's backup would cause a reload. */
static uint64_t hash_of_subfolders(const char *path) {
    uint64_t sum = 0; /* the same in any order */
    bw_folder *folder = bw_open_folder(path);
    if (!folder)
        return sum;
    for (const char *name; (name = bw_next_in_folder(folder));) {
        char inner[FILENAME_MAX];
        snprintf(inner, sizeof inner, "%s/%s", path, name);
        if (name[0] != '.' && bw_is_folder(inner))
            sum += bw_hash_bytes(name, strlen(name));
    }
    bw_close_folder(folder);
    return sum;
}

uint64_t bw_hash_of_file(const char *path) {
    if (bw_is_folder(path))
        return hash_of_subfolders(path);
    return bw_is_regular_file(path) ? hash_of_bytes(path) : 0;
}

static uint64_t with_file(uint64_t digest, const char *path) {
    return bw_hash_number(digest) + bw_hash_of_file(path);
}

void bw_note_source(bw_sources *sources, const char *path) {
    if (bw_bytes_add_string_once(&sources->paths, path))
        sources->digest = with_file(sources->digest, path);
}

bool bw_sources_have_changed(const bw_sources *sources) {
    uint64_t digest = 0;
    for (const char *path = NULL; (path = bw_bytes_next_string(&sources->paths, path));)
        digest = with_file(digest, path);
    return digest != sources->digest;
}

void bw_sources_release(bw_sources *sources) {
    bw_bytes_release(&sources->paths);
    sources->digest = 0;
}
