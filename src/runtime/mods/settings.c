/* A setting is known by its whole key, MOD.NAME, as either part may hold a dot. */
#include "runtime/mods/settings.h"

#include "bindings/tables.h"
#include "runtime/globals/storage.h"
#include "runtime/sandbox/files.h"
#include "runtime/sandbox/printing.h"

#include <math.h>

static const bw_kept given = {"what players have set, in order and by key"},
                     declared = {"for each mod, its settings in order and by name"};

/* A given setting is a list of these. */
enum {
    GIVEN_KEY = 1,
    GIVEN_TEXT,
    GIVEN_PLACE, /* "file:line: ", or "" for the embedder's */
    GIVEN_IS_USED
};

/* The stack of `setting`. */
enum {
    NAME = 1,
    DEFAULT,
    OPTIONS,
    RECORD
};

static void give(lua_State *L, bw_text key, bw_text text, const char *place) {
    int all = bw_push_kept_table(L, &given), entry = all + 2;
    const char *name = lua_pushlstring(L, key.bytes, key.length);
    if (lua_getfield(L, all, name) == LUA_TNIL) {
        lua_newtable(L);
        lua_replace(L, entry);
        lua_pushvalue(L, entry);
        lua_setfield(L, all, name);
        lua_pushvalue(L, entry);
        lua_rawseti(L, all, (lua_Integer)lua_rawlen(L, all) + 1);
    }
    if (lua_rawgeti(L, entry, GIVEN_PLACE) == LUA_TNIL || lua_rawlen(L, -1) > 0 || !place[0]) {
        lua_pushstring(L, name);
        lua_rawseti(L, entry, GIVEN_KEY);
        lua_pushlstring(L, text.bytes, text.length);
        lua_rawseti(L, entry, GIVEN_TEXT);
        lua_pushstring(L, place);
        lua_rawseti(L, entry, GIVEN_PLACE);
    }
    lua_settop(L, all - 1);
}

void bw_open_settings(lua_State *L) {
    for (const char *const *line = bw_runtime(L)->options.mod_settings; line && *line; line++) {
        size_t length = strcspn(*line, "=");
        const char *value = *line + length + ((*line)[length] == '=');
        give(L, (bw_text){*line, length}, (bw_text){value, strlen(value)}, "");
    }
}

void bw_read_settings_file(lua_State *L, const char *path) {
    int file = lua_gettop(L) + 1;
    bw_want_file(L, path);
    if (!bw_is_regular_file(path))
        return;
    if (!bw_push_text_file(L, path)) {
        bw_warn(L, lua_tostring(L, file));
        lua_pushliteral(L, "");
        lua_replace(L, file);
    }
    int line = 0;
    for (bw_text rest = bw_to_text(L, file), key, value; rest.length > 0; lua_settop(L, file)) {
        const char *place = lua_pushfstring(L, "%s:%d: ", path, ++line);
        if (!bw_take_setting(&rest, &key, &value))
            bw_warn(L, lua_pushfstring(L, "%s`MOD.NAME = VALUE` expected", place));
        else if (key.length > 0)
            give(L, key, value, place);
    }
    lua_pop(L, 1);
}

static int push_declared(lua_State *L, const char *mod) {
    luaL_getsubtable(L, bw_push_kept_table(L, &declared), mod);
    lua_remove(L, -2);
    return lua_gettop(L);
}

void bw_push_declared_settings(lua_State *L, const char *mod) {
    int own = push_declared(L, mod);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, own, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        bw_push_copy_with_members(L, lua_gettop(L));
        lua_rawseti(L, own + 1, i);
    }
    lua_pop(L, 1);
    lua_remove(L, own);
}

/* Pushes and returns the members of a list, or their field, with commas between. */
static const char *join(lua_State *L, int list, const char *field) {
    lua_pushliteral(L, "");
    int text = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) != LUA_TNIL; i++, lua_settop(L, text)) {
        if (field)
            lua_getfield(L, -1, field);
        lua_pushfstring(L, "%s%s%s", lua_tostring(L, text), i > 1 ? ", " : "",
                        luaL_tolstring(L, -1, NULL));
        lua_replace(L, text);
    }
    lua_settop(L, text);
    return lua_tostring(L, text);
}

/* Pushes and returns why the key is unknown; NULL if its mod never had the chance to declare it. */
static const char *explain_unknown(lua_State *L, const bw_catalog *catalog, const char *key) {
    for (size_t i = 0; catalog && i < catalog->count; i++) {
        const bw_mod *mod = &catalog->mods[i];
        if (strncmp(key, mod->name, strlen(mod->name)) != 0 || key[strlen(mod->name)] != '.')
            continue;
        if (!bw_mod_is_on(L, mod))
            return NULL;
        const char *names = join(L, push_declared(L, mod->name), "name");
        return lua_pushfstring(L, "%s has %s", mod->name, names[0] ? names : "none");
    }
    if (!strchr(key, '.'))
        return "it does not begin with the name of a mod and a dot";
    return lua_pushfstring(L, "no mod of that name is loaded%s",
                           bw_if_flags(L, "; --mods names their folder", ""));
}

void bw_warn_of_unknown_settings(lua_State *L, const bw_catalog *catalog) {
    int all = bw_push_kept_table(L, &given), entry = all + 1;
    for (lua_Integer i = 1; lua_rawgeti(L, all, i) != LUA_TNIL; i++, lua_settop(L, all)) {
        lua_rawgeti(L, entry, GIVEN_KEY);
        lua_rawgeti(L, entry, GIVEN_PLACE);
        const char *key = lua_tostring(L, entry + 1), *place = lua_tostring(L, entry + 2);
        const char *why = lua_rawgeti(L, entry, GIVEN_IS_USED) == LUA_TNIL
                              ? explain_unknown(L, catalog, key)
                              : NULL;
        if (why)
            bw_warn(L, lua_pushfstring(L, "%sthere is no setting %s: %s", place, key, why));
    }
    lua_settop(L, all - 1);
}

/* Pushes the text as a value of the default's type, or else nil. */
static int push_parsed(lua_State *L, bw_text text) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    int value = lua_gettop(L) + 1;
    if (lua_type(L, DEFAULT) == LUA_TSTRING) {
        lua_pushlstring(L, text.bytes, text.length);
    } else if (lua_isboolean(L, DEFAULT)) {
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            if (bw_same_letters(text.bytes, words[i]))
                lua_pushboolean(L, (int)(i % 2));
    } else if (lua_stringtonumber(L, text.bytes) && !lua_isinteger(L, DEFAULT)) {
        lua_pushnumber(L, lua_tonumber(L, value));
        lua_replace(L, value);
    }
    lua_settop(L, value);
    return value;
}

/* NULL if the value suits the setting, or else what it must be. It may leave values on the stack.
 */
static const char *find_misfit(lua_State *L, int value) {
    if (lua_getfield(L, RECORD, "choices") == LUA_TTABLE) {
        int choices = lua_gettop(L);
        for (lua_Integer i = 1; lua_rawgeti(L, choices, i) != LUA_TNIL; i++, lua_pop(L, 1))
            if (lua_rawequal(L, value, -1))
                return NULL;
        return lua_pushfstring(L, "one of %s", join(L, choices, NULL));
    }
    if (lua_type(L, DEFAULT) != LUA_TNUMBER)
        return lua_isnil(L, value) ? "true or false" : NULL;
    double number;
    if (!bw_to_finite(L, value, &number))
        return "a number";
    if (lua_getfield(L, RECORD, "min") != LUA_TNIL && number < lua_tonumber(L, -1))
        return lua_pushfstring(L, "at least %s", lua_tostring(L, -1));
    if (lua_getfield(L, RECORD, "max") != LUA_TNIL && number > lua_tonumber(L, -1))
        return lua_pushfstring(L, "at most %s", lua_tostring(L, -1));
    return NULL;
}

static void push_record(lua_State *L) {
    static const char *const known[] = {"min", "max", "choices", "label", NULL};
    static const char *const expected[] = {"a number", "a number", "a list", "a string"};
    static const int types[] = {LUA_TNUMBER, LUA_TNUMBER, LUA_TTABLE, LUA_TSTRING};
    luaL_checktype(L, NAME, LUA_TSTRING);
    if (!lua_isboolean(L, DEFAULT) && !lua_isstring(L, DEFAULT))
        bw_raise_argument(L, DEFAULT, "a boolean, number or string expected, got %s",
                          bw_describe(L, DEFAULT));
    lua_settop(L, OPTIONS);
    bool has_options = bw_check_options(L, OPTIONS, known);
    lua_newtable(L);
    for (int i = 0; has_options && known[i]; i++, lua_settop(L, RECORD)) {
        if (!bw_push_option(L, OPTIONS, known[i]))
            continue;
        if (lua_type(L, -1) != types[i])
            bw_raise_option(L, OPTIONS, known[i], expected[i]);
        if (lua_istable(L, -1))
            bw_push_copy(L, lua_gettop(L));
        lua_setfield(L, RECORD, known[i]);
    }
    const char *misfit = find_misfit(L, DEFAULT);
    if (misfit)
        bw_raise_argument(L, DEFAULT, "the default must be %s, got %s", misfit,
                          bw_describe(L, DEFAULT));
    lua_settop(L, RECORD);
    lua_pushvalue(L, NAME);
    lua_setfield(L, RECORD, "name");
    lua_pushvalue(L, DEFAULT);
    lua_setfield(L, RECORD, "default");
}

/* Returns the stack index of the player's value if that suits, or else of the default. */
static int choose_value(lua_State *L, const char *mod) {
    const char *key = lua_pushfstring(L, "%s.%s", mod, lua_tostring(L, NAME));
    if (lua_getfield(L, bw_push_kept_table(L, &given), key) == LUA_TNIL)
        return DEFAULT;
    int entry = lua_gettop(L), text = entry + 1, place = entry + 2;
    lua_rawgeti(L, entry, GIVEN_TEXT);
    lua_rawgeti(L, entry, GIVEN_PLACE);
    bool is_first_use = lua_rawgeti(L, entry, GIVEN_IS_USED) == LUA_TNIL;
    lua_pushboolean(L, true);
    lua_rawseti(L, entry, GIVEN_IS_USED);
    int value = push_parsed(L, bw_to_text(L, text));
    const char *misfit = find_misfit(L, value);
    if (misfit && is_first_use)
        bw_warn(L, lua_pushfstring(L, "%sthe setting %s must be %s, got %s; using %s",
                                   lua_tostring(L, place), key, misfit, bw_describe(L, text),
                                   luaL_tolstring(L, DEFAULT, NULL)));
    return misfit ? DEFAULT : value;
}

static int declare_setting(lua_State *L) {
    const char *mod = lua_tostring(L, lua_upvalueindex(1));
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    push_record(L);
    lua_pushvalue(L, choose_value(L, mod));
    lua_setfield(L, RECORD, "value");
    int own = push_declared(L, mod);
    if (lua_getfield(L, own, lua_tostring(L, NAME)) == LUA_TNIL) {
        lua_pushvalue(L, RECORD);
        lua_setfield(L, own, lua_tostring(L, NAME));
        lua_pushvalue(L, RECORD);
        lua_rawseti(L, own, (lua_Integer)lua_rawlen(L, own) + 1);
    }
    lua_getfield(L, RECORD, "value");
    return 1;
}

void bw_push_mod_module(lua_State *L, const bw_mod *mod) {
    lua_newtable(L);
    lua_pushstring(L, mod->name);
    lua_setfield(L, -2, "name");
    lua_pushstring(L, mod->version);
    lua_setfield(L, -2, "version");
    bw_push_saved_version(L, mod->name);
    lua_setfield(L, -2, "saved_version");
    lua_pushstring(L, mod->name);
    lua_pushcclosure(L, declare_setting, 1);
    lua_setfield(L, -2, "setting");
}
