/* Each part of a file is defined once, as an image of its own, so that no viewer can let the frame
 * beside it bleed in. Every mark then refers to that. */
#include "render/images/images.h"
#include "render/svg/markup.h"

/* As a square of side 1. */
static bw_id define_part(svg *out, const boxwood_image *image) {
    bw_part_key key = bw_key_of_part(image, BW_NO_TINT);
    bw_id id;
    if (!bw_svg_define(out, "image", &key, sizeof key, &id))
        return id;
    put(out, "<defs><image");
    put_own_id(out, id);
    put(out, " width=\"1\" height=\"1\" preserveAspectRatio=\"none\" xlink:href=\"data:");
    put(out, image->file->type);
    put(out, ";base64,");
    const char *failure = bw_encode_part(image, bw_svg_put_file, out);
    out->failure = failure ? failure : out->failure;
    put(out, "\"/></defs>\n");
    return id;
}

static bw_id define_tint(svg *out, uint32_t tint) {
    bw_id id;
    if (!bw_svg_define(out, "tint", &tint, sizeof tint, &id))
        return id;
    put(out, "<filter");
    put_own_id(out, id);
    put(out, " color-interpolation-filters=\"sRGB\"><feColorMatrix values=\"");
    for (int shift = 16; shift >= 0; shift -= 8) {
        put_number(out, (tint >> shift & 0xFF) / 255.0);
        put(out, " 0 0 0 0 0 ");
    }
    put(out, "1 0\"/></filter>\n");
    return id;
}

static void put_matrix(svg *out, const char *name, const cairo_matrix_t *matrix) {
    char numbers[6 * sizeof " -1.23456789e+100"];
    snprintf(numbers, sizeof numbers, "%.9g %.9g %.9g %.9g %.9g %.9g", matrix->xx + 0.0,
             matrix->yx + 0.0, matrix->xy + 0.0, matrix->yy + 0.0, matrix->x0 + 0.0,
             matrix->y0 + 0.0);
    open_attribute(out, name);
    put(out, "matrix(");
    put(out, numbers);
    put(out, ")\"");
}

static void put_use(svg *out, bw_id part, const cairo_matrix_t *placing, bool is_smooth) {
    put(out, "<use xlink:href=\"#");
    put_id(out, part);
    put_char(out, '"');
    put_matrix(out, "transform", placing);
    if (!is_smooth)
        put(out, " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\"");
    put(out, "/>");
}

static void put_tiled(svg *out, bw_id part, const bw_image_placing *placing, bool is_smooth) {
    bw_id pattern = bw_ids_for_definition(out->ids, "tile");
    put(out, "<pattern");
    put_own_id(out, pattern);
    put(out, " patternUnits=\"userSpaceOnUse\"");
    put_extent(out, &(boxwood_rect){0, 0, placing->repeat_width, placing->repeat_height});
    put_char(out, '>');
    put_use(out, part, &placing->part, is_smooth);
    put(out, "</pattern><rect");
    put_extent(out, &(boxwood_rect){0, 0, placing->width, placing->height});
    put_matrix(out, "transform", &placing->box);
    put_reference(out, "fill", pattern);
    put(out, "/>");
}

/* Opens a group that is cut to the shape. */
static void open_cut(svg *out, bw_fitted_mark *cut) {
    bw_id id = bw_ids_for_definition(out->ids, "clip");
    cut->mark.fill = 0xFF;
    cut->mark.name = NULL;
    cut->mark.clip = NULL;
    put(out, "<clipPath");
    put_own_id(out, id);
    put_char(out, '>');
    bw_svg_put_shape(out, cut);
    put(out, "</clipPath><g");
    put_reference(out, "clip-path", id);
    put_char(out, '>');
}

void bw_svg_put_image(svg *out, const bw_fitted_mark *fitted) {
    const boxwood_mark *mark = &fitted->mark;
    bw_image_placing placing;
    if (!bw_place_image(fitted, &placing))
        return;
    bw_id part = define_part(out, mark->image), tint = {0};
    if (mark->fill >> 8 != BW_NO_TINT)
        tint = define_tint(out, mark->fill >> 8);
    bw_svg_open_element(out, "g", mark);
    if (tint.stem)
        put_reference(out, "filter", tint);
    if (bw_alpha(mark->fill) != 0xFF)
        put_attribute(out, "opacity", bw_alpha(mark->fill) / 255.0);
    put_char(out, '>');
    bw_fitted_mark cut;
    bool is_cut = bw_fit_cut(fitted, &cut);
    if (is_cut)
        open_cut(out, &cut);
    cairo_matrix_t whole;
    cairo_matrix_multiply(&whole, &placing.part, &placing.box);
    if (mark->image->tile_width > 0)
        put_tiled(out, part, &placing, mark->image->smooth);
    else
        put_use(out, part, &whole, mark->image->smooth);
    put(out, is_cut ? "</g></g>\n" : "</g>\n");
}
