/* The Box type: its constructors and its fields. */
#include "geometry/box.h"
#include "bindings/geometry.h"

enum {
    EVERY_AXIS = BW_MAX_DIMS, /* the field is a point */
    WHOLE_BOX
};

typedef struct box_field {
    const char *name;
    int axis;
    bw_anchor anchors[BW_MAX_DIMS]; /* a number has one; a point has one for each axis */
} box_field;

static const box_field fields[] = {
    {"x", BW_X, {BW_MIN}},
    {"y", BW_Y, {BW_MIN}},
    {"z", BW_Z, {BW_MIN}},
    {"width", BW_X, {BW_SIZE}},
    {"height", BW_Y, {BW_SIZE}},
    {"depth", BW_Z, {BW_SIZE}},
    {"w", BW_X, {BW_SIZE}},
    {"h", BW_Y, {BW_SIZE}},
    {"d", BW_Z, {BW_SIZE}},
    {"left", BW_X, {BW_MIN}},
    {"top", BW_Y, {BW_MIN}},
    {"front", BW_Z, {BW_MIN}},
    {"right", BW_X, {BW_MAX}},
    {"bottom", BW_Y, {BW_MAX}},
    {"back", BW_Z, {BW_MAX}},
    {"min", EVERY_AXIS, {BW_MIN, BW_MIN, BW_MIN}},
    {"max", EVERY_AXIS, {BW_MAX, BW_MAX, BW_MAX}},
    {"minimum", EVERY_AXIS, {BW_MIN, BW_MIN, BW_MIN}},
    {"maximum", EVERY_AXIS, {BW_MAX, BW_MAX, BW_MAX}},
    {"location", EVERY_AXIS, {BW_MIN, BW_MIN, BW_MIN}},
    {"size", EVERY_AXIS, {BW_SIZE, BW_SIZE, BW_SIZE}},
    {"center", EVERY_AXIS, {BW_CENTER, BW_CENTER, BW_CENTER}},
    {"top_left", EVERY_AXIS, {BW_MIN, BW_MIN, BW_MIN}},
    {"top_right", EVERY_AXIS, {BW_MAX, BW_MIN, BW_MIN}},
    {"bottom_right", EVERY_AXIS, {BW_MAX, BW_MAX, BW_MIN}},
    {"bottom_left", EVERY_AXIS, {BW_MIN, BW_MAX, BW_MIN}},
    {"bounds", WHOLE_BOX, {BW_MIN}},
    {0},
};

static const char *field_name(int position) {
    return fields[position].name;
}

static int get_any_field(lua_State *L, const box_field *field) {
    bw_box box = bw_check_box(L, 1);
    if (field->axis == WHOLE_BOX) {
        lua_pushvalue(L, 1);
        return 1;
    }
    if (field->axis == EVERY_AXIS) {
        bw_point point = {.dims = box.dims};
        for (int axis = 0; axis < box.dims; axis++)
            point.at[axis] = bw_box_measure(&box, axis, field->anchors[axis]);
        return bw_return_point(L, &point);
    }
    if (field->axis >= box.dims)
        return 0;
    return bw_return_number(L, bw_box_measure(&box, field->axis, field->anchors[0]));
}

static int get_member(lua_State *L) {
    int position = bw_find_field(L);
    if (position < 0)
        return 1;
    const box_field *field = &fields[position];
    const bw_rect *rect = field->axis < BW_Z ? bw_to_rect(L, 1) : NULL;
    if (!rect)
        return get_any_field(L, field);
    lua_pushnumber(
        L, bw_span_measure(rect->min[field->axis], rect->max[field->axis], field->anchors[0]));
    return 1;
}

/* The usual call, four good numbers from `first` on, takes this short path. */
static inline bool construct_flat(lua_State *L, int first) {
    if (lua_gettop(L) != first + 3)
        return false;
    double numbers[4];
    for (int i = 0; i < 4; i++) {
        if (lua_type(L, first + i) != LUA_TNUMBER)
            return false;
        numbers[i] = lua_tonumber(L, first + i);
    }
    bw_rect rect = {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
    if (numbers[2] < 0 || numbers[3] < 0 || !bw_rect_is_valid(&rect))
        return false;
    bw_push_rect_with(L, &rect, BW_BOX_METATABLE);
    return true;
}

static int construct_any(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 1 && lua_type(L, 1) != LUA_TNUMBER) {
        bw_box box = bw_check_box(L, 1);
        return bw_return_box(L, &box);
    }
    if (count != 4 && count != 6)
        bw_raise(L, "a box takes x, y, w, h or x, y, z, w, h, d or one table, got %d argument%s",
                 count, count == 1 ? "" : "s");
    bw_box box = {.dims = count / 2};
    for (int axis = 0; axis < box.dims; axis++)
        box.min[axis] = bw_check_finite(L, 1 + axis);
    for (int axis = 0; axis < box.dims; axis++)
        box.max[axis] = box.min[axis] + bw_check_size(L, 1 + box.dims + axis);
    return bw_return_box(L, &box);
}

static int construct(lua_State *L) {
    return construct_flat(L, 1) ? 1 : construct_any(L);
}

static int call(lua_State *L) {
    if (construct_flat(L, 2))
        return 1;
    lua_remove(L, 1);
    return construct_any(L);
}

const bw_type_definition bw_box_type = {
    .construct = construct, .call = call, .index = get_member, .field_name = field_name};
