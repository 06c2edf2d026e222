/* PNG and PDF, through Cairo. */
#include "render/paint.h"
#include "render/render.h"

#include <cairo-pdf.h>
#include <stdlib.h>

typedef struct sink {
    boxwood_writer *write;
    void *user;
} sink;

static cairo_status_t write_to_sink(void *closure, const unsigned char *bytes, unsigned length) {
    const sink *to = closure;
    return to->write(to->user, (const char *)bytes, length) ? CAIRO_STATUS_SUCCESS
                                                            : CAIRO_STATUS_WRITE_ERROR;
}

static const char *failure_of(cairo_status_t status) {
    return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}

const char *bw_render_png(const boxwood_drawing *drawing, boxwood_writer *write, void *user) {
    bool opaque = bw_alpha(drawing->background) == 0xFF;
    cairo_surface_t *surface =
        cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32,
                                   (int)drawing->width, (int)drawing->height);
    cairo_status_t status = bw_paint_drawing(surface, drawing);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, write_to_sink, &(sink){write, user});
    cairo_surface_destroy(surface);
    return failure_of(status);
}

static cairo_status_t describe_pdf(cairo_surface_t *surface, const char *title) {
    /* An empty date is left out, so that each run gives the same bytes. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
    if (!title)
        return CAIRO_STATUS_SUCCESS;
    char *accepted = bw_text_for_cairo(title);
    if (!accepted)
        return CAIRO_STATUS_NO_MEMORY;
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, accepted);
    free(accepted);
    return CAIRO_STATUS_SUCCESS;
}

const char *bw_render_pdf(const boxwood_drawing *drawing, boxwood_writer *write, void *user) {
    sink to = {write, user};
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(write_to_sink, &to, drawing->width, drawing->height);
    cairo_status_t status = describe_pdf(surface, drawing->title);
    if (status == CAIRO_STATUS_SUCCESS)
        status = bw_paint_drawing(surface, drawing);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return failure_of(status);
}
