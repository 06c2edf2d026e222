/* Marks that go through points: polygons, paths and arrowheads. Everything here is in pixels. */
#ifndef BW_PICTURE_OUTLINES_H
#define BW_PICTURE_OUTLINES_H

#include "picture/labels.h"

/* Makes a polygon's or a path's points the picture's `corners`, rounded by the look's radius. */
void bw_trace_outline(bw_picture *picture, const bw_shape *shape, const bw_view *view,
                      double radius);

/* Gives the mark those corners. */
void bw_store_corners(bw_picture *picture, boxwood_mark *mark);

/* Marks the corners as an open line, with its arrowheads. It may change them. */
void bw_mark_path(bw_picture *picture, const bw_look *look, double dash_offset);

/* NULL if the look's line is plain. */
const boxwood_line_style *bw_store_line_style(bw_picture *picture, const bw_look *look,
                                              boxwood_join usual_join, double dash_offset);

/* Where the label of a shape without an area belongs: halfway along it. */
bw_anchor bw_find_anchor(const bw_shape *shape, const bw_view *view);

#endif
