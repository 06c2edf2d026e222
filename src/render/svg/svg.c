/* SVG, written directly so that names stay ids and text stays text. */
#include "render/images/images.h"
#include "render/render.h"
#include "render/svg/markup.h"

#include <stdlib.h>

static const char *put_mark(void *user, const boxwood_mark *mark) {
    svg *out = user;
    bw_fitted_mark fitted;
    if (!bw_fit_mark(mark, &out->view, &fitted))
        return out->failure;
    if (mark->kind == BOXWOOD_MARK_TEXT)
        bw_svg_put_text(out, &fitted.mark);
    else if (mark->kind == BOXWOOD_MARK_IMAGE)
        bw_svg_put_image(out, &fitted);
    else
        bw_svg_put_shape(out, &fitted);
    return out->failure;
}

static bool has_images(const boxwood_drawing *drawing) {
    for (size_t i = 0; i < drawing->mark_count; i++)
        if (boxwood_drawing_mark(drawing, i)->image)
            return true;
    return false;
}

static void put_side(svg *out, const char *name, double pixels, double millimetres) {
    open_attribute(out, name);
    put_number(out, millimetres > 0 ? millimetres : pixels);
    put(out, millimetres > 0 ? "mm\"" : "\"");
}

static void put_opening(svg *out, const boxwood_drawing *drawing) {
    put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    put(out, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
    if (has_images(drawing))
        put(out, " xmlns:xlink=\"http://www.w3.org/1999/xlink\"");
    put_side(out, "width", drawing->width, drawing->paper_width);
    put_side(out, "height", drawing->height, drawing->paper_height);
    put(out, " viewBox=\"0 0 ");
    put_pair(out, drawing->width, drawing->height);
    put(out, "\" font-family=\"" BW_FONT_FAMILY "\">\n");
    if (drawing->title) {
        put(out, "<title>");
        put_escaped(out, drawing->title, SIZE_MAX);
        put(out, "</title>\n");
    }
    if (bw_alpha(drawing->background)) {
        put(out, "<rect width=\"100%\" height=\"100%\"");
        put_fill(out, drawing->background);
        put(out, "/>\n");
    }
}

const char *bw_render_svg(const boxwood_drawing *drawing, boxwood_writer *write, void *user) {
    svg out = {.write = write,
               .user = user,
               .view = {0, 0, drawing->width, drawing->height},
               .ids = bw_ids_create(drawing),
               .defined = {SIZE_MAX, .release = free}};
    if (!out.ids)
        return "out of memory";
    put_opening(&out, drawing);
    out.failure = out.failure ? out.failure : bw_take_seamless_marks(drawing, put_mark, &out);
    put(&out, "</svg>\n");
    flush(&out);
    bw_ids_destroy(out.ids);
    bw_cache_clear(&out.defined);
    return out.failure;
}
