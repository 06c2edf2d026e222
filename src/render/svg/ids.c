/* A hash table of stems. Each remembers the last number given out, so that many entities with one
 * name never count up from the start. */
#include "render/svg/ids.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOM_FOR_WORDS = 64, /* the stems of all definitions */
    SUFFIX_SIZE = sizeof "-18446744073709551615"
};

typedef struct stem {
    const char *text; /* NULL in a free slot */
    size_t last_number;
    bool given; /* whether the bare stem is in use */
} stem;

struct bw_ids {
    stem *slots;
    size_t mask;
    char *texts;   /* the stems, end to end */
    char *scratch; /* what is left of that block: room for any stem and a suffix */
};

/* The NameStartChar and NameChar of XML 1.0, without the colon. */
static bool starts_id(uint32_t code) {
    static const uint32_t RANGES[][2] = {
        {'a', 'z'},       {'A', 'Z'},       {'_', '_'},       {0xC0, 0xD6},     {0xD8, 0xF6},
        {0xF8, 0x2FF},    {0x370, 0x37D},   {0x37F, 0x1FFF},  {0x200C, 0x200D}, {0x2070, 0x218F},
        {0x2C00, 0x2FEF}, {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF},
    };
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++)
        if (code >= RANGES[i][0] && code <= RANGES[i][1])
            return true;
    return false;
}

static bool continues_id(uint32_t code) {
    return (code >= '0' && code <= '9') || code == '-' || code == '.' || starts_id(code) ||
           code == 0xB7 || (code >= 0x300 && code <= 0x36F) || code == 0x203F || code == 0x2040;
}

/* The stem is at most one byte longer than the name. */
static void write_stem(const char *name, char *out) {
    uint32_t code;
    bw_next_character(name, &code);
    if (code == '\0' || (continues_id(code) && !starts_id(code)))
        *out++ = '_';
    while (*name) {
        size_t size = bw_next_character(name, &code);
        if (continues_id(code)) {
            memcpy(out, name, size);
            out += size;
        } else {
            *out++ = '_';
        }
        name += size;
    }
    *out = '\0';
}

/* The slot that holds the text in `scratch`, or the free one where it belongs. */
static stem *slot_of_scratch(const bw_ids *ids) {
    uint64_t hash = bw_hash_bytes(ids->scratch, strlen(ids->scratch));
    size_t at = (hash ^ hash >> 32) & ids->mask;
    while (ids->slots[at].text && strcmp(ids->slots[at].text, ids->scratch) != 0)
        at = (at + 1) & ids->mask;
    return &ids->slots[at];
}

static stem *intern(bw_ids *ids, const char *name) {
    write_stem(name, ids->scratch);
    stem *slot = slot_of_scratch(ids);
    if (!slot->text) {
        slot->text = ids->scratch;
        ids->scratch += strlen(ids->scratch) + 1;
    }
    return slot;
}

static bw_ids *allocate_for(const boxwood_drawing *drawing) {
    size_t count = 0, bytes = 0, longest = ROOM_FOR_WORDS, capacity = 4;
    for (size_t i = 0; i < drawing->mark_count; i++) {
        const char *name = boxwood_drawing_mark(drawing, i)->name;
        size_t size = name ? strlen(name) + 2 : 0;
        count += name != NULL;
        bytes += size;
        longest = size > longest ? size : longest;
    }
    while (capacity < 2 * count + ROOM_FOR_WORDS)
        capacity *= 2;
    bw_ids *ids = calloc(1, sizeof *ids);
    if (!ids)
        return NULL;
    ids->mask = capacity - 1;
    ids->slots = calloc(capacity, sizeof *ids->slots);
    ids->scratch = ids->texts = malloc(bytes + ROOM_FOR_WORDS + longest + SUFFIX_SIZE);
    if (ids->slots && ids->texts)
        return ids;
    bw_ids_destroy(ids);
    return NULL;
}

bw_ids *bw_ids_create(const boxwood_drawing *drawing) {
    bw_ids *ids = allocate_for(drawing);
    for (size_t i = 0; ids && i < drawing->mark_count; i++) {
        const char *name = boxwood_drawing_mark(drawing, i)->name;
        if (name)
            intern(ids, name);
    }
    return ids;
}

void bw_ids_destroy(bw_ids *ids) {
    free(ids->slots);
    free(ids->texts);
    free(ids);
}

/* Numbered ids of different stems cannot be equal, so only names need to be avoided. */
static bw_id next_numbered(bw_ids *ids, stem *from) {
    size_t length = strlen(from->text);
    memcpy(ids->scratch, from->text, length);
    do
        snprintf(ids->scratch + length, SUFFIX_SIZE, "-%zu", ++from->last_number);
    while (slot_of_scratch(ids)->text);
    return (bw_id){from->text, from->last_number};
}

bw_id bw_ids_for_name(bw_ids *ids, const char *name) {
    stem *found = intern(ids, name);
    if (found->given)
        return next_numbered(ids, found);
    found->given = true;
    found->last_number += found->last_number == 0; /* the second of a name is "-2" */
    return (bw_id){found->text, 0};
}

bw_id bw_ids_for_definition(bw_ids *ids, const char *word) {
    return next_numbered(ids, intern(ids, word));
}
