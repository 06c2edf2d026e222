/* Compares what stat says of each file, and its bytes while its timestamp is too fresh to trust. */
#define _XOPEN_SOURCE 700
#include "host/window/watch.h"

#include <dirent.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef __APPLE__
#define CHANGE_NANOSECONDS st_ctimensec
#else
#define CHANGE_NANOSECONDS st_ctim.tv_nsec
#endif

/* In seconds. */
static const double POLL_INTERVAL = 0.05;
static const double REFILL_TIME = 0.5;      /* for an editor to write a file it emptied or moved */
static const double COARSEST_TIMESTAMP = 3; /* FAT counts in twos */

/* All zero unless the path leads to a regular file or a folder. */
typedef struct file_stamp {
    int64_t device, inode, size, modified, changed, changed_nanoseconds, is_folder;
} file_stamp;

typedef struct bw_watched_file {
    char *path;
    file_stamp stamp;
    bool fresh;    /* another save could still get the same stamp */
    uint64_t hash; /* of a file's bytes, while fresh, or of a folder's subfolders */
} bw_watched_file;

static file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return (file_stamp){0};
    return (file_stamp){(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                        status.st_mtime,        status.st_ctime,        status.CHANGE_NANOSECONDS,
                        S_ISDIR(status.st_mode)};
}

static const uint64_t EMPTY_HASH = 0xCBF29CE484222325U;

/* FNV-1a. */
static uint64_t hash_more(uint64_t hash, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    return hash;
}

static uint64_t hash_of_bytes(const char *path) {
    uint64_t hash = EMPTY_HASH;
    FILE *file = fopen(path, "rb");
    if (!file)
        return hash;
    char bytes[8192];
    for (size_t count = sizeof bytes; count == sizeof bytes;) {
        count = fread(bytes, 1, sizeof bytes, file);
        hash = hash_more(hash, bytes, count);
    }
    fclose(file);
    return hash;
}

/* Only these can be mods. Files are left out, or an editor's backup would cause a reload. */
static uint64_t hash_of_subfolders(const char *path) {
    uint64_t sum = 0; /* the same in any order */
    DIR *folder = opendir(path);
    if (!folder)
        return sum;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        struct stat status;
        if (name[0] != '.' && fstatat(dirfd(folder), name, &status, 0) == 0 &&
            S_ISDIR(status.st_mode))
            sum += hash_more(EMPTY_HASH, name, strlen(name));
    }
    closedir(folder);
    return sum;
}

/* Returns whether the file differs from when it was last looked at. */
static bool look_at(bw_watched_file *file) {
    time_t now = time(NULL);
    file_stamp stamp = stamp_of(file->path);
    bool fresh = fabs(difftime(now, (time_t)stamp.modified)) <= COARSEST_TIMESTAMP;
    bool differs = memcmp(&stamp, &file->stamp, sizeof stamp) != 0;
    uint64_t hash;
    if (stamp.is_folder) {
        hash = differs || file->fresh ? hash_of_subfolders(file->path) : file->hash;
        differs = !file->stamp.is_folder || hash != file->hash;
    } else {
        hash = stamp.size > 0 && (fresh || file->fresh) ? hash_of_bytes(file->path) : 0;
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
    *file = (bw_watched_file){.path = strdup(path)};
    if (!file->path)
        return false;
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
