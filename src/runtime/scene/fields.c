/* Reads and assigns fields, and gives entities their metamethods. */
#include "runtime/scene/fields.h"

#include "bindings/tables.h"
#include "looks/looks.h"
#include "runtime/limits/limits.h"
#include "runtime/sandbox/libraries.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/body_view.h"
#include "runtime/scene/hints.h"
#include "runtime/scene/style_values.h"
#include "runtime/scene/tags.h"

#include <string.h>

static const bw_kept fields_by_name = {"a built-in field's name to its bw_field"};
#define FIELDS_BY_NAME lua_upvalueindex(1) /* the same, in metamethods */

static bw_field look_up_field(lua_State *L, int fields, int key) {
    lua_pushvalue(L, key);
    bw_field field = lua_rawget(L, fields) == LUA_TNIL ? BW_FIELD_OWN : lua_tointeger(L, -1);
    lua_pop(L, 1);
    return field;
}

bw_field bw_field_of_key(lua_State *L, int index) {
    bw_field field = look_up_field(L, bw_push_kept(L, &fields_by_name), index);
    lua_pop(L, 1);
    return field;
}

void bw_set_shape(lua_State *L, int self, int value) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    bw_shape shape;
    const char *problem = bw_read_shape(L, value, &shape);
    if (problem)
        bw_raise(L, "shape: %s", problem);
    if (entity->body_is_given || entity->core.body != BW_NO_ID)
        bw_check_body_shape(L, self, &shape);
    if (entity->core.body != BW_NO_ID) {
        bw_set_body_shape(L, self, value, &shape);
        return;
    }
    bool had_outline = bw_has_outline(&entity->core.shape);
    bw_scene_set_shape(bw_scene_of(L), &entity->core, &shape);
    if (had_outline || bw_has_outline(&shape)) {
        lua_pushvalue(L, value);
        lua_setiuservalue(L, self, BW_OUTLINE_VALUE);
    }
}

bw_style bw_check_style_table(lua_State *L, int arg, int keep, bool allows_other_fields) {
    bw_style style = bw_plain_style;
    if (lua_isnoneornil(L, arg))
        return style;
    if (!lua_istable(L, arg))
        bw_raise_argument(L, arg, "style table expected, got %s", bw_describe(L, arg));
    int key = lua_gettop(L) + 1;
    for (lua_pushnil(L); lua_next(L, arg); lua_settop(L, key)) {
        bw_field field = bw_field_of_key(L, key);
        if (field < BW_FIELD_NAME || field == BW_FIELD_OWN) {
            if (allows_other_fields)
                continue;
            const char *name = bw_describe(L, key);
            bw_raise_argument(L, arg, "unknown style %s; known: %s", name,
                              bw_join_names(L, bw_field_names + BW_FIELD_NAME));
        }
        bw_set_style(L, &style, field, key + 1);
        if (keep && (bw_style_fields[field].type <= BW_STYLE_LABEL || lua_isuserdata(L, key + 1)))
            lua_rawseti(L, keep, (lua_Integer)lua_rawlen(L, keep) + 1);
    }
    return style;
}

static void set_style(lua_State *L, int self, bw_field field, int value) {
    bw_lua_entity *entity = lua_touserdata(L, self);
    bw_style style = entity->core.style;
    bw_set_style(L, &style, field, value);
    if (field == BW_FIELD_SCREEN && style.screen && entity->body_is_given)
        bw_raise(L, "an entity with a body cannot have screen = true");
    bw_check_status(L, bw_scene_set_style(bw_scene_of(L), &entity->core, &style));
    if (field == BW_FIELD_LABEL)
        entity->label_owner = bw_limits_of(L)->call.owner;
    if ((int)field < BW_OWN_FIELDS) {
        lua_pushvalue(L, value);
        lua_setiuservalue(L, self, field);
    }
}

static boxwood_color *color_of(bw_entity *entity, bw_field field) {
    return (boxwood_color *)((char *)&entity->style + bw_style_fields[field].offset);
}

/* The user value `true` stands for the colour in the style. */
bool bw_recolor(lua_State *L, bw_lua_entity *entity, bw_field field, boxwood_color color) {
    const bw_style *style = &entity->core.style;
    if ((field == BW_FIELD_FILL && style->sprite) || (field == BW_FIELD_STROKE && style->line))
        return false;
    *color_of(&entity->core, field) = color;
    int self = bw_push_entity(L, &entity->core);
    lua_pushboolean(L, true);
    lua_setiuservalue(L, self, field);
    lua_pop(L, 1);
    return true;
}

static void push_spelt_field(lua_State *L, int self, bw_field field) {
    if (lua_getiuservalue(L, self, field) != LUA_TBOOLEAN)
        return;
    lua_pop(L, 1);
    double parts[BW_COLOR_PARTS];
    bw_unpack_color(*color_of(lua_touserdata(L, self), field), parts);
    bw_push_color(L, parts);
}

static void set_own_field(lua_State *L, int self, int key, int value) {
    bw_push_entity_table(L, self, BW_OWN_FIELDS);
    lua_pushvalue(L, key);
    lua_pushvalue(L, value);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void bw_set_known_field(lua_State *L, int self, bw_field field, int key, int value) {
    if (field == BW_FIELD_OWN)
        set_own_field(L, self, key, value);
    else if (field == BW_FIELD_SHAPE)
        bw_set_shape(L, self, value);
    else if (field == BW_FIELD_TAGS)
        bw_set_tags(L, self, value);
    else if (field == BW_FIELD_BODY)
        bw_set_body(L, self, value);
    else
        set_style(L, self, field, value);
}

void bw_set_field(lua_State *L, int self, int key, int value) {
    bw_set_known_field(L, self, bw_field_of_key(L, key), key, value);
}

void bw_set_fields(lua_State *L, int self, int fields) {
    int names = bw_push_kept(L, &fields_by_name), key = names + 1;
    for (lua_pushnil(L); lua_next(L, fields); lua_settop(L, key))
        bw_set_known_field(L, self, look_up_field(L, names, key), key, key + 1);
    lua_pop(L, 1);
}

void bw_set_written_fields(lua_State *L, int self, int fields) {
    bw_set_fields(L, self, fields);
    int own = lua_gettop(L) + 1, key = own + 1;
    if (lua_getiuservalue(L, self, BW_OWN_FIELDS) != LUA_TNIL)
        for (lua_pushnil(L); lua_next(L, own); lua_settop(L, key))
            bw_hint_field(L, self, key, key + 1);
    lua_pop(L, 1);
}

/* An outline that is still where it was given needs no copy. */
static void push_shape(lua_State *L, int self) {
    bw_shape shape = *bw_entity_shape(lua_touserdata(L, self), bw_scene_of(L)->world);
    if (!bw_has_outline(&shape)) {
        bw_push_shape(L, &shape);
        return;
    }
    lua_getiuservalue(L, self, BW_OUTLINE_VALUE);
    if (shape.offset[BW_X] != 0 || shape.offset[BW_Y] != 0) {
        bw_push_shape(L, &shape);
        lua_replace(L, -2);
    }
}

static void push_field(lua_State *L, int self, bw_field field) {
    const bw_entity *entity = lua_touserdata(L, self);
    if (field == BW_FIELD_SHAPE)
        push_shape(L, self);
    else if (field == BW_FIELD_BODY)
        bw_push_body(L, self);
    else if (field == BW_FIELD_OWN)
        lua_getiuservalue(L, self, BW_OWN_FIELDS);
    else if ((int)field < BW_OWN_FIELDS)
        push_spelt_field(L, self, field);
    else
        bw_push_style(L, &entity->style, field);
}

bool bw_push_given_field(lua_State *L, int self, bw_field field) {
    const bw_entity *entity = lua_touserdata(L, self);
    if (field >= BW_FIELD_NAME && field != BW_FIELD_OWN && !bw_is_given(&entity->style, field))
        return false;
    push_field(L, self, field);
    if (!lua_isnil(L, -1) && (field != BW_FIELD_TAGS || lua_rawlen(L, -1) > 0))
        return true;
    lua_pop(L, 1);
    return false;
}

static int entity_is(lua_State *L) {
    bw_check_entity(L, 1);
    luaL_checktype(L, 2, LUA_TSTRING);
    lua_pushboolean(L, bw_has_tag(L, 1, 2));
    return 1;
}

/* Pushes the script's own field, or nil, above the table of them or nil. */
static bool push_own_field(lua_State *L, int self, int key) {
    if (lua_getiuservalue(L, self, BW_OWN_FIELDS) == LUA_TNIL)
        return false;
    lua_pushvalue(L, key);
    return lua_rawget(L, -2) != LUA_TNIL;
}

static int entity_index(lua_State *L) {
    bw_check_entity(L, 1);
    bw_field field = look_up_field(L, FIELDS_BY_NAME, 2);
    if (field == BW_FIELD_TAGS)
        bw_lend_tags(L, 1);
    else if (field == BW_FIELD_BODY)
        bw_push_body_view(L, 1);
    else if (field != BW_FIELD_OWN)
        push_field(L, 1, field);
    else if (!push_own_field(L, 1, 2) && lua_type(L, 2) == LUA_TSTRING &&
             strcmp(lua_tostring(L, 2), "is") == 0)
        lua_pushcfunction(L, entity_is);
    return 1;
}

static int entity_newindex(lua_State *L) {
    bw_check_entity(L, 1);
    bw_field field = look_up_field(L, FIELDS_BY_NAME, 2);
    if (field == BW_FIELD_OWN && !push_own_field(L, 1, 2) && !lua_isnil(L, 3))
        bw_hint_field(L, 1, 2, 3);
    bw_set_known_field(L, 1, field, 2, 3);
    return 0;
}

/* Walks a copy, so the loop may assign any field. */
static int entity_pairs(lua_State *L) {
    bw_check_entity(L, 1);
    lua_newtable(L);
    int copy = lua_gettop(L);
    if (bw_push_given_field(L, 1, BW_FIELD_OWN))
        bw_copy_entries(L, -1, copy);
    for (bw_field field = 0; field < BW_FIELD_OWN; field++) {
        if (!bw_push_given_field(L, 1, field))
            continue;
        if (field == BW_FIELD_TAGS)
            bw_lend_tags(L, 1);
        lua_setfield(L, copy, bw_field_names[field]);
    }
    return bw_push_pairs(L, copy);
}

static int entity_tostring(lua_State *L) {
    const char *name = bw_check_entity(L, 1)->core.style.name.bytes;
    push_field(L, 1, BW_FIELD_SHAPE);
    const char *shape = luaL_tolstring(L, -1, NULL);
    if (name)
        lua_pushfstring(L, "Entity(\"%s\", %s)", name, shape);
    else
        lua_pushfstring(L, "Entity(%s)", shape);
    return 1;
}

void bw_open_fields(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", entity_index},
                                           {"__newindex", entity_newindex},
                                           {"__pairs", entity_pairs},
                                           {"__tostring", entity_tostring},
                                           {NULL, NULL}};
    lua_createtable(L, 0, 2 * BW_FIELD_OWN);
    for (int field = 0; field < BW_FIELD_OWN; field++) {
        lua_pushinteger(L, field);
        lua_setfield(L, -2, bw_field_names[field]);
    }
    lua_pushvalue(L, -1);
    bw_keep(L, &fields_by_name);
    bw_open_entity_type(L, metamethods);
}
