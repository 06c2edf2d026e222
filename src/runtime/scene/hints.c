/* Spots slips of the finger, and the names that other engines use. Scripts may have events of their
 * own and games keys of their own, so only what is hardly meant is listed. */
#include "runtime/scene/hints.h"

#include "bindings/world/body_fields.h"
#include "platform/locale.h"
#include "runtime/sandbox/printing.h"
#include "runtime/scene/entity.h"

#include <string.h>

static const bw_known_name events[] = {
    {"update", {NULL}},
    {"late_update", {NULL}},
    {"draw", {NULL}},
    {"key", {"keydown", "keyup", "keypressed", "key_down"}},
    {"pointer", {"mousedown", "mousemove", "mousepressed", "mousemoved"}},
    {NULL, {NULL}},
};

static const bw_known_name keys[] = {
    {"left", {"arrowleft"}},
    {"right", {"arrowright"}},
    {"up", {"arrowup"}},
    {"down", {"arrowdown"}},
    {"space", {"spacebar", " "}},
    {"return", {"enter"}},
    {"escape", {"esc"}},
    {"shift", {"lshift", "rshift"}},
    {"ctrl", {"lctrl", "rctrl", "control"}},
    {NULL, {NULL}},
};

/* Whether a letter of a name of four or more is missing, or two are swapped. */
static bool is_slip_for(const char *typed, const char *name) {
    size_t same = 0;
    while (name[same] && typed[same] == name[same])
        same++;
    const char *got = typed + same, *wanted = name + same;
    if (strlen(name) < 4 || !wanted[0])
        return false;
    return strcmp(got, wanted + 1) == 0 ||
           (wanted[1] && got[0] == wanted[1] && got[1] == wanted[0] &&
            strcmp(got + 2, wanted + 2) == 0);
}

const char *bw_name_meant(const char *typed, const bw_known_name *known) {
    for (; known->name; known++) {
        bool meant = bw_same_letters(typed, known->name) || is_slip_for(typed, known->name);
        for (const char *const *other = known->others; *other; other++)
            meant |= bw_same_letters(typed, *other);
        if (meant)
            return strcmp(typed, known->name) == 0 ? NULL : known->name;
    }
    return NULL;
}

/* Pops the message, and gives it unless it has been given before. */
static void warn_once(lua_State *L) {
    static const bw_kept given = {"the hints that have been given"};
    int message = lua_gettop(L), all = bw_push_kept_table(L, &given);
    if (lua_getfield(L, all, lua_tostring(L, message)) == LUA_TNIL) {
        lua_pushboolean(L, true);
        lua_setfield(L, all, lua_tostring(L, message));
        luaL_where(L, 1);
        const char *hint =
            lua_pushfstring(L, "%s%s", lua_tostring(L, -1), lua_tostring(L, message));
        const boxwood_options *options = &bw_runtime(L)->options;
        if (options->hint)
            BW_IN_GAMES_LOCALE(options->hint(options->user, hint));
        else
            bw_warn(L, hint);
    }
    lua_settop(L, message - 1);
}

static void hint(lua_State *L, const char *kind, const char *typed, const char *meant) {
    if (!meant)
        return;
    lua_pushfstring(L, "no built-in %s is called \"%s\"; did you mean \"%s\"?", kind, typed, meant);
    warn_once(L);
}

void bw_hint_event(lua_State *L, const char *name) {
    hint(L, "event", name, bw_name_meant(name, events));
}

void bw_hint_key(lua_State *L, const char *name) {
    bool is_capital = name[0] >= 'A' && name[0] <= 'Z' && !name[1];
    char small[] = {(char)(name[0] - 'A' + 'a'), '\0'};
    hint(L, "key", name, is_capital ? small : bw_name_meant(name, keys));
}

/* As fontSize, fontsize and CSS's font-size are of font_size. */
static bool is_respelling(const char *typed, const char *name) {
    for (;; typed++, name++) {
        if (*name == '_' && *typed != '_' && *typed != '-')
            name++;
        if (bw_lower(*typed) != *name && !(*name == '_' && *typed == '-'))
            return false;
        if (!*name)
            return true;
    }
}

/* A short name has too many neighbours that are words of their own, as `tag` is of `tags`. */
static const char *field_meant(const char *typed) {
    for (const char *const *name = bw_field_names; *name; name++)
        if (bw_lower(typed[0]) == **name &&
            (is_respelling(typed, *name) || (strlen(*name) > 4 && is_slip_for(typed, *name))))
            return *name;
    return NULL;
}

/* Of the options of looks, only those that are hardly a script's own fields. */
static void hint_at_look(lua_State *L, int key, int value) {
    static const char *const of_text[] = {"bold", "italic", "valign", NULL}, *const ends[] = {
                                                                                 "start", "end",
                                                                                 "both", NULL};
    const char *typed = lua_tostring(L, key);
    if (bw_find_name(L, key, of_text) >= 0)
        lua_pushfstring(
            L, "%s on an entity does nothing; did you mean label = Text(words, { %s = ... })?",
            typed, typed);
    else if ((strcmp(typed, "arrow") == 0 && bw_find_name(L, value, ends) >= 0) ||
             (strcmp(typed, "dash") == 0 && lua_istable(L, value) && lua_rawlen(L, value) > 0))
        lua_pushfstring(L,
                        "%s on an entity does nothing; did you mean stroke = Stroke { %s = ... }?",
                        typed, typed);
    else
        return;
    warn_once(L);
}

/* A game may well have its own `kind = "slime"`, so the value too must suit the body's setting. */
void bw_hint_field(lua_State *L, int self, int key, int value) {
    if (lua_type(L, key) != LUA_TSTRING)
        return;
    const char *typed = lua_tostring(L, key);
    hint(L, "field", typed, field_meant(typed));
    hint_at_look(L, key, value);
    const bw_lua_entity *entity = lua_touserdata(L, self);
    int setting = entity->body_is_given ? bw_find_name(L, key, bw_body_field_names) : -1;
    if (setting < 0 || entity->body_keys >> setting & 1 || !bw_suits_body_field(L, setting, value))
        return;
    lua_pushfstring(L, "%s beside body does nothing; did you mean body = { %s = ... }?", typed,
                    typed);
    warn_once(L);
}
