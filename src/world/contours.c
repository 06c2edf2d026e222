/* Keeps the shapes of bodies, and gives them back where they are now. */
#include "world/contours.h"

#include "world/nearby.h"

bw_placement bw_placement_of_shape(const bw_shape *shape) {
    if (bw_as_box(shape))
        return bw_placement_of_box(&shape->box);
    bw_box bounds = bw_shape_bounds(shape);
    bw_placement placement = bw_placement_of_box(&bounds);
    placement.shape = shape;
    if (shape->kind == BW_SHAPE_CIRCLE)
        placement.size[BW_X] = placement.size[BW_Y] = 2 * shape->circle.radius;
    return placement;
}

bw_status bw_prepare_contour(bw_world *world, bw_id id, const bw_placement *placement,
                             bw_contour **made) {
    const bw_shape *shape = placement->shape;
    *made = NULL;
    if (!shape)
        return BW_OK;
    if (!BW_RESERVE(&world->context, world->contours.at, world->contours.capacity, id + 1))
        return BW_NO_MEMORY;
    while (world->contours.count <= id)
        world->contours.at[world->contours.count++].contour = NULL;
    const bw_outline *outline = bw_has_outline(shape) ? shape->outline : NULL;
    size_t extra = outline ? bw_outline_size(outline->count, outline->closed) : 0;
    bw_contour *contour = *made = bw_allocate(&world->context, sizeof *contour + extra, 1);
    if (!contour)
        return BW_NO_MEMORY;
    *contour = (bw_contour){
        1, sizeof *contour + extra, {placement->rect.min[BW_X], placement->rect.min[BW_Y]}, *shape};
    if (outline)
        contour->shape.outline = memcpy(contour + 1, outline, extra);
    return BW_OK;
}

void bw_let_go_contour(const bw_context *context, bw_contour *contour) {
    if (contour && --contour->holders == 0)
        bw_release(context, contour, contour->bytes, 1);
}

void bw_assign_contour(bw_world *world, bw_id id, bw_contour *contour) {
    bw_body *body = bw_body_of(world, id);
    world->shape_count += (contour != NULL) - (body->build != BW_BOXY);
    body->build = !contour                                 ? BW_BOXY
                  : contour->shape.kind == BW_SHAPE_CIRCLE ? BW_ROUND
                                                           : BW_ANGULAR;
    if (id < world->contours.count) {
        bw_let_go_contour(&world->context, world->contours.at[id].contour);
        world->contours.at[id].contour = contour;
    }
}

bool bw_world_is_shaped(const bw_world *world, bw_id id) {
    return bw_body_of(world, id)->build != BW_BOXY;
}

bw_shape bw_world_shape(const bw_world *world, bw_id id) {
    const bw_rect *rect = bw_index_rect(world->index, id);
    if (!bw_world_is_shaped(world, id))
        return bw_shape_of_rect(rect);
    const bw_contour *contour = world->contours.at[id].contour;
    bw_shape shape = contour->shape;
    double shift[2];
    bw_pair_store(shift, bw_pair_load(rect->min) - bw_pair_load(contour->origin));
    if (shift[BW_X] == 0 && shift[BW_Y] == 0)
        return shape;
    if (shape.kind == BW_SHAPE_CIRCLE)
        bw_pair_store(shape.circle.center, bw_pair_load(rect->min) + shape.circle.radius);
    else
        bw_shape_shift(&shape, shift);
    return shape;
}

static bw_chain chain_of_slope(const bw_obstacle *slope) {
    const bw_rect *rect = &slope->rect;
    bw_chain chain = bw_chain_of_rect(rect);
    if (slope->gradient == 0 || !chain.closed)
        return chain;
    chain.few[0][BW_Y] = slope->floor[0];
    chain.few[1][BW_Y] = slope->floor[1];
    if (slope->floor[1] == rect->max[BW_Y]) /* a ramp's tip is one corner, not two */
        chain.few[2] = chain.few[3];
    chain.count -= bw_max(slope->floor[0], slope->floor[1]) == rect->max[BW_Y];
    return chain;
}

bw_chain bw_chain_at(const bw_world *world, bw_id id, const bw_rect *rect, bool with_slope) {
    const bw_body *body = bw_body_of(world, id);
    switch ((bw_build)body->build) {
    case BW_BOXY:
        break;
    case BW_ROUND:
        return bw_chain_of_disc(bw_pair_load(rect->min) + body->size[BW_X] / 2,
                                body->size[BW_X] / 2);
    case BW_ANGULAR: {
        const bw_contour *contour = world->contours.at[id].contour;
        bw_chain chain = bw_chain_of(&contour->shape);
        chain.offset += bw_pair_load(rect->min) - bw_pair_load(contour->origin);
        return chain;
    }
    }
    if (!with_slope || !(body->flags & BW_SLOPED))
        return bw_chain_of_rect(rect);
    bw_obstacle slope = bw_obstacle_at(world, id, rect);
    return chain_of_slope(&slope);
}

bw_chain bw_world_chain(const bw_world *world, bw_id id, bool with_slope) {
    return bw_chain_at(world, id, bw_index_rect(world->index, id), with_slope);
}
