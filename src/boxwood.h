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
    /* The width of one line of valid UTF-8. Default: an estimate. */
    double (*measure_text)(void *user, const char *text, double font_size);
    /* scene.args; the strings are copied. */
    const char *const *args;
    size_t arg_count;
    /* Gives the scene script all of Lua's standard library. */
    bool trust;
} boxwood_options;

#define BOXWOOD_OPTIONS_INIT                                                                       \
    { .size = sizeof(boxwood_options) }

typedef struct boxwood_runtime boxwood_runtime;

/* NULL when out of memory. `options` may be NULL. */
BOXWOOD_API boxwood_runtime *boxwood_create(const boxwood_options *options);
BOXWOOD_API void boxwood_destroy(boxwood_runtime *runtime);

/* Why the latest call failed, with file, line and traceback where a script was at fault. */
BOXWOOD_API const char *boxwood_error(const boxwood_runtime *runtime);

/* Runs a scene script, or opens a saved scene if the path ends in .json. */
BOXWOOD_API boxwood_status boxwood_load_file(boxwood_runtime *runtime, const char *path);

/* The same from memory. `path` names it in messages and gives its folder and its kind. */
BOXWOOD_API boxwood_status boxwood_load_text(boxwood_runtime *runtime, const char *path,
                                             const char *bytes, size_t length);

/* Fires the start event. Call it once, after loading. */
BOXWOOD_API boxwood_status boxwood_start(boxwood_runtime *runtime);

/* Writes the scene as JSON, in pieces. */
BOXWOOD_API boxwood_status boxwood_write_json(boxwood_runtime *runtime, boxwood_writer *write,
                                              void *user);

/* Drawing */

typedef struct boxwood_rect {
    double left, top, right, bottom;
} boxwood_rect;

/* 0xRRGGBBAA, not premultiplied. With an alpha of 0 nothing is painted. */
typedef uint32_t boxwood_color;

typedef enum boxwood_mark_kind {
    BOXWOOD_MARK_BOX,    /* from x1, y1 to x2, y2, with corners rounded by `radius` */
    BOXWOOD_MARK_CIRCLE, /* about x1, y1 */
    BOXWOOD_MARK_LINE,   /* from x1, y1 to x2, y2, in the stroke colour */
    BOXWOOD_MARK_TEXT    /* one line in the fill colour; x1, y1 is on its baseline */
} boxwood_mark_kind;

/* Which part of a line of text is at x1. */
typedef enum boxwood_align {
    BOXWOOD_ALIGN_LEFT,
    BOXWOOD_ALIGN_CENTER,
    BOXWOOD_ALIGN_RIGHT
} boxwood_align;

/* One thing to paint. Everything is in picture pixels: the camera is applied, opacity is in the
 * colours, and labels are broken into lines that fit. Skip kinds that you do not know. */
typedef struct boxwood_mark {
    boxwood_mark_kind kind;
    boxwood_align align;
    double x1, y1, x2, y2;
    double radius, stroke_width, font_size;
    boxwood_color fill, stroke;
    const char *name;         /* of the entity, on its first mark; valid UTF-8, or NULL */
    const char *text;         /* valid UTF-8 */
    const boxwood_rect *clip; /* the box that a label must stay in, or NULL */
} boxwood_mark;

/* It belongs to the runtime and lasts until the next call that runs the scene or draws. */
typedef struct boxwood_drawing {
    double width, height; /* in pixels; whole numbers of at least 1 */
    boxwood_color background;
    const char *title; /* valid UTF-8, or NULL */
    size_t mark_count;
} boxwood_drawing;

/* Fires the draw event and lists what is in view, from back to front. */
BOXWOOD_API boxwood_status boxwood_draw(boxwood_runtime *runtime, const boxwood_drawing **drawing);

/* The mark at `index`, counted from 0, or NULL past the last. */
BOXWOOD_API const boxwood_mark *boxwood_drawing_mark(const boxwood_drawing *drawing, size_t index);

#ifdef __cplusplus
}
#endif

#endif
