/* How the entities of one layer of a level look in its editor. An entity has a share of the layer's
 * art: a block of cells, which lies where the entity is now. Whoever gives an entity art keeps that
 * alive. */
#ifndef BW_SCENE_ART_H
#define BW_SCENE_ART_H

#include "geometry/kinds.h"
#include "scene/style.h"

/* One image of a tile, or a box in the tint's colour if it has no file. */
typedef struct bw_stamp {
    boxwood_image image;
    bw_rect box; /* from the corner of its cell, before it is turned about its middle */
    double angle;
    double from, until; /* when it shows, in seconds into its tile's period */
    boxwood_color tint;
    int32_t depth; /* stamps of a layer are painted by depth first, and then by place */
} bw_stamp;

/* The frame of a text object, which has no padding and does not cut its text short. */
typedef struct bw_lettering {
    const char *family; /* or NULL */
    double middle[2];   /* from the corner of its cell */
    double size[2], angle;
    bw_valign valign;
    bool bold, italic, wraps;
} bw_lettering;

typedef struct bw_tile {
    const bw_stamp *stamps;
    const bw_lettering *lettering; /* or NULL */
    size_t stamp_count;
    double period;              /* 0 unless it is animated */
    double home[2];             /* the middle of an entity made from one such cell */
    bw_rect extent;             /* of what it paints */
    boxwood_color fill, stroke; /* in place of the entity's plain colours */
    int64_t places_later;       /* how much later it is drawn than its entity was added */
} bw_tile;

typedef struct bw_art {
    const bw_tile *tiles;
    uint32_t *cells; /* places in `tiles`, block after block; NULL if each share is one tile */
    size_t cell_count, cell_capacity;
    double step[2];     /* from a cell to the next in a block */
    double order[2][2]; /* cells are painted by their corner's product with each of these in turn */
    bw_rect extent;     /* of any tile */
    /* Parallax: it is shifted by this share of the way from `still_at` to the middle of the view.
     */
    double slip[2], still_at[2];
    bool repeats[2];
    bool overlaps; /* so the order of its cells matters */
    int anchor;    /* these two are its owner's */
    size_t users;
} bw_art;

typedef struct bw_art_share {
    bw_art *art;      /* or NULL */
    uint32_t first;   /* its first cell */
    uint32_t span[2]; /* columns and rows; 0 if other entities have all of its cells' art */
    boxwood_color plain_fill;
} bw_art_share;

/* The tile of its first cell. */
const bw_tile *bw_tile_of(const bw_art_share *share);

/* The corner of its first cell, when its entity has that shape. */
bw_pair bw_art_corner(const bw_art_share *share, const bw_shape *shape);

/* What it may paint, without parallax and repeats. It includes the shape's bounds. */
bw_rect bw_art_extent(const bw_art_share *share, const bw_shape *shape);

/* Any other fill than the one that it was loaded with replaces the art. */
static inline bool bw_shows_art(const bw_art_share *share, const bw_style *style) {
    return !bw_is_given(style, BW_FIELD_FILL) ||
           (!style->sprite && style->fill == share->plain_fill);
}

/* Whether it has the outline that it was loaded with: none, or one of its plain fill's hue. */
static inline bool bw_has_plain_stroke(const bw_art_share *share, const bw_style *style) {
    bool is_of_fill = share->plain_fill && (style->stroke | 0xFF) == (share->plain_fill | 0xFF);
    return !style->line && !bw_is_given(style, BW_FIELD_STROKE_WIDTH) &&
           (!bw_is_given(style, BW_FIELD_STROKE) || is_of_fill);
}

static inline bool bw_has_parallax(const bw_art *art) {
    return art->slip[BW_X] != 0 || art->slip[BW_Y] != 0;
}

#endif
