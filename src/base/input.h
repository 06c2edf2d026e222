/* One thing that the player did, as recordings, the window and the runtime pass it on. */
#ifndef BW_BASE_INPUT_H
#define BW_BASE_INPUT_H

#include "boxwood.h"

#include <string.h>

typedef enum bw_input_kind {
    BW_INPUT_KEY,
    BW_INPUT_POINTER,
    BW_INPUT_AXIS,
    BW_INPUT_WHEEL,
    BW_INPUT_TEXT,
    BW_INPUT_RESIZE
} bw_input_kind;

enum {
    BW_AXIS_COUNT = 6,
    BW_TEXT_PIECE_SIZE = 32
};

/* As scripts and recordings spell them, and ended by NULL. */
#define BW_AXIS_NAMES                                                                              \
    ((const char *const[]){"left_x", "left_y", "right_x", "right_y", "left_trigger",               \
                           "right_trigger", NULL})

/* Switch over `kind` without a default, so that the compiler lists what a new kind needs. */
typedef struct bw_input_event {
    bw_input_kind kind;
    union {
        struct {
            char name[BOXWOOD_LONGEST_KEY + 1];
            bool down;
        } key;
        struct {
            boxwood_pointer_action action;
            int button;  /* 0 for a move */
            double x, y; /* in the scene's coordinates */
        } pointer;
        struct {
            int pad;   /* from 1 */
            int index; /* among BW_AXIS_NAMES */
            double value;
        } axis;
        struct {
            double x, y;
        } amount; /* how far the wheel turned, or the new size */
        char text[BW_TEXT_PIECE_SIZE];
    };
} bw_input_event;

/* As scripts and recordings spell it. */
static inline const char *bw_pointer_action_name(boxwood_pointer_action action) {
    static const char *const names[] = {"down", "up", "move"};
    return names[action];
}

/* -1 for a name that no axis has. */
static inline int bw_axis_index(const char *name) {
    int index = BW_AXIS_COUNT - 1;
    while (index >= 0 && strcmp(name, BW_AXIS_NAMES[index]) != 0)
        index--;
    return index;
}

/* Whether it says how something is held, and so may come before the first frame. */
static inline bool bw_is_held_input(const bw_input_event *event) {
    return event->kind == BW_INPUT_KEY || event->kind == BW_INPUT_AXIS;
}

#endif
