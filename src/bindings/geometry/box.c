/* The Box type: its constructor, and its fields as they are read and as `with` sets them. */
#include "geometry/box.h"

#include "bindings/geometry/methods.h"
#include "bindings/geometry/types.h"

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

enum {
    FIELD_COUNT = sizeof fields / sizeof *fields - 1
};

/* What the keys of `with` ask of one axis, for its size or for its position. */
typedef struct request {
    const char *key;
    bw_anchor anchor;
    double value;
} request;

typedef struct requests {
    request sizes[BW_MAX_DIMS], positions[BW_MAX_DIMS];
} requests;

static void add_request(lua_State *L, requests *all, int axis, request asked) {
    bool is_size = asked.anchor == BW_SIZE;
    request *slot = is_size ? &all->sizes[axis] : &all->positions[axis];
    if (is_size && asked.value < 0)
        bw_raise_argument(L, 2, "%s must not be negative, got %s", asked.key,
                          bw_spell(L, asked.value).text);
    if (slot->key && (slot->anchor != asked.anchor || slot->value != asked.value))
        bw_raise_argument(L, 2, "%s and %s conflict: both %s the box along %s", slot->key,
                          asked.key, is_size ? "resize" : "move", fields[axis].name);
    *slot = asked;
}

static void request_field(lua_State *L, requests *all, const box_field *field, int dims) {
    bw_point point;
    if (field->axis < dims) {
        double value = bw_option_number(L, 2, field->name, 0);
        add_request(L, all, field->axis, (request){field->name, field->anchors[0], value});
    } else if (field->axis == EVERY_AXIS && bw_option_point(L, 2, field->name, dims, &point)) {
        for (int axis = 0; axis < dims; axis++)
            add_request(L, all, axis, (request){field->name, field->anchors[axis], point.at[axis]});
    }
}

/* Keys are taken in the order of `fields`, so the order of the table cannot matter. */
static requests check_requests(lua_State *L, int dims) {
    const box_field *settable[FIELD_COUNT];
    const char *names[FIELD_COUNT + 1] = {0};
    bool given[FIELD_COUNT] = {0};
    int count = 0;
    for (const box_field *field = fields; field->name; field++) {
        if (field->axis < dims || field->axis == EVERY_AXIS) {
            settable[count] = field;
            names[count++] = field->name;
        }
    }
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        int position = bw_find_name(L, -2, names);
        if (position < 0)
            bw_check_options(L, 2, names); /* raises */
        else
            given[position] = true;
    }
    requests all = {0};
    for (int i = 0; i < count; i++)
        if (given[i])
            request_field(L, &all, settable[i], dims);
    return all;
}

static int with(lua_State *L) {
    bw_box box = bw_check_box(L, 1);
    requests all = check_requests(L, box.dims);
    for (int axis = 0; axis < box.dims; axis++) {
        const request *position = &all.positions[axis];
        bw_anchor anchor = position->key ? position->anchor : BW_MIN;
        double old_at = bw_box_measure(&box, axis, anchor);
        double old_size = bw_box_measure(&box, axis, BW_SIZE);
        double at = position->key ? position->value : old_at;
        double size = all.sizes[axis].key ? all.sizes[axis].value : old_size;
        if (at != old_at || size != old_size) /* placing it again could round the far edge */
            bw_box_place(&box, axis, anchor, at, size);
    }
    return bw_return_box(L, &box);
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

static const luaL_Reg methods[] = {{"with", with}, {0}};

const bw_type_definition bw_box_type = {
    .construct = construct,
    .call = call,
    .index = get_member,
    .field_name = field_name,
    .methods = {bw_transform_methods, bw_relation_methods, methods, bw_box_methods,
                bw_box_resolve_methods},
    .functions = bw_box_functions,
};
