/* Joins saved scenes to the scene. All that a file holds is checked and built before any is added.
 */
#include "runtime/scene/loading.h"

#include "formats/json/saved_scene.h"
#include "runtime/scene/costs.h"
#include "runtime/scene/fields.h"
#include "runtime/scene/roster.h"
#include "runtime/scene/setup.h"

static void check_saved_setup(lua_State *L, int options) {
    bw_check_setup(L, options);
    if (bw_push_option(L, options, "camera"))
        bw_check_view(L, lua_gettop(L), "camera");
    lua_getfield(L, options, "pages");
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++, lua_pop(L, 1))
        bw_check_view(L, lua_gettop(L), "a page");
}

static const bw_entity_access entity_access = {bw_push_entity, bw_push_given_field,
                                               bw_push_new_entity, bw_set_field, check_saved_setup};

static void write_scene(bw_json_writer *out) {
    bw_view view = bw_scene_view(out->L);
    bw_write_saved_scene(out, bw_scene_of(out->L), view.size, &entity_access);
}

void bw_save_scene(bw_json_writer *out) {
    bw_rehearse_save(out->L, write_scene);
    write_scene(out);
}

void bw_load_saved_scene(lua_State *L, const char *path, bw_text text) {
    bw_read_saved_scene(L, path, text, &entity_access);
    bw_adopt_setup(L, lua_gettop(L));
    lua_pop(L, 1);
    bw_add_entities(L, lua_gettop(L));
}
