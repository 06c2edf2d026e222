/* `storage`: the data of the scene and of each mod that outlives a run. */
#ifndef BW_RUNTIME_GLOBALS_STORAGE_H
#define BW_RUNTIME_GLOBALS_STORAGE_H

#include "formats/json/writer.h"

/* Sets `storage` among the globals at that absolute index to what was read for this mod, or for the
 * scene when `mod` is NULL. From then on, whatever that global holds is what gets written. */
void bw_claim_storage(lua_State *L, const char *mod, const char *version, int environment);

/* Pushes the version of the mod that wrote what was read, or nil. */
void bw_push_saved_version(lua_State *L, const char *mod);

/* From now on the mod's section is written as it was read. */
void bw_revert_storage(lua_State *L, const char *mod);

/* Whether it would be written as it was read. */
bool bw_storage_is_unchanged(lua_State *L, const char *mod);

/* Pushes the table of the section at that position, counted from 1. False past the last. */
bool bw_push_storage_at(lua_State *L, lua_Integer position);

/* From and to a state file. Loading comes before any claim. */
void bw_load_storage(lua_State *L, const char *name, bw_text text);
void bw_save_storage(bw_json_writer *out);

#endif
