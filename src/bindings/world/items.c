/* The methods that put items in a world, place them and take them out. */
#include "bindings/values.h"
#include "bindings/world/handle.h"
#include "geometry/box.h"

#include <math.h>

static void check_four_numbers(lua_State *L, int arg, bw_placement *placement) {
    placement->shape = NULL;
    for (int axis = 0; axis < 2; axis++)
        placement->rect.min[axis] = bw_check_finite(L, arg + axis);
    for (int axis = 0; axis < 2; axis++) {
        int size_arg = arg + 2 + axis;
        double size = placement->size[axis] = bw_check_finite(L, size_arg);
        placement->rect.max[axis] = placement->rect.min[axis] + size;
        if (size < 0)
            bw_raise_argument(L, size_arg, "size must not be negative, got %s",
                              bw_spell(L, size).text);
        if (!bw_span_is_valid(placement->rect.min[axis], placement->rect.max[axis]))
            bw_check_status(L, BW_OUT_OF_RANGE);
    }
}

int bw_check_placement(lua_State *L, int arg, bw_placement *placement, bw_shape *shape) {
    if (lua_type(L, arg) == LUA_TNUMBER) {
        check_four_numbers(L, arg, placement);
        return arg + 4;
    }
    if (!bw_to_shape(L, arg, shape))
        *shape = (bw_shape){.kind = BW_SHAPE_BOX, .box = bw_check_box(L, arg)};
    if (bw_as_point(shape) || !bw_shape_is_bounded(shape))
        bw_raise_argument(L, arg, "box, Circle, Polygon, Path or Segment expected, got %s",
                          bw_shape_type_name(shape));
    if (bw_shape_dims(shape) != 2)
        bw_raise_argument(L, arg, "a world is 2D, got a 3D %s",
                          bw_as_box(shape) ? "box" : "segment");
    *placement = bw_placement_of_shape(shape);
    return arg + 1;
}

static void check_match(lua_State *L, int arg, const bw_shape *shape,
                        const bw_body_settings *settings) {
    const char *problem = bw_find_mismatch(L, shape, settings);
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
}

void bw_check_flat_point(lua_State *L, int arg, double point[2]) {
    bw_point given = bw_check_point(L, arg);
    if (given.dims != 2)
        bw_raise_argument(L, arg, "a world is 2D, got a 3D point");
    for (int axis = 0; axis < 2; axis++)
        point[axis] = given.at[axis];
}

void bw_raise_unknown_item(lua_State *L, int arg) {
    const bw_world_handle *self = lua_touserdata(L, 1);
    const char *reason = self->owner.explain_absence ? self->owner.explain_absence(L, arg) : NULL;
    bw_raise_argument(L, arg, "item is not in this world: %s",
                      reason ? reason : bw_describe(L, arg));
}

bw_id bw_find_item_by_value(lua_State *L, int world, int item) {
    if (lua_isnoneornil(L, item))
        return BW_NO_ID;
    item = lua_absindex(L, item);
    lua_getiuservalue(L, world, BW_IDS);
    lua_pushvalue(L, item);
    bw_id id = lua_rawget(L, -2) == LUA_TNUMBER ? (bw_id)lua_tointeger(L, -1) : BW_NO_ID;
    lua_pop(L, 2);
    return id;
}

bw_id bw_find_item(lua_State *L, int world, int item) {
    bw_world_handle *self = lua_touserdata(L, world);
    return bw_find_item_in(L, world, &self->by_address, item);
}

static void push_by_id(lua_State *L, int world, int table, bw_id id) {
    lua_getiuservalue(L, world, table);
    lua_rawgeti(L, -1, (lua_Integer)id + 1);
    lua_replace(L, -2);
}

void bw_push_item(lua_State *L, int world, bw_id id) {
    push_by_id(L, world, BW_ITEMS, id);
}

void bw_push_given_outline(lua_State *L, int world, bw_id id) {
    push_by_id(L, world, BW_OUTLINES, id);
}

void bw_push_filter(lua_State *L, int world, bw_id id) {
    push_by_id(L, world, BW_FILTERS, id);
}

void bw_fill_with_items(lua_State *L, const bw_id *ids, size_t count, size_t stride) {
    int list = lua_gettop(L);
    lua_getiuservalue(L, 1, BW_ITEMS);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, list + 1, (lua_Integer)ids[i * stride] + 1);
        lua_rawseti(L, list, (lua_Integer)i + 1);
    }
    lua_settop(L, list);
}

void bw_set_world_owner(lua_State *L, int world, const bw_world_owner *owner) {
    bw_world_handle *self = lua_touserdata(L, world);
    self->owner = *owner;
}

/* These two pop the value. */
static void store_by_item(lua_State *L, int world, int item) {
    lua_getiuservalue(L, world, BW_IDS);
    lua_pushvalue(L, item);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

static void store_by_id(lua_State *L, int world, int table, bw_id id) {
    lua_getiuservalue(L, world, table);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)id + 1);
    lua_pop(L, 1);
}

/* Pops the filter that bw_read_body pushed. */
static void store_filter(lua_State *L, int world, bw_id id, const bw_body_settings *settings) {
    if (settings->filtered && !lua_isnil(L, -1))
        store_by_id(L, world, BW_FILTERS, id);
    else
        lua_pop(L, 1);
}

void bw_reap_items(lua_State *L, int world) {
    const bw_world_handle *self = lua_touserdata(L, world);
    for (bw_id id; (id = bw_world_reap(self->world)) != BW_NO_ID;) {
        lua_pushboolean(L, false);
        store_by_id(L, world, BW_ITEMS, id);
        lua_pushnil(L);
        store_by_id(L, world, BW_FILTERS, id);
        lua_pushnil(L);
        store_by_id(L, world, BW_OUTLINES, id);
    }
}

static bool has_outline(const bw_placement *placement) {
    return placement->shape && bw_has_outline(placement->shape);
}

/* The part of tell_owner that can raise, for before the body changes. */
static void make_room_for_outline(lua_State *L, int world, bw_id id,
                                  const bw_placement *placement) {
    const bw_world_handle *self = lua_touserdata(L, world);
    if (!self->owner.reshape || !has_outline(placement))
        return;
    bw_push_given_outline(L, world, id);
    if (lua_isnil(L, -1)) {
        lua_pushboolean(L, false);
        store_by_id(L, world, BW_OUTLINES, id);
    }
    lua_pop(L, 1);
}

static void tell_owner(lua_State *L, int world, int item, int shape, const bw_placement *placement,
                       bw_id id) {
    const bw_world_handle *self = lua_touserdata(L, world);
    if (!self->owner.reshape)
        return;
    if (has_outline(placement))
        lua_pushvalue(L, shape);
    else
        lua_pushnil(L);
    store_by_id(L, world, BW_OUTLINES, id);
    self->owner.reshape(L, item, id);
}

bw_status bw_set_item(lua_State *L, int world, int item, int shape, const bw_placement *placement,
                      bw_id id) {
    bw_world *core = ((const bw_world_handle *)lua_touserdata(L, world))->world;
    if (!placement->shape && !bw_world_is_shaped(core, id))
        return bw_world_set(core, id, placement);
    make_room_for_outline(L, world, id, placement);
    uint64_t changes = bw_world_changes(core);
    bw_status status = bw_world_set(core, id, placement);
    if (bw_world_changes(core) != changes) /* it may have failed later, at the triggers */
        tell_owner(L, world, item, shape, placement, id);
    return status;
}

void bw_add_item(lua_State *L, int world, int item, int shape, const bw_placement *placement,
                 const bw_body_settings *settings) {
    bw_world_handle *self = lua_touserdata(L, world);
    /* Whatever can raise comes first, with a placeholder where the entry would count. */
    bw_id id = bw_index_next_id(bw_world_index(self->world));
    const void *address = bw_item_address(L, item);
    store_filter(L, world, id, settings);
    make_room_for_outline(L, world, id, placement);
    lua_pushboolean(L, false);
    store_by_id(L, world, BW_ITEMS, id);
    if (!address) {
        lua_pushboolean(L, false);
        store_by_item(L, world, item);
    } else if (!bw_address_map_reserve(&self->by_address, &self->context, (size_t)id + 1)) {
        bw_check_status(L, BW_NO_MEMORY);
    }
    bw_check_status(L, self->owner.add ? self->owner.add(L, item, placement, settings)
                                       : bw_world_add(self->world, placement, settings, &id));
    if (address) {
        bw_address_map_insert(&self->by_address, address, id);
    } else {
        lua_pushinteger(L, id);
        store_by_item(L, world, item);
    }
    lua_pushvalue(L, item);
    store_by_id(L, world, BW_ITEMS, id);
    if (placement->shape)
        tell_owner(L, world, item, shape, placement, id);
}

bw_status bw_remove_item(lua_State *L, int world, int item, bw_id id) {
    bw_world_handle *self = lua_touserdata(L, world);
    bw_status status =
        self->owner.remove ? self->owner.remove(L, item, id) : bw_world_remove(self->world, id);
    if (status != BW_OK)
        return status;
    if (bw_item_address(L, item)) {
        bw_address_map_remove(&self->by_address, id);
    } else {
        lua_pushnil(L);
        store_by_item(L, world, item);
    }
    bw_reap_items(L, world);
    return BW_OK;
}

void bw_configure_item(lua_State *L, int world, bw_id id, const bw_body_settings *settings) {
    const bw_world_handle *self = lua_touserdata(L, world);
    store_filter(L, world, id, settings);
    bw_check_status(L, bw_world_configure(self->world, id, settings));
}

/* As bw_read_body, for an argument that may be absent. */
static void check_body(lua_State *L, int arg, bw_body_settings *settings) {
    if (!lua_istable(L, arg)) {
        bw_check_options(L, arg, bw_body_field_names);
        lua_pushnil(L);
        return;
    }
    const char *problem = bw_read_body(L, arg, settings, &(bw_body_field_set){0});
    if (problem)
        bw_raise_argument(L, arg, "%s", problem);
}

static int world_add(lua_State *L) {
    bw_check_world(L);
    if (lua_isnoneornil(L, 2) || (lua_type(L, 2) == LUA_TNUMBER && isnan(lua_tonumber(L, 2))))
        bw_raise_argument(L, 2, "an item cannot be %s", bw_describe(L, 2));
    bw_placement placement;
    bw_shape shape;
    bw_body_settings settings = bw_default_body;
    check_body(L, bw_check_placement(L, 3, &placement, &shape), &settings);
    if (placement.shape)
        check_match(L, 3, &shape, &settings);
    if (bw_find_item(L, 1, 2) != BW_NO_ID)
        bw_raise_argument(L, 2, "item is already in this world: %s", bw_describe(L, 2));
    bw_add_item(L, 1, 2, 3, &placement, &settings);
    lua_settop(L, 2);
    return 1;
}

static int world_remove(lua_State *L) {
    bw_check_status(L, bw_remove_item(L, 1, 2, bw_check_item(L, bw_check_world(L), 2)));
    return 0;
}

static int world_set(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_placement placement;
    bw_shape shape;
    bw_check_placement(L, 3, &placement, &shape);
    bw_id id = bw_check_item(L, self, 2);
    if (placement.shape) {
        bw_body_settings settings = bw_world_settings(self->world, id);
        check_match(L, 3, &shape, &settings);
    }
    bw_check_status(L, bw_set_item(L, 1, 2, 3, &placement, id));
    return 0;
}

static int world_configure(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_body_settings settings = bw_world_settings(self->world, bw_check_item(L, self, 2));
    luaL_checktype(L, 3, LUA_TTABLE);
    check_body(L, 3, &settings);
    /* The item is looked up again, as reading the table can run code. */
    bw_id id = bw_check_item(L, self, 2);
    bw_shape shape = bw_world_shape(self->world, id);
    check_match(L, 3, &shape, &settings);
    bw_configure_item(L, 1, id, &settings);
    return 0;
}

static int world_has(lua_State *L) {
    bw_check_world(L);
    lua_pushboolean(L, bw_find_item(L, 1, 2) != BW_NO_ID);
    return 1;
}

static int world_items(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_index *index = bw_world_index(self->world);
    lua_createtable(L, (int)bw_index_count(index), 0);
    bw_check_status(L, bw_index_list(index, &self->ids));
    bw_fill_with_items(L, self->ids.ids, self->ids.count, 1);
    return 1;
}

static int world_box(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_id id = bw_check_item(L, self, 2);
    bw_box box = bw_box_of_rect(bw_index_rect(bw_world_index(self->world), id));
    bw_push_box(L, &box);
    return 1;
}

/* Making room for an outline can run a finalizer that sets or removes the body, so the shape is
 * looked up again after that. */
static int world_shape(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_shape shape = bw_world_shape(self->world, bw_check_item(L, self, 2));
    while (bw_has_outline(&shape)) {
        bw_outline *copy = bw_begin_outline(L, bw_outline_count(&shape), shape.outline->closed);
        shape = bw_world_shape(self->world, bw_check_item(L, self, 2));
        if (bw_fill_outline(L, copy, &shape))
            return 1;
        lua_pop(L, 1);
    }
    bw_push_shape(L, &shape);
    return 1;
}

static int world_rect(lua_State *L) {
    bw_world_handle *self = bw_check_world(L);
    bw_id id = bw_check_item(L, self, 2);
    const double *corner = bw_index_rect(bw_world_index(self->world), id)->min;
    const double *size = bw_world_size(self->world, id);
    lua_pushnumber(L, corner[BW_X]);
    lua_pushnumber(L, corner[BW_Y]);
    lua_pushnumber(L, size[BW_X]);
    lua_pushnumber(L, size[BW_Y]);
    return 4;
}

const luaL_Reg bw_world_item_methods[] = {
    {"add", world_add}, {"remove", world_remove},       {"set", world_set},
    {"has", world_has}, {"configure", world_configure}, {"items", world_items},
    {"box", world_box}, {"rect", world_rect},           {"shape", world_shape},
    {NULL, NULL},
};
