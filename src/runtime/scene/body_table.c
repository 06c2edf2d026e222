/* Turns a body's settings back into a table. */
#include "runtime/scene/body_table.h"

#include "bindings/values.h"
#include "bindings/world.h"
#include "runtime/state.h"

#include <math.h>

typedef struct listing {
    lua_State *L;
    int given; /* the stack index of a table whose keys are always listed, or 0 */
    bool whole;
    int count;
} listing;

/* Pops a value, and puts it in the table below if it belongs there. */
static void offer(listing *list, const char *key, bool differs) {
    lua_State *L = list->L;
    bool wanted = differs || list->whole;
    if (!wanted && list->given) {
        wanted = lua_getfield(L, list->given, key) != LUA_TNIL;
        lua_pop(L, 1);
    }
    list->count += wanted;
    if (wanted)
        lua_setfield(L, -2, key);
    else
        lua_pop(L, 1);
}

static void offer_slope(listing *list, const double slope[2]) {
    lua_State *L = list->L;
    bool sloped = slope[0] != 1 || slope[1] != 1;
    if (sloped) {
        lua_createtable(L, 2, 0);
        for (int end = 0; end < 2; end++) {
            lua_pushnumber(L, slope[end]);
            lua_rawseti(L, -2, end + 1);
        }
    } else {
        lua_pushboolean(L, false);
    }
    offer(list, "slope", sloped);
}

/* An actor's velocity is always there, so that a script can read it when the actor is at rest. */
static void offer_traits(listing *list, const bw_traits *traits, bool is_actor) {
    lua_State *L = list->L;
    const bw_traits *usual = &bw_default_body.traits;
    const double *velocity = traits->velocity;
    bw_push_point(L, &(bw_point){.at = {velocity[BW_X], velocity[BW_Y]}, .dims = 2});
    offer(list, "velocity", is_actor || velocity[BW_X] != 0 || velocity[BW_Y] != 0);
    lua_pushnumber(L, traits->gravity_scale);
    offer(list, "gravity_scale", traits->gravity_scale != usual->gravity_scale);
    if (isfinite(traits->max_fall))
        lua_pushnumber(L, traits->max_fall);
    else
        lua_pushboolean(L, false);
    offer(list, "max_fall", isfinite(traits->max_fall));
    lua_pushnumber(L, traits->nudge);
    offer(list, "nudge", traits->nudge != usual->nudge);
    offer_slope(list, traits->slope);
}

/* All but the filter, which the core does not hold. */
static void push_settings(listing *list, const bw_body_settings *settings) {
    lua_State *L = list->L;
    const bw_body_settings *usual = &bw_default_body;
    lua_newtable(L);
    lua_pushstring(L, bw_kind_names[settings->kind]);
    offer(list, "kind", settings->kind != usual->kind);
    lua_pushstring(L, bw_response_names[settings->response]);
    offer(list, "response", settings->response != usual->response);
    lua_pushinteger(L, settings->layer);
    offer(list, "layer", settings->layer != usual->layer);
    lua_pushinteger(L, settings->mask);
    offer(list, "mask", settings->mask != usual->mask);
    lua_pushboolean(L, settings->reports);
    offer(list, "reports", settings->reports);
    lua_pushboolean(L, settings->pushes);
    offer(list, "pushes", settings->pushes);
    offer_traits(list, &settings->traits, settings->kind == BW_ACTOR);
}

void bw_push_default_body(lua_State *L) {
    push_settings(&(listing){.L = L, .whole = true}, &bw_default_body);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "filter");
}

void bw_push_present_body(lua_State *L, int world, bw_id id, int given) {
    bw_body_settings settings = bw_world_settings(bw_scene_of(L)->world, id);
    listing list = {.L = L, .given = lua_istable(L, given) ? given : 0};
    push_settings(&list, &settings);
    if (settings.filtered) {
        bw_push_filter(L, world, id);
        offer(&list, "filter", true);
    }
    if (list.count == 0 && !list.given) {
        lua_pop(L, 1);
        lua_pushboolean(L, true);
    }
}
