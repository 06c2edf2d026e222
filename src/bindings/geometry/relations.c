/* The methods that ask how a shape of any kind lies to another. Points and boxes answer each other
 * as boxes, which also serves in 3D; every other pair answers as chains. */
#include "bindings/core_calls.h"
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "bindings/shape_tables.h"
#include "geometry/box.h"
#include "geometry/escape.h"
#include "geometry/meeting.h"

typedef struct operands {
    bool are_boxes;
    bw_box boxes[2];
    bw_chain chains[2];
    bw_context context;
    bw_effort effort;
} operands;

static bool is_box_or_point(const bw_shape *shape) {
    return bw_as_box(shape) || bw_as_point(shape);
}

static void prepare(lua_State *L, const bw_shape *self, const bw_shape *other, operands *both) {
    both->are_boxes = is_box_or_point(self) && is_box_or_point(other);
    both->effort = (bw_effort){0};
    if (both->are_boxes) {
        both->boxes[0] = bw_shape_bounds(self);
        both->boxes[1] = bw_shape_bounds(other);
        bw_check_dims(L, 2, both->boxes[1].dims, both->boxes[0].dims);
        return;
    }
    bw_check_flat_pair(L, self, other);
    both->chains[0] = bw_chain_of(self);
    both->chains[1] = bw_chain_of(other);
    if (bw_has_outline(self) || bw_has_outline(other)) { /* nothing else can take long */
        both->context = bw_lua_context(L);
        both->effort.context = &both->context;
    }
}

static void check_operands(lua_State *L, operands *both) {
    bw_shape self = bw_check_bounded(L, 1), other = bw_check_bounded(L, 2);
    prepare(L, &self, &other, both);
}

static bw_point check_point_operand(lua_State *L, operands *both) {
    bw_shape self = bw_check_bounded(L, 1);
    bw_shape other = {.kind = BW_SHAPE_POINT, .point = bw_check_point(L, 2)};
    prepare(L, &self, &other, both);
    return other.point;
}

static int answer(lua_State *L, operands *both, bool (*of_boxes)(const bw_box *, const bw_box *),
                  bool (*of_chains)(bw_effort *, const bw_chain *, const bw_chain *)) {
    bool yes = both->are_boxes ? of_boxes(&both->boxes[0], &both->boxes[1])
                               : of_chains(&both->effort, &both->chains[0], &both->chains[1]);
    bw_check_effort(L, &both->effort);
    lua_pushboolean(L, yes);
    return 1;
}

static int contains(lua_State *L) {
    operands both;
    check_point_operand(L, &both);
    return answer(L, &both, bw_box_intersects, bw_intersects);
}

static int intersects(lua_State *L) {
    operands both;
    check_operands(L, &both);
    return answer(L, &both, bw_box_intersects, bw_intersects);
}

int bw_overlaps_method(lua_State *L) {
    operands both;
    check_operands(L, &both);
    return answer(L, &both, bw_box_overlaps, bw_overlaps);
}

int bw_distance_method(lua_State *L) {
    operands both;
    check_operands(L, &both);
    double distance = both.are_boxes ? bw_box_distance(&both.boxes[0], &both.boxes[1])
                                     : bw_distance(&both.effort, &both.chains[0], &both.chains[1]);
    bw_check_effort(L, &both.effort);
    return bw_return_number(L, distance);
}

static int clamp(lua_State *L) {
    operands both;
    bw_point point = check_point_operand(L, &both);
    point = both.are_boxes ? bw_box_clamp(&both.boxes[0], &point)
                           : bw_point_of_pair(bw_nearest_point(&both.effort, &both.chains[0],
                                                               bw_pair_load(point.at)));
    bw_check_effort(L, &both.effort);
    return bw_return_point(L, &point);
}

static int area(lua_State *L) {
    bw_shape shape = bw_check_bounded(L, 1);
    return bw_return_number(L, bw_shape_area(&shape));
}

/* Against the obstacle on top of the stack, which is item `position` of a list unless that is 0. */
static bw_impact sweep_against(lua_State *L, const bw_shape *mover, const bw_point *travel,
                               lua_Integer position, size_t *steps) {
    bw_shape obstacle;
    const char *problem = bw_read_bounded(L, -1, &obstacle);
    if (!problem && bw_shape_dims(&obstacle) != travel->dims)
        problem = lua_pushfstring(L, BW_MIXED_DIMS, travel->dims, bw_shape_dims(&obstacle));
    else if (!problem && travel->dims != 2 && bw_as_line(&obstacle))
        problem = "only points and boxes can be swept in 3D, got a Segment";
    if (problem && position)
        bw_raise_argument(L, 3, "item %d: %s", (int)position, problem);
    if (problem)
        bw_raise_argument(L, 3, "%s", problem);
    operands both;
    prepare(L, mover, &obstacle, &both);
    if (both.are_boxes)
        return bw_sweep_box(&both.boxes[0], travel, &both.boxes[1]);
    both.effort.steps = *steps; /* many short sweeps add up to a long one */
    bw_impact contact =
        bw_sweep_chain(&both.effort, &both.chains[0], bw_pair_load(travel->at), &both.chains[1]);
    *steps = both.effort.steps;
    bw_check_effort(L, &both.effort);
    return contact;
}

static int sweep(lua_State *L) {
    bw_shape mover = bw_check_bounded(L, 1);
    bw_point travel = bw_check_point_in(L, 2, bw_shape_dims(&mover));
    lua_settop(L, 3);
    bool is_list = bw_is_shape_list(L, 3);
    size_t steps = 0;
    bw_impact first = is_list ? BW_NO_IMPACT : sweep_against(L, &mover, &travel, 0, &steps);
    lua_Integer position = 0;
    for (lua_Integer i = 1, count = is_list ? luaL_len(L, 3) : 0; i <= count; i++) {
        bw_check_stop(L, (size_t)i);
        lua_geti(L, 3, i);
        bw_impact next = sweep_against(L, &mover, &travel, i, &steps);
        lua_pop(L, 1);
        if (bw_keep_earlier(&first, &next))
            position = i;
    }
    if (isinf(first.t)) {
        lua_pushnil(L);
        return 1;
    }
    bw_return_number(L, first.t + 0.0); /* no -0 */
    bw_return_point(L, &first.normal);
    if (is_list)
        lua_pushinteger(L, position);
    return 2 + is_list;
}

const luaL_Reg bw_relation_methods[] = {
    {"contains", contains},           {"intersects", intersects}, {"overlaps", bw_overlaps_method},
    {"distance", bw_distance_method}, {"clamp", clamp},           {"area", area},
    {"resolve", bw_resolve_method},   {"sweep", sweep},           {0},
};
