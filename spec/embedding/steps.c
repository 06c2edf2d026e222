/* A game that makes the calls named on its command line, and prints a line for each answer. */
#define _POSIX_C_SOURCE 200809L
#include "boxwood.h"

#include <lauxlib.h>
#include <lualib.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static boxwood_runtime *runtime;

static void tell(boxwood_status status) {
    const char *error = boxwood_error(runtime);
    if (status != BOXWOOD_OK)
        printf("status %d: %.*s\n", status, (int)strcspn(error, "\n"), error);
}

static void tell_mod(void *user, const char *mod, boxwood_status status, const char *report) {
    (void)user;
    (void)report;
    printf("mod %s: status %d\n", mod, status);
}

static void tell_entity(const boxwood_entity *entity) {
    if (!entity) {
        puts("none");
        return;
    }
    const boxwood_rect *at = &entity->bounds;
    printf("%s %g %g %g %g", entity->name ? entity->name : "-", at->left, at->top, at->right,
           at->bottom);
    printf(" %g", boxwood_entity_number(runtime, entity->id, "own", -1));
    printf(" %s", boxwood_entity_string(runtime, entity->id, "own", "-"));
    for (const char *const *tag = entity->tags; *tag; tag++)
        printf(" #%s", *tag);
    puts("");
}

static int say(lua_State *L) {
    printf("%s: %s\n", (const char *)lua_touserdata(L, lua_upvalueindex(1)),
           luaL_checkstring(L, 1));
    return 0;
}

static void take_step(const char *name, char *value);

/* Takes the step that its argument names, or runs a frame. */
static int reenter(lua_State *L) {
    take_step(luaL_optstring(L, 1, "frame"), NULL);
    return 0;
}

static int push_arguments(lua_State *L) {
    lua_pushstring(L, lua_touserdata(L, lua_upvalueindex(1)));
    lua_pushinteger(L, 7);
    return 2;
}

static void tell_signals(void) {
    int taken = 0;
    for (int signal = 1; signal <= SIGRTMAX; signal++) {
        struct sigaction action;
        taken += sigaction(signal, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
                 action.sa_handler != SIG_IGN;
    }
    printf("%d\n", taken);
}

static void tell_voices(void) {
    const boxwood_voice *voice;
    for (size_t i = 0; (voice = boxwood_get_voice(runtime, i)); i++)
        printf("%d %s %.2f %d %g %g %s\n", (int)voice->id, voice->file->type, voice->file->seconds,
               (int)voice->frame, voice->volume, voice->pan, voice->loop ? "loop" : "once");
}

static void inspect(void) {
    const boxwood_entity *entity = boxwood_pick_body(runtime, 5, 5);
    tell_entity(entity);
    const char *details = boxwood_entity_details(runtime, entity ? entity->id : 0);
    fputs(details ? details : "no details\n", stdout);
}

static void run_in_own_state(const char *code) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "boxwood", luaopen_boxwood, false);
    if (luaL_dostring(L, code))
        puts(lua_tostring(L, -1));
    lua_close(L);
}

/* A step is NAME or NAME=VALUE. */
static void take_step(const char *name, char *value) {
    bool cancelled;
    if (strcmp(name, "add") == 0) {
        tell(boxwood_add_function(runtime, value, strcmp(value, "reenter") == 0 ? reenter : say,
                                  value));
    } else if (strcmp(name, "load") == 0) {
        tell(boxwood_load_file(runtime, "scene.lua"));
    } else if (strcmp(name, "mods") == 0) {
        tell(boxwood_load_mods(runtime, (const char *[]){"mods", NULL}, NULL));
    } else if (strcmp(name, "start") == 0) {
        tell(boxwood_start(runtime));
    } else if (strcmp(name, "frame") == 0) {
        tell(boxwood_run_frame(runtime));
    } else if (strcmp(name, "draw") == 0) {
        tell(boxwood_draw(runtime, &(const boxwood_drawing *){NULL}));
    } else if (strcmp(name, "emit") == 0) {
        tell(boxwood_emit(runtime, "news", value ? push_arguments : NULL, value, &cancelled));
        puts(cancelled ? "cancelled" : "not cancelled");
    } else if (strcmp(name, "list") == 0) {
        for (const boxwood_entity *entity = boxwood_next_entity(runtime, 0); entity;
             entity = boxwood_next_entity(runtime, entity->id))
            tell_entity(entity);
    } else if (strcmp(name, "find") == 0) {
        tell_entity(boxwood_find_entity(runtime, value));
    } else if (strcmp(name, "first") == 0) {
        printf("%g\n", boxwood_entity_number(runtime, 1, "own", -1));
    } else if (strcmp(name, "voices") == 0) {
        tell_voices();
    } else if (strcmp(name, "inspect") == 0) {
        inspect();
    } else if (strcmp(name, "digest") == 0) {
        printf("%llx\n", (unsigned long long)boxwood_digest(runtime));
    } else if (strcmp(name, "signals") == 0) {
        tell_signals();
    } else if (strcmp(name, "lua") == 0) {
        run_in_own_state(value);
    }
}

int main(int argc, char **argv) {
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.time_limit = 0.2;
    options.memory_limit = 8 << 20;
    options.mod_failed = tell_mod;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "timer") == 0) {
            options.timer_signal = SIGRTMIN;
        } else if (strcmp(argv[i], "create") == 0) {
            runtime = boxwood_create(&options);
        } else {
            const char *name = strtok(argv[i], "=");
            take_step(name, strtok(NULL, ""));
        }
    }
    boxwood_destroy(runtime);
    return 0;
}
