/* Asks the file system about paths. */
#define _XOPEN_SOURCE 700
#include "platform/paths.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *bw_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool bw_path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && bw_same_letters(path + length - ending_length, ending);
}

bool bw_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool bw_is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool bw_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The real path of as much of `path` as exists, so that a refusal does not tell whether a file
 * outside the folder is there. */
static bool resolve_existing_part(const char *path, char real[PATH_MAX]) {
    char part[PATH_MAX];
    if (snprintf(part, sizeof part, "%s%s", path[0] == '/' ? "/." : "./", path) >= PATH_MAX)
        return false;
    while (!realpath(part, real)) {
        char *slash = strrchr(part, '/');
        if (!slash || (errno != ENOENT && errno != ENOTDIR))
            return false;
        *slash = '\0';
    }
    return true;
}

bool bw_lies_within(const char *folder, const char *path) {
    char root[PATH_MAX], real[PATH_MAX];
    if (!realpath(folder[0] ? folder : ".", root) || !resolve_existing_part(path, real))
        return false;
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || real[length] == '\0');
}

bw_folder *bw_open_folder(const char *path) {
    return (bw_folder *)opendir(path);
}

const char *bw_next_in_folder(bw_folder *folder) {
    const struct dirent *entry = readdir((DIR *)folder);
    return entry ? entry->d_name : NULL;
}

void bw_close_folder(bw_folder *folder) {
    closedir((DIR *)folder);
}
