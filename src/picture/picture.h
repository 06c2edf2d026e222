/* Turns a scene into a list of marks, and finds what is drawn where.
 *
 * Running out of memory, or being told to stop, is noted in `status`, and the work goes on with
 * what there is. So look at the status after each call, before using its result. */
#ifndef BW_PICTURE_PICTURE_H
#define BW_PICTURE_PICTURE_H

#include "base/arena.h"
#include "scene/scene.h"

typedef struct bw_view {
    double size[2]; /* whole pixels */
    bw_rect camera; /* what was asked for */
    bw_rect window; /* what shows: the camera, widened to the picture's proportions */
    double scale;   /* pixels a unit */
} bw_view;

/* Takes pixels of the picture to those of a surface. */
typedef struct bw_lens {
    double power, offset[2];
} bw_lens;

/* How the last drawing in a viewport showed the scene. */
typedef struct bw_framing {
    bool known;
    bool fitted;          /* the scene had no camera */
    double given_size[2]; /* by scene:setup */
    bw_view view;
    bw_lens scene_lens, screen_lens;
} bw_framing;

/* One thing to draw: an entity, or a stroke of the pen. */
typedef struct bw_figure {
    const bw_shape *shape;
    const bw_style *style;
    uint64_t order;          /* among figures of one z */
    const bw_art_share *art; /* or NULL */
    double dip[2]; /* how far a slope's ends lie below the box's top, as shares of its height */
    const bw_rect *clip; /* in the shape's coordinates, or NULL */
    bool is_text;        /* just the label, hanging from a point */
} bw_figure;

/* What the pen drew. */
typedef struct bw_stroke {
    bw_shape shape;
    bw_style style;
    bw_rect clip;
    bool is_text, is_clipped;
    uint16_t author; /* for the picture's owner to use */
} bw_stroke;

typedef struct bw_placed_stamp {
    const bw_stamp *stamp;
    const bw_style *style;
    double corner[2];
    float stretch[2]; /* over how many cells */
} bw_placed_stamp;

typedef struct bw_prose_run {
    boxwood_span span;
    size_t end;
} bw_prose_run;

/* The bytes from `start` to `end` show, and then `ending`, if any. */
typedef struct bw_text_line {
    size_t start, end, next;
    double width, size; /* the size is that of its largest font */
    boxwood_direction direction;
    const char *ending;
} bw_text_line;

/* See prose.h. */
typedef struct bw_prose {
    BW_ARRAY(char) text;
    BW_ARRAY(bw_prose_run) runs;
    BW_ARRAY(boxwood_span) slice;
    BW_ARRAY(bw_text_line) lines;
    double largest_size;
} bw_prose;

typedef struct bw_pixel {
    double at[2];
} bw_pixel;

/* Start it zeroed, but for `scene` and the means to measure. Its arrays are reused from drawing to
 * drawing. */
typedef struct bw_picture {
    boxwood_drawing drawing; /* first, so that the marks can be found from it */
    bw_scene *scene;
    /* As in boxwood_options. Either may be NULL. */
    double (*measure_text)(void *user, const char *line, double font_size);
    void (*lay_out_text)(void *user, const boxwood_paragraph *paragraph);
    void *user;
    bw_status status;
    bw_framing framing;
    bw_rect page; /* that is being drawn, in place of the camera */
    bool has_page;
    double time;         /* that animated tiles show */
    bool is_animated;    /* the latest drawing has such a tile */
    bool shows_parallax; /* in the drawing under way */
    BW_ARRAY(bw_stroke) strokes;
    BW_ARRAY(boxwood_mark) marks;
    bw_arena stored; /* what the marks point to */
    /* These are of the figure in hand. */
    const bw_lens *lens;
    const boxwood_rect *clip;
    bw_prose prose;
    BW_ARRAY(bw_pixel) corners;
    BW_ARRAY(bw_placed_stamp) stamps;
    bw_entity_list nearby;
    BW_ARRAY(bw_figure) figures;
    boxwood_mark no_mark; /* stands in for one that there is no room for */
} bw_picture;

/* Makes room for `needed` elements in one of the picture's arrays, or notes that there is none. */
#define BW_PICTURE_RESERVE(picture, array, needed)                                                 \
    (BW_RESERVE((picture)->scene->context, (picture)->array.at, (picture)->array.capacity,         \
                needed) ||                                                                         \
     ((picture)->status = BW_NO_MEMORY, false))

void bw_picture_release(bw_picture *picture, const bw_context *context);
/* Gives back the room of the latest drawing alone. */
void bw_release_marks(bw_picture *picture, const bw_context *context);

/* Each fills `drawing` from the entities and strokes. The first gives the scene's own picture, with
 * `scale` times the pixels on a side. */
void bw_compose_picture(bw_picture *picture, double scale);
void bw_compose_viewport(bw_picture *picture, const boxwood_viewport *viewport);

/* The frontmost visible entity at a point of the scene, or NULL. `framing` is that of the viewport
 * which shows it, or NULL for the scene's own picture. */
bw_entity *bw_pick(bw_picture *picture, const double at[2], const bw_framing *framing);

/* The same, but one with a body comes first. */
bw_entity *bw_pick_body(bw_picture *picture, const double at[2], const bw_framing *framing);

/* The frontmost of the draggable ones, with more room round a dot. */
bw_entity *bw_pick_draggable(bw_picture *picture, const double at[2]);

#endif
