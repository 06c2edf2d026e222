/* What the command needs of paths and descriptors, beyond platform/paths.h. */
#ifndef BW_PLATFORM_COMMAND_FILES_H
#define BW_PLATFORM_COMMAND_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These four give a string to free, or NULL when out of memory. */

/* Whole, and without links. Also NULL, with errno set, if there is no such file. */
char *bw_real_path(const char *path);
char *bw_real_folder_of(const char *path);

/* `name` as seen from the folder of `path`. */
char *bw_path_beside(const char *path, const char *name);

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
char *bw_follow_links(const char *path);

/* A descriptor for the folder that holds the path, or -1. */
int bw_open_folder_of(const char *path);

/* Whether the paths lead to one file, or will once it is written. `other` may be NULL. */
bool bw_is_same_file(const char *path, const char *other);

/* Whether that file is redirected to standard input. */
bool bw_is_standard_input(const char *path);

/* Changes when a file does. All zero unless the path leads to a regular file or a folder. */
typedef struct bw_file_stamp {
    int64_t device, inode, size, modified, changed, changed_nanoseconds, is_folder;
} bw_file_stamp;

bw_file_stamp bw_stamp_of(const char *path);

/* "." if its path is unknown or does not fit. */
const char *bw_working_folder(char *room, size_t size);

/* These two give 0 or an errno value. The second is safe in a signal handler. */
int bw_make_folders_above(char *path);
int bw_write_all(int descriptor, const void *bytes, size_t length);

enum {
    BW_NAMELESS_PATH_SIZE = 32
};

/* For a library that reads only from a path. The file is in no folder, and ends with the process.
 */
bool bw_make_nameless_file(const void *bytes, size_t length, char path[BW_NAMELESS_PATH_SIZE]);

#endif
