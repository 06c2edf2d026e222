/* Files and paths. */
#define _XOPEN_SOURCE 700
#include "runtime/files.h"

#include "runtime/state.h"
#include "runtime/tables.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    READ_SIZE = 1 << 16
};

/* Owns an open file, so that the collector closes it if reading runs out of memory. */
typedef struct file_guard {
    FILE *file;
} file_guard;

static void close_file(file_guard *guard) {
    if (guard->file)
        fclose(guard->file);
    guard->file = NULL;
}

static int collect_guard(lua_State *L) {
    close_file(lua_touserdata(L, 1));
    return 0;
}

/* Pushes what could be read and returns 0 or an errno. */
static int push_contents(lua_State *L, FILE *file) {
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    size_t count = READ_SIZE;
    while (count == READ_SIZE) {
        count = fread(luaL_prepbuffsize(&bytes, READ_SIZE), 1, READ_SIZE, file);
        luaL_addsize(&bytes, count);
    }
    int problem = ferror(file) ? errno : 0;
    luaL_pushresult(&bytes);
    return problem;
}

void bw_want_file(lua_State *L, const char *path) {
    const boxwood_options *options = &bw_runtime(L)->options;
    if (options->file_wanted)
        options->file_wanted(options->user, path);
}

bool bw_push_file(lua_State *L, const char *path) {
    static const luaL_Reg metamethods[] = {{"__gc", collect_guard}, {NULL, NULL}};
    file_guard *guard = lua_newuserdatauv(L, sizeof *guard, 0);
    int result = lua_gettop(L);
    guard->file = NULL;
    bw_push_hidden_type(L, "boxwood.file", metamethods);
    lua_setmetatable(L, result);
    bw_want_file(L, path);
    guard->file = fopen(path, "rb");
    int problem = guard->file ? push_contents(L, guard->file) : errno;
    close_file(guard);
    if (problem)
        lua_pushfstring(L, "cannot read %s: %s", path, strerror(problem));
    lua_replace(L, result);
    lua_settop(L, result);
    return !problem;
}

const char *bw_push_folder_of(lua_State *L, const char *path) {
    const char *slash = strrchr(path, '/');
    return lua_pushlstring(L, path, slash ? (size_t)(slash - path) + 1 : 0);
}

/* The real path of as much of `path` as exists, so that a refusal does not tell whether a file
 * outside the folder is there. */
static bool resolve_existing_part(const char *path, char real[PATH_MAX]) {
    char part[PATH_MAX];
    if (snprintf(part, sizeof part, "%s%s", path[0] == '/' ? "/" : "./", path) >= PATH_MAX)
        return false;
    while (!realpath(part, real)) {
        char *slash = strrchr(part, '/');
        if (!slash || (errno != ENOENT && errno != ENOTDIR))
            return false;
        *slash = '\0';
    }
    return true;
}

static bool lies_within(const char *folder, const char *path) {
    char root[PATH_MAX], real[PATH_MAX];
    if (!realpath(folder[0] ? folder : ".", root) || !resolve_existing_part(path, real))
        return false;
    size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
    return strncmp(real, root, length) == 0 && (real[length] == '/' || real[length] == '\0');
}

const char *bw_push_path_within(lua_State *L, const char *folder, const char *name, bool trusted) {
    const char *path = lua_pushfstring(L, "%s%s", name[0] == '/' ? "" : folder, name);
    if (!trusted && !lies_within(folder, path))
        bw_raise(L, "%s is not within the script's folder; run with --trust to allow it", name);
    return path;
}

const char *bw_check_path(lua_State *L, int arg) {
    size_t length;
    const char *path = luaL_checklstring(L, arg, &length);
    luaL_argcheck(L, strlen(path) == length, arg, "the name holds a zero byte");
    return path;
}

bool bw_is_regular_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool bw_path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}
