/* A few lines of text on a plate, for what the window itself has to say. */
#ifndef BW_HOST_WINDOW_PANEL_H
#define BW_HOST_WINDOW_PANEL_H

#include "host/window/screen.h"

enum {
    BW_PANEL_LINES = 48,
    BW_PANEL_LINE_SIZE = 512
};

typedef struct bw_panel_line {
    char text[BW_PANEL_LINE_SIZE];
    const char *label; /* stands in a column before the text, or NULL */
    boxwood_color color;
} bw_panel_line;

/* Start it zeroed but for the screen. Sizes are in pixels. */
typedef struct bw_panel {
    bw_screen *screen;
    bw_panel_line lines[BW_PANEL_LINES];
    int count;
    double label_width, text_width;
} bw_panel;

/* Takes any bytes, and wraps them to the window. Lines past the window's height are left out. */
void bw_panel_add(bw_panel *panel, const char *label, const char *text, boxwood_color color);

/* Each share says where the panel stands in the room that it leaves, from 0 to 1. */
void bw_panel_paint(const bw_panel *panel, double x_share, double y_share, boxwood_color plate);

/* Paints it next to a point, on a side that has room. */
void bw_panel_paint_beside(const bw_panel *panel, double x, double y, boxwood_color plate);

#endif
