/* An entity's fields, as scripts read and assign them. All indices are absolute. */
#ifndef BW_RUNTIME_SCENE_FIELDS_H
#define BW_RUNTIME_SCENE_FIELDS_H

#include "runtime/scene/entity.h"

void bw_open_fields(lua_State *L);

/* Which field the key at `index` names. */
bw_field bw_field_of_key(lua_State *L, int index);

/* Assigns one field, built in or not, or every entry of a table. */
void bw_set_field(lua_State *L, int self, int key, int value);
void bw_set_fields(lua_State *L, int self, int fields);

/* For one who has looked the key up already. */
void bw_set_known_field(lua_State *L, int self, bw_field field, int key, int value);

/* As bw_set_fields for scene:add, with a warning for each key that is most likely a slip. */
void bw_set_written_fields(lua_State *L, int self, int fields);

void bw_set_shape(lua_State *L, int self, int value);

/* Changes a plain colour that has been given, and makes no Color until a script reads it. False,
 * doing nothing, if the field holds an Image or a Stroke. The entity is in the scene. */
bool bw_recolor(lua_State *L, bw_lua_entity *entity, bw_field field, boxwood_color color);

/* The style in the table at `arg`, which may be nil. The values that it points into are added to
 * the list at `keep`, unless that is 0. Keys that are no style raise, unless they are allowed. */
bw_style bw_check_style_table(lua_State *L, int arg, int keep, bool allows_other_fields);

/* If the field has been set, pushes it, for C alone to read, and returns true. BW_FIELD_OWN stands
 * for the table of the script's own. */
bool bw_push_given_field(lua_State *L, int self, bw_field field);

#endif
