/* Preloaded into the window, this gives a trusted script SDL2's virtual gamepads, and a way to lose
 * the graphics device. */
#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <lauxlib.h>

#define EXPORTED __attribute__((visibility("default")))

static lua_Integer textures_made;

EXPORTED SDL_Texture *SDL_CreateTexture(SDL_Renderer *renderer, Uint32 format, int access, int w,
                                        int h) {
    SDL_Texture *(*create)(SDL_Renderer *, Uint32, int, int, int);
    *(void **)&create = dlsym(RTLD_NEXT, "SDL_CreateTexture");
    textures_made++;
    return create(renderer, format, access, w, h);
}

static int count_textures(lua_State *L) {
    lua_pushinteger(L, textures_made);
    return 1;
}

static int lose_graphics(lua_State *L) {
    (void)L;
    SDL_PushEvent(&(SDL_Event){SDL_RENDER_DEVICE_RESET});
    return 0;
}

/* A trigger rests at the low end of its joystick axis. */
static int plug(lua_State *L) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    lua_pushlightuserdata(L, pad);
    return 1;
}

static int unplug(lua_State *L) {
    SDL_Joystick *pad = lua_touserdata(L, 1);
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(i);
    SDL_JoystickClose(pad);
    return 0;
}

/* These two take SDL2's own names. */
static int press(lua_State *L) {
    SDL_JoystickSetVirtualButton(lua_touserdata(L, 1),
                                 SDL_GameControllerGetButtonFromString(luaL_checkstring(L, 2)), 1);
    return 0;
}

static int tilt(lua_State *L) {
    SDL_JoystickSetVirtualAxis(lua_touserdata(L, 1),
                               SDL_GameControllerGetAxisFromString(luaL_checkstring(L, 2)),
                               (Sint16)(luaL_checknumber(L, 3) * SDL_JOYSTICK_AXIS_MAX));
    return 0;
}

EXPORTED int luaopen_devices(lua_State *L);

int luaopen_devices(lua_State *L) {
    static const luaL_Reg functions[] = {{"count_textures", count_textures},
                                         {"lose_graphics", lose_graphics},
                                         {"plug", plug},
                                         {"unplug", unplug},
                                         {"press", press},
                                         {"tilt", tilt},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
