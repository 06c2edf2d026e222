/* Joins, resolves and compares paths, and looks at what they lead to. */
#define _XOPEN_SOURCE 700
#include "platform/command/files.h"

#include "platform/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define CHANGE_NANOSECONDS st_ctimensec
#else
#define CHANGE_NANOSECONDS st_ctim.tv_nsec
#endif

enum {
    MAX_LINKS = 40
};

char *bw_path_beside(const char *path, const char *name) {
    int folder_length = name[0] == '/' ? 0 : (int)(bw_file_name(path) - path);
    size_t size = folder_length + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s%s", folder_length, path, name);
    return joined;
}

char *bw_real_path(const char *path) {
    return realpath(path, NULL);
}

char *bw_real_folder_of(const char *path) {
    char *folder = bw_path_beside(path, "."), *real = folder ? bw_real_path(folder) : NULL;
    free(folder);
    return real;
}

char *bw_follow_links(const char *path) {
    char *current = strdup(path), link[PATH_MAX];
    for (int hops = 0; current && hops < MAX_LINKS; hops++) {
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = bw_path_beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

int bw_open_folder_of(const char *path) {
    char *folder = bw_path_beside(path, ".");
    int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    free(folder);
    return descriptor;
}

static bool leads_to(const char *path, const struct stat *file) {
    struct stat found;
    return stat(path, &found) == 0 && found.st_dev == file->st_dev && found.st_ino == file->st_ino;
}

static bool is_same_folder(const char *path, const char *other) {
    char *first = bw_path_beside(path, "."), *second = bw_path_beside(other, ".");
    struct stat folder;
    bool same = first && second && stat(first, &folder) == 0 && leads_to(second, &folder);
    free(first);
    free(second);
    return same;
}

static bool is_same_place(const char *path, const char *other) {
    char *first = bw_follow_links(path), *second = bw_follow_links(other);
    bool same = first && second && strcmp(bw_file_name(first), bw_file_name(second)) == 0 &&
                is_same_folder(first, second);
    free(first);
    free(second);
    return same;
}

bool bw_is_same_file(const char *path, const char *other) {
    if (!other)
        return false;
    struct stat file;
    if (stat(path, &file) == 0)
        return leads_to(other, &file);
    return strcmp(path, other) == 0 || is_same_place(path, other);
}

bool bw_is_standard_input(const char *path) {
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) && leads_to(path, &input);
}

bw_file_stamp bw_stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return (bw_file_stamp){0};
    return (bw_file_stamp){
        (int64_t)status.st_dev, (int64_t)status.st_ino,    status.st_size,         status.st_mtime,
        status.st_ctime,        status.CHANGE_NANOSECONDS, S_ISDIR(status.st_mode)};
}

int bw_make_folders_above(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat found;
        *slash = '\0';
        int error = stat(path, &found) == 0 || mkdir(path, 0777) == 0 ? 0 : errno;
        *slash = '/';
        if (error)
            return error == EEXIST ? ENOTDIR : error;
    }
    return 0;
}

const char *bw_working_folder(char *room, size_t size) {
    return getcwd(room, size) ? room : ".";
}

int bw_write_all(int descriptor, const void *bytes, size_t length) {
    for (size_t sent = 0; sent < length;) {
        ssize_t count = write(descriptor, (const char *)bytes + sent, length - sent);
        if (count < 0 && errno != EINTR)
            return errno;
        sent += count > 0 ? count : 0;
    }
    return 0;
}

bool bw_make_nameless_file(const void *bytes, size_t length, char path[BW_NAMELESS_PATH_SIZE]) {
    FILE *file = tmpfile();
    int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    if (file)
        fclose(file);
    snprintf(path, BW_NAMELESS_PATH_SIZE, "/dev/fd/%d", descriptor);
    return descriptor >= 0 && bw_write_all(descriptor, bytes, length) == 0;
}
