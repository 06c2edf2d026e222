/* The images, fonts and sounds that a Lua state has opened. Files with the same bytes are one
 * userdata, so each is decoded, counted and saved once. */
#ifndef BW_LOOKS_FILES_H
#define BW_LOOKS_FILES_H

#include "bindings/arguments.h"
#include "looks/headers.h"

/* What the owner of the Lua state does for files. It must outlast the state. */
typedef struct bw_file_services {
    /* Pushes the file that the string at `name` names, by bw_push_file_of_bytes; or raises. */
    void (*open)(lua_State *L, int name, bw_file_kind kind);
    /* As boxwood_options' `decode_image`. May be NULL. */
    const char *(*decode)(lua_State *L, const boxwood_file *file, uint32_t *pixels);
} bw_file_services;

void bw_set_file_services(lua_State *L, const bw_file_services *services);

/* Both are strings, at absolute indices. Raises with the name if the file is not of that kind.
 * `transparent` is as in boxwood_file. */
void bw_push_file_of_bytes(lua_State *L, int name, int bytes, bw_file_kind kind,
                           boxwood_color transparent);

/* NULL for any other value. */
const boxwood_file *bw_to_file(lua_State *L, int index);

/* Takes a file, or a name, which it replaces with the file. `key` is for messages. */
const boxwood_file *bw_check_file(lua_State *L, int value, const char *key, bw_file_kind kind);

/* Pushes the string that holds its bytes. */
void bw_push_file_bytes(lua_State *L, int file);

#endif
