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
#include "runtime/scene/fields.h"

#include <math.h>

#define TWEEN_TYPE "Tween"

enum {
    CLAIMS = 1, /* user values; each track's key and goal follow */
    EASE,
    DONE,
    TARGET,
    MOST_TRACKS = 1000,
    OWN_EASING = -1,
    TWEENS_BETWEEN_CHECKS = 1024,
    LOOKAHEAD = 8,
    CACHE_LINE = 64
};

typedef struct timing {
    double start, length, due; /* in ticks */
    int easing;
    bw_time_kind time;
} timing;

typedef struct tween {
    timing timing;
    bw_lua_entity *entity; /* the target, if it is one */
    size_t place, entries; /* in the list */
    int anchor;            /* keeps it alive while it runs */
    int track_count;
    bool is_running, is_ending;
    bw_owner owner;
    bw_track tracks[];
} tween;

/* Fetching a userdata from memory takes longer than moving a number. So a tween of plain numbers
 * has an entry for each, with a copy of all that it needs until its last frame. */
typedef struct bw_listed_tween {
    tween *tween; /* NULL from when it stops until the list is next closed up */
    const void *target;
    timing timing;
    double from, by;
    int target_ref, key_ref; /* in the registry; no key once a later tween has taken the field */
    bw_owner owner;
    bool is_first, is_copy, is_entity;
} listed_tween;

static const bw_kept claims = {"by target, its claims: by key, the tween that moves that field"};

static int key_slot(int track) {
    return TARGET + 1 + 2 * track;
}

static int goal_slot(int track) {
    return key_slot(track) + 1;
}

static void release_claims(lua_State *L, int self, const tween *stopped) {
    lua_getiuservalue(L, self, CLAIMS);
    for (int i = 0; i < stopped->track_count; i++) {
        if (!stopped->tracks[i].is_running)
            continue;
        lua_getiuservalue(L, self, key_slot(i));
        lua_pushnil(L);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}

/* A handle that is kept then holds on to nothing. */
static void stop(lua_State *L, int self) {
    tween *stopped = lua_touserdata(L, self);
    if (!stopped->is_running)
        return;
    release_claims(L, self, stopped);
    stopped->is_running = false;
    bw_tweens *tweens = &bw_frames_of(L)->tweens;
    tweens->running[stopped->timing.time]--;
    tweens->gaps += stopped->entries;
    for (size_t i = 0; i < stopped->entries; i++) {
        listed_tween *listed = &tweens->list.at[stopped->place + i];
        listed->tween = NULL;
        luaL_unref(L, LUA_REGISTRYINDEX, listed->target_ref);
        luaL_unref(L, LUA_REGISTRYINDEX, listed->key_ref);
    }
    luaL_unref(L, LUA_REGISTRYINDEX, stopped->anchor);
    for (int slot = CLAIMS; slot < key_slot(stopped->track_count); slot++) {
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
        if (!earlier->tracks[i].is_running && (size_t)i < earlier->entries) {
            listed_tween *listed = &bw_frames_of(L)->tweens.list.at[earlier->place + (size_t)i];
            luaL_unref(L, LUA_REGISTRYINDEX, listed->key_ref);
            listed->key_ref = LUA_NOREF;
        }
    }
    if (!has_more)
        stop(L, self);
}

static void claim_fields(lua_State *L, int self) {
    tween *later = lua_touserdata(L, self);
    lua_getiuservalue(L, self, CLAIMS);
    int by_key = lua_gettop(L), key = by_key + 1, earlier = by_key + 2;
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
    lua_pop(L, 1);
}

/* Replaces the target on top of the stack with its claims, which last as long as it does. */
static void find_claims(lua_State *L) {
    int target = lua_gettop(L), all = bw_push_kept(L, &claims);
    lua_pushvalue(L, target);
    if (lua_rawget(L, all) == LUA_TNIL) {
        lua_pushvalue(L, target);
        lua_newtable(L);
        lua_copy(L, -1, all + 1);
        lua_rawset(L, all);
    }
    lua_replace(L, target);
    lua_settop(L, target);
}

void bw_open_tweens(lua_State *L) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    bw_keep(L, &claims);
}

void bw_release_tweens(const bw_context *context, bw_tweens *tweens) {
    BW_RELEASE(context, tweens->list.at, tweens->list.capacity);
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
    made->timing.time = bw_option_boolean(L, options, "real", false) ? BW_REAL_TIME : BW_SCENE_TIME;
    if (bw_push_option(L, options, "ease")) {
        made->timing.easing = bw_find_name(L, lua_gettop(L), bw_easing_names);
        if (made->timing.easing == OWN_EASING && !lua_isfunction(L, -1)) {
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

/* Pushes what stands for the target. The mods' several `scene`s share a metatable. */
static void check_target(lua_State *L, int arg) {
    if (bw_to_entity(L, arg) || lua_istable(L, arg)) {
        lua_pushvalue(L, arg);
        return;
    }
    lua_getmetatable(L, 1);
    if (!lua_getmetatable(L, arg) || !lua_rawequal(L, -1, -2))
        bw_raise_argument(L, arg, "an entity, a table or the scene expected, got %s",
                          bw_describe(L, arg));
    lua_pop(L, 1);
}

/* The scene's time_scale, which has bounds, is not one. */
static bool moves_plain_numbers(const tween *made) {
    bool are_plain = made->track_count > 0 && made->timing.easing != OWN_EASING;
    for (int i = 0; i < made->track_count; i++)
        are_plain &= made->tracks[i].kind == BW_TRACK_NUMBER &&
                     made->tracks[i].field == BW_FIELD_OWN && made->tracks[i].least == -INFINITY;
    return are_plain;
}

static void copy_numbers(lua_State *L, int self, const tween *made) {
    for (int i = 0; i < made->track_count; i++) {
        listed_tween *listed = &bw_frames_of(L)->tweens.list.at[made->place + (size_t)i];
        lua_getiuservalue(L, self, TARGET);
        listed->target_ref = luaL_ref(L, LUA_REGISTRYINDEX);
        lua_getiuservalue(L, self, key_slot(i));
        listed->key_ref = luaL_ref(L, LUA_REGISTRYINDEX);
        listed->from = made->tracks[i].parts[0].from;
        listed->by = made->tracks[i].parts[0].by;
        listed->is_copy = true;
    }
}

static void start(lua_State *L, int self, const void *target) {
    tween *made = lua_touserdata(L, self);
    bw_frames *frames = bw_frames_of(L);
    bw_tweens *tweens = &frames->tweens;
    bool is_plain = moves_plain_numbers(made);
    made->entries = is_plain ? (size_t)made->track_count : 1;
    BW_MUST_RESERVE(L, &bw_runtime(L)->context, tweens->list.at, tweens->list.capacity,
                    tweens->list.count + made->entries);
    lua_pushvalue(L, self);
    made->anchor = luaL_ref(L, LUA_REGISTRYINDEX);
    made->place = tweens->list.count;
    made->timing.start = frames->ticks[made->timing.time];
    made->timing.due = bw_tick_after(made->timing.start, made->timing.length);
    made->is_running = true;
    for (size_t i = 0; i < made->entries; i++)
        tweens->list.at[tweens->list.count++] = (listed_tween){.tween = made,
                                                               .target = target,
                                                               .timing = made->timing,
                                                               .target_ref = LUA_NOREF,
                                                               .key_ref = LUA_NOREF,
                                                               .owner = made->owner,
                                                               .is_first = i == 0,
                                                               .is_entity = made->entity != NULL};
    tweens->running[made->timing.time]++;
    claim_fields(L, self);
    if (is_plain)
        copy_numbers(L, self, made);
}

int bw_scene_tween(lua_State *L) {
    enum {
        TARGET_ARG = 2,
        SECONDS,
        GOALS,
        OPTIONS,
        TARGETS_CLAIMS,
        SELF
    };
    lua_settop(L, OPTIONS);
    check_target(L, TARGET_ARG);
    find_claims(L);
    double length = bw_check_ticks(L, SECONDS);
    luaL_checktype(L, GOALS, LUA_TTABLE);
    bw_push_copy(L, GOALS); /* reading the target may run code that changes them */
    lua_replace(L, GOALS);
    int count = count_goals(L, GOALS);
    tween *made = bw_push_hidden_value(L, sizeof *made + (size_t)count * sizeof *made->tracks,
                                       key_slot(count) - 1, TWEEN_TYPE, NULL);
    *made = (tween){.timing.length = length,
                    .entity = bw_to_entity(L, TARGET_ARG),
                    .track_count = count,
                    .owner = bw_running_owner(L)};
    read_options(L, SELF, OPTIONS);
    plan_tracks(L, SELF, TARGET_ARG, GOALS);
    lua_pushvalue(L, TARGET_ARG);
    lua_setiuservalue(L, SELF, TARGET);
    lua_pushvalue(L, TARGETS_CLAIMS);
    lua_setiuservalue(L, SELF, CLAIMS);
    start(L, SELF, lua_topointer(L, TARGET_ARG));
    return 1;
}

static double share_at(lua_State *L, int self, const tween *moving, double time) {
    if (moving->timing.easing != OWN_EASING)
        return bw_ease(moving->timing.easing, time);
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
    lua_pop(L, 1);
    return share;
}

static bool goes_on(const tween *moving) {
    return moving->is_running && (!moving->entity || moving->entity->core.in_scene);
}

/* Any assignment may stop the tween, or take a field from it. `self` is the top of the stack. */
static void move(lua_State *L, int self, const tween *moving, double share) {
    bool has_target = false;
    for (int i = 0; i < moving->track_count && goes_on(moving); i++) {
        const bw_track *track = &moving->tracks[i];
        if (!track->is_running || (track->field != BW_FIELD_OWN && !moving->is_ending &&
                                   (bw_move_in_place(L, track, moving->entity, share) ||
                                    bw_drive_in_place(L, track, moving->entity, share))))
            continue;
        if (!has_target)
            lua_getiuservalue(L, self, TARGET);
        has_target = true;
        lua_getiuservalue(L, self, key_slot(i));
        if (moving->is_ending || track->kind == BW_TRACK_OUTLINE)
            lua_getiuservalue(L, self, goal_slot(i));
        if (!moving->is_ending)
            bw_push_between(L, track, share);
        if (moving->entity)
            bw_assign_to_entity(L, track, self + 1);
        else
            lua_settable(L, self + 1);
    }
}

static void finish(lua_State *L, int self, tween *moving) {
    moving->is_ending = true;
    move(L, self, moving, 1);
    bool has_done = goes_on(moving) && lua_getiuservalue(L, self, DONE) != LUA_TNIL;
    lua_getiuservalue(L, self, TARGET);
    stop(L, self);
    if (has_done)
        lua_call(L, 1, 0);
}

static bool stands_still(const timing *of, const bw_frames *frames) {
    return frames->ticks[of->time] == of->start ||
           (of->time == BW_SCENE_TIME && frames->seconds == 0);
}

static bool is_due(const timing *of, const bw_frames *frames) {
    return of->due - frames->ticks[of->time] < BW_TICK_ROUNDING;
}

static double share_of_time(const timing *of, const bw_frames *frames) {
    return bw_min((frames->ticks[of->time] - of->start) / of->length, 1);
}

static void advance(lua_State *L, tween *moving, const bw_frames *frames) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, moving->anchor);
    int self = lua_gettop(L);
    /* One that is still ending has failed to, and does not try again. */
    if (moving->is_ending || !goes_on(moving))
        stop(L, self);
    else if (stands_still(&moving->timing, frames))
        return;
    else if (is_due(&moving->timing, frames))
        finish(L, self, moving);
    else
        move(L, self, moving, share_at(L, self, moving, share_of_time(&moving->timing, frames)));
}

/* False if it takes more than the copy. */
static bool advance_copy(lua_State *L, const listed_tween *listed, const bw_frames *frames) {
    const timing *of = &listed->timing;
    if (!listed->is_copy || is_due(of, frames) ||
        (listed->is_entity && !((const bw_lua_entity *)listed->target)->core.in_scene))
        return false;
    if (listed->key_ref == LUA_NOREF || stands_still(of, frames))
        return true;
    double number = listed->from + listed->by * bw_ease(of->easing, share_of_time(of, frames));
    if (!isfinite(number))
        return false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, listed->target_ref);
    lua_rawgeti(L, LUA_REGISTRYINDEX, listed->key_ref);
    lua_pushnumber(L, number);
    if (listed->is_entity)
        bw_set_known_field(L, 2, BW_FIELD_OWN, 3, 4);
    else
        lua_settable(L, 2);
    return true;
}

/* Lua keeps a userdata's values just before it, and a small table's fields mostly lie just after
 * the table. */
static void prefetch(const listed_tween *listed) {
    // NOLINTBEGIN(performance-no-int-to-ptr)
    if (!listed->is_copy)
        for (int offset = -2 * CACHE_LINE; offset < 2 * CACHE_LINE; offset += CACHE_LINE)
            __builtin_prefetch((const void *)((uintptr_t)listed->tween + (uintptr_t)offset));
    for (int offset = -CACHE_LINE * listed->is_entity; offset < 2 * CACHE_LINE;
         offset += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)listed->target + (uintptr_t)offset));
    // NOLINTEND(performance-no-int-to-ptr)
}

typedef struct pass {
    size_t next, end;
    bw_owner owner;
} pass;

/* Goes on until it comes to a tween of another owner's. */
static int advance_neighbours(lua_State *L) {
    pass *walk = lua_touserdata(L, 1);
    const bw_frames *frames = bw_frames_of(L);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    for (size_t count = 0; walk->next < walk->end;) {
        const listed_tween *listed = &frames->tweens.list.at[walk->next];
        if (listed->tween && listed->owner != walk->owner)
            break;
        if (walk->next + LOOKAHEAD < walk->end)
            prefetch(listed + LOOKAHEAD);
        walk->next++;
        if (listed->tween && !advance_copy(L, listed, frames) && listed->is_first)
            advance(L, listed->tween, frames);
        lua_settop(L, 1);
        if (++count % TWEENS_BETWEEN_CHECKS == 0)
            bw_check_limits(L);
    }
    return 0;
}

/* Not for every gap, as it has to visit each tween that moves up. */
static void close_up(bw_tweens *tweens) {
    if (tweens->gaps <= tweens->list.count / 4)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < tweens->list.count; i++) {
        const listed_tween *listed = &tweens->list.at[i];
        if (listed->tween && listed->is_first)
            listed->tween->place = kept;
        if (listed->tween)
            tweens->list.at[kept++] = *listed;
    }
    tweens->list.count = kept;
    tweens->gaps = 0;
}

void bw_advance_tweens(lua_State *L) {
    bw_tweens *tweens = &bw_frames_of(L)->tweens;
    close_up(tweens);
    for (pass walk = {.end = tweens->list.count}; walk.next < walk.end;) {
        const tween *first = tweens->list.at[walk.next].tween;
        if (!first || bw_owner_is_off(L, first->owner)) {
            walk.next++;
            continue;
        }
        bw_runtime(L)->events->stirred = true;
        walk.owner = first->owner;
        lua_pushcfunction(L, advance_neighbours);
        lua_pushlightuserdata(L, &walk);
        bw_call_as(L, walk.owner, 1, 0);
    }
}

void bw_drop_orphaned_tweens(lua_State *L) {
    const bw_tweens *tweens = &bw_frames_of(L)->tweens;
    for (size_t i = 0; i < tweens->list.count; i++) {
        const tween *running = tweens->list.at[i].tween;
        if (!running)
            continue;
        lua_rawgeti(L, LUA_REGISTRYINDEX, running->anchor);
        int self = lua_gettop(L);
        bool is_orphaned = bw_owner_is_off(L, running->owner);
        for (int slot = EASE; slot <= DONE; slot++)
            is_orphaned |= lua_getiuservalue(L, self, slot) == LUA_TFUNCTION &&
                           bw_is_orphaned(L, running->owner, -1);
        if (is_orphaned)
            stop(L, self);
        lua_settop(L, self - 1);
    }
}
