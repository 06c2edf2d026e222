/* Keeps a walker on the ground: up a slope, down one, and along the level to where one begins. */
#include "world/motion/mover.h"

typedef struct survey {
    bw_mover *mover;
    const double *goal;
    bool may_descend;
    double sign, tolerance;
    bw_id best;
    double best_order; /* the least is taken: the steepest rise, and last the nearest crest */
    bw_footing *footing;
} survey;

double bw_resting_y(const bw_mover *mover, const bw_obstacle *obstacle, double x) {
    bw_rect rect = bw_mover_at(mover, (double[]){x, mover->rect.min[BW_Y]});
    return bw_flush(bw_floor_under(obstacle, &rect), mover->size[BW_Y], 1);
}

void bw_slope_normal(const bw_obstacle *slope, double normal[2]) {
    double length = sqrt(1 + slope->gradient * slope->gradient);
    normal[BW_X] = slope->gradient / length;
    normal[BW_Y] = -1 / length;
}

static bool is_better(const survey *ground, bw_id id, bool level, double order) {
    if (ground->best == BW_NO_ID)
        return true;
    if (level != (ground->footing->slope == BW_NO_ID))
        return !level;
    const bw_index *index = ground->mover->motion->world->index;
    return order < ground->best_order ||
           (order == ground->best_order &&
            bw_index_rank(index, id) < bw_index_rank(index, ground->best));
}

/* The mover's x when its uphill corner is at the slope's left or right end. */
static double x_at_end(const bw_mover *mover, const bw_obstacle *slope, bool right) {
    double edge = right ? slope->rect.max[BW_X] : slope->rect.min[BW_X];
    return bw_flush(edge, mover->size[BW_X], -slope->gradient);
}

static double consider(void *user, bw_id id) {
    survey *ground = user;
    const bw_mover *mover = ground->mover;
    const bw_world *world = mover->motion->world;
    if (!(bw_body_of(world, id)->flags & BW_SLOPED) || !bw_may_block(mover, id))
        return 1;
    bw_obstacle slope = bw_obstacle_of(world, id);
    double sign = ground->sign, x = mover->rect.min[BW_X], y = mover->rect.min[BW_Y];
    double height = bw_floor_under(&slope, &mover->rect) - mover->rect.max[BW_Y];
    if (slope.gradient == 0 || fabs(height) > bw_slope_tolerance(&slope, ground->tolerance))
        return 1;
    double first = x_at_end(mover, &slope, sign < 0), last = x_at_end(mover, &slope, sign > 0);
    bool rises = 0 > slope.gradient * sign;
    bool ahead = (first - x) * sign > ground->tolerance;
    /* On a steep slope, a rest that is nothing in x is still something in y. */
    bool is_over = (last - x) * sign * bw_max(fabs(slope.gradient), 1) <= ground->tolerance / 2;
    bw_rect goal = bw_mover_at(mover, ground->goal);
    double drop = ground->goal[BW_Y] - y;
    /* At the very brink, the crest may no longer stop a drop. */
    bool stays_level = drop == 0 || (drop > 0 && (first - x) * sign <= 2 * ground->tolerance);
    bool wanted = ahead   ? !rises && stays_level && (ground->goal[BW_X] - first) * sign > 0
                  : rises ? bw_height_over_line(&slope, &goal) < 0
                          : ground->may_descend && drop >= 0;
    double order = ahead ? first * sign : slope.gradient * sign;
    if (!wanted || is_over || !is_better(ground, id, ahead, order))
        return 1;
    double end = ahead ? first : (ground->goal[BW_X] - last) * sign > 0 ? last : ground->goal[BW_X];
    ground->best = id;
    ground->best_order = order;
    *ground->footing = (bw_footing){
        ahead ? BW_NO_ID : id, slope, rises, {end, ahead ? y : bw_resting_y(mover, &slope, end)}};
    return 1;
}

bool bw_find_footing(bw_mover *mover, const double goal[2], bool may_descend, bw_footing *footing) {
    const bw_rect *rect = &mover->rect;
    if (goal[BW_X] == rect->min[BW_X])
        return false;
    survey ground = {.mover = mover,
                     .goal = goal,
                     .may_descend = may_descend,
                     .sign = goal[BW_X] > rect->min[BW_X] ? 1 : -1,
                     .tolerance = bw_tolerance(rect),
                     .footing = footing};
    bw_rect path = bw_mover_at(mover, (double[]){goal[BW_X], rect->min[BW_Y]});
    path = bw_rect_union(&path, rect);
    path.min[BW_Y] = path.max[BW_Y];
    bw_rect window = bw_rect_padded(&path, 4 * ground.tolerance);
    while (bw_mover_goes_on(mover)) { /* again for each slope that the filter turns down */
        ground.best = BW_NO_ID;
        bw_motion_note(mover->motion,
                       bw_visit_within(mover->motion->world, &window, consider, &ground));
        if (ground.best == BW_NO_ID)
            return false;
        bw_response response = bw_ask(mover, ground.best);
        if (response != BW_PASS)
            return response == BW_SLIDE;
    }
    return false;
}
