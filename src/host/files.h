/* Paths and descriptors: what POSIX leaves to the caller. */
#ifndef BW_HOST_FILES_H
#define BW_HOST_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* What follows the last slash. */
const char *bw_file_name(const char *path);

/* These two give a string to free, or NULL when out of memory. */

/* `name` as seen from the folder of `path`. */
char *bw_path_beside(const char *path, const char *name);

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
char *bw_follow_links(const char *path);

/* Whether the paths lead to one file, or will once it is written. `other` may be NULL. */
bool bw_is_same_file(const char *path, const char *other);

/* The same for a scene, which may be a file that is redirected to standard input. */
bool bw_is_the_scene(const char *path, const char *scene);

bool bw_path_is_regular(const char *path);

/* Returns 0 or an errno value. Safe in a signal handler. */
int bw_write_all(int descriptor, const void *bytes, size_t length);

#endif
