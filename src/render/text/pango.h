/* Pango takes longer to load than a small scene takes to run, so it is called through a table that
 * is filled on first use. */
#ifndef BW_RENDER_TEXT_PANGO_H
#define BW_RENDER_TEXT_PANGO_H

#include "boxwood.h"
#include "platform/command/libraries.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

// clang-format off
#define BW_PANGO_FUNCTIONS(X) \
    X(g_object_unref) \
    X(FcConfigAppFontAddFile) X(FcConfigGetFonts) X(FcPatternAddString) X(FcPatternDel) \
    X(pango_attr_family_new) X(pango_attr_foreground_new) X(pango_attr_size_new_absolute) \
    X(pango_attr_style_new) X(pango_attr_weight_new) \
    X(pango_attr_list_insert) X(pango_attr_list_new) X(pango_attr_list_unref) \
    X(pango_cairo_context_set_font_options) X(pango_cairo_font_map_new_for_font_type) \
    X(pango_cairo_glyph_string_path) X(pango_cairo_show_glyph_item) \
    X(pango_cairo_show_glyph_string) \
    X(pango_context_get_font_description) X(pango_context_set_base_dir) \
    X(pango_context_set_round_glyph_positions) \
    X(pango_fc_font_map_config_changed) X(pango_font_map_create_context) \
    X(pango_font_description_set_absolute_size) X(pango_font_description_set_family) \
    X(pango_layout_get_line_readonly) X(pango_layout_get_log_attrs_readonly) \
    X(pango_layout_get_text) X(pango_layout_new) X(pango_layout_set_attributes) \
    X(pango_layout_set_auto_dir) X(pango_layout_set_single_paragraph_mode) X(pango_layout_set_text)
// clang-format on

extern struct bw_pango_functions { BW_PANGO_FUNCTIONS(BW_FUNCTION_MEMBER) } bw_pango;

/* Text is shaped at this size in pixels, and scaled in doubles. */
#define BW_SHAPING_SIZE 128

/* Call it first. Returns NULL, or why Pango cannot be used. */
const char *bw_start_pango(void);

PangoContext *bw_pango_context(boxwood_direction direction);

enum {
    BW_FILE_FAMILY_SIZE = 32
};

/* Makes the font known by a family name of its own, so that it never stands in for an installed
 * one, and writes that name. */
void bw_open_font_file(const boxwood_file *font, char family[BW_FILE_FAMILY_SIZE]);

#endif
