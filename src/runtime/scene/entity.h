/* Entities as Lua values: the userdata, and which of them are in the scene. `self` is an absolute
 * stack index. */
#ifndef BW_RUNTIME_SCENE_ENTITY_H
#define BW_RUNTIME_SCENE_ENTITY_H

#include "bindings/values.h"
#include "picture/picture.h"
#include "runtime/limits/owners.h"
#include "runtime/state.h"

/* An entity's user values are its fields up to the last colour, each at its bw_field, and then the
 * table of the script's own, and last the polygon or path that its outline lies in. */
#define BW_COUNT_IF_SPELT(constant, name, type, usual)                                             \
    +(BW_STYLE_##type <= BW_STYLE_COLOR) // NOLINT
enum {
    BW_OWN_FIELDS = BW_FIELD_NAME BW_STYLE_FIELDS(BW_COUNT_IF_SPELT),
    BW_OUTLINE_VALUE
};

typedef struct bw_lua_entity {
    bw_entity core; /* first, so that each can be had from the other */
    uint64_t tag;
    int anchor;           /* keeps it alive while it is in the scene */
    uint32_t body_keys;   /* those that the script named in its `body` table */
    bw_owner owner;       /* who added it */
    bw_owner label_owner; /* who gave it its label */
    bool body_is_given, body_is_table;
    bool tags_are_lent; /* a script has the list, and may change it unseen */
} bw_lua_entity;

static inline bw_scene *bw_scene_of(lua_State *L) {
    return bw_runtime(L)->scene;
}

/* `metamethods` get the value on top of the stack, which is popped, as their upvalue. */
void bw_open_entity_type(lua_State *L, const luaL_Reg *metamethods);

/* Pushes an entity that is not yet in the scene. `shape` is the index of a value that has been
 * checked to be one. */
void bw_push_new_entity(lua_State *L, int shape);

/* NULL for any other value. */
bw_lua_entity *bw_to_entity(lua_State *L, int index);
bw_lua_entity *bw_check_entity(lua_State *L, int arg);

/* Pushes an entity that is in the scene and returns its stack index. */
int bw_push_entity(lua_State *L, const bw_entity *entity);

/* Its number in the order added, or 0 for a value that is no entity. */
uint64_t bw_entity_serial(lua_State *L, int index);

/* Pushes a user value that is a table made on first use. */
void bw_push_entity_table(lua_State *L, int self, int user_value);

/* Raises if the latest call of the picture's failed. */
void bw_check_picture(lua_State *L);

/* The view of the scene's own picture, without the pen's strokes. */
bw_view bw_scene_view(lua_State *L);

#endif
