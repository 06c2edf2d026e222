/* The methods that measure an overlap and push a shape out of it. */
#include "geometry/resolve.h"

#include "bindings/core_calls.h"
#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"
#include "bindings/shape_tables.h"
#include "geometry/box.h"
#include "geometry/escape.h"

/* BW_FACE_NONE has NULL, which Lua pushes as nil. */
static const char *const face_names[BW_FACE_NONE + 1] = {"top",  "right", "bottom",
                                                         "left", "front", "back"};

static int return_contact(lua_State *L, bw_face face, double depth) {
    lua_pushstring(L, face_names[face]);
    return 1 + bw_return_number(L, depth);
}

static bw_box check_point_as_box(lua_State *L, int arg, int dims) {
    bw_point point = bw_check_point_in(L, arg, dims);
    return bw_box_between(&point, &point);
}

static double check_margin(lua_State *L) {
    return lua_isnoneornil(L, 3) ? 0 : bw_check_size(L, 3);
}

static bw_box add_margin(lua_State *L, bw_box obstacle, double margin) {
    if (margin == 0)
        return obstacle;
    bw_point amounts = {{margin, margin, margin}, obstacle.dims};
    bw_box grown = bw_box_inflate(&obstacle, &amounts);
    if (!bw_box_is_valid(&grown))
        bw_check_status(L, BW_OUT_OF_RANGE);
    return grown;
}

static int distances(lua_State *L) {
    bw_box box = bw_check_box(L, 1), point = check_point_as_box(L, 2, box.dims);
    for (int face = 0; face < 2 * box.dims; face++)
        bw_return_number(L, bw_face_depth(&box, (bw_face)face, &point));
    return 2 * box.dims;
}

static int closest_side(lua_State *L) {
    bw_box box = bw_check_box(L, 1), point = check_point_as_box(L, 2, box.dims);
    double depth;
    bw_face face = bw_closest_face(&box, &point, &depth);
    if (face != BW_FACE_NONE)
        return return_contact(L, face, depth);
    lua_pushnil(L);
    return 1;
}

/* Gives back the receiver itself when it has not moved, which saves making its twin. */
static void push_resolved(lua_State *L, const bw_box *box, bool moved) {
    if (moved || lua_istable(L, 1))
        bw_return_box(L, box);
    else
        lua_pushvalue(L, 1);
}

static int resolve_among(lua_State *L, const bw_box *box, double margin) {
    if (box->dims != 2)
        bw_raise_argument(L, 2, "only a 2D box can be resolved against a list");
    lua_Integer length = luaL_len(L, 2);
    size_t count = length > 0 ? (size_t)length : 0;
    bw_rect rect = bw_rect_of_box(box), *obstacles = bw_push_scratch(L, count, sizeof *obstacles);
    bool blocked = false;
    for (size_t i = 0; i < count; i++) {
        bw_check_stop(L, i);
        bw_box obstacle =
            add_margin(L, bw_check_bounds_in_list(L, 2, (lua_Integer)i + 1, 2), margin);
        obstacles[i] = bw_rect_of_box(&obstacle);
        blocked |= bw_rect_overlaps(&rect, &obstacles[i]);
    }
    double distance = 0;
    if (blocked) {
        bw_context context = bw_lua_context(L);
        bw_check_status(L, bw_resolve_among(&context, &rect, obstacles, count, &distance));
    }
    bw_box resolved = bw_box_of_rect(&rect);
    push_resolved(L, &resolved, blocked);
    return 1 + bw_return_number(L, distance);
}

/* The side of the mover that ends in contact; for a point, the obstacle's side that it leaves by.
 */
static bw_face side_for(const bw_shape *mover, bw_pair normal) {
    bw_pair outward = bw_as_point(mover) ? normal : -normal;
    if (fabs(outward[BW_Y]) >= fabs(outward[BW_X]))
        return outward[BW_Y] < 0 ? BW_FACE_TOP : BW_FACE_BOTTOM;
    return outward[BW_X] < 0 ? BW_FACE_LEFT : BW_FACE_RIGHT;
}

int bw_resolve_method(lua_State *L) {
    bw_shape shape = bw_check_bounded(L, 1), other = bw_check_bounded(L, 2);
    bw_check_flat_pair(L, &shape, &other);
    bw_chain mover = bw_chain_of(&shape), obstacle = bw_chain_of(&other);
    obstacle.radius += check_margin(L);
    bw_context context = bw_lua_context(L);
    bw_effort effort = {.context = &context};
    bw_escape escape = {.distance = 0};
    bool meets = bw_find_escape(&effort, &mover, &obstacle, &escape);
    bw_check_effort(L, &effort);
    bool moves = !bw_same(escape.move, (bw_pair){0, 0});
    if (!bw_shape_shift(&shape, (double[]){escape.move[BW_X], escape.move[BW_Y]}))
        bw_check_status(L, BW_OUT_OF_RANGE);
    if (moves || lua_istable(L, 1))
        bw_push_shape(L, &shape);
    else
        lua_pushvalue(L, 1);
    return_contact(L, meets ? side_for(&shape, escape.normal) : BW_FACE_NONE, escape.distance);
    return meets ? 3 + bw_return_pair(L, escape.normal) : 3;
}

static int resolve_box(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    double margin = check_margin(L), depth;
    if (bw_is_planar(L, 2))
        return bw_resolve_method(L);
    if (bw_is_shape_list(L, 2))
        return resolve_among(L, &box, margin);
    bw_box obstacle = add_margin(L, bw_check_bounds(L, 2, box.dims), margin);
    bw_face face = bw_closest_face(&box, &obstacle, &depth);
    if (depth > 0)
        box = bw_box_backed_off(&box, face, &obstacle);
    push_resolved(L, &box, depth > 0);
    return 1 + return_contact(L, face, depth);
}

static int resolve_point(lua_State *L) {
    bw_point point = bw_check_point(L, 1);
    bw_shape obstacle = bw_check_bounded(L, 2);
    if (!bw_as_box(&obstacle) && point.dims == 2)
        return bw_resolve_method(L);
    bw_box box = bw_as_box(&obstacle) ? obstacle.box : bw_check_box(L, 2),
           dot = bw_box_between(&point, &point);
    bw_check_dims(L, 2, box.dims, point.dims);
    box = add_margin(L, box, check_margin(L));
    double depth;
    bw_face face = bw_closest_face(&box, &dot, &depth);
    if (depth > 0)
        point = bw_point_on_face(&point, face, &box);
    bw_return_point(L, &point);
    return 1 + return_contact(L, face, depth);
}

const luaL_Reg bw_box_resolve_methods[] = {
    {"distances", distances}, {"closest_side", closest_side}, {"resolve", resolve_box}, {0}};

const luaL_Reg bw_point_resolve_methods[] = {{"resolve", resolve_point}, {0}};
