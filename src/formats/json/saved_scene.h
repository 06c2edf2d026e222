/* Saved scenes. docs/reference/scene-json.md describes the format. */
#ifndef BW_FORMATS_JSON_SAVED_SCENE_H
#define BW_FORMATS_JSON_SAVED_SCENE_H

#include "formats/json/writer.h"
#include "scene/scene.h"

/* What the format needs of the code that makes entities Lua values. All indices are absolute. */
typedef struct bw_entity_access {
    int (*push)(lua_State *L, const bw_entity *entity);
    bool (*push_given_field)(lua_State *L, int self, bw_field field);
    void (*push_new)(lua_State *L, int shape);
    void (*set_field)(lua_State *L, int self, int key, int value);
    /* Raises unless the table can be the set-up, with a "camera" and "pages". */
    void (*check_setup)(lua_State *L, int options);
} bw_entity_access;

/* `size` is that of the scene's picture. */
void bw_write_saved_scene(bw_json_writer *out, const bw_scene *scene, const double size[2],
                          const bw_entity_access *access);

/* Pushes the list of its entities, which are in no scene, and then the table of its set-up. */
void bw_read_saved_scene(lua_State *L, const char *path, bw_text text,
                         const bw_entity_access *access);

#endif
