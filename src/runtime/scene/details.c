/* Tables are read raw and only our own types are asked for their text, so that no script runs. */
#include "runtime/scene/details.h"

#include "bindings/world/world.h"
#include "looks/looks.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/entity.h"
#include "world/movement.h"

#include <stdio.h>

enum {
    MOST_CONTACTS = 6,
    MOST_FIELDS = 24,
    LONGEST_TEXT = 60 /* bytes */
};

static const char *push_number(lua_State *L, double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", number + 0.0);
    return lua_pushstring(L, digits);
}

static const char *push_pair(lua_State *L, const double pair[2]) {
    const char *x = push_number(L, pair[BW_X]), *y = push_number(L, pair[BW_Y]);
    return lua_pushfstring(L, "%s, %s", x, y);
}

/* As one line of valid text. */
static const char *push_shortened(lua_State *L, bw_text text) {
    char line[3 * LONGEST_TEXT + 1];
    size_t length = text.length < LONGEST_TEXT ? text.length : LONGEST_TEXT;
    while (length > 0 && length < text.length && bw_continues_character(text.bytes[length]))
        length--;
    bw_clean_text((bw_text){text.bytes, length}, line);
    for (char *at = line; (at = strpbrk(at, "\t\r\n"));)
        *at = ' ';
    return lua_pushfstring(L, "%s%s", line, length < text.length ? "..." : "");
}

static const char *push_entity_name(lua_State *L, int index, const bw_entity *entity) {
    if (entity->style.name.bytes)
        return push_shortened(L, entity->style.name);
    if (lua_getiuservalue(L, index, BW_FIELD_TAGS) == LUA_TTABLE &&
        lua_rawgeti(L, -1, 1) == LUA_TSTRING)
        return push_shortened(L, bw_to_text(L, -1));
    return lua_pushfstring(L, "entity %I", (lua_Integer)entity->serial);
}

/* It may push more than the result. */
static const char *push_description(lua_State *L, int index) {
    const bw_lua_entity *entity = bw_to_entity(L, index);
    int type = lua_type(L, index);
    bw_shape shape;
    if (entity)
        return push_entity_name(L, index, &entity->core);
    if (type == LUA_TSTRING)
        return lua_pushfstring(L, "\"%s\"", push_shortened(L, bw_to_text(L, index)));
    if (type == LUA_TNUMBER && !lua_isinteger(L, index))
        return push_number(L, lua_tonumber(L, index));
    if (type == LUA_TTABLE && lua_rawlen(L, index) > 0)
        return lua_pushfstring(L, "a list of %I", (lua_Integer)lua_rawlen(L, index));
    if (type != LUA_TNUMBER && type != LUA_TBOOLEAN && !bw_to_shape(L, index, &shape) &&
        !bw_type_of_look(L, index))
        return lua_pushfstring(L, "a %s", luaL_typename(L, index));
    luaL_tolstring(L, index, NULL);
    return push_shortened(L, bw_to_text(L, -1));
}

/* Appends to the text at `lines`, and pops all that is above it. */
static void add_line(lua_State *L, int lines, const char *name, const char *value) {
    lua_pushfstring(L, "%s%s\t%s\n", lua_tostring(L, lines), name, value);
    lua_replace(L, lines);
    lua_settop(L, lines);
}

static void add_body(lua_State *L, int lines, bw_id body) {
    static const char *const kinds[] = {[BW_SOLID] = "solid",
                                        [BW_ACTOR] = "actor",
                                        [BW_TRIGGER] = "trigger",
                                        [BW_ONE_WAY] = "one_way"};
    const bw_world *world = bw_scene_of(L)->world;
    add_line(L, lines, "body", kinds[bw_world_settings(world, body).kind]);
    add_line(L, lines, "velocity", push_pair(L, bw_world_velocity(world, body)));
    const bw_contact *contact;
    for (size_t i = 0; i < MOST_CONTACTS && (contact = bw_world_contact(world, body, i)); i++) {
        bw_push_item(L, bw_push_scene_world(L), contact->other);
        const char *other = push_description(L, lua_gettop(L)),
                   *normal = push_pair(L, contact->normal);
        add_line(L, lines, "contact", lua_pushfstring(L, "%s, normal %s", other, normal));
    }
}

/* Pushes the first name of the table that comes after the one at `previous`, or nil. */
static void push_next_name(lua_State *L, int table, int previous) {
    lua_pushnil(L);
    int least = lua_gettop(L), key = least + 1;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_type(L, key) == LUA_TSTRING &&
            (lua_isnil(L, previous) ||
             bw_text_precedes(bw_to_text(L, previous), bw_to_text(L, key))) &&
            (lua_isnil(L, least) || bw_text_precedes(bw_to_text(L, key), bw_to_text(L, least))))
            lua_copy(L, key, least);
}

void bw_push_details(lua_State *L, int self) {
    const bw_entity *entity = lua_touserdata(L, self);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool has_fields = lua_getiuservalue(L, self, BW_OWN_FIELDS) == LUA_TTABLE;
    int fields = lua_gettop(L), name = fields + 1, lines = name + 1;
    lua_pushnil(L);
    lua_pushliteral(L, "");
    if (entity->body != BW_NO_ID)
        add_body(L, lines, entity->body);
    for (int count = 0; has_fields && count <= MOST_FIELDS; count++) {
        push_next_name(L, fields, name);
        lua_copy(L, -1, name);
        if (lua_rawget(L, fields) == LUA_TNIL)
            break;
        const char *value = push_description(L, lines + 1);
        if (count < MOST_FIELDS)
            add_line(L, lines, push_shortened(L, bw_to_text(L, name)), value);
        else
            add_line(L, lines, "...", "more fields");
    }
    lua_copy(L, lines, fields);
    lua_settop(L, fields);
}
