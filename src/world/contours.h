/* The shapes of bodies that are no boxes. The index knows such a body by its bounds, and its shape
 * goes wherever they do. */
#ifndef BW_WORLD_CONTOURS_H
#define BW_WORLD_CONTOURS_H

#include "world/state.h"

/* It never changes, so copies of a world share it. Any outline follows it in its block. */
struct bw_contour {
    size_t holders, bytes;
    double origin[2]; /* the corner of the shape's bounds */
    bw_shape shape;
};

/* Makes the contour for a placement, or NULL for a box, and room to give it to that id. */
bw_status bw_prepare_contour(bw_world *world, bw_id id, const bw_placement *placement,
                             bw_contour **made);
/* Takes it over, in place of the body's own. */
void bw_assign_contour(bw_world *world, bw_id id, bw_contour *contour);
void bw_let_go_contour(const bw_context *context, bw_contour *contour);

/* The body with its bounds at `rect`. A slope is a polygon, if `with_slope`. */
bw_chain bw_chain_at(const bw_world *world, bw_id id, const bw_rect *rect, bool with_slope);

#endif
