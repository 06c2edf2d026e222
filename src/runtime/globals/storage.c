/* Each script claims its section of the state. One that nobody claims stays as it was read. */
#include "runtime/globals/storage.h"

#include "base/hash.h"
#include "formats/json/state_file.h"
#include "runtime/limits/owners.h"
#include "runtime/scene/costs.h"
#include "runtime/state.h"

static const bw_kept live = {"the sections"};
static const bw_kept as_read = {"a second reading of the same, which no script has touched"};

enum {
    /* The globals of the script that has claimed its data. */
    SECTION_OWNER = BW_SECTION_VERSION + 1,
    SECTION_OWNERS_VERSION
};

static int push_sections(lua_State *L) {
    int sections = bw_push_kept_table(L, &live);
    if (lua_rawlen(L, sections) == 0) {
        lua_newtable(L);
        bw_add_section(L, sections, NULL);
        lua_pop(L, 1);
    }
    return sections;
}

void bw_claim_storage(lua_State *L, const char *mod, const char *version, int environment) {
    int sections = push_sections(L);
    if ((mod ? lua_getfield(L, sections, mod) : lua_rawgeti(L, sections, 1)) == LUA_TNIL) {
        lua_newtable(L);
        bw_add_section(L, sections, mod);
    }
    int section = lua_gettop(L);
    lua_rawgeti(L, section, BW_SECTION_DATA);
    lua_setfield(L, environment, "storage");
    lua_pushvalue(L, environment);
    lua_rawseti(L, section, SECTION_OWNER);
    lua_pushstring(L, version);
    lua_rawseti(L, section, SECTION_OWNERS_VERSION);
    lua_pushnil(L);
    lua_rawseti(L, section, BW_SECTION_DATA);
    lua_settop(L, sections - 1);
}

static int push_data(lua_State *L, int section) {
    if (lua_rawgeti(L, section, SECTION_OWNER) == LUA_TNIL) {
        lua_rawgeti(L, section, BW_SECTION_DATA);
    } else {
        lua_pushliteral(L, "storage");
        if (lua_rawget(L, -2) == LUA_TNIL)
            lua_newtable(L);
    }
    return lua_gettop(L);
}

bool bw_push_storage_at(lua_State *L, lua_Integer position) {
    int sections = push_sections(L);
    bool found = lua_rawgeti(L, sections, position) != LUA_TNIL;
    if (found)
        lua_copy(L, push_data(L, sections + 1), sections);
    lua_settop(L, sections - !found);
    return found;
}

/* Pushes one member of the mod's section as it was read, or nil. */
static int push_as_read(lua_State *L, const char *mod, int member) {
    int result = bw_push_kept(L, &as_read);
    if (lua_istable(L, result) && lua_getfield(L, result, mod) == LUA_TTABLE)
        lua_rawgeti(L, -1, member);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return result;
}

static int push_data_as_read(lua_State *L, const char *mod) {
    if (lua_isnil(L, push_as_read(L, mod, BW_SECTION_DATA))) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    return lua_gettop(L);
}

void bw_push_saved_version(lua_State *L, const char *mod) {
    push_as_read(L, mod, BW_SECTION_VERSION);
}

void bw_revert_storage(lua_State *L, const char *mod) {
    int sections = push_sections(L), section = sections + 1;
    if (lua_getfield(L, sections, mod) != LUA_TNIL) {
        push_data_as_read(L, mod);
        lua_rawseti(L, section, BW_SECTION_DATA);
        bw_push_saved_version(L, mod);
        lua_rawseti(L, section, BW_SECTION_VERSION);
        lua_pushnil(L);
        lua_rawseti(L, section, SECTION_OWNER);
    }
    lua_settop(L, sections - 1);
}

static bool add_to_digest(void *user, const char *bytes, size_t length) {
    uint64_t *digest = user;
    *digest = bw_hash_number(*digest) ^ bw_hash_bytes(bytes, length);
    return true;
}

/* Returns a hash of its text, or raises for data that cannot be saved. */
static int digest_data(lua_State *L) {
    uint64_t digest = 0;
    bw_json_writer out = {.write = add_to_digest, .user = &digest, .L = L};
    bw_write_storage(&out, 1);
    bw_json_flush(&out);
    lua_pushinteger(L, (lua_Integer)digest);
    return 1;
}

/* Pushes that hash, or else the error. */
static bool push_digest(lua_State *L, int data) {
    lua_pushcfunction(L, digest_data);
    lua_pushvalue(L, data);
    return bw_try(L, 1, 1);
}

bool bw_storage_is_unchanged(lua_State *L, const char *mod) {
    int sections = push_sections(L);
    lua_getfield(L, sections, mod);
    int now = push_data(L, sections + 1), before = push_data_as_read(L, mod);
    bool is_same = !push_digest(L, now) || (push_digest(L, before) && lua_rawequal(L, -1, -2));
    lua_settop(L, sections - 1);
    return is_same;
}

/* A mod's fault must not cost the scene its save. The mod goes, and its section reverts. */
static void vet_mod_section(lua_State *L, int section) {
    lua_rawgeti(L, section, BW_SECTION_MOD);
    const char *mod = lua_tostring(L, -1);
    int data = push_data(L, section);
    if (!push_digest(L, data)) {
        bw_switch_off(L, bw_find_owner(L, mod), BOXWOOD_FAILED, lua_tostring(L, -1));
        bw_revert_storage(L, mod);
        return;
    }
    lua_pushnil(L);
    if (lua_next(L, data))
        lua_rawgeti(L, section, SECTION_OWNERS_VERSION);
    else
        lua_pushnil(L); /* with nothing stored, there is nothing to upgrade */
    lua_rawseti(L, section, BW_SECTION_VERSION);
}

static void write_state(bw_json_writer *out) {
    bw_write_state_file(out, push_sections(out->L), push_data);
}

void bw_save_storage(bw_json_writer *out) {
    lua_State *L = out->L;
    int sections = push_sections(L);
    for (lua_Integer i = 2; lua_rawgeti(L, sections, i) != LUA_TNIL; i++, lua_settop(L, sections))
        if (lua_rawgeti(L, sections + 1, SECTION_OWNER) != LUA_TNIL)
            vet_mod_section(L, sections + 1);
    bw_rehearse_save(L, write_state);
    write_state(out);
}

void bw_load_storage(lua_State *L, const char *name, bw_text text) {
    for (int copy = 0; copy < 2; copy++)
        bw_read_state_file(L, name, text);
    bw_keep(L, &as_read);
    bw_keep(L, &live);
}
