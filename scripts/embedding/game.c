/* A game that embeds Boxwood: it runs a scene and its mods for a second, with the right key held.
 *
 *   cc game.c $(pkg-config --cflags --libs boxwood) -o game && ./game game.lua [MODS]
 */
#include <boxwood.h>
#include <lauxlib.h>
#include <stdio.h>

/* Scripts call this as award(points). */
static int award(lua_State *L) {
    double *score = lua_touserdata(L, lua_upvalueindex(1));
    *score += luaL_checknumber(L, 1);
    return 0;
}

static void report_mod(void *user, const char *mod, boxwood_status status, const char *report) {
    fprintf(user, "%s is off (status %d): %s\n", mod, status, report);
}

static bool play(boxwood_runtime *runtime, const char *scene, const char *mods, double *score) {
    if (boxwood_add_function(runtime, "award", award, score) || boxwood_load_file(runtime, scene) ||
        boxwood_load_mods(runtime, (const char *[]){mods, NULL}, NULL) || boxwood_start(runtime) ||
        boxwood_send_key(runtime, "right", true))
        return false;
    const boxwood_drawing *drawing = NULL;
    for (int frame = 0; frame < BOXWOOD_FRAMES_PER_SECOND; frame++)
        if (boxwood_run_frame(runtime) || boxwood_draw(runtime, &drawing))
            return false;
    for (const boxwood_entity *entity = boxwood_next_entity(runtime, 0); entity;
         entity = boxwood_next_entity(runtime, entity->id))
        printf("%s at %g, health %g\n", entity->name ? entity->name : "something",
               entity->bounds.left, boxwood_entity_number(runtime, entity->id, "health", 0));
    printf("score %g, marks to paint %zu\n", *score, drawing->mark_count);
    return true;
}

int main(int argc, char **argv) {
    boxwood_options options = BOXWOOD_OPTIONS_INIT;
    options.user = stderr;
    options.mod_failed = report_mod;
    boxwood_runtime *runtime = boxwood_create(&options);
    double score = 0;
    bool played = runtime && play(runtime, argv[1], argc > 2 ? argv[2] : NULL, &score);
    if (!played)
        fprintf(stderr, "%s\n", boxwood_error(runtime));
    boxwood_destroy(runtime);
    return played ? 0 : 1;
}
