/* Each line is a text element, with a tspan for each style. */
#include "base/text.h"
#include "render/svg/markup.h"

/* Under a family name of its own. */
static bw_id define_font(svg *out, const boxwood_file *font) {
    bw_id id;
    if (!bw_svg_define(out, "font", &font->id, sizeof font->id, &id))
        return id;
    put(out, "<style>@font-face{font-family:");
    put_id(out, id);
    put(out, ";src:url(data:");
    put(out, font->type);
    put(out, ";base64,");
    bw_svg_put_file(out, (const char *)font->bytes, font->length);
    put(out, ")}</style>\n");
    return id;
}

static bool is_generic(const char *family) {
    static const char *const GENERIC[] = {"serif",   "sans-serif", "monospace",
                                          "cursive", "fantasy",    "system-ui"};
    for (size_t i = 0; i < sizeof GENERIC / sizeof *GENERIC; i++)
        if (bw_same_letters(family, GENERIC[i]))
            return true;
    return false;
}

/* As a string of CSS. */
static void put_quoted(svg *out, const char *name) {
    put_char(out, '\'');
    for (; *name; name++) {
        if (*name == '\'' || *name == '\\')
            put_char(out, '\\');
        put_escaped(out, (unsigned char)*name < ' ' ? " " : name, 1);
    }
    put_char(out, '\'');
}

static void put_family(svg *out, const boxwood_span *span) {
    open_attribute(out, "font-family");
    if (span->font)
        put_id(out, define_font(out, span->font));
    else if (is_generic(span->family))
        put(out, span->family);
    else
        put_quoted(out, span->family);
    put(out, ", " BW_FONT_FAMILY "\"");
}

static void put_spans(svg *out, const boxwood_mark *mark) {
    const char *text = mark->text;
    for (const boxwood_span *span = mark->spans; span; text += span->length, span = span->next) {
        put(out, "<tspan");
        if (span->font || span->family)
            put_family(out, span);
        if (span->font_size != mark->font_size)
            put_attribute(out, "font-size", span->font_size);
        put(out, span->bold ? " font-weight=\"bold\"" : "");
        put(out, span->italic ? " font-style=\"italic\"" : "");
        put_fill(out, span->color);
        put_char(out, '>');
        put_escaped(out, text, span->length);
        put(out, "</tspan>");
    }
}

static void put_placing(svg *out, const boxwood_mark *mark) {
    put_attribute(out, "x", mark->x1);
    put_attribute(out, "y", mark->y1);
    put_attribute(out, "font-size", mark->font_size);
    bool is_reversed = mark->direction == BOXWOOD_RIGHT_TO_LEFT;
    if (is_reversed)
        put(out, " direction=\"rtl\" unicode-bidi=\"embed\"");
    if (mark->align == BOXWOOD_ALIGN_CENTER)
        put(out, " text-anchor=\"middle\"");
    else if ((mark->align == BOXWOOD_ALIGN_RIGHT) != is_reversed)
        put(out, " text-anchor=\"end\"");
    if (mark->angle != 0) {
        put(out, " transform=\"rotate(");
        put_number(out, fmod(mark->angle / BW_QUARTER_TURN, 4) * 90);
        put_char(out, ' ');
        put_pair(out, mark->x1, mark->y1);
        put(out, ")\"");
    }
}

void bw_svg_put_text(svg *out, const boxwood_mark *mark) {
    for (const boxwood_span *span = mark->spans; span; span = span->next)
        if (span->font)
            define_font(out, span->font);
    bool is_group = mark->clip && mark->angle != 0; /* or the clip would turn too */
    bw_svg_open_element(out, is_group ? "g" : "text", mark);
    put(out, is_group ? "><text" : "");
    put_placing(out, mark);
    if (!mark->spans)
        put_fill(out, mark->fill);
    /* Browsers do not inherit this from the root. */
    if (strpbrk(mark->text, " \t"))
        put(out, " xml:space=\"preserve\"");
    put_char(out, '>');
    if (mark->spans)
        put_spans(out, mark);
    else
        put_escaped(out, mark->text, SIZE_MAX);
    put(out, is_group ? "</text></g>\n" : "</text>\n");
}
