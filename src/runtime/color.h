/* Colours as CSS spells them. */
#ifndef BW_RUNTIME_COLOR_H
#define BW_RUNTIME_COLOR_H

#include "boxwood.h"

/* Reads a CSS name in any letter case, "none", "transparent", #rgb, #rgba, #rrggbb or #rrggbbaa.
 * Returns false, leaving `color` alone, for anything else. */
bool bw_parse_color(const char *text, size_t length, boxwood_color *color);

#endif
