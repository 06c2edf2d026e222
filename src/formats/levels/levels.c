/* Calls the Lua half of reading levels. */
#include "formats/levels/levels.h"

#include "bindings/glue.h"
#include "bindings/module.h"
#include "formats/json/module.h"
#include "formats/levels/art.h"
#include "formats/levels/native.h"

#define GLUE_KEY "boxwood.levels"

extern const bw_embedded_file bw_levels_files[];

static void push_glue_module(lua_State *L, const char *name) {
    static const luaL_Reg native[] = {{"parse_xml", bw_parse_xml},
                                      {"parse_json", bw_parse_json_file},
                                      {"new_cells", bw_new_cells},
                                      {"new_art", bw_new_art},
                                      {NULL, NULL}};
    if (lua_getfield(L, LUA_REGISTRYINDEX, GLUE_KEY) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        luaL_newlib(L, native);
        lua_setfield(L, -2, "native");
        bw_push_module(L);
        lua_setfield(L, -2, "boxwood");
        bw_make_glue_require(L, bw_levels_files, GLUE_KEY);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, GLUE_KEY);
    }
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
}

/* Its frames are of no use to a user, so an error is raised again from here. */
static void call_glue(lua_State *L, const char *name, int argument_count) {
    push_glue_module(L, name);
    lua_insert(L, -1 - argument_count);
    if (lua_pcall(L, argument_count, 1, 0) != LUA_OK)
        lua_error(L);
}

void bw_describe_level(lua_State *L) {
    call_glue(L, "describe", 3);
}

void bw_plan_level(lua_State *L) {
    call_glue(L, "playable", 3);
}
