/* Where an entity's share of a layer's art lies. */
#include "scene/art.h"

const bw_tile *bw_tile_of(const bw_art_share *share) {
    static const bw_tile blank = {0};
    const bw_art *art = share->art;
    return share->span[BW_X] == 0
               ? &blank
               : &art->tiles[art->cells ? art->cells[share->first] : share->first];
}

/* From its first cell to its last. */
static bw_pair stretch_of(const bw_art_share *share) {
    return bw_pair_load(share->art->step) * ((bw_pair){share->span[BW_X], share->span[BW_Y]} - 1.0);
}

bw_pair bw_art_corner(const bw_art_share *share, const bw_shape *shape) {
    bw_rect bounds = bw_front_bounds(shape);
    return bw_middle(&bounds) - bw_pair_load(bw_tile_of(share)->home) - stretch_of(share) / 2.0;
}

bw_rect bw_art_extent(const bw_art_share *share, const bw_shape *shape) {
    bw_rect bounds = bw_front_bounds(shape);
    if (share->span[BW_X] == 0)
        return bounds;
    bool is_one_cell = share->span[BW_X] == 1 && share->span[BW_Y] == 1;
    const bw_rect *each = is_one_cell ? &bw_tile_of(share)->extent : &share->art->extent;
    bw_pair corner = bw_art_corner(share, shape);
    bw_rect extent = bw_rect_of_pairs(corner + bw_pair_load(each->min),
                                      corner + stretch_of(share) + bw_pair_load(each->max));
    return bw_rect_union(&extent, &bounds);
}
