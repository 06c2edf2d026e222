/* Sound: a WAV or Ogg file. Playing it is up to the owner of the Lua state. */
#include "looks/files.h"
#include "looks/looks.h"

#define PLAYER "boxwood.sound_player"

static const char *const keys[] = {"path", NULL};

static void make(lua_State *L, int fields) {
    lua_getfield(L, fields, "path");
    bw_sound sound = {bw_check_file(L, lua_gettop(L), "path", BW_SOUND_FILE)};
    lua_setfield(L, fields, "path");
    *(bw_sound *)bw_push_look_block(L, sizeof sound) = sound;
}

void bw_set_sound_player(lua_State *L, lua_CFunction play) {
    lua_pushcfunction(L, play);
    lua_setfield(L, LUA_REGISTRYINDEX, PLAYER);
}

static int sound_play(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, PLAYER);
    lua_CFunction play = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return play(L);
}

static const luaL_Reg methods[] = {{"play", sound_play}, {NULL, NULL}};

const bw_look_type bw_sound_type = {"Sound", "$sound", keys, 1, make, .methods = methods};
