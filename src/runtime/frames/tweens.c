/* A tween is a userdata with a track for each field. Its place is reckoned from its start, so
 * rounding never adds up. Neighbours in the list that have the same owner are moved in one call
 * under that owner's limits. */
#include "bindings/hidden_types.h"
#include "bindings/tables.h"
#include "runtime/frames/easing.h"
#include "runtime/frames/frames.h"
#include "runtime/frames/tracks.h"
#include "runtime/sandbox/libraries.h"
#include "runtime/scene/events.h"

#define TWEEN_TYPE "Tween"

enum {
    TARGET = 1, /* user values; each track's key and goal follow */
    EASE,
    DONE,
    MOST_TRACKS = 1000,
    OWN_EASING = -1,
    TWEENS_BETWEEN_CHECKS = 1024
};

typedef struct tween {
    double start, length;  /* in ticks */
    bw_lua_entity *entity; /* the target, if it is one */
    int easing, track_count;
    bw_time_kind time;
    bw_owner owner;
    bool is_running, is_ending;
    bw_track tracks[];
} tween;

static const bw_kept list = {"the tweens, in the order made"};
static const bw_kept claims = {"by target and then by key, the tween that moves a field"};

static int key_slot(int track) {
    return DONE + 1 + 2 * track;
}

static int goal_slot(int track) {
    return key_slot(track) + 1;
}

static void release_claims(lua_State *L, int self, const tween *stopped) {
    int all = bw_push_kept_table(L, &claims), by_key = all + 1;
    lua_getiuservalue(L, self, TARGET);
    if (lua_rawget(L, all) == LUA_TTABLE) {
        for (int i = 0; i < stopped->track_count; i++) {
            if (!stopped->tracks[i].is_running)
                continue;
            lua_getiuservalue(L, self, key_slot(i));
            lua_pushnil(L);
            lua_rawset(L, by_key);
        }
        lua_pushnil(L);
        if (!lua_next(L, by_key)) {
            lua_getiuservalue(L, self, TARGET);
            lua_pushnil(L);
            lua_rawset(L, all);
        }
    }
    lua_settop(L, all - 1);
}

static void stop(lua_State *L, int self) {
    tween *stopped = lua_touserdata(L, self);
    if (!stopped->is_running)
        return;
    release_claims(L, self, stopped);
    stopped->is_running = false;
    bw_frames_of(L)->tweens.running[stopped->time]--;
    for (int slot = TARGET; slot < key_slot(stopped->track_count); slot++) {
        lua_pushnil(L);
        lua_setiuservalue(L, self, slot);
    }
}

bool bw_stop_tween(lua_State *L, int index) {
    bool is_tween = luaL_testudata(L, index, TWEEN_TYPE);
    if (is_tween)
        stop(L, index);
    return is_tween;
}

/* A tween that is left with no field stops. */
static void give_up_field(lua_State *L, int self, int key) {
    tween *earlier = lua_touserdata(L, self);
    bool has_more = false;
    for (int i = 0; i < earlier->track_count; i++, lua_pop(L, 1)) {
        lua_getiuservalue(L, self, key_slot(i));
        earlier->tracks[i].is_running &= !lua_rawequal(L, key, -1);
        has_more |= earlier->tracks[i].is_running;
    }
    if (!has_more)
        stop(L, self);
}

static void claim_fields(lua_State *L, int self, int target) {
    tween *later = lua_touserdata(L, self);
    if (later->track_count == 0)
        return;
    int all = bw_push_kept_table(L, &claims), by_key = all + 1, key = all + 2, earlier = all + 3;
    lua_pushvalue(L, target);
    if (lua_rawget(L, all) == LUA_TNIL) {
        lua_pushvalue(L, target);
        lua_newtable(L);
        lua_copy(L, -1, by_key);
        lua_rawset(L, all);
    }
    for (int i = 0; i < later->track_count; i++, lua_settop(L, by_key)) {
        lua_getiuservalue(L, self, key_slot(i));
        lua_pushvalue(L, key);
        lua_rawget(L, by_key);
        lua_pushvalue(L, key);
        lua_pushvalue(L, self);
        lua_rawset(L, by_key);
        later->tracks[i].is_running = true;
        if (!lua_isnil(L, earlier))
            give_up_field(L, earlier, key);
    }
    lua_settop(L, all - 1);
}

static int count_goals(lua_State *L, int goals) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, goals); lua_pop(L, 1))
        if (++count > MOST_TRACKS)
            bw_raise_argument(L, goals, "a tween moves at most %d fields", MOST_TRACKS);
    return count;
}

/* In the order of `pairs`, which is the same in every run. */
static void plan_tracks(lua_State *L, int self, int target, int goals) {
    tween *made = lua_touserdata(L, self);
    int top = lua_gettop(L);
    bw_push_pairs(L, goals);
    int key = lua_gettop(L), goal = key + 1;
    for (int i = 0; i < made->track_count; i++) {
        lua_pushvalue(L, key - 2);
        lua_pushvalue(L, key - 1);
        lua_rotate(L, key, -1);
        lua_call(L, 2, 2);
        made->tracks[i] = bw_plan_track(L, target, key, goal);
        lua_setiuservalue(L, self, goal_slot(i));
        lua_pushvalue(L, key);
        lua_setiuservalue(L, self, key_slot(i));
    }
    lua_settop(L, top);
}

static void read_options(lua_State *L, int self, int options) {
    tween *made = lua_touserdata(L, self);
    bw_check_options(L, options, (const char *const[]){"ease", "real", "done", NULL});
    made->time = bw_option_boolean(L, options, "real", false) ? BW_REAL_TIME : BW_SCENE_TIME;
    if (bw_push_option(L, options, "ease")) {
        made->easing = bw_find_name(L, lua_gettop(L), bw_easing_names);
        if (made->easing == OWN_EASING && !lua_isfunction(L, -1)) {
            const char *names = bw_join_names(L, bw_easing_names);
            const char *expected = lua_pushfstring(L, "a function or one of %s", names);
            lua_pushvalue(L, self + 1);
            bw_raise_option(L, options, "ease", expected);
        }
        lua_setiuservalue(L, self, EASE);
    }
    if (bw_push_option(L, options, "done")) {
        if (!lua_isfunction(L, -1))
            bw_raise_option(L, options, "done", "a function");
        lua_setiuservalue(L, self, DONE);
    }
}

int bw_scene_tween(lua_State *L) {
    enum {
        TARGET_ARG = 2,
        SECONDS,
        GOALS,
        OPTIONS,
        SELF
    };
    lua_settop(L, OPTIONS);
    bw_lua_entity *entity = bw_to_entity(L, TARGET_ARG);
    if (!entity && !lua_istable(L, TARGET_ARG) && !lua_rawequal(L, 1, TARGET_ARG))
        bw_raise_argument(L, TARGET_ARG, "an entity, a table or the scene expected, got %s",
                          bw_describe(L, TARGET_ARG));
    double length = bw_check_ticks(L, SECONDS);
    luaL_checktype(L, GOALS, LUA_TTABLE);
    int count = count_goals(L, GOALS);
    bw_push_copy(L, GOALS); /* reading the target may run code that changes them */
    lua_replace(L, GOALS);
    tween *made = bw_push_hidden_value(L, sizeof *made + (size_t)count * sizeof *made->tracks,
                                       key_slot(count) - 1, TWEEN_TYPE, NULL);
    *made = (tween){
        .length = length, .entity = entity, .track_count = count, .owner = bw_running_owner(L)};
    read_options(L, SELF, OPTIONS);
    plan_tracks(L, SELF, TARGET_ARG, GOALS);
    lua_pushvalue(L, TARGET_ARG);
    lua_setiuservalue(L, SELF, TARGET);

    bw_frames *frames = bw_frames_of(L);
    int tweens = bw_push_kept_table(L, &list);
    lua_pushvalue(L, SELF);
    lua_rawseti(L, tweens, frames->tweens.listed + 1);
    frames->tweens.listed++;
    frames->tweens.running[made->time]++;
    made->start = frames->ticks[made->time];
    made->is_running = true;
    claim_fields(L, SELF, TARGET_ARG);
    lua_settop(L, SELF);
    return 1;
}

static double share_at(lua_State *L, int self, const tween *moving, double time) {
    if (moving->easing != OWN_EASING)
        return bw_ease(moving->easing, time);
    double share;
    lua_getiuservalue(L, self, EASE);
    lua_pushnumber(L, time);
    lua_call(L, 1, 1);
    if (!bw_to_finite(L, -1, &share)) {
        lua_Debug ease;
        const char *answer = bw_describe(L, -1);
        if (lua_getiuservalue(L, self, EASE) != LUA_TFUNCTION) /* it has stopped its own tween */
            return 0;
        lua_getinfo(L, ">S", &ease);
        bw_raise(L, "%s:%d: an ease must return a finite number, got %s", ease.short_src,
                 ease.linedefined, answer);
    }
    return share;
}

/* Any assignment may stop the tween, or take a field from it. */
static void move(lua_State *L, int self, const tween *moving, double share) {
    int target = 0;
    for (int i = 0; i < moving->track_count && moving->is_running; i++) {
        const bw_track *track = &moving->tracks[i];
        if (!track->is_running ||
            (track->field != BW_FIELD_OWN && !moving->is_ending && moving->entity->core.in_scene &&
             bw_move_in_place(L, track, moving->entity, share)))
            continue;
        if (!target) {
            if (moving->easing == OWN_EASING)
                lua_settop(L, self);
            lua_getiuservalue(L, self, TARGET);
            target = self + 1;
        }
        lua_getiuservalue(L, self, key_slot(i));
        if (moving->is_ending || track->kind == BW_TRACK_OUTLINE)
            lua_getiuservalue(L, self, goal_slot(i));
        if (!moving->is_ending)
            bw_push_between(L, track, share, target + 2);
        if (!moving->is_ending && track->kind == BW_TRACK_OUTLINE)
            lua_remove(L, -2);
        bw_assign_track(L, track, target);
    }
}

static void finish(lua_State *L, int self, tween *moving) {
    moving->is_ending = true;
    move(L, self, moving, 1);
    bool has_done = lua_getiuservalue(L, self, DONE) != LUA_TNIL;
    lua_getiuservalue(L, self, TARGET);
    stop(L, self);
    if (has_done)
        lua_call(L, 1, 0);
}

static void advance(lua_State *L, int self, tween *moving, const bw_frames *frames) {
    double elapsed = frames->ticks[moving->time] - moving->start;
    /* One that is still ending has failed to, and does not try again. */
    if (moving->is_ending || (moving->entity && !moving->entity->core.in_scene))
        stop(L, self);
    else if (elapsed == 0 || (moving->time == BW_SCENE_TIME && frames->seconds == 0))
        return;
    else if (elapsed + BW_TICK_ROUNDING >= moving->length)
        finish(L, self, moving);
    else
        move(L, self, moving, share_at(L, self, moving, elapsed / moving->length));
}

typedef struct pass {
    lua_Integer next, last;
    bw_owner owner;
} pass;

/* Goes on until it comes to a tween of another owner's. */
static int advance_neighbours(lua_State *L) {
    pass *walk = lua_touserdata(L, 1);
    const bw_frames *frames = bw_frames_of(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int tweens = bw_push_kept(L, &list), self = tweens + 1;
    for (; walk->next <= walk->last; lua_settop(L, tweens)) {
        lua_rawgeti(L, tweens, walk->next);
        tween *moving = lua_touserdata(L, self);
        if (moving->is_running && moving->owner != walk->owner)
            break;
        if (walk->next++ % TWEENS_BETWEEN_CHECKS == 0)
            bw_check_limits(L);
        if (moving->is_running)
            advance(L, self, moving, frames);
    }
    return 0;
}

static void unlist_stopped(lua_State *L, int tweens) {
    bw_tweens *counts = &bw_frames_of(L)->tweens;
    if (counts->listed == counts->running[BW_SCENE_TIME] + counts->running[BW_REAL_TIME])
        return;
    lua_Integer kept = 0;
    for (lua_Integer i = 1; i <= counts->listed; i++, lua_settop(L, tweens)) {
        lua_rawgeti(L, tweens, i);
        if (((const tween *)lua_touserdata(L, -1))->is_running && ++kept < i)
            lua_rawseti(L, tweens, kept);
    }
    for (; counts->listed > kept; counts->listed--) {
        lua_pushnil(L);
        lua_rawseti(L, tweens, counts->listed);
    }
}

void bw_advance_tweens(lua_State *L) {
    pass walk = {.next = 1, .last = bw_frames_of(L)->tweens.listed};
    if (walk.last == 0)
        return;
    bw_runtime(L)->events->stirred = true;
    int tweens = bw_push_kept(L, &list);
    for (; walk.next <= walk.last; lua_settop(L, tweens)) {
        lua_rawgeti(L, tweens, walk.next);
        const tween *first = lua_touserdata(L, -1);
        if (!first->is_running || bw_owner_is_off(L, first->owner)) {
            stop(L, tweens + 1);
            walk.next++;
            continue;
        }
        walk.owner = first->owner;
        lua_pushcfunction(L, advance_neighbours);
        lua_pushlightuserdata(L, &walk);
        bw_call_as(L, walk.owner, 1, 0);
    }
    unlist_stopped(L, tweens);
    lua_pop(L, 1);
}

void bw_drop_orphaned_tweens(lua_State *L) {
    int tweens = bw_push_kept(L, &list), self = tweens + 1;
    for (lua_Integer i = 1; i <= bw_frames_of(L)->tweens.listed; i++, lua_settop(L, tweens)) {
        lua_rawgeti(L, tweens, i);
        bw_owner owner = ((const tween *)lua_touserdata(L, self))->owner;
        bool is_orphaned = bw_owner_is_off(L, owner);
        for (int slot = EASE; slot <= DONE; slot++)
            is_orphaned |=
                lua_getiuservalue(L, self, slot) == LUA_TFUNCTION && bw_is_orphaned(L, owner, -1);
        if (is_orphaned)
            stop(L, self);
    }
    lua_pop(L, 1);
}
