/* PNG, through Cairo. */
#include "render/paint.h"
#include "render/render.h"

typedef struct sink {
    boxwood_writer *write;
    void *user;
} sink;

static cairo_status_t write_to_sink(void *closure, const unsigned char *bytes, unsigned length) {
    const sink *to = closure;
    return to->write(to->user, (const char *)bytes, length) ? CAIRO_STATUS_SUCCESS
                                                            : CAIRO_STATUS_WRITE_ERROR;
}

const char *bw_render_png(const boxwood_drawing *drawing, boxwood_writer *write, void *user) {
    bool opaque = bw_alpha(drawing->background) == 0xFF;
    cairo_surface_t *surface =
        cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                   (int)drawing->width, (int)drawing->height);
    cairo_t *cairo = cairo_create(surface);
    const char *failure = bw_paint_drawing(cairo, drawing);
    cairo_destroy(cairo);
    if (!failure)
        failure = bw_cairo_failure(
            cairo_surface_write_to_png_stream(surface, write_to_sink, &(sink){write, user}));
    cairo_surface_destroy(surface);
    return failure;
}
