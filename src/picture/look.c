/* Default styles, chosen to be legible on whatever lies behind. */
#include "picture/look.h"

static const boxwood_color dark_ink = 0x1F2937FF, light_ink = 0xFFFFFFFF;
static const boxwood_color box_fill = 0x3B82F626, box_stroke = 0x3B82F6FF;
static const double line_pixels = 1.5;

static double channel(boxwood_color color, int shift) {
    return (color >> shift & 0xFF) / 255.0;
}

/* The ink that contrasts more with `fill` over `background` over white. */
static boxwood_color ink_on(boxwood_color fill, boxwood_color background) {
    static const double weights[] = {0.0722, 0.7152, 0.2126}; /* blue, green, red */
    static const double even_contrast = 0.25;
    double luminance = 0;
    for (int i = 0; i < 3; i++) {
        int shift = 8 * (i + 1);
        double value = 1 + (channel(background, shift) - 1) * channel(background, 0);
        value += (channel(fill, shift) - value) * channel(fill, 0);
        luminance += weights[i] * value * value; /* near enough to sRGB's curve */
    }
    return luminance > even_contrast ? dark_ink : light_ink;
}

/* Giving one of fill and stroke something that shows turns the other's default off. A Stroke
 * without a colour is in ink. */
static void choose_paint(bw_look *look, const bw_style *style, bw_form form,
                         boxwood_color background) {
    bool filled = bw_is_given(style, BW_FIELD_FILL), stroked = bw_is_given(style, BW_FIELD_STROKE);
    bool is_area = form == BW_AREA, lacks_color = style->line && !style->line->has_color;
    look->fill = style->fill;
    look->stroke = lacks_color ? ink_on(0, background) : style->stroke;
    if (form == BW_STROKE) {
        if (!stroked || lacks_color)
            look->stroke = filled && !style->sprite ? style->fill : ink_on(0, background);
        look->fill = 0;
        return;
    }
    if (!filled && !(look->stroke & 0xFF))
        look->fill = is_area ? box_fill : ink_on(0, background);
    if (!stroked && is_area && !(style->fill & 0xFF) && !style->sprite)
        look->stroke = box_stroke;
    else if (!stroked && bw_is_given(style, BW_FIELD_STROKE_WIDTH))
        look->stroke = ink_on(0, background);
}

static boxwood_color text_color_of(const bw_figure *figure, boxwood_color fill,
                                   boxwood_color background) {
    const bw_style *style = figure->style;
    if (bw_is_given(style, BW_FIELD_TEXT_COLOR))
        return style->text_color;
    if (figure->is_text && bw_is_given(style, BW_FIELD_FILL))
        return style->fill;
    return ink_on(bw_shape_form(figure->shape) == BW_AREA ? fill : 0, background);
}

static double size_of(const bw_style *style, bw_field field, double scaled, double fallback) {
    return bw_is_given(style, field) ? bw_pixel_size(scaled) : fallback;
}

void bw_choose_look(bw_look *look, const bw_figure *figure, double scale,
                    boxwood_color background) {
    const bw_style *style = figure->style;
    bw_form form = bw_shape_form(figure->shape);
    *look = (bw_look){
        .stroke_width = size_of(style, BW_FIELD_STROKE_WIDTH, style->stroke_width * scale,
                                form == BW_STROKE ? line_pixels : 1),
        .radius = size_of(style, BW_FIELD_RADIUS, style->radius * scale,
                          form == BW_DOT ? BW_POINT_PIXELS : 0),
        .font_size = size_of(style, BW_FIELD_FONT_SIZE, style->font_size * scale, BW_FONT_PIXELS),
        .scale = scale,
        .opacity = style->opacity,
        .line = style->line,
        .align = style->align,
    };
    if (!bw_is_given(style, BW_FIELD_ALIGN) && form == BW_AREA)
        look->align = BOXWOOD_ALIGN_CENTER;
    choose_paint(look, style, form, background);
    look->fill = bw_faded(look->fill, style->opacity);
    look->stroke = look->stroke_width > 0 ? bw_faded(look->stroke, style->opacity) : 0;
    if (!(look->stroke & 0xFF))
        look->stroke_width = 0;
    /* Where a unit is a metre, lines are far thinner than one, and their heads must be too. */
    double zoom = bw_min(scale, bw_max(look->stroke_width, 1));
    if (style->line)
        look->head_length =
            BW_HEAD_WIDTHS * look->stroke_width +
            size_of(style, BW_FIELD_STROKE_WIDTH, BW_HEAD_EXTRA * zoom, BW_HEAD_EXTRA);
    if (style->label.bytes)
        look->text_color = bw_faded(text_color_of(figure, look->fill, background), style->opacity);
}

void bw_make_slope(boxwood_mark *mark, const bw_figure *figure) {
    mark->kind = BOXWOOD_MARK_SLOPE;
    mark->radius = 0;
    mark->floor_y1 = mark->y1 * (1 - figure->dip[0]) + mark->y2 * figure->dip[0];
    mark->floor_y2 = mark->y1 * (1 - figure->dip[1]) + mark->y2 * figure->dip[1];
}
