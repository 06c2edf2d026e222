/* Spots slips of the finger, and the names that other engines use. Scripts may have events of their
 * own and games keys of their own, so only what is hardly meant is listed. */
#include "runtime/scene/hints.h"

#include "runtime/sandbox/printing.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

typedef struct known_name {
    const char *name;
    const char *others[5]; /* ended by NULL */
} known_name;

static const known_name events[] = {
    {"update", {NULL}},
    {"late_update", {NULL}},
    {"draw", {NULL}},
    {"key", {"keydown", "keyup", "keypressed", "key_down"}},
    {"pointer", {"mousedown", "mousemove", "mousepressed", "mousemoved"}},
    {NULL, {NULL}},
};

static const known_name keys[] = {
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

static const char *name_meant(const char *typed, const known_name *known) {
    for (; known->name; known++) {
        bool meant = strcasecmp(typed, known->name) == 0 || is_slip_for(typed, known->name);
        for (const char *const *other = known->others; *other; other++)
            meant |= strcasecmp(typed, *other) == 0;
        if (meant)
            return strcmp(typed, known->name) == 0 ? NULL : known->name;
    }
    return NULL;
}

static void hint(lua_State *L, const char *kind, const char *typed, const char *meant) {
    if (!meant)
        return;
    luaL_where(L, 1);
    bw_warn(L, lua_pushfstring(L, "%sno built-in %s is called \"%s\"; did you mean \"%s\"?",
                               lua_tostring(L, -1), kind, typed, meant));
    lua_pop(L, 2);
}

void bw_hint_event(lua_State *L, const char *name) {
    hint(L, "event", name, name_meant(name, events));
}

void bw_hint_key(lua_State *L, const char *name) {
    bool is_capital = name[0] >= 'A' && name[0] <= 'Z' && !name[1];
    char small[] = {(char)(name[0] - 'A' + 'a'), '\0'};
    hint(L, "key", name, is_capital ? small : name_meant(name, keys));
}
