/* JSON text, gathered and handed to a boxwood_writer in pieces. */
#ifndef BW_FORMATS_JSON_WRITER_H
#define BW_FORMATS_JSON_WRITER_H

#include "base/text.h"
#include "bindings/lua_versions.h"
#include "boxwood.h"

enum {
    BW_JSON_PIECE = 1 << 14
};

typedef struct bw_json_writer {
    boxwood_writer *write; /* NULL drops the text */
    void *user;
    lua_State *L; /* where a failure to write is raised */
    /* May be NULL. Told of each entry that holds what cannot be written, from the innermost out,
     * and then of its entity, which has no key. The indices are absolute. */
    void (*on_bad_entry)(lua_State *L, int table, int key, int value);
    int files; /* the stack index of those that have been referred to, or 0; see saved_files.h */
    size_t length;
    char piece[BW_JSON_PIECE];
} bw_json_writer;

void bw_json_flush(bw_json_writer *out);

/* Punctuation and other text that needs no escaping. */
void bw_json_raw(bw_json_writer *out, const char *text);

/* Writes `, "key": ` for a key that needs no escaping. */
void bw_json_next_key(bw_json_writer *out, const char *key);

/* A string. What is not clean text becomes U+FFFD. */
void bw_json_text(bw_json_writer *out, bw_text text);

void bw_json_integer(bw_json_writer *out, lua_Integer integer);

/* The fewest digits that read back as this finite number. */
void bw_json_number(bw_json_writer *out, double number);

/* The same, but never in a form that would read back as an integer. */
void bw_json_float(bw_json_writer *out, double number);

#endif
