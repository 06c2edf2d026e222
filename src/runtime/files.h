/* Reading files, and keeping a script to its own folder. */
#ifndef BW_RUNTIME_FILES_H
#define BW_RUNTIME_FILES_H

#include "runtime/limits/owners.h"

#include <stdbool.h>

/* Pushes the file's bytes, or pushes a message that names it and returns false. */
bool bw_push_file(lua_State *L, const char *path);

/* Pushes and returns the path up to and including its last slash, which may be nothing. */
const char *bw_push_folder_of(lua_State *L, const char *path);

/* Pushes and returns the path of `name` as seen from `folder`. Unless the reader is trusted, it
 * raises when the real path lies outside that folder. */
const char *bw_push_path_within(lua_State *L, const char *folder, const char *name,
                                bw_owner reader);

/* Pushes the names in a folder as a sorted list, or pushes the reason and returns false. */
bool bw_push_listing(lua_State *L, const char *folder);

/* Pushes and returns the path of a file in `folder` that is `name` but for letter case. Without
 * one, it pushes nothing and returns NULL. */
const char *bw_push_case_twin(lua_State *L, const char *folder, const char *name);

/* That check alone. `name` stands for the path in the message. */
void bw_check_within(lua_State *L, const char *folder, const char *path, const char *name,
                     bw_owner reader);

/* By their real paths. */
bool bw_lies_within(const char *folder, const char *path);

/* A string argument without a NUL, which would cut a path short. */
const char *bw_check_path(lua_State *L, int arg);

bool bw_is_regular_file(const char *path);
bool bw_is_folder(const char *path);

/* Whatever the letter case. */
bool bw_path_ends_with(const char *path, const char *ending);

/* Tells the embedder that the scene depends on this path. bw_push_file does so itself. */
void bw_want_file(lua_State *L, const char *path);

#endif
