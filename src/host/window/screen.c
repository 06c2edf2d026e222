/* Finds a display, and opens and sizes the window. */
#include "host/window/screen.h"

#include "host/report.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_WIDTH = 800,
    DEFAULT_HEIGHT = 500,
    LEAST_WIDTH = 400, /* room for the list of keys */
    LEAST_HEIGHT = 260
};

static const double SHARE_OF_DISPLAY = 0.9;

static void set_hints(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* The window stands beside an editor all day, so it leaves the desktop as it is. */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
}

/* Without a display, SDL falls back on drivers that show nothing. Those count only if asked for. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver(), *wanted = SDL_getenv("SDL_VIDEODRIVER");
    return (wanted && wanted[0]) || (strcmp(driver, "offscreen") != 0 &&
                                     strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0);
}

boxwood_status bw_screen_open(bw_screen *screen, const char *scene) {
    set_hints();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        char reason[256];
        SDL_snprintf(reason, sizeof reason, "there is no display (%s)", SDL_GetError());
        return bw_report_no_window(reason, scene);
    }
    if (!has_display())
        return bw_report_no_window("there is no display", scene);
    screen->window = SDL_CreateWindow(
        "Boxwood", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, DEFAULT_WIDTH, DEFAULT_HEIGHT,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window)
        screen->renderer = SDL_CreateRenderer(screen->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!screen->renderer)
        return bw_report_no_window(SDL_GetError(), scene);
    screen->painter = bw_painter_create(screen->renderer);
    if (!screen->painter)
        return bw_report(BOXWOOD_LIMIT, "out of memory");
    bw_screen_measure(screen);
    return BOXWOOD_OK;
}

void bw_screen_close(bw_screen *screen) {
    bw_painter_destroy(screen->painter);
    if (screen->renderer)
        SDL_DestroyRenderer(screen->renderer);
    if (screen->window)
        SDL_DestroyWindow(screen->window);
    SDL_Quit();
}

void bw_screen_renew_textures(bw_screen *screen) {
    bw_painter *fresh = bw_painter_create(screen->renderer);
    if (!fresh)
        return;
    bw_painter_destroy(screen->painter);
    screen->painter = fresh;
}

void bw_screen_fit(bw_screen *screen, double width, double height) {
    int display = SDL_max(SDL_GetWindowDisplayIndex(screen->window), 0);
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(display, &room) != 0)
        room = (SDL_Rect){.w = DEFAULT_WIDTH, .h = DEFAULT_HEIGHT};
    /* A small picture grows by a whole factor, which keeps its lines crisp. */
    double scale = ceil(fmin(LEAST_WIDTH / width, LEAST_HEIGHT / height));
    scale = fmin(scale, SHARE_OF_DISPLAY * fmin(room.w / width, room.h / height));
    SDL_SetWindowSize(screen->window, (int)fmax(round(width * scale), LEAST_WIDTH),
                      (int)fmax(round(height * scale), LEAST_HEIGHT));
    int centered = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(display);
    SDL_SetWindowPosition(screen->window, centered, centered);
    bw_screen_measure(screen);
}

void bw_screen_measure(bw_screen *screen) {
    int units = 1, width = 1, height = 1;
    SDL_GetWindowSize(screen->window, &units, NULL);
    SDL_GetRendererOutputSize(screen->renderer, &width, &height);
    screen->width = SDL_max(width, 1);
    screen->height = SDL_max(height, 1);
    screen->density = screen->width / SDL_max(units, 1);
}

void bw_screen_toggle_full(bw_screen *screen) {
    bool is_full = SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(screen->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    (is_full ? SDL_EnableScreenSaver : SDL_DisableScreenSaver)();
}

void bw_screen_set_title(bw_screen *screen, const char *title) {
    if (strcmp(title, SDL_GetWindowTitle(screen->window)) != 0)
        SDL_SetWindowTitle(screen->window, title);
}
