/* Measuring text and breaking it into lines. Everything here is in pixels. */
#ifndef BW_RUNTIME_DRAWING_LABELS_H
#define BW_RUNTIME_DRAWING_LABELS_H

#include "runtime/drawing/look.h"

/* The width and height of text that breaks at its line ends alone. */
void bw_measure_text(lua_State *L, bw_text text, double font_size, double size[2]);

/* Pushes the list of lines into which a label of that width would break. */
void bw_push_wrapped(lua_State *L, bw_text whole, double font_size, double width);

/* Where the text of a figure that is not a box goes, given the pixel that it belongs to. */
bw_rect bw_place_text(lua_State *L, const bw_figure *figure, const bw_look *look,
                      const double anchor[2]);

/* Adds a mark for each line of text placed by bw_place_text. */
void bw_mark_text(lua_State *L, bw_text text, const bw_look *look, const bw_rect *place);

/* Adds the marks of a box's label, wrapped and cut to stay within it. */
void bw_mark_label(lua_State *L, const bw_style *style, const bw_look *look, const bw_rect *box);

#endif
