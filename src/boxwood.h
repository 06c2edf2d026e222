/* Boxwood: a geometry runtime for Lua. This is its one public header.
 *
 * No function here exits or prints. A runtime belongs to one thread at a time, and runtimes share
 * nothing. Structs only ever grow at the end. */
#ifndef BOXWOOD_H
#define BOXWOOD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BOXWOOD_VERSION "0.1.0"

#if defined(__GNUC__)
#define BOXWOOD_API __attribute__((visibility("default")))
#else
#define BOXWOOD_API
#endif

struct lua_State;

/* The version of the library that is linked in. */
BOXWOOD_API const char *boxwood_version(void);

/* Pushes the module table, for luaL_requiref in a Lua state of your own. */
BOXWOOD_API int luaopen_boxwood(struct lua_State *L);

/* The same for "boxwood.bump", the stand-in for bump.lua. */
BOXWOOD_API int luaopen_boxwood_bump(struct lua_State *L);

/* Text and files, for which a host brings its own libraries */

/* 0xRRGGBBAA, not premultiplied. With an alpha of 0 nothing is painted. */
typedef uint32_t boxwood_color;

#define BOXWOOD_LARGEST_IMAGE 16384     /* pixels a side */
#define BOXWOOD_LONGEST_PARAGRAPH 65536 /* bytes */
#define BOXWOOD_LONGEST_SOUND 1200      /* seconds */

/* An image, font or sound that a script has opened. Its header has been checked, and no more. */
typedef struct boxwood_file {
    uint64_t id; /* a hash of the bytes, to key caches by: the struct's address may be reused */
    const char *name; /* valid UTF-8, for messages; it need not exist on disk */
    /* "image/png", "image/jpeg", "font/ttf", "font/otf", "audio/wav" or "audio/ogg" */
    const char *type;
    const unsigned char *bytes;
    size_t length;
    int width, height; /* of an image, once it is upright */
    int orientation;   /* Exif's code, from 1 to 8, for how the image is stored; 1 is upright */
    const uint32_t *pixels; /* as `decode_image` left them; NULL without that callback */
    /* If not 0, a level's PNG is to be see-through wherever it has just this colour. `id` covers
     * it. */
    boxwood_color transparent;
    double seconds; /* that a sound lasts, near enough */
} boxwood_file;

/* A stretch of text in one style. It begins where the one before ends. */
typedef struct boxwood_span {
    const struct boxwood_span *next; /* or NULL */
    size_t length;                   /* in bytes */
    const char *family;              /* one family's name in valid UTF-8; NULL for sans-serif */
    const boxwood_file *font;        /* in place of a family, or NULL */
    double font_size;
    boxwood_color color;
    bool bold, italic;
} boxwood_span;

typedef enum boxwood_direction {
    BOXWOOD_LEFT_TO_RIGHT,
    BOXWOOD_RIGHT_TO_LEFT,
    BOXWOOD_EITHER_DIRECTION /* that of the first letter which has one; never in a mark or line */
} boxwood_direction;

/* One line of a paragraph. */
typedef struct boxwood_line {
    size_t length; /* in bytes, with the spaces at which it was broken; at least 1 */
    /* Without those spaces, unless the paragraph's width is INFINITY. A line that is broken at a
     * soft hyphen is drawn with a "-" in its place, which counts. */
    double width;
    boxwood_direction direction; /* of its paragraph */
} boxwood_line;

/* Text to be broken into lines. If `width` is at least that of the unbroken text, that is one. */
typedef struct boxwood_paragraph {
    const char *text;          /* valid UTF-8 without tabs or line ends; no NUL follows it */
    size_t length;             /* from 1 to BOXWOOD_LONGEST_PARAGRAPH */
    const boxwood_span *spans; /* they cover the text exactly */
    double width;              /* in the units of the font sizes; may be 0 or INFINITY */
    bool within_words;         /* fill each line to the last character that fits */
    boxwood_direction direction;
    /* Call it with each line in turn, until it returns false. */
    bool (*take_line)(const struct boxwood_paragraph *paragraph, const boxwood_line *line);
} boxwood_paragraph;

/* Running a scene */

/* The values are the exit statuses of the boxwood command. */
typedef enum boxwood_status {
    BOXWOOD_OK = 0,
    BOXWOOD_FAILED = 1, /* the script, its input or the output failed */
    BOXWOOD_MISUSE = 2, /* a call out of order, or a bad argument */
    BOXWOOD_LIMIT = 3   /* a limit was hit */
} boxwood_status;

/* Takes `length` bytes; returns false when it could not. */
typedef bool boxwood_writer(void *user, const char *bytes, size_t length);

/* Start from BOXWOOD_OPTIONS_INIT. Zero is the default for every other field. */
typedef struct boxwood_options {
    size_t size; /* sizeof(boxwood_options), so that later fields can be added */
    void *user;  /* passed to each callback */
    /* Receives what scripts print. Default: it is dropped. */
    boxwood_writer *print;
    /* The width of one line of valid UTF-8, where there is no `lay_out_text`. Default: an estimate.
     */
    double (*measure_text)(void *user, const char *text, double font_size);
    /* scene.args; boxwood_create copies the strings. The scene may read a file that one names. */
    const char *const *args;
    size_t arg_count;
    /* Gives the scene script all of Lua's standard library. */
    bool trust;
    /* Seeds math.random. */
    int64_t seed;
    /* Told of each file that the scene reads or looks for in vain, so that it can be watched. */
    void (*file_wanted)(void *user, const char *path);
    /* Seconds for each call into a script, and for all of a mod's in a frame. Default: 10. INFINITY
     * sets no limit. */
    double time_limit;
    /* Bytes, in Lua and in C. Default: 1,024 MB. SIZE_MAX sets no limit. */
    size_t memory_limit;
    /* A signal that the runtime may take for a timer on the calling thread, such as SIGRTMIN. The
     * time limit then costs nothing. Default: it takes no signal, and counts instructions. */
    int timer_signal;
    /* With a timer signal, called from its handler when a call is still stuck in C a second past
     * the limit. `mod` is NULL for the scene script. If it returns, the call goes on. */
    void (*stuck)(void *user, const char *mod);
    /* Told once of each mod that cannot load or is switched off, and why. */
    void (*mod_failed)(void *user, const char *mod, boxwood_status status, const char *report);
    /* Works as a lua_Alloc does, but `old_size` is 0 for a new block. Default: realloc and free. */
    void *(*allocate)(void *user, void *block, size_t old_size, size_t new_size);
    /* Receives what scripts pass to `warn`, and hints at likely mistakes. Default: it is dropped.
     */
    void (*warn)(void *user, const char *message);
    /* When a mod fails while loading or in `start`, load the scene again without it, so that it
     * leaves no trace. What was printed is not repeated, but the game's functions run again. */
    bool reload_without_failed_mods;
    /* Players' settings, each as "MOD.NAME=VALUE". The list ends with NULL, and is copied. */
    const char *const *mod_settings;
    /* A mod that asks for a picture with a side longer than this has failed. Default: any size. */
    double largest_picture;
    /* Measure boxwood_mod's `frame_seconds`, which reads the clock twice for each call. */
    bool time_mods;
    /* Let messages name the flags of the boxwood command, such as --trust. */
    bool name_flags;
    /* Breaks a paragraph into lines, within a word if that is too long for one. Default: at spaces
     * and hyphens, by `measure_text`. */
    void (*lay_out_text)(void *user, const boxwood_paragraph *paragraph);
    /* Called once for each image, as a script opens it. `pixels` has room for width * height of
     * them, in any format, and counts towards the script's memory. Returns NULL, or what is wrong
     * with the file. Default: images have no pixels. */
    const char *(*decode_image)(void *user, const boxwood_file *file, uint32_t *pixels);
    /* The options `art` and `exact` of scene:load, for a level that boxwood_load_file opens. */
    bool level_art, level_exact;
    /* Receives the hints at likely mistakes in scripts, which a player has no use for. Default:
     * they go to `warn`. */
    void (*hint)(void *user, const char *message);
} boxwood_options;

#ifdef __cplusplus
#define BOXWOOD_OPTIONS_INIT boxwood_initial_options()
static inline boxwood_options boxwood_initial_options(void) {
    boxwood_options options = boxwood_options();
    options.size = sizeof options;
    return options;
}
#else
#define BOXWOOD_OPTIONS_INIT                                                                       \
    { .size = sizeof(boxwood_options) }
#endif

typedef struct boxwood_runtime boxwood_runtime;

/* NULL when out of memory. `options` may be NULL. */
BOXWOOD_API boxwood_runtime *boxwood_create(const boxwood_options *options);
BOXWOOD_API void boxwood_destroy(boxwood_runtime *runtime);

/* Why the latest call failed, with file, line and traceback where a script was at fault. */
BOXWOOD_API const char *boxwood_error(const boxwood_runtime *runtime);

/* Runs a scene script, or opens a level, or a saved scene if the path ends in .json. */
BOXWOOD_API boxwood_status boxwood_load_file(boxwood_runtime *runtime, const char *path);

/* A script or saved scene from memory. `path` names it in messages and gives its folder and its
 * kind. */
BOXWOOD_API boxwood_status boxwood_load_text(boxwood_runtime *runtime, const char *path,
                                             const char *bytes, size_t length);

/* Loads every mod in these folders, dependencies first and then by name. Call it at most once,
 * between loading the scene and starting it. A mod that fails goes to `mod_failed`, and is no
 * failure of this call. `skipped` names mods to leave out. Each list is NULL or ends with it. */
BOXWOOD_API boxwood_status boxwood_load_mods(boxwood_runtime *runtime, const char *const *folders,
                                             const char *const *skipped);

/* Puts the mods in order and compiles each init.lua, but runs nothing. Call it on a fresh runtime,
 * which is then good for boxwood_get_mod alone. */
BOXWOOD_API boxwood_status boxwood_check_mods(boxwood_runtime *runtime, const char *const *folders);

/* It belongs to the runtime, and lasts until the next call that runs the scene or draws. */
typedef struct boxwood_mod {
    const char *name;
    const char *version;  /* or NULL */
    const char *fault;    /* why it is off, or NULL while it is on */
    double frame_seconds; /* its recent time for each frame, with `time_mods` */
    size_t bytes;         /* that it holds, garbage included */
} boxwood_mod;

/* The mod at `index`, counted from 0, or NULL past the last. Those that were run come first, in
 * that order. */
BOXWOOD_API const boxwood_mod *boxwood_get_mod(boxwood_runtime *runtime, size_t index);

/* Fires the start event. Call it once, after loading. */
BOXWOOD_API boxwood_status boxwood_start(boxwood_runtime *runtime);

/* Writes the scene as JSON, in pieces. */
BOXWOOD_API boxwood_status boxwood_write_json(boxwood_runtime *runtime, boxwood_writer *write,
                                              void *user);

/* Talking to scripts */

/* A lua_CFunction, which finds its `user` with lua_touserdata(L, lua_upvalueindex(1)). It may raise
 * Lua errors. Like every callback, it cannot call the runtime that called it. */
typedef int boxwood_function(struct lua_State *L);

/* Makes a global of the scene script and of every mod, or for a name such as "engine.player" a
 * field of a global table. Call it before loading the scene. */
BOXWOOD_API boxwood_status boxwood_add_function(boxwood_runtime *runtime, const char *name,
                                                boxwood_function *function, void *user);

/* As scene:emit, with the results of `arguments` as the event's arguments. `cancelled` is set to
 * whether a handler returned false. Either may be NULL. */
BOXWOOD_API boxwood_status boxwood_emit(boxwood_runtime *runtime, const char *event,
                                        boxwood_function *arguments, void *user, bool *cancelled);

/* The same, and then calls `read` with the arguments as the handlers have left them. */
BOXWOOD_API boxwood_status boxwood_emit_and_read(boxwood_runtime *runtime, const char *event,
                                                 boxwood_function *arguments,
                                                 boxwood_function *read, void *user,
                                                 bool *cancelled);

/* Stands for a script's function that the game has kept. It is never 0, nor used again. */
typedef uint64_t boxwood_callback;

/* Calls it with the results of `arguments`, under the name and limits of the mod that gave it, and
 * then calls `read` with its results. If either of those two raises, the mod is switched off. `ran`
 * is set to false then, and for a callback that is dropped or whose mod is off. Any of the three
 * may be NULL. */
BOXWOOD_API boxwood_status boxwood_call(boxwood_runtime *runtime, boxwood_callback callback,
                                        boxwood_function *arguments, boxwood_function *read,
                                        void *user, bool *ran);

/* Lets go of it. A game's function may call this. */
BOXWOOD_API void boxwood_drop_callback(boxwood_runtime *runtime, boxwood_callback callback);

/* These three are for a boxwood_function, which passes on its `L`. The last two may raise. */

/* The mod that is calling, directly or through the scene's functions; NULL for the scene script. */
BOXWOOD_API const char *boxwood_calling_mod(struct lua_State *L);

/* Keeps the function that is argument number `arg`. */
BOXWOOD_API boxwood_callback boxwood_keep_callback(struct lua_State *L, int arg);

/* Pops that many arguments. The event fires in the next frame, after the input. */
BOXWOOD_API void boxwood_queue_event(struct lua_State *L, const char *event, int argument_count);

/* Storage */

/* Writes `storage` in the format of a state file. */
BOXWOOD_API boxwood_status boxwood_write_state(boxwood_runtime *runtime, boxwood_writer *write,
                                               void *user);

/* Fills `storage` from what boxwood_write_state wrote. Call it before loading the scene. `name`
 * stands for the state in messages. */
BOXWOOD_API boxwood_status boxwood_read_state(boxwood_runtime *runtime, const char *name,
                                              const char *bytes, size_t length);

/* Frames and input */

#define BOXWOOD_FRAMES_PER_SECOND 60
#define BOXWOOD_LONGEST_KEY 31 /* bytes in the name of a key */
#define BOXWOOD_MOST_PADS 8

/* Runs one frame of a started scene: the input sent since the last, timers, update, the world's
 * step and events, and late_update. It does not draw. */
BOXWOOD_API boxwood_status boxwood_run_frame(boxwood_runtime *runtime);

/* Input waits for the next frame. `key` is a name such as "a", "space" or "left". A key that is
 * sent before boxwood_start is held from the outset, and fires no event. */
BOXWOOD_API boxwood_status boxwood_send_key(boxwood_runtime *runtime, const char *key, bool down);

typedef enum boxwood_pointer_action {
    BOXWOOD_POINTER_DOWN,
    BOXWOOD_POINTER_UP,
    BOXWOOD_POINTER_MOVE
} boxwood_pointer_action;

/* In the scene's coordinates. Buttons are 1 left, 2 right and 3 middle; a move has 0. */
BOXWOOD_API boxwood_status boxwood_send_pointer(boxwood_runtime *runtime,
                                                boxwood_pointer_action action, double x, double y,
                                                int button);

/* A gamepad's buttons are keys, such as "pad_a" and "pad2_a". This sends one of its axes, as
 * scene:axis names them, from -1 to 1 and with the dead zone taken out. Pads are counted from 1. */
BOXWOOD_API boxwood_status boxwood_send_axis(boxwood_runtime *runtime, int pad, const char *axis,
                                             double value);

/* These three do nothing unless the scene has asked for them; see boxwood_activity. */

/* In notches, to the right and downward. */
BOXWOOD_API boxwood_status boxwood_send_wheel(boxwood_runtime *runtime, double dx, double dy);
/* What the user typed, in UTF-8. */
BOXWOOD_API boxwood_status boxwood_send_text(boxwood_runtime *runtime, const char *text);
/* The surface's size, which the picture then takes. Send it also once the scene has started. */
BOXWOOD_API boxwood_status boxwood_send_size(boxwood_runtime *runtime, double width, double height);

typedef enum boxwood_wish {
    BOXWOOD_WISH_NOTHING,
    BOXWOOD_WISH_QUIT,   /* scene:quit() */
    BOXWOOD_WISH_RESTART /* scene:restart(): load it afresh, carrying its state over */
} boxwood_wish;

/* It belongs to the runtime, and is brought up to date by boxwood_get_activity. */
typedef struct boxwood_activity {
    int64_t frame; /* scene.frame */
    boxwood_wish wish;
    bool paused;  /* scene.paused */
    bool at_rest; /* until input comes, further frames would change nothing but the clock */
    const char *wishing_mod; /* that alone has asked for the restart, or NULL */
    bool wants_saving;       /* scene:save() was called in the latest frame, or before the first */
    bool wants_wheel, wants_typing, is_resizable; /* as scene:setup has asked */
} boxwood_activity;

BOXWOOD_API const boxwood_activity *boxwood_get_activity(boxwood_runtime *runtime);

/* A hash of the entities, `storage`, `scene.shared` and the random numbers, to tell whether two
 * runs of one build have parted. It changes nothing, and leaves out locals and large or deep
 * tables. */
BOXWOOD_API uint64_t boxwood_digest(boxwood_runtime *runtime);

/* Sound */

#define BOXWOOD_MOST_VOICES 64

/* One call of sound:play. It belongs to the runtime, and lasts until the next call that runs the
 * scene or draws. */
typedef struct boxwood_voice {
    uint64_t id; /* from 1, rising in the order started, and never used again by this runtime */
    const boxwood_file *file;
    int64_t frame; /* scene.frame when it started */
    double volume; /* from 0 to 1 */
    double pan;    /* from -1 to 1: the side that it leans away from is that much quieter */
    bool loop;
} boxwood_voice;

/* What should be heard now: the voice at `index`, counted from 0 in the order started, or NULL past
 * the last. Start those that are new to you, and stop those that are no longer listed. One that
 * does not loop stays listed for a second's frames after its end. */
BOXWOOD_API const boxwood_voice *boxwood_get_voice(const boxwood_runtime *runtime, size_t index);

/* Drawing */

typedef struct boxwood_rect {
    double left, top, right, bottom;
} boxwood_rect;

typedef enum boxwood_mark_kind {
    BOXWOOD_MARK_BOX,    /* from x1, y1 to x2, y2, with corners rounded by `radius` */
    BOXWOOD_MARK_CIRCLE, /* about x1, y1 */
    BOXWOOD_MARK_LINE,   /* from x1, y1 to x2, y2, in the stroke colour */
    BOXWOOD_MARK_TEXT,   /* one line in the fill colour; x1, y1 is on its baseline */
    BOXWOOD_MARK_SLOPE,  /* the part of a box below its floor; the outline has round joins */
    /* These two go through `points`, whose bounds are x1, y1 to x2, y2. */
    BOXWOOD_MARK_POLYGON, /* closed, and filled by the non-zero rule */
    BOXWOOD_MARK_PATH,    /* open, in the stroke colour */
    BOXWOOD_MARK_IMAGE    /* over x1, y1 to x2, y2, with each channel multiplied by `fill` */
} boxwood_mark_kind;

/* Which part of a line of text is at x1. */
typedef enum boxwood_align {
    BOXWOOD_ALIGN_LEFT,
    BOXWOOD_ALIGN_CENTER,
    BOXWOOD_ALIGN_RIGHT
} boxwood_align;

typedef enum boxwood_cap {
    BOXWOOD_CAP_BUTT,
    BOXWOOD_CAP_ROUND,
    BOXWOOD_CAP_SQUARE
} boxwood_cap;

typedef enum boxwood_join {
    BOXWOOD_JOIN_MITER, /* bevelled where the mitre would be over 4 stroke widths long */
    BOXWOOD_JOIN_ROUND,
    BOXWOOD_JOIN_BEVEL
} boxwood_join;

/* Dashes start at the first point of a line, path or polygon, and run clockwise from the left end
 * of a box's top or a slope's floor, or from a circle's rightmost point. */
typedef struct boxwood_line_style {
    boxwood_cap cap;
    boxwood_join join;
    const double *dashes; /* lengths, drawn and left out in turn; their sum is above 0 */
    size_t dash_count;    /* even; 0 for a solid line */
    double dash_offset;   /* how far into that pattern the line starts */
} boxwood_line_style;

/* What an image mark shows. It is flipped, then stretched or tiled over the mark's box, then turned
 * with that box by the mark's angle, and then cut. */
typedef struct boxwood_image {
    const boxwood_file *file;
    int x, y, width, height; /* the part to show, in the file's pixels; no other may bleed in */
    bool flip_x, flip_y;
    bool smooth;                    /* else each pixel is a sharp square */
    double tile_width, tile_height; /* if above 0, it repeats at this size from x1, y1 */
    const struct boxwood_mark *cut; /* the box, circle, slope or polygon to stay in, or NULL */
    bool is_tile;                   /* of a level: leave no seam between it and its neighbours */
} boxwood_image;

/* One thing to paint. Everything is in picture pixels: the camera is applied, opacity is in the
 * colours, and labels are broken into lines that fit. Skip kinds that you do not know. */
typedef struct boxwood_mark {
    boxwood_mark_kind kind;
    boxwood_align align;
    double x1, y1, x2, y2;
    double radius, stroke_width, font_size;
    boxwood_color fill, stroke;
    const char *name;          /* of the entity, on its first mark; valid UTF-8, or NULL */
    const char *text;          /* valid UTF-8 */
    const boxwood_rect *clip;  /* the box that it must stay in, or NULL */
    double floor_y1, floor_y2; /* a slope's floor runs from x1, floor_y1 to x2, floor_y2 */
    double angle; /* radians clockwise: text about x1, y1, and an image about its box's middle */
    /* The styles of the text, which they cover exactly. NULL if it is all plain sans-serif. */
    const boxwood_span *spans;
    const boxwood_line_style *line_style; /* NULL for a solid line with butt caps and mitres */
    const boxwood_image *image;
    const double *points;        /* x and y in turn; finite, but perhaps far outside the picture */
    uint32_t point_count;        /* at least 2 */
    boxwood_direction direction; /* of the text's paragraph; `align` does not depend on it */
} boxwood_mark;

/* It belongs to the runtime and lasts until the next call that runs the scene or draws. */
typedef struct boxwood_drawing {
    double width, height; /* in pixels; whole numbers of at least 1 */
    boxwood_color background;
    const char *title; /* valid UTF-8, or NULL */
    size_t mark_count;
    boxwood_rect area;                /* what those pixels show, in the scene's coordinates */
    boxwood_rect picture;             /* where among them the scene's own picture lies */
    double paper_width, paper_height; /* in millimetres; 0 unless the scene names a paper */
} boxwood_drawing;

/* Fires the draw event and lists what is in view, from back to front. */
BOXWOOD_API boxwood_status boxwood_draw(boxwood_runtime *runtime, const boxwood_drawing **drawing);

/* How many times the scene has called scene:page. */
BOXWOOD_API size_t boxwood_page_count(const boxwood_runtime *runtime);

/* As boxwood_draw, for the page at `index`, counted from 0, and with `scale` times the pixels on a
 * side. In a scene without pages, page 0 is its picture. */
BOXWOOD_API boxwood_status boxwood_draw_page(boxwood_runtime *runtime, size_t index, double scale,
                                             const boxwood_drawing **drawing);

/* A surface to show the picture on. Start from BOXWOOD_VIEWPORT_INIT, which fits the picture to the
 * surface, in proportion and centred. */
typedef struct boxwood_viewport {
    size_t size;          /* sizeof(boxwood_viewport) */
    double width, height; /* in pixels */
    /* Then the picture is magnified about the surface's centre, and then shifted by pixels. What
     * is fixed to the screen stays as fitted. */
    double zoom, pan_x, pan_y;
    /* A scene without a size is framed as in the last boxwood_draw_in, so that it holds still. */
    bool keep_framing;
    /* Adds marks for the outlines of the bodies in view and for their latest contacts. */
    bool show_bodies;
} boxwood_viewport;

#ifdef __cplusplus
#define BOXWOOD_VIEWPORT_INIT boxwood_initial_viewport()
static inline boxwood_viewport boxwood_initial_viewport(void) {
    boxwood_viewport viewport = boxwood_viewport();
    viewport.size = sizeof viewport;
    viewport.zoom = 1;
    return viewport;
}
#else
#define BOXWOOD_VIEWPORT_INIT                                                                      \
    { .size = sizeof(boxwood_viewport), .zoom = 1 }
#endif

/* As boxwood_draw, in the pixels of that surface. */
BOXWOOD_API boxwood_status boxwood_draw_in(boxwood_runtime *runtime,
                                           const boxwood_viewport *viewport,
                                           const boxwood_drawing **drawing);

/* The mark at `index`, counted from 0, or NULL past the last. */
BOXWOOD_API const boxwood_mark *boxwood_drawing_mark(const boxwood_drawing *drawing, size_t index);

/* Entities */

/* It belongs to the runtime, and lasts until the next call on that, other than one that reads a
 * field. The functions that give one also give NULL when they fail. */
typedef struct boxwood_entity {
    const char *name; /* valid UTF-8, or NULL */
    boxwood_rect bounds;
    bool draggable;
    uint64_t id;             /* from 1, rising in the order added, and never used again */
    const char *const *tags; /* valid UTF-8; the list ends with NULL */
    const char *label;       /* valid UTF-8, or NULL */
} boxwood_entity;

/* The first entity added after the one with this id, or NULL. An id of 0 gives the very first. */
BOXWOOD_API const boxwood_entity *boxwood_next_entity(boxwood_runtime *runtime, uint64_t id);

/* As scene:find. */
BOXWOOD_API const boxwood_entity *boxwood_find_entity(boxwood_runtime *runtime, const char *name);

/* A field of the script's own, or `fallback` if it has another type or the entity has gone. A
 * string has the script's bytes, and lasts until the next call that runs the scene or draws. */
BOXWOOD_API double boxwood_entity_number(boxwood_runtime *runtime, uint64_t id, const char *field,
                                         double fallback);
BOXWOOD_API const char *boxwood_entity_string(boxwood_runtime *runtime, uint64_t id,
                                              const char *field, const char *fallback);

/* The same for a field that is true or false, which may also be a built-in one such as `visible`.
 */
BOXWOOD_API bool boxwood_entity_boolean(boxwood_runtime *runtime, uint64_t id, const char *field,
                                        bool fallback);

/* The frontmost entity at a point of the scene, or NULL. */
BOXWOOD_API const boxwood_entity *boxwood_pick(boxwood_runtime *runtime, double x, double y);

/* The same for an inspector: an entity with a body, even an invisible one, comes before the
 * decoration in front of it. */
BOXWOOD_API const boxwood_entity *boxwood_pick_body(boxwood_runtime *runtime, double x, double y);

/* Lines of "NAME\tVALUE\n" in valid UTF-8, for people to read: the entity's body, velocity and
 * contacts, and then its own fields by name. NULL if it has gone. It lasts until the next such
 * call, and no script runs. */
BOXWOOD_API const char *boxwood_entity_details(boxwood_runtime *runtime, uint64_t id);

#ifdef __cplusplus
}
#endif

#endif
