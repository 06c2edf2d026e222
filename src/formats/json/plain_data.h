/* Plain Lua data to and from JSON, without loss: booleans, numbers, strings of any bytes, geometry
 * values, and tables of them. docs/reference/scene-json.md gives the forms. */
#ifndef BW_FORMATS_JSON_PLAIN_DATA_H
#define BW_FORMATS_JSON_PLAIN_DATA_H

#include "formats/json/writer.h"

#include <jansson.h>

enum {
    BW_DEEPEST_DATA = 200
};

typedef struct bw_encoder {
    bw_json_writer *out;
    int visits; /* the stack index of a table: true for a table being written, false once done */
    int depth;
    /* How many more values may be written from tables that have been written before. */
    int64_t repeats_left;
    bool strict;         /* what is not plain is a problem, instead of being left out */
    bool unmarked;       /* so is what JSON lacks, instead of being marked with $ */
    const char *problem; /* why bw_encode gave up */
    const char *path;    /* and where, such as .players[2].on_hit; both may live on the stack */
} bw_encoder;

/* Pushes the table that the encoder works with; it must stay on the stack. */
bw_encoder bw_push_encoder(bw_json_writer *out);

/* Whether bw_encode would write anything of the table at that absolute index. */
bool bw_has_plain_entries(const bw_encoder *encoder, int table);

/* Writes the plain value at that absolute index. Entries that are not plain, or that lead back to a
 * table around them, are left out. False when there is a problem. */
bool bw_encode(bw_encoder *encoder, int value);

/* Pushes the value, or raises. It may change `json`. */
void bw_decode(lua_State *L, json_t *json);

/* Parses a text file's bytes and pushes a to-be-closed value that owns the result. Raises with
 * the path and line. Close it only by returning: in Lua 5.4.4, a lua_settop that closes a value
 * goes on to use the stack that closing may have freed. */
json_t *bw_push_parsed_json(lua_State *L, const char *path, bw_text text);
/* The same for any JSON value, in which the last of two equal keys counts. */
json_t *bw_push_lax_json(lua_State *L, const char *path, bw_text text);

/* Raises unless the document has a "format" from 1 up to this. `kind` is what it should be: "a
 * saved scene". */
void bw_check_json_format(lua_State *L, const json_t *root, int format, const char *kind);

#endif
