/* Where a walker is sent, so that `move` gets there to the last bit: exactly flush with boxes, and
 * just clear of any other shape. */
#include "world/navigation/chart.h"

enum {
    CLEARANCE = 8 /* in tolerances: beyond what `move` takes for touching */
};

/* Onto any side that it is at but for rounding. */
static bw_pair put_on_sides(const bw_rect *box, bw_pair at) {
    bw_pair before = at - bw_pair_load(box->min), after = bw_pair_load(box->max) - at;
    bw_pair depth = bw_pair_min(before, after);
    for (int axis = 0; axis < 2; axis++)
        if (fabs(depth[axis]) <= bw_rounding_at(at[axis]) &&
            depth[!axis] >= -bw_rounding_at(at[!axis]))
            at[axis] = (before[axis] < after[axis] ? box->min : box->max)[axis];
    return at;
}

bw_stand bw_stand_near(bw_chart *chart, bw_pair at, bw_pair outward) {
    bw_walker walker = chart->walker;
    bw_pair_store(walker.size, chart->true_size);
    double clearance = CLEARANCE * bw_tolerance_near(at);
    bw_rect spot = bw_rect_of_pairs(at - clearance, at + clearance);
    bw_pair stand = at, clear = at + bw_unit(outward) * clearance;
    bool is_by_shape = walker.is_round;
    bw_list_parts(chart, &spot, &chart->near_parts);
    /* The second pass is for boxes that it is still inside. */
    for (int pass = bw_same(outward, (bw_pair){0, 0}); pass < 2; pass++)
        for (size_t i = 0; i < chart->near_parts.count && !is_by_shape; i++) {
            const bw_part *part = &chart->near_parts.at[i];
            bw_hull hull = bw_grown_hull(&walker, part, false);
            bw_rect point = bw_rect_of_pairs(stand, stand);
            if (part->kind != BW_PART_BOX)
                is_by_shape =
                    bw_height_over_hull(&hull, at, &(bw_pair){0}) < clearance + hull.radius / 100;
            else if (pass == 0 || bw_rect_overlaps(&point, &hull.bounds))
                stand = put_on_sides(&hull.bounds, stand);
        }
    return (bw_stand){stand, is_by_shape && !bw_is_blocked(chart, clear) ? clear : stand};
}

bw_stand bw_stand_at(bw_chart *chart, uint32_t id) {
    const bw_bend *known = &chart->bends.at[id];
    if (bw_same(known->stand_size, chart->true_size))
        return known->stand;
    bw_stand stand = bw_stand_near(chart, known->at, known->normals[0] + known->normals[1]);
    chart->bends.at[id].stand = stand;
    chart->bends.at[id].stand_size = chart->status == BW_OK ? chart->true_size : (bw_pair){-1, -1};
    return stand;
}
