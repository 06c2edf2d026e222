/* The order of loading: always the first by name of the mods that wait for no other. */
#include "runtime/mods/catalog.h"

static const char *describe_absence(lua_State *L, const bw_mod *mod) {
    if (!mod)
        return "is missing";
    if (mod->stage == BW_MOD_SKIPPED)
        return "is left out";
    if (mod->stage == BW_MOD_REFUSED)
        return "is not loaded";
    return bw_owner_is_off(L, mod->owner) ? "is switched off" : NULL;
}

const char *bw_push_unmet_need(lua_State *L, bw_catalog *catalog, const bw_mod *mod) {
    for (bw_text list = mod->conf.depends, name; bw_take_listed_name(&list, &name);) {
        const char *absence = describe_absence(L, bw_find_mod(catalog, name));
        if (absence)
            return lua_pushfstring(L, "it depends on %s, which %s",
                                   lua_pushlstring(L, name.bytes, name.length), absence);
    }
    return NULL;
}

static bw_mod *first_waiting(bw_catalog *catalog, bw_text list) {
    for (bw_text name; bw_take_listed_name(&list, &name);) {
        bw_mod *mod = bw_find_mod(catalog, name);
        if (mod && mod->stage == BW_MOD_WAITING)
            return mod;
    }
    return NULL;
}

static bw_mod *awaited_by(bw_catalog *catalog, const bw_mod *mod) {
    bw_mod *needed = first_waiting(catalog, mod->conf.depends);
    return needed ? needed : first_waiting(catalog, mod->conf.optional_depends);
}

static void refuse_cycle(lua_State *L, bw_catalog *catalog, bw_mod *first) {
    bw_mod *members[BW_MOST_OWNERS], *mod = first;
    size_t count = 0;
    lua_pushfstring(L, "its dependencies form a cycle: %s", first->name);
    do {
        members[count++] = mod;
        mod = awaited_by(catalog, mod);
        lua_pushfstring(L, " -> %s", mod->name);
        lua_concat(L, 2);
    } while (mod != first);
    for (size_t i = 0; i < count; i++)
        bw_refuse_mod(L, members[i], lua_tostring(L, -1));
}

/* Every mod waits for another, so following them leads into a cycle. Returns a member that waits
 * only by choice and so can go first; without one, all of its members are refused. */
static bw_mod *break_cycle(lua_State *L, bw_catalog *catalog, bw_mod *mod) {
    for (size_t i = 0; i < catalog->count; i++)
        mod = awaited_by(catalog, mod);
    bw_mod *first = mod, *willing = NULL;
    for (size_t i = 0; i < catalog->count; i++, mod = awaited_by(catalog, mod)) {
        first = mod < first ? mod : first;
        if (!first_waiting(catalog, mod->conf.depends) && (!willing || mod < willing))
            willing = mod;
    }
    if (!willing)
        refuse_cycle(L, catalog, first);
    return willing;
}

/* Returns whether there was one. */
static bool refuse_unmet(lua_State *L, bw_catalog *catalog) {
    for (bw_mod *mod = catalog->mods; mod < catalog->mods + catalog->count; mod++) {
        const char *need =
            mod->stage == BW_MOD_WAITING ? bw_push_unmet_need(L, catalog, mod) : NULL;
        if (need) {
            bw_refuse_mod(L, mod, need);
            return true;
        }
    }
    return false;
}

bw_mod *bw_next_mod(lua_State *L, bw_catalog *catalog) {
    for (int top = lua_gettop(L);; lua_settop(L, top)) {
        if (refuse_unmet(L, catalog))
            continue;
        bw_mod *held_up = NULL;
        for (bw_mod *mod = catalog->mods; mod < catalog->mods + catalog->count; mod++) {
            if (mod->stage != BW_MOD_WAITING)
                continue;
            if (!awaited_by(catalog, mod))
                return mod;
            held_up = held_up ? held_up : mod;
        }
        bw_mod *willing = held_up ? break_cycle(L, catalog, held_up) : NULL;
        if (willing || !held_up)
            return willing;
    }
}
