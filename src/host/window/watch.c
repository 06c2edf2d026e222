/* Compares each file's stamp, and its bytes while its timestamp is too fresh to trust. */
#include "host/window/watch.h"

#include "host/session/sources.h"
#include "platform/command/files.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* In seconds. */
static const double POLL_INTERVAL = 0.05;
static const double REFILL_TIME = 0.5;      /* for an editor to write a file it emptied or moved */
static const double COARSEST_TIMESTAMP = 3; /* FAT counts in twos */

typedef struct bw_watched_file {
    char *path;
    bw_file_stamp stamp;
    bool fresh;    /* another save could still get the same stamp */
    uint64_t hash; /* of a file's bytes, while fresh, or of a folder's subfolders */
} bw_watched_file;

/* Returns whether the file differs from when it was last looked at. */
static bool look_at(bw_watched_file *file) {
    time_t now = time(NULL);
    bw_file_stamp stamp = bw_stamp_of(file->path);
    bool fresh = fabs(difftime(now, (time_t)stamp.modified)) <= COARSEST_TIMESTAMP;
    bool differs = memcmp(&stamp, &file->stamp, sizeof stamp) != 0;
    uint64_t hash;
    if (stamp.is_folder) {
        hash = differs || file->fresh ? bw_hash_of_file(file->path) : file->hash;
        differs = !file->stamp.is_folder || hash != file->hash;
    } else {
        hash = stamp.size > 0 && (fresh || file->fresh) ? bw_hash_of_file(file->path) : 0;
        differs |= file->fresh && hash != file->hash;
    }
    *file = (bw_watched_file){file->path, stamp, fresh, hash};
    return differs;
}

bool bw_watch_add(bw_watch *watch, const char *path) {
    for (size_t i = 0; i < watch->count; i++)
        if (strcmp(watch->files[i].path, path) == 0)
            return true;
    if (watch->count == watch->capacity) {
        size_t capacity = watch->capacity * 2 + 8;
        bw_watched_file *grown = realloc(watch->files, capacity * sizeof *grown);
        if (!grown)
            return false;
        watch->files = grown;
        watch->capacity = capacity;
    }
    bw_watched_file *file = &watch->files[watch->count];
    size_t size = strlen(path) + 1;
    *file = (bw_watched_file){.path = malloc(size)};
    if (!file->path)
        return false;
    memcpy(file->path, path, size);
    look_at(file);
    watch->count++;
    return true;
}

bool bw_watch_poll(bw_watch *watch, double now) {
    if (now < watch->next_poll)
        return false;
    watch->next_poll = now + POLL_INTERVAL;
    double wait = 0;
    for (size_t i = 0; i < watch->count; i++)
        if (look_at(&watch->files[i]))
            wait = fmax(wait, watch->files[i].stamp.size > 0 ? POLL_INTERVAL : REFILL_TIME);
    if (wait > 0) {
        watch->changed = true;
        watch->settled_at = now + wait;
    }
    return watch->changed && now >= watch->settled_at;
}

void bw_watch_clear(bw_watch *watch) {
    for (size_t i = 0; i < watch->count; i++)
        free(watch->files[i].path);
    free(watch->files);
    *watch = (bw_watch){0};
}
