/* The built-in fields of an entity, and the one table of those that say how a shape looks. */
#ifndef BW_SCENE_STYLE_H
#define BW_SCENE_STYLE_H

#include "scene/looks.h"

/* A style field's constant, name, type and default, in the order of saved scenes. Texts and colours
 * come first. A size or alignment that was not given is chosen when the shape is painted. */
// clang-format off
#define BW_STYLE_FIELDS(FIELD) \
    FIELD(NAME, name, TEXT, {0}) \
    FIELD(LABEL, label, LABEL, {0}) \
    FIELD(FILL, fill, FILL, 0) \
    FIELD(STROKE, stroke, STROKE, 0) \
    FIELD(TEXT_COLOR, text_color, COLOR, 0) \
    FIELD(ALIGN, align, ALIGN, BOXWOOD_ALIGN_LEFT) \
    FIELD(STROKE_WIDTH, stroke_width, SIZE, 0) \
    FIELD(RADIUS, radius, SIZE, 0) \
    FIELD(FONT_SIZE, font_size, SIZE, 0) \
    FIELD(OPACITY, opacity, SHARE, 1) \
    FIELD(Z, z, NUMBER, 0) \
    FIELD(SCREEN, screen, SWITCH, false) \
    FIELD(VISIBLE, visible, SWITCH, true) \
    FIELD(DRAGGABLE, draggable, SWITCH, false)
// clang-format on

typedef enum bw_style_type {
    BW_STYLE_TEXT,
    BW_STYLE_LABEL,  /* or a Text */
    BW_STYLE_FILL,   /* a colour or an Image */
    BW_STYLE_STROKE, /* a colour or a Stroke */
    BW_STYLE_COLOR,
    BW_STYLE_ALIGN,
    BW_STYLE_SIZE,
    BW_STYLE_SHARE,
    BW_STYLE_NUMBER,
    BW_STYLE_SWITCH
} bw_style_type;

/* What holds a value of each type. The style's owner keeps its texts and looks alive. */
#define BW_HOLDS_TEXT bw_text
#define BW_HOLDS_LABEL bw_text
#define BW_HOLDS_FILL boxwood_color
#define BW_HOLDS_STROKE boxwood_color
#define BW_HOLDS_COLOR boxwood_color
#define BW_HOLDS_ALIGN boxwood_align
#define BW_HOLDS_SIZE double
#define BW_HOLDS_SHARE double
#define BW_HOLDS_NUMBER double
#define BW_HOLDS_SWITCH bool

#define BW_FIELD_CONSTANT(constant, name, type, usual) BW_FIELD_##constant,
typedef enum bw_field {
    BW_FIELD_SHAPE,
    BW_FIELD_TAGS,
    BW_FIELD_BODY,
    BW_STYLE_FIELDS(BW_FIELD_CONSTANT)
    /* Not built in. */
    BW_FIELD_OWN,
} bw_field;

/* By bw_field, and ended by NULL. */
extern const char *const bw_field_names[];

#define BW_FIELD_MEMBER(constant, name, type, usual) BW_HOLDS_##type name;
typedef struct bw_style {
    BW_STYLE_FIELDS(BW_FIELD_MEMBER)
    uint32_t given; /* a bit for each bw_field that was set */
    /* What the label, fill and stroke have beyond their text and colours, or NULL. */
    const bw_rich_text *rich;
    const bw_sprite *sprite;
    const bw_line_look *line;
} bw_style;

extern const bw_style bw_plain_style;

typedef struct bw_style_field {
    bw_style_type type;
    size_t offset, size; /* of its member */
} bw_style_field;

/* By bw_field, from BW_FIELD_NAME on. */
extern const bw_style_field bw_style_fields[];

static inline bool bw_is_given(const bw_style *style, bw_field field) {
    return style->given >> field & 1;
}

/* Default sizes are in pixels, so that they suit any camera. */
enum {
    BW_FONT_PIXELS = 14,
    BW_POINT_PIXELS = 4,
    /* An arrowhead is this many stroke widths long, plus this many of the width's own units. */
    BW_HEAD_WIDTHS = 3,
    BW_HEAD_EXTRA = 5
};

#endif
