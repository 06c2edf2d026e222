/* State files, which docs/reference/storage.md describes. In Lua one is a list of sections: first
 * the scene's, then those of the mods, which are also there under their names. */
#ifndef BW_FORMATS_JSON_STATE_FILE_H
#define BW_FORMATS_JSON_STATE_FILE_H

#include "formats/json/writer.h"

/* A section is a list of these, and of whatever else its user keeps in it. */
enum {
    BW_SECTION_DATA = 1,
    BW_SECTION_MOD,    /* nil for the scene's */
    BW_SECTION_VERSION /* of the mod that wrote the data, or nil */
};

/* Pushes the sections, or raises with `name`. */
void bw_read_state_file(lua_State *L, const char *name, bw_text text);

/* Replaces the data on top of the stack with its new section. */
void bw_add_section(lua_State *L, int sections, const char *mod);

/* `push_data` pushes what a section holds now. The indices are absolute. */
void bw_write_state_file(bw_json_writer *out, int sections,
                         int (*push_data)(lua_State *L, int section));

/* Writes one section's data, or raises with the path to what is not plain. */
void bw_write_storage(bw_json_writer *out, int data);

#endif
