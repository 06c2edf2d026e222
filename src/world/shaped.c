/* Bodies become chains here, and the world's tolerance becomes their rounding. */
#include "world/shaped.h"

#include "geometry/escape.h"
#include "geometry/meeting.h"
#include "world/contours.h"
#include "world/nearby.h"

/* In tolerances. A box without thickness gets a radius, or it would slip between two polygons. */
static const double INSIDE = 1.25, TOUCHING = 2, THIN_RADIUS = 1.5;
static const double COS_50_DEGREES = 0.64278760968653932;
static const double SAME_ANGLE = 1e-9; /* between cosines */

static bw_chain obstacle_chain(const bw_obstacle *obstacle) {
    return bw_chain_at(obstacle->world, obstacle->id, &obstacle->rect, true);
}

static bw_chain mover_chain(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance) {
    bw_chain chain = obstacle->mover == BW_NO_ID
                         ? bw_chain_of_rect(rect)
                         : bw_chain_at(obstacle->world, obstacle->mover, rect, false);
    if (bw_min(rect->max[BW_X] - rect->min[BW_X], rect->max[BW_Y] - rect->min[BW_Y]) <=
        2 * tolerance)
        chain.radius = bw_max(chain.radius, THIN_RADIUS * tolerance);
    return chain;
}

bw_pair bw_up_for(const bw_world *world, bw_id id) {
    double scale = bw_traits_of(world, id)->gravity_scale;
    return bw_unit(bw_pair_load(world->gravity)) * (scale > 0 ? -1.0 : scale < 0 ? 1.0 : 0.0);
}

bool bw_is_floor(const bw_world *world, bw_id mover, bw_id id, bw_pair normal) {
    double limit = bw_traits_of(world, mover)->max_slope,
           level = bw_dot(normal, bw_up_for(world, mover));
    bool is_ramp = bw_body_of(world, id)->flags & BW_SLOPED;
    return level > 1000 * SAME_ANGLE && level + SAME_ANGLE >= (limit >= 0 ? cos(limit)
                                                               : is_ramp  ? 0
                                                                          : COS_50_DEGREES);
}

bool bw_is_too_steep(const bw_world *world, bw_id mover, bw_id id) {
    if (!(bw_body_of(world, mover)->flags & BW_LIMITS_SLOPE) ||
        !(bw_body_of(world, id)->flags & BW_SLOPED) || bw_up_for(world, mover)[BW_Y] >= 0)
        return false;
    bw_obstacle slope = bw_obstacle_of(world, id);
    double normal[2];
    bw_slope_normal(&slope, normal);
    return !bw_is_floor(world, mover, id, bw_pair_load(normal));
}

bool bw_sweep_shaped(const bw_leg *leg, const bw_obstacle *obstacle, bw_hit *hit) {
    double tolerance = bw_pair_tolerance(obstacle, leg->tolerance);
    bw_rect swept = bw_rect_union(&leg->from, &leg->to);
    swept = bw_inflated(&swept, TOUCHING * tolerance);
    if (!bw_rect_intersects(&swept, &obstacle->rect))
        return false;
    bw_chain mover = mover_chain(&leg->from, obstacle, tolerance), other = obstacle_chain(obstacle);
    bw_pair travel = bw_pair_load(leg->travel);
    /* A one-way bears what comes down on it, and what walks into its gentler faces. */
    double least_rise = !obstacle->one_way ? -INFINITY : travel[BW_Y] > 0 ? 1000 * SAME_ANGLE : 0.5;
    bw_impact impact = bw_first_intrusion(&mover, travel, &other, tolerance / 2, least_rise);
    if (isinf(impact.t))
        return false;
    bw_pair normal = bw_pair_load(impact.normal.at);
    double approach = -bw_dot(normal, travel);
    /* To keep all of the clearance from a face met at a flat angle, it would stop short of it. */
    double early = bw_clearance(normal, tolerance) / bw_max(approach, bw_length(travel) / 4);
    hit->t = bw_max(impact.t - early, 0);
    hit->kind = BW_HIT_SHAPE;
    hit->axis = fabs(normal[BW_Y]) >= fabs(normal[BW_X]);
    bw_pair_store(hit->face, normal);
    return true;
}

static bw_chain shrunk_box(const bw_rect *rect, double depth) {
    bw_pair middle = bw_middle(rect);
    bw_rect core = bw_rect_of_pairs(bw_pair_min(bw_pair_load(rect->min) + depth, middle),
                                    bw_pair_max(bw_pair_load(rect->max) - depth, middle));
    return bw_chain_of_rect(&core);
}

bool bw_penetrates_shaped(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance) {
    if (!bw_rect_intersects(rect, &obstacle->rect))
        return false;
    const bw_world *world = obstacle->world;
    double depth = INSIDE * bw_pair_tolerance(obstacle, tolerance);
    bool is_box = obstacle->mover == BW_NO_ID || !bw_world_is_shaped(world, obstacle->mover);
    bw_chain mover =
        is_box ? shrunk_box(rect, depth) : bw_chain_at(world, obstacle->mover, rect, false);
    bw_chain other = obstacle_chain(obstacle), *round = mover.radius > depth ? &mover : &other;
    bw_effort effort = {0};
    if (is_box)
        return bw_overlaps(&effort, &mover, &other);
    if (round->radius > depth) {
        round->radius -= depth;
        return bw_overlaps(&effort, &mover, &other);
    }
    for (int corner = 0; corner < 4; corner++) { /* a polygon cannot be shrunk, so it is nudged */
        bw_chain nudged = bw_chain_moved(
            &mover, (bw_pair){corner & 1 ? depth : -depth, corner & 2 ? depth : -depth});
        if (!bw_overlaps(&effort, &nudged, &other))
            return false;
    }
    return true;
}

/* When the mover first gets inside, on a way from outside; or else infinity. */
static double time_of_entry(const bw_leg *leg, const bw_obstacle *zone) {
    bw_hit hit;
    if (!bw_sweep_shaped(leg, zone, &hit))
        return INFINITY;
    double depth = (hit.t - 1) * bw_dot(bw_pair_load(hit.face), bw_pair_load(leg->travel));
    return depth > TOUCHING * bw_pair_tolerance(zone, leg->tolerance) ? hit.t : INFINITY;
}

bool bw_times_in_shaped(const bw_leg *leg, const bw_obstacle *zone, double times[2]) {
    double enters =
        bw_penetrates_shaped(&leg->from, zone, leg->tolerance) ? 0 : time_of_entry(leg, zone);
    if (isinf(enters))
        return false;
    bw_leg back = bw_leg_between(&leg->to, &leg->from);
    times[0] = enters;
    times[1] = bw_leg_ends_in(leg, zone) ? 1 : bw_max(1 - time_of_entry(&back, zone), enters);
    return true;
}

bw_pair bw_way_out_of(const bw_rect *rect, const bw_obstacle *obstacle) {
    double tolerance = bw_pair_tolerance(obstacle, bw_tolerance(rect));
    bw_chain mover = mover_chain(rect, obstacle, tolerance), other = obstacle_chain(obstacle);
    bw_effort effort = {.context = &obstacle->world->context};
    bw_escape escape;
    if (!bw_find_escape(&effort, &mover, &other, &escape) || effort.stopped ||
        isinf(escape.distance))
        return (bw_pair){0, 0};
    return escape.move + escape.normal * bw_clearance(escape.normal, tolerance);
}

bw_pair bw_entry_normal_shaped(const bw_leg *leg, const bw_obstacle *zone) {
    bw_hit hit;
    return !bw_penetrates_shaped(&leg->from, zone, leg->tolerance) &&
                   bw_sweep_shaped(leg, zone, &hit)
               ? bw_pair_load(hit.face)
               : bw_unit(bw_way_out_of(&leg->from, zone));
}

typedef struct touch_search {
    bw_piece_search search; /* of the mover and the obstacle */
    double radii, near;
    bool only_tops;
    bw_touch *touches;
    size_t count;
} touch_search;

/* Straight touches with one normal are one face to the mover. */
static void note(touch_search *self, bw_touch touch) {
    if (self->only_tops && touch.normal[BW_Y] >= 0)
        return;
    touch.normal += 0.0; /* no -0 */
    for (bw_touch *known = self->touches; known < self->touches + self->count; known++)
        if (bw_same(known->normal, touch.normal) && known->radius == touch.radius) {
            for (int way = 0; way < 2; way++)
                known->reach[way] = bw_max(known->reach[way], touch.reach[way]);
            known->place = touch.gap < known->gap ? touch.place : known->place;
            known->gap = bw_min(known->gap, touch.gap);
            return;
        }
    if (self->count < BW_MOST_TOUCHES)
        self->touches[self->count++] = touch;
}

/* `sign` is 1 if the vertex is the mover's, else -1. */
static void touch_face(touch_search *self, uint32_t vertex, uint32_t piece, double sign) {
    const bw_chain *of_vertex = sign > 0 ? self->search.a : self->search.b;
    const bw_chain *of_face = sign > 0 ? self->search.b : self->search.a;
    bw_pair from = bw_vertex(of_face, piece), to = bw_vertex(of_face, piece + 1);
    bw_pair at = bw_vertex(of_vertex, vertex);
    double length = bw_length(to - from);
    if (length <= 8 * self->near) /* its direction is noise */
        return;
    bw_pair along = (to - from) / length;
    double past = bw_dot(at - from, along), height = bw_height_over(from, to, at);
    for (int facing = -1; facing <= 1 && past >= -self->near && past <= length + self->near;
         facing += 2) {
        double gap = height * facing - self->radii;
        if (facing * of_face->winding < 0 || fabs(gap) > self->near)
            continue;
        bw_pair outward = bw_left_of(along) * (double)facing;
        bw_corner corner = bw_corner_at(of_vertex, vertex, 0);
        if (bw_min(bw_dot(corner.before - at, outward), bw_dot(corner.after - at, outward)) <
            -self->near)
            continue;
        /* To the left of the normal, the vertex goes back along the face if `facing` is positive.
         */
        bw_touch touch = {outward * sign,
                          (sign > 0 ? from : at) + outward * sign * self->search.b->radius,
                          .gap = gap};
        touch.reach[facing > 0] = past;
        touch.reach[facing < 0] = length - past;
        note(self, touch);
    }
}

static void touch_round(touch_search *self, uint32_t of_mover, uint32_t of_obstacle) {
    bw_pair center = bw_vertex(self->search.b, of_obstacle);
    bw_pair apart = bw_vertex(self->search.a, of_mover) - center;
    double distance = bw_length(apart), radius = self->radii;
    if (distance > 0 && fabs(distance - radius) <= self->near)
        note(self, (bw_touch){apart / distance,
                              center + apart / distance * self->search.b->radius,
                              distance - radius,
                              radius,
                              {radius / 4, radius / 4}});
}

static void touch_pieces(bw_piece_search *search, uint32_t i, uint32_t j, double gap) {
    (void)gap;
    touch_search *self = (touch_search *)search;
    for (uint32_t of_mover = i; of_mover <= bw_last_vertex_of(search->a, i); of_mover++)
        touch_face(self, of_mover, j, 1);
    for (uint32_t of_obstacle = j; of_obstacle <= bw_last_vertex_of(search->b, j); of_obstacle++) {
        if (search->a->count > 1)
            touch_face(self, of_obstacle, i, -1);
        for (uint32_t of_mover = i;
             self->radii > 2 * self->near && of_mover <= bw_last_vertex_of(search->a, i);
             of_mover++)
            touch_round(self, of_mover, of_obstacle);
    }
}

size_t bw_list_touches(const bw_rect *rect, const bw_obstacle *obstacle, double tolerance,
                       bw_touch touches[BW_MOST_TOUCHES]) {
    tolerance = bw_pair_tolerance(obstacle, tolerance);
    bw_chain mover = mover_chain(rect, obstacle, tolerance), other = obstacle_chain(obstacle);
    double radii = mover.radius + other.radius, near = TOUCHING * tolerance;
    bw_effort effort = {0};
    touch_search self = {{&mover, &other, &effort, bw_gap_between, touch_pieces, radii + 2 * near},
                         radii,
                         near,
                         obstacle->one_way,
                         .touches = touches};
    bw_search_pieces(&self.search);
    return self.count;
}

static bool is_on_side(const bw_obstacle *obstacle, bw_pair normal, int axis, double sign) {
    if (bw_is_floor(obstacle->world, obstacle->mover, obstacle->id, normal))
        normal = bw_up_for(obstacle->world, obstacle->mover);
    return (fabs(normal[BW_Y]) >= fabs(normal[BW_X])) == axis && normal[axis] * sign < 0;
}

/* With `as_floor`, only a face that the mover can stand on counts, or a level one. */
static bool is_against(const bw_rect *rect, const bw_obstacle *obstacle, int axis, double sign,
                       double tolerance, bool as_floor) {
    bw_touch touches[BW_MOST_TOUCHES];
    tolerance = bw_pair_tolerance(obstacle, tolerance);
    bw_rect window = bw_inflated(rect, 2 * TOUCHING * tolerance);
    size_t count = bw_rect_intersects(&window, &obstacle->rect)
                       ? bw_list_touches(rect, obstacle, tolerance, touches)
                       : 0;
    bw_leg probe = {*rect, window, .tolerance = tolerance};
    probe.travel[axis] = sign * 16 * TOUCHING * tolerance;
    for (const bw_touch *touch = touches; touch < touches + count; touch++) {
        bool bears = touch->normal[BW_X] == 0 ||
                     bw_is_floor(obstacle->world, obstacle->mover, obstacle->id, touch->normal);
        bw_hit hit;
        if ((bears || !as_floor) && is_on_side(obstacle, touch->normal, axis, sign) &&
            (!bw_is_tip(touch, tolerance) || bw_sweep_shaped(&probe, obstacle, &hit)))
            return true;
    }
    return false;
}

bool bw_touches_side(const bw_rect *rect, const bw_obstacle *obstacle, int axis, double sign,
                     double tolerance) {
    return is_against(rect, obstacle, axis, sign, tolerance, false);
}

bool bw_rests_on_shaped(const bw_rect *rect, const bw_obstacle *floor, double tolerance) {
    return is_against(rect, floor, BW_Y, 1, tolerance, true);
}
