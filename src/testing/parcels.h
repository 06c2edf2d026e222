/* A parcel is a table of plain data as the text of a state file. Data goes between the spec's Lua
 * state and the scene's in parcels, so that an error in one never unwinds through the other. */
#ifndef BW_TESTING_PARCELS_H
#define BW_TESTING_PARCELS_H

#include "bindings/lua_versions.h"
#include "host/bytes.h"

/* Lets a state that is no runtime's hold the images and fonts that come in parcels. */
void bw_accept_parcels(lua_State *L);

/* Both replace the parcel's bytes and pop what they pack: a table, or `count` values. They raise
 * with `name` and the path to what is not plain. */
void bw_pack_table(lua_State *L, const char *name, bw_bytes *parcel);
void bw_pack_values(lua_State *L, int count, const char *name, bw_bytes *parcel);

/* Pushes the values, and returns how many they are. */
int bw_unpack_values(lua_State *L, const bw_bytes *parcel);

#endif
