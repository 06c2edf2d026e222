/* How a geometry value lies in its userdata: a tag, then only as many numbers as it needs. The tag
 * and the block's size identify a value, which costs less than comparing metatables. */
#ifndef BW_BINDINGS_USERDATA_H
#define BW_BINDINGS_USERDATA_H

#include "bindings/values.h"

#include <stdint.h>
#include <string.h>

/* The three kinds of line are in the order of bw_line_kind. */
typedef enum bw_type {
    BW_TYPE_POINT,
    BW_TYPE_BOX,
    BW_TYPE_LINE,
    BW_TYPE_RAY,
    BW_TYPE_SEGMENT,
    BW_TYPE_CIRCLE,
    BW_TYPE_POLYGON,
    BW_TYPE_PATH,
    BW_TYPE_COUNT
} bw_type;

/* One point, or two: min and max, a and b, or origin and direction. In place of the numbers,
 * a circle has a bw_circle, and a polygon or path a bw_outline. */
typedef struct bw_block {
    uint64_t tag;
    double numbers[];
} bw_block;

extern const char *const bw_type_names[BW_TYPE_COUNT];

/* Where the registry keeps each type's metatable. */
extern const char *const bw_type_keys[BW_TYPE_COUNT];

/* As a double this is a signalling NaN, which no other library's numbers will hold by chance. */
static inline uint64_t bw_tag(bw_type type) {
    return UINT64_C(0xFFF1B0C5D00D5A00) + type;
}

/* Of a point, box or line. */
static inline size_t bw_block_size(bw_type type, int dims) {
    return sizeof(bw_block) + sizeof(double) * dims * (type == BW_TYPE_POINT ? 1 : 2);
}

static inline bw_type bw_type_of_line(const bw_line *line) {
    return (bw_type)(BW_TYPE_LINE + line->kind);
}

/* What a line was made from besides its origin. */
static inline const double *bw_second_point(const bw_line *line) {
    return line->kind == BW_RAY ? line->direction : line->end;
}

/* The numbers of the value at `index`, or NULL unless it has this type and these dimensions. */
static inline const double *bw_to_numbers(lua_State *L, int index, bw_type type, int dims) {
    const bw_block *block = lua_touserdata(L, index);
    if (block && lua_rawlen(L, index) == bw_block_size(type, dims) && block->tag == bw_tag(type))
        return block->numbers;
    return NULL;
}

static inline const bw_rect *bw_to_rect(lua_State *L, int index) {
    return (const bw_rect *)bw_to_numbers(L, index, BW_TYPE_BOX, 2);
}

/* Pushes a value without a metatable, and returns its numbers to fill in. */
static inline double *bw_push_block(lua_State *L, bw_type type, int dims) {
    bw_block *block = lua_newuserdatauv(L, bw_block_size(type, dims), 0);
    block->tag = bw_tag(type);
    return block->numbers;
}

/* `metatable` is an absolute index or an upvalue's. */
static inline void bw_push_rect_with(lua_State *L, const bw_rect *rect, int metatable) {
    memcpy(bw_push_block(L, BW_TYPE_BOX, 2), rect, sizeof *rect);
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, -2);
}

/* Each pushes a value without a metatable. */
void bw_push_point_block(lua_State *L, const bw_point *point);
void bw_push_box_block(lua_State *L, const bw_box *box);

#endif
