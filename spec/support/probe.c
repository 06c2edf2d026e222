/* Calls the drawing functions of boxwood.h for the specs, and prints each answer as a line of Lua.
 * Usage: probe SCENE STEP...
 *   draw                                             boxwood_draw
 *   draw_in WIDTH HEIGHT ZOOM PAN_X PAN_Y KEEP BODIES
 *   pick X Y
 *   paint RENDERER                                   the last drawing, to window.png and saved.png
 */
#include "render/images/images.h"
#include "render/render.h"
#include "render/text/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef BW_HAS_WINDOW
#include "host/painter/painter.h"
#endif

static void require(bool met, const char *complaint) {
    if (met)
        return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static void print_rect(const char *key, const boxwood_rect *rect) {
    if (rect)
        printf("%s={%.17g,%.17g,%.17g,%.17g},", key, rect->left, rect->top, rect->right,
               rect->bottom);
}

static void print_text(const char *key, const char *text) {
    if (text)
        printf("%s=[[%s]],", key, text);
}

static void print_mark(const boxwood_mark *mark) {
    static const char *const kinds[] = {"box",   "circle",  "line", "text",
                                        "slope", "polygon", "path", "image"};
    printf("{x1=%.17g,y1=%.17g,radius=%.17g,stroke_width=%.17g,font_size=%.17g,stroke='%08x',",
           mark->x1, mark->y1, mark->radius, mark->stroke_width, mark->font_size, mark->stroke);
    printf("x2=%.17g,y2=%.17g,floor_y1=%.17g,floor_y2=%.17g,", mark->x2, mark->y2, mark->floor_y1,
           mark->floor_y2);
    print_text("kind", kinds[mark->kind]);
    print_text("name", mark->name);
    print_text("text", mark->text);
    print_rect("clip", mark->clip);
    printf("points={");
    for (size_t i = 0; i < 2 * (size_t)mark->point_count; i++)
        printf("%.17g,", mark->points[i]);
    printf("},");
    printf("},");
}

static void print_drawing(const boxwood_drawing *drawing) {
    print_rect("area", &drawing->area);
    print_rect("picture", &drawing->picture);
    for (size_t i = 0; i < drawing->mark_count; i++)
        print_mark(boxwood_drawing_mark(drawing, i));
}

static void print_entity(const boxwood_entity *entity) {
    if (!entity)
        return;
    print_text("name", entity->name);
    print_rect("bounds", &entity->bounds);
    printf("draggable=%s", entity->draggable ? "true" : "false");
}

#ifdef BW_HAS_WINDOW
static bool write_to_file(void *file, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, file) == length;
}

static void save_window(SDL_Renderer *renderer, int width, int height) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    int failed = SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_ARGB8888,
                                      cairo_image_surface_get_data(image),
                                      cairo_image_surface_get_stride(image));
    require(!failed, SDL_GetError());
    cairo_surface_mark_dirty(image);
    require(!cairo_surface_write_to_png(image, "window.png"), "cannot write window.png");
    cairo_surface_destroy(image);
}

static void paint(const boxwood_drawing *drawing, const char *driver) {
    FILE *file = fopen("saved.png", "wb");
    require(file && !bw_render_png(drawing, write_to_file, file) && !fclose(file),
            "cannot write saved.png");
    int width = (int)drawing->width, height = (int)drawing->height;
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    require(!SDL_Init(SDL_INIT_VIDEO) &&
                !SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer),
            "cannot open a window");
    SDL_RendererInfo info;
    require(!SDL_GetRendererInfo(renderer, &info), "the renderer has no name");
    print_text("renderer", info.name);
    bw_painter *painter = bw_painter_create(renderer);
    require(painter, "out of memory");
    for (int frame = 0; frame < 2; frame++) { /* the second comes from the cache */
        bw_painter_draw(painter, drawing);
        bw_painter_end_frame(painter);
    }
    save_window(renderer, width, height);
    bw_painter_destroy(painter);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
#endif

static const char *next_word(char ***words) {
    require(**words, "a step lacks an argument");
    return *(*words)++;
}

static double next_number(char ***words) {
    return strtod(next_word(words), NULL);
}

static boxwood_viewport next_viewport(char ***words) {
    boxwood_viewport viewport = BOXWOOD_VIEWPORT_INIT;
    viewport.width = next_number(words);
    viewport.height = next_number(words);
    viewport.zoom = next_number(words);
    viewport.pan_x = next_number(words);
    viewport.pan_y = next_number(words);
    viewport.keep_framing = next_number(words) != 0;
    viewport.show_bodies = next_number(words) != 0;
    return viewport;
}

int main(int count, char **words) {
    require(count > 2, "usage: probe SCENE STEP...");
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.lay_out_text = bw_lay_out_text;
    options.decode_image = bw_decode_image;
    boxwood_runtime *runtime = boxwood_create(&options);
    bool started = runtime && !boxwood_load_file(runtime, words[1]) && !boxwood_start(runtime);
    require(started, boxwood_error(runtime));
    const boxwood_drawing *drawing = NULL;
    for (words += 2; *words; printf("},\n")) {
        const char *step = next_word(&words);
        printf("{");
        if (strcmp(step, "pick") == 0) {
            double x = next_number(&words), y = next_number(&words);
            print_entity(boxwood_pick(runtime, x, y));
#ifdef BW_HAS_WINDOW
        } else if (strcmp(step, "paint") == 0 && drawing) {
            paint(drawing, next_word(&words));
#endif
        } else if (strcmp(step, "draw_in") == 0) {
            boxwood_viewport viewport = next_viewport(&words);
            if (boxwood_draw_in(runtime, &viewport, &drawing) == BOXWOOD_OK)
                print_drawing(drawing);
            else
                print_text("error", boxwood_error(runtime));
        } else {
            require(strcmp(step, "draw") == 0, "unknown step");
            require(boxwood_draw(runtime, &drawing) == BOXWOOD_OK, "drawing failed");
            print_drawing(drawing);
        }
    }
    boxwood_destroy(runtime);
}
