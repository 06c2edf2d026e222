/* The images and fonts that a document's values use. Each stands once, under the document's
 * "files", and values refer to it as {"$file": key}. */
#ifndef BW_FORMATS_JSON_SAVED_FILES_H
#define BW_FORMATS_JSON_SAVED_FILES_H

#include "formats/json/plain_data.h"

/* Pushes the table that gathers them; it must stay on the stack until they are written. */
void bw_gather_files(bw_json_writer *out);
void bw_write_file_reference(bw_json_writer *out, int file);

/* Writes the document's member, with the comma before it, if there are any. */
void bw_write_files(bw_json_writer *out);

/* Pushes a table that must stay on the stack while the document's values are read. */
void bw_read_files(lua_State *L, const json_t *root);
void bw_push_referred_file(lua_State *L, const json_t *key);

#endif
