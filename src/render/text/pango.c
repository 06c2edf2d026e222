/* Loads Pango, and tells it of the fonts. */
#include "render/text/pango.h"

#include "platform/command/files.h"
#include "render/common/cache.h"
#include "render/common/fitting.h"

#include <inttypes.h>
#include <stdio.h>

struct bw_pango_functions bw_pango;

static PangoFontMap *fonts;
static PangoContext *contexts[2]; /* by direction */

static PangoContext *create_context(PangoDirection direction) {
    PangoContext *context = bw_pango.pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    bw_pango.pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    bw_pango.pango_context_set_round_glyph_positions(context, FALSE);
    bw_pango.pango_context_set_base_dir(context, direction);
    PangoFontDescription *usual = bw_pango.pango_context_get_font_description(context);
    bw_pango.pango_font_description_set_family(usual, BW_FONT_FAMILY);
    bw_pango.pango_font_description_set_absolute_size(usual, BW_SHAPING_SIZE * PANGO_SCALE);
    return context;
}

const char *bw_start_pango(void) {
    static bw_library library = {"pangocairo-1.0",
                                 .functions = BW_PANGO_FUNCTIONS(BW_FUNCTION_NAME)};
    const char *problem = bw_load_library(&library, &bw_pango);
    if (problem || fonts)
        return problem;
    fonts = bw_pango.pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    if (!fonts)
        return "this Pango was built without FreeType";
    contexts[BOXWOOD_LEFT_TO_RIGHT] = create_context(PANGO_DIRECTION_LTR);
    contexts[BOXWOOD_RIGHT_TO_LEFT] = create_context(PANGO_DIRECTION_RTL);
    return NULL;
}

PangoContext *bw_pango_context(boxwood_direction direction) {
    return contexts[direction == BOXWOOD_RIGHT_TO_LEFT];
}

static void replace(FcPattern *font, const char *property, const char *value) {
    bw_pango.FcPatternDel(font, property);
    bw_pango.FcPatternAddString(font, property, (const FcChar8 *)value);
}

static void add_font(const boxwood_file *font, const char *family) {
    char path[BW_NAMELESS_PATH_SIZE];
    FcFontSet *own = bw_pango.FcConfigGetFonts(NULL, FcSetApplication);
    int known = own ? own->nfont : 0;
    if (!bw_make_nameless_file(font->bytes, font->length, path) ||
        !bw_pango.FcConfigAppFontAddFile(NULL, (const FcChar8 *)path))
        return;
    own = bw_pango.FcConfigGetFonts(NULL, FcSetApplication);
    for (int i = known; i < own->nfont; i++) {
        replace(own->fonts[i], FC_FAMILY, family);
        replace(own->fonts[i], FC_LANG, "zxx"); /* no language, so it is the last of fallbacks */
    }
    bw_pango.pango_fc_font_map_config_changed((PangoFcFontMap *)fonts);
}

static void keep(void *value) {
    (void)value;
}

void bw_open_font_file(const boxwood_file *font, char family[BW_FILE_FAMILY_SIZE]) {
    static bw_cache opened = {SIZE_MAX, .release = keep};
    snprintf(family, BW_FILE_FAMILY_SIZE, "file-%016" PRIx64, font->id);
    if (!bw_cache_find(&opened, &font->id, sizeof font->id) &&
        bw_cache_add(&opened, &font->id, sizeof font->id, &opened, 0))
        add_font(font, family);
}
