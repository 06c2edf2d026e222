/* The SDL window and what paints on it. */
#ifndef BW_HOST_WINDOW_SCREEN_H
#define BW_HOST_WINDOW_SCREEN_H

#include "host/painter/painter.h"

#include <SDL.h>

/* Start it zeroed, and do not move it until it is closed. */
typedef struct bw_screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bw_painter *painter;
    double width, height; /* in pixels */
    double density; /* pixels to each of the units that windows and pointers are measured in */
} bw_screen;

/* The window starts hidden. Reports any failure. Close it whether or not this succeeds. */
boxwood_status bw_screen_open(bw_screen *screen, const char *scene);
void bw_screen_close(bw_screen *screen);

/* For when the graphics device has lost them. */
void bw_screen_renew_textures(bw_screen *screen);

/* Gives the window a picture's size, as far as that suits the display. */
void bw_screen_fit(bw_screen *screen, double width, double height);

/* Brings the size and density up to date. */
void bw_screen_measure(bw_screen *screen);

void bw_screen_toggle_full(bw_screen *screen);

void bw_screen_set_title(bw_screen *screen, const char *title);

#endif
