/* What require "boxwood.scene" returns. The `L` here is always the spec's. A scene has a state of
 * its own, made with the same copy of Lua: that of the program which loads this. */
#include "testing/module.h"

#include "bindings/arguments.h"
#include "bindings/module.h"
#include "bindings/tables.h"
#include "testing/game.h"
#include "testing/inside.h"
#include "testing/marks.h"
#include "testing/parcels.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define GAME_TYPE "boxwood.Game"

/* Its user value keeps the strings that the options point to. */
typedef struct handle {
    bw_game game;
    bw_bytes parcel;
    const char **args;
} handle;

static int close_game(lua_State *L) {
    handle *self = luaL_checkudata(L, 1, GAME_TYPE);
    bw_game_release(&self->game);
    bw_bytes_release(&self->parcel);
    free(self->args);
    self->args = NULL;
    return 0;
}

static handle *check_open(lua_State *L) {
    handle *self = luaL_checkudata(L, 1, GAME_TYPE);
    if (!self->game.runtime)
        bw_raise(L, "the game is closed");
    return self;
}

static void check_played(lua_State *L, const bw_game *game, boxwood_status status) {
    if (status != BOXWOOD_OK)
        bw_raise(L, "%s", bw_loader_error(&game->loader));
}

/* NULL for any other value, and for a string that C would take for a shorter one. */
static const char *to_c_string(lua_State *L, int index) {
    bw_text text = bw_to_text(L, index);
    return text.bytes && strlen(text.bytes) == text.length ? text.bytes : NULL;
}

static const char *check_c_string(lua_State *L, int arg) {
    luaL_checkstring(L, arg);
    luaL_argcheck(L, to_c_string(L, arg), arg, "it holds a zero byte");
    return lua_tostring(L, arg);
}

static lua_Integer opt_count(lua_State *L, int arg, lua_Integer least, lua_Integer most) {
    int is_integer = true;
    lua_Integer count = lua_isnoneornil(L, arg) ? 1 : lua_tointegerx(L, arg, &is_integer);
    if (!is_integer || count < least || count > most)
        bw_raise_argument(L, arg, "a whole number from %I %s expected, got %s", least,
                          most < INT_MAX ? lua_pushfstring(L, "to %I", most) : "up",
                          bw_describe(L, arg));
    return count;
}

/* Playing */

static int finish_frames(lua_State *L, const bw_game *game, boxwood_status status) {
    check_played(L, game, status);
    lua_pushboolean(L, !bw_game_has_quit(game));
    return 1;
}

static int step(lua_State *L) {
    bw_game *game = &check_open(L)->game;
    return finish_frames(L, game, bw_game_step(game, opt_count(L, 2, 0, LUA_MAXINTEGER)));
}

static int replay(lua_State *L) {
    bw_game *game = &check_open(L)->game;
    return finish_frames(L, game, bw_game_replay(game, check_c_string(L, 2)));
}

static int send_event(lua_State *L, const bw_input_event *event) {
    bw_game *game = &check_open(L)->game;
    check_played(L, game, bw_game_send(game, event));
    return 0;
}

static int key(lua_State *L) {
    check_open(L);
    const char *name = check_c_string(L, 2);
    if (!name[0] || strlen(name) > BOXWOOD_LONGEST_KEY)
        bw_raise_argument(L, 2, "a key's name of 1 to %d bytes expected, got %s",
                          BOXWOOD_LONGEST_KEY, bw_describe(L, 2));
    luaL_checktype(L, 3, LUA_TBOOLEAN);
    bw_input_event event = {BW_INPUT_KEY, .key.down = lua_toboolean(L, 3)};
    for (size_t i = 0; name[i]; i++)
        event.key.name[i] = bw_lower(name[i]); /* as in a recording */
    return send_event(L, &event);
}

static int pointer(lua_State *L) {
    static const char *const actions[] = {"down", "up", "move", NULL};
    check_open(L);
    int action = bw_find_name(L, 2, actions);
    if (action < 0)
        bw_raise_argument(L, 2, "down, up or move expected, got %s", bw_describe(L, 2));
    bw_input_event event = {BW_INPUT_POINTER, .pointer.action = (boxwood_pointer_action)action};
    event.pointer.x = bw_check_finite(L, 3);
    event.pointer.y = bw_check_finite(L, 4);
    event.pointer.button = action == BOXWOOD_POINTER_MOVE ? 0 : (int)opt_count(L, 5, 1, INT_MAX);
    return send_event(L, &event);
}

static int axis(lua_State *L) {
    check_open(L);
    bw_input_event event = {BW_INPUT_AXIS, .axis.index = bw_find_name(L, 2, BW_AXIS_NAMES)};
    event.axis.value = bw_check_finite(L, 3);
    event.axis.pad = (int)opt_count(L, 4, 1, BOXWOOD_MOST_PADS);
    if (event.axis.index < 0)
        bw_raise_argument(L, 2, "unknown axis %s; known: %s", bw_describe(L, 2),
                          bw_join_names(L, BW_AXIS_NAMES));
    return send_event(L, &event);
}

static int send_amount(lua_State *L, bw_input_kind kind) {
    check_open(L);
    double x = bw_check_finite(L, 2), y = bw_check_finite(L, 3);
    return send_event(L, &(bw_input_event){kind, .amount = {x, y}});
}

static int wheel(lua_State *L) {
    return send_amount(L, BW_INPUT_WHEEL);
}

static int resize(lua_State *L) {
    return send_amount(L, BW_INPUT_RESIZE);
}

/* The text may be too long for one event. */
static int typed(lua_State *L) {
    bw_game *game = &check_open(L)->game;
    const char *text = check_c_string(L, 2);
    check_played(L, game, bw_game_check(game, boxwood_send_text(game->runtime, text)));
    game->is_touched = true;
    return 0;
}

static int draw(lua_State *L) {
    bw_game *game = &check_open(L)->game;
    const boxwood_drawing *drawing;
    check_played(L, game, bw_game_check(game, boxwood_draw(game->runtime, &drawing)));
    bw_push_marks(L, drawing);
    return 1;
}

static int eval(lua_State *L) {
    handle *self = check_open(L);
    bw_text code = bw_check_text(L, 2);
    bw_pack_values(L, lua_gettop(L) - 2, "arguments", &self->parcel);
    bw_game *game = &self->game;
    game->is_touched = true;
    check_played(L, game, bw_game_check(game, bw_evaluate(game->runtime, code, &self->parcel)));
    return bw_unpack_values(L, &self->parcel);
}

/* Opening */

enum {
    PATH = 1,
    OPTIONS,
    KEPT,
    SELF
};

static void keep(lua_State *L) {
    lua_rawseti(L, KEPT, (lua_Integer)lua_rawlen(L, KEPT) + 1);
}

/* The list ends with NULL, and is the caller's to free even if this raises. */
static size_t read_strings(lua_State *L, const char *name, const char ***list) {
    if (!bw_push_option(L, OPTIONS, name))
        return 0;
    int table = lua_gettop(L);
    lua_pushnil(L);
    if (!lua_istable(L, table) || (lua_rawlen(L, table) == 0 && lua_next(L, table))) {
        lua_settop(L, table);
        bw_raise_option(L, OPTIONS, name, "a list of strings");
    }
    size_t count = lua_rawlen(L, table);
    *list = calloc(count + 1, sizeof **list);
    if (!*list)
        bw_raise(L, "not enough memory");
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, table, (lua_Integer)i + 1);
        (*list)[i] = to_c_string(L, -1);
        if (!(*list)[i])
            bw_raise_option(L, OPTIONS, name, "a list of strings");
        keep(L);
    }
    lua_settop(L, table - 1);
    return count;
}

static void read_mods(lua_State *L, bw_options *options) {
    if (lua_getfield(L, OPTIONS, "mods") == LUA_TSTRING) {
        lua_newtable(L);
        lua_insert(L, -2);
        lua_rawseti(L, -2, 1);
        lua_setfield(L, OPTIONS, "mods");
    }
    options->mod_folder_count = read_strings(L, "mods", &options->mod_folders);
}

static void read_options(lua_State *L, handle *self) {
    bw_options *options = &self->game.options;
    options->trust = bw_option_boolean(L, OPTIONS, "trust", false);
    options->script_arg_count = read_strings(L, "args", &self->args);
    options->script_args = self->args;
    read_mods(L, options);
    options->mod_setting_count = read_strings(L, "set", &options->mod_settings);
    options->time_limit = bw_option_number(L, OPTIONS, "time_limit", 0);
    if (bw_push_option(L, OPTIONS, "time_limit") && options->time_limit <= 0)
        bw_raise_option(L, OPTIONS, "time_limit", "above 0");
    options->has_seed = bw_push_option(L, OPTIONS, "seed");
    if (options->has_seed) {
        int is_integer;
        self->game.loader.seed = lua_tointegerx(L, -1, &is_integer);
        if (!is_integer)
            bw_raise_option(L, OPTIONS, "seed", "a whole number");
    }
    if (bw_push_option(L, OPTIONS, "storage")) {
        if (!lua_istable(L, -1))
            bw_raise_option(L, OPTIONS, "storage", "a table");
        bw_pack_table(L, "storage", &self->game.storage);
    }
}

static handle *push_handle(lua_State *L) {
    handle *self = lua_newuserdatauv(L, sizeof *self, 1);
    *self = (handle){.game = {.options.is_guest = true, .loader.options = &self->game.options}};
    luaL_setmetatable(L, GAME_TYPE);
    lua_pushvalue(L, KEPT);
    lua_setiuservalue(L, -2, 1);
    return self;
}

static int open_scene(lua_State *L) {
    static const char *const known[] = {"mods",    "set",   "seed",       "args",
                                        "storage", "trust", "time_limit", NULL};
    const char *path = check_c_string(L, PATH);
    lua_settop(L, OPTIONS);
    if (bw_check_options(L, OPTIONS, known))
        bw_push_copy(L, OPTIONS);
    else
        lua_newtable(L);
    lua_replace(L, OPTIONS);
    lua_newtable(L);
    lua_pushvalue(L, PATH);
    keep(L);
    handle *self = push_handle(L);
    read_options(L, self);
    const char *problem = bw_options_set_scene(&self->game.options, path);
    if (problem)
        bw_raise(L, "cannot run '%s': %s", path, problem);
    check_played(L, &self->game, bw_game_start(&self->game));
    /* The collector cannot see a scene's memory, and would let unclosed games pile up. */
    if (lua_gc(L, LUA_GCISRUNNING) == 1)
        lua_gc(L, LUA_GCSTEP, bw_kilobytes_held(self->game.runtime));
    lua_settop(L, SELF);
    return 1;
}

int luaopen_boxwood_scene(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"step", step},   {"key", key},     {"pointer", pointer},  {"axis", axis},
        {"wheel", wheel}, {"typed", typed}, {"resize", resize},    {"replay", replay},
        {"draw", draw},   {"eval", eval},   {"close", close_game}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__close", close_game}, {"__gc", close_game}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"open", open_scene}, {NULL, NULL}};
    bw_push_module(L);
    if (luaL_newmetatable(L, GAME_TYPE))
        bw_accept_parcels(L);
    luaL_setfuncs(L, metamethods, 0);
    luaL_newlib(L, methods);
    lua_setfield(L, -2, "__index");
    luaL_newlib(L, functions);
    return 1;
}
