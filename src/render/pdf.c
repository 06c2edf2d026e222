/* PDF, through Cairo. A page with a side over the format's limit is written at half its size, with
 * a UserUnit of 2. Cairo has no call for that, so it is put into the finished bytes. */
#include "render/leak_suppressions.h"
#include "render/paint.h"
#include "render/render.h"
#include "render/text/text.h"

#include <cairo-pdf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double LONGEST_SIDE = 14400;

struct bw_pdf {
    cairo_surface_t *surface;
    char *bytes;
    size_t length, capacity;
    bool *is_halved; /* for each page */
    size_t page_count;
};

static cairo_status_t keep_bytes(void *closure, const unsigned char *bytes, unsigned length) {
    bw_pdf *pdf = closure;
    if (pdf->length + length > pdf->capacity) {
        char *grown = realloc(pdf->bytes, 2 * (pdf->length + length));
        if (!grown)
            return CAIRO_STATUS_NO_MEMORY;
        pdf->bytes = grown;
        pdf->capacity = 2 * (pdf->length + length);
    }
    if (length > 0)
        memcpy(pdf->bytes + pdf->length, bytes, length);
    pdf->length += length;
    return CAIRO_STATUS_SUCCESS;
}

static bool is_too_large(const boxwood_drawing *drawing) {
    return fmax(drawing->width, drawing->height) > LONGEST_SIDE;
}

static bw_pdf *create(const boxwood_drawing *first) {
    bw_pdf *pdf = calloc(1, sizeof *pdf);
    size_t title_size = first->title ? strlen(first->title) + 1 : 1;
    char *title = calloc(title_size, 1);
    if (pdf && title) {
        pdf->surface = cairo_pdf_surface_create_for_stream(keep_bytes, pdf, 1, 1);
        /* Later versions of Cairo would compress the place where UserUnit goes. */
        if (is_too_large(first) && cairo_version() >= CAIRO_VERSION_ENCODE(1, 17, 0))
            cairo_pdf_surface_restrict_to_version(pdf->surface, CAIRO_PDF_VERSION_1_4);
        /* An empty date is left out, so that each run gives the same bytes. */
        cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
        bw_copy_for_cairo(first->title, title_size - 1, title);
        if (first->title)
            cairo_pdf_surface_set_metadata(pdf->surface, CAIRO_PDF_METADATA_TITLE, title);
    }
    free(title);
    return pdf;
}

const char *bw_pdf_add_page(bw_pdf **made, const boxwood_drawing *drawing) {
    bw_pdf *pdf = *made ? *made : (*made = create(drawing));
    bool *is_halved = pdf && pdf->surface ? realloc(pdf->is_halved, pdf->page_count + 1) : NULL;
    if (!is_halved)
        return "out of memory";
    pdf->is_halved = is_halved;
    is_halved[pdf->page_count++] = is_too_large(drawing);
    double scale = is_too_large(drawing) ? 0.5 : 1;
    cairo_pdf_surface_set_size(pdf->surface, drawing->width * scale, drawing->height * scale);
    cairo_t *cairo = cairo_create(pdf->surface);
    cairo_scale(cairo, scale, scale);
    const char *failure = bw_paint_drawing(cairo, drawing);
    cairo_show_page(cairo);
    cairo_destroy(cairo);
    return failure;
}

/* Where the words next stand, or the length if they do not. */
static size_t find(const bw_pdf *pdf, size_t at, const char *words) {
    for (size_t length = strlen(words); at + length <= pdf->length; at++)
        if (pdf->bytes[at] == *words && memcmp(pdf->bytes + at, words, length) == 0)
            return at;
    return pdf->length;
}

/* It takes the place of an optional entry, so that no offset in the file changes. */
static bool put_user_units(bw_pdf *pdf) {
    static const char WAS[] = "/Group <<\n      /Type /Group",
                      IS[] = "/UserUnit 2\n   /Group <<    ";
    _Static_assert(sizeof WAS == sizeof IS, "no byte may move");
    for (size_t page = 0, at = 0; page < pdf->page_count; page++) {
        if (!pdf->is_halved[page])
            continue;
        char opening[64];
        snprintf(opening, sizeof opening, "<< /Type /Page %% %zu\n", page + 1);
        at = find(pdf, find(pdf, at, opening), WAS);
        if (at == pdf->length)
            return false;
        memcpy(pdf->bytes + at, IS, sizeof IS - 1);
        pdf->bytes[strlen("%PDF-1.")] = '7';
    }
    return true;
}

const char *bw_pdf_write(bw_pdf *pdf, boxwood_writer *write, void *user) {
    bw_excuse_leaks(true); /* Cairo 1.16 loses an array when it embeds a CJK font */
    cairo_surface_finish(pdf->surface);
    bw_excuse_leaks(false);
    const char *failure = bw_cairo_failure(cairo_surface_status(pdf->surface));
    if (failure)
        return failure;
    if (!put_user_units(pdf))
        return "this version of Cairo cannot write a page over 14,400 points after a smaller one";
    return write(user, pdf->bytes, pdf->length) ? NULL : "the writer failed";
}

void bw_pdf_destroy(bw_pdf *pdf) {
    if (!pdf)
        return;
    cairo_surface_destroy(pdf->surface);
    free(pdf->bytes);
    free(pdf->is_halved);
    free(pdf);
}
