/* The methods and fields of `scene`. */
#include "runtime/globals/scene_object.h"

#include "bindings/hidden_types.h"
#include "bindings/tables.h"
#include "formats/levels/levels.h"
#include "formats/text/decoding.h"
#include "platform/encoding.h"
#include "runtime/frames/frames.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/paths.h"
#include "runtime/scene/bodies.h"
#include "runtime/scene/events.h"
#include "runtime/scene/levels.h"
#include "runtime/scene/loading.h"
#include "runtime/scene/measuring.h"
#include "runtime/scene/pen.h"
#include "runtime/scene/roster.h"
#include "runtime/scene/setup.h"
#include "runtime/scene/tags.h"

#include <string.h>

#define SCENE_TYPE "Scene"

/* A script's `scene` holds its owner, and these user values. */
enum {
    SCENE_FOLDER = 1,
    SCENE_ARGS
};

static const bw_kept shared = {"scene.shared"};
static const bw_kept arguments = {"scene.args, of which scripts get copies"};

int bw_push_shared(lua_State *L) {
    return bw_push_kept_table(L, &shared);
}

static int scene_setup(lua_State *L) {
    if (bw_check_options(L, 2, bw_setup_keys))
        bw_apply_setup(L, 2);
    return 0;
}

static int scene_page(lua_State *L) {
    lua_settop(L, 2);
    bw_add_page(L, 2);
    return 0;
}

static int scene_measure(lua_State *L) {
    return bw_measure(L, bw_pen_is_down(L));
}

static int scene_wrap(lua_State *L) {
    return bw_wrap(L, bw_pen_is_down(L));
}

static int scene_label_size(lua_State *L) {
    return bw_label_size(L, bw_pen_is_down(L));
}

static int return_entity(lua_State *L, const bw_entity *entity) {
    if (entity)
        bw_push_entity(L, entity);
    else
        lua_pushnil(L);
    return 1;
}

static int scene_find(lua_State *L) {
    return return_entity(L, bw_find_named(bw_scene_of(L), bw_check_text(L, 2)));
}

static int scene_has(lua_State *L) {
    const bw_lua_entity *entity = bw_to_entity(L, 2);
    lua_pushboolean(L, entity && entity->core.in_scene);
    return 1;
}

static int scene_pick(lua_State *L) {
    bw_point point = bw_check_point(L, 2);
    const bw_entity *entity = bw_pick(bw_runtime(L)->picture, point.at, NULL);
    bw_check_picture(L);
    return return_entity(L, entity);
}

static int scene_off(lua_State *L) {
    return bw_stop_timer(L, 2) || bw_stop_tween(L, 2) || bw_stop_voice(L, 2) ? 0 : bw_scene_off(L);
}

static bw_owner reader(lua_State *L) {
    return *(const bw_owner *)lua_touserdata(L, 1);
}

static const char *push_folder(lua_State *L) {
    lua_getiuservalue(L, 1, SCENE_FOLDER);
    return lua_tostring(L, -1);
}

static bool is_argument(lua_State *L, int word) {
    int args = bw_push_kept(L, &arguments);
    bool found = false;
    for (lua_Integer i = 1; !found && lua_rawgeti(L, args, i) != LUA_TNIL; i++, lua_pop(L, 1))
        found = lua_rawequal(L, word, -1);
    lua_settop(L, args - 1);
    return found;
}

/* Pushes and returns the path of the file that the second argument names, and gives the folder that
 * whatever it refers to must lie in. A file that the user named on the command line is the one that
 * they meant, if it exists, and the scene may read it wherever it is. */
static const char *push_file_path(lua_State *L, const char **folder) {
    const char *name = bw_check_path(L, 2);
    *folder = push_folder(L);
    if (reader(L) != BW_SCENE_OWNER || !is_argument(L, 2) || !bw_path_exists(name) ||
        bw_is_folder(name))
        return bw_push_path_within(L, *folder, name, reader(L));
    if (!bw_lies_within(*folder, name))
        *folder = bw_push_folder_of(L, name);
    return lua_pushstring(L, name);
}

static int scene_read(lua_State *L) {
    lua_settop(L, 3);
    const char *folder, *encoding = NULL;
    if (bw_check_options(L, 3, (const char *const[]){"encoding", NULL}) &&
        bw_push_option(L, 3, "encoding"))
        encoding = bw_encodings[bw_option_choice(L, 3, "encoding", bw_encodings, 0)];
    if (bw_push_file(L, push_file_path(L, &folder))) {
        bw_push_text_from(L, bw_to_text(L, -1), encoding);
        return 1;
    }
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

static int scene_load(lua_State *L) {
    lua_settop(L, 3);
    const char *folder, *path = push_file_path(L, &folder);
    if (!bw_push_file(L, path))
        bw_raise(L, "%s", lua_tostring(L, -1));
    bw_text file = bw_to_text(L, -1);
    if (bw_is_level(L, path, file))
        bw_load_level(L, path, folder, reader(L), 3);
    else if (!bw_path_ends_with(path, ".json"))
        bw_raise_argument(L, 2, "a level or a saved scene ending in .json expected, got %s", path);
    else if (!lua_isnil(L, 3))
        bw_raise_argument(L, 3, "only a level takes options, and %s is a saved scene", path);
    else
        bw_load_saved_scene(L, path, file);
    return 1;
}

static const char *field_name(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

static int scene_index(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL || bw_push_clock_field(L, field_name(L)))
        return 1;
    if (strcmp(field_name(L), "camera") == 0) {
        bw_view view = bw_scene_view(L);
        bw_box camera = bw_box_of_rect(&view.camera);
        bw_push_box(L, &camera);
    } else if (strcmp(field_name(L), "args") == 0) {
        lua_getiuservalue(L, 1, SCENE_ARGS);
    } else if (strcmp(field_name(L), "seed") == 0) {
        lua_pushinteger(L, bw_runtime(L)->options.seed);
    }
    return 1;
}

static void set_paused(lua_State *L, int value) {
    if (!lua_isboolean(L, value) && !lua_isnil(L, value))
        bw_raise_field(L, "paused", "true or false", value);
    bw_frames_of(L)->activity.paused = lua_toboolean(L, value);
}

static int scene_newindex(lua_State *L) {
    if (strcmp(field_name(L), "camera") == 0)
        bw_set_camera(L, 3);
    else if (strcmp(field_name(L), "paused") == 0)
        set_paused(L, 3);
    else if (strcmp(field_name(L), "time_scale") == 0)
        bw_set_time_scale(L, 3);
    else
        bw_raise(L, "scene.%s cannot be assigned; keep values of your own in scene.shared",
                 luaL_tolstring(L, 2, NULL));
    return 0;
}

/* Checks `self`, then runs the method of which it holds the name and the function. */
static int call_method(lua_State *L) {
    const bw_owner *owner = lua_touserdata(L, 1);
    if (!owner || !lua_getmetatable(L, 1) || !lua_rawequal(L, -1, lua_upvalueindex(1)))
        bw_raise(L, "call it with a colon: scene:%s(...)", lua_tostring(L, lua_upvalueindex(2)));
    lua_pop(L, 1);
    if (bw_owner_is_off(L, *owner))
        bw_raise(L, "the mod is switched off");
    return lua_tocfunction(L, lua_upvalueindex(3))(L);
}

static void push_args(lua_State *L) {
    const boxwood_options *options = &bw_runtime(L)->options;
    lua_newtable(L);
    for (size_t i = 0; i < options->arg_count; i++) {
        lua_pushstring(L, options->args[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static void push_members(lua_State *L, int type, lua_CFunction list_mods) {
    const luaL_Reg methods[] = {{"mods", list_mods},
                                {"setup", scene_setup},
                                {"page", scene_page},
                                {"measure", scene_measure},
                                {"wrap", scene_wrap},
                                {"label_size", scene_label_size},
                                {"add", bw_scene_add_entity},
                                {"find", scene_find},
                                {"each", bw_scene_each},
                                {"has", scene_has},
                                {"pick", scene_pick},
                                {"remove", bw_scene_remove_entity},
                                {"clear", bw_scene_clear},
                                {"read", scene_read},
                                {"load", scene_load},
                                {"on", bw_scene_on},
                                {"off", scene_off},
                                {"emit", bw_scene_emit},
                                {"after", bw_scene_after},
                                {"every", bw_scene_every},
                                {"tween", bw_scene_tween},
                                {"key_down", bw_scene_key_down},
                                {"axis", bw_scene_axis},
                                {"save", bw_scene_save},
                                {"restart", bw_scene_restart},
                                {"quit", bw_scene_quit}};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        lua_pushvalue(L, type);
        lua_pushstring(L, methods[i].name);
        lua_pushcfunction(L, methods[i].func);
        lua_pushcclosure(L, call_method, 3);
        lua_setfield(L, -2, methods[i].name);
    }
    bw_push_pointer(L);
    lua_setfield(L, -2, "pointer");
    bw_push_shared(L);
    lua_setfield(L, -2, "shared");
    bw_push_scene_world(L);
    lua_setfield(L, -2, "world");
}

void bw_open_scene_object(lua_State *L, lua_CFunction list_mods) {
    static const luaL_Reg metamethods[] = {{"__newindex", scene_newindex}, {NULL, NULL}};
    push_args(L);
    bw_keep(L, &arguments);
    bw_push_hidden_type(L, SCENE_TYPE, metamethods);
    push_members(L, lua_gettop(L), list_mods);
    lua_pushcclosure(L, scene_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void bw_push_scene_for(lua_State *L, bw_owner owner, const char *folder) {
    *(bw_owner *)lua_newuserdatauv(L, sizeof owner, SCENE_ARGS) = owner;
    lua_pushstring(L, folder);
    lua_setiuservalue(L, -2, SCENE_FOLDER);
    bw_push_copy(L, bw_push_kept(L, &arguments));
    lua_setiuservalue(L, -3, SCENE_ARGS);
    lua_pop(L, 1);
    luaL_setmetatable(L, SCENE_TYPE);
}
